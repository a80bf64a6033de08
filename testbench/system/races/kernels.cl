// Each kernel runs as 4 groups of 256 threads, on 1,024 words.
#define KERNEL(name) kernel void name(global uint* data)
#define ID get_global_id(0)
#define LOCAL get_local_id(0)

KERNEL(own_word) {
    data[ID] += ID;
}

KERNEL(own_byte) {
    ((global uchar*)data)[LOCAL * 4 + get_group_id(0)] = ID;
}

KERNEL(atomics) {
    atomic_add(&data[ID * 7 % 13], ID);
}

KERNEL(reversal) {
    local uint shared[256];
    shared[LOCAL] = data[ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[ID] = shared[255 - LOCAL];
}

KERNEL(reversal_without_barrier) {
    local uint shared[256];
    shared[LOCAL] = data[ID];       // the write
    data[ID] = shared[255 - LOCAL]; // the read
}

KERNEL(reversal_in_memory) {
    const uint word = data[ID ^ 255];
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[ID] = word + ID;
}

KERNEL(reversal_in_memory_without_barrier) {
    data[ID] = data[ID ^ 255] + ID;
}

KERNEL(reversal_across_groups) {
    const uint word = data[1023 - ID];
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[ID] = word + ID;
}

KERNEL(reduction) {
    local uint shared[256];
    shared[LOCAL] = data[ID];
    for (uint step = 128; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (LOCAL < step) {
            shared[LOCAL] += shared[LOCAL + step];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    data[ID] = shared[0];
}

KERNEL(tiles_without_second_barrier) {
    local uint shared[256];
    uint sum = 0;
    for (uint tile = 0; tile < 3; ++tile) {
        shared[LOCAL] = ID + tile;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += shared[(LOCAL * 5 + 77) % 256];
    }
    data[ID] = sum;
}

KERNEL(long_loop_over_a_table) {
    local uint shared[256];
    shared[LOCAL] = ID;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint sum = 0;
    for (uint step = 0; step < 300; ++step) {
        sum += shared[(LOCAL * 3 + step + sum) % 256];
    }
    data[ID] = sum;
}

KERNEL(histogram) {
    local uint bins[16];
    if (LOCAL < 16) {
        bins[LOCAL] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&bins[ID * 7 % 16]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LOCAL < 16) {
        atomic_add(&data[LOCAL], bins[LOCAL]);
    }
}

KERNEL(histogram_read_early) {
    local uint bins[16];
    if (LOCAL < 16) {
        bins[LOCAL] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&bins[ID * 7 % 16]);
    if (LOCAL < 16) {
        atomic_add(&data[LOCAL], bins[LOCAL]);
    }
}

KERNEL(counter_cleared_by_one_group) {
    if (ID == 0) {
        data[0] = 0;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_inc(&data[0]);
}

KERNEL(one_word_for_all_groups) {
    if (LOCAL == 0) {
        data[0] = ID;
    }
}

KERNEL(same_value_from_all_groups) {
    if (LOCAL == 0) {
        data[0] = 1;
    }
}

KERNEL(exchange_within_a_wave) {
    local volatile uint shared[256];
    shared[LOCAL] = data[ID];
    data[ID] = shared[LOCAL ^ 1];
}

KERNEL(barrier_with_the_wrong_flag) {
    const uint word = data[ID ^ 255];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[ID] = word + ID;
}
