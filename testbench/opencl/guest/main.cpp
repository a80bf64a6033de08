/// The OpenCL program that the tests of `durango exec` run. Its argument chooses what it does.
#include <opencl/host.hpp>

#include <atomic>
#include <csignal>
#include <iostream>
#include <map>
#include <thread>

namespace durango::test {
namespace {

bool all_are(const Ints& numbers, cl_int expected) {
    return numbers == Ints(numbers.size(), expected);
}

/// Prints the sum of three launches' profiled times.
int profile(const Host& host) {
    const Ints ones(1 << 15, 1);
    cl_mem memory = made(clCreateBuffer, host.context, 0U, ones.size() * 4, nullptr);
    ok(clEnqueueWriteBuffer(host.queue, memory, CL_TRUE, 0, ones.size() * 4, ones.data(), 0, nullptr,
                            nullptr));
    cl_kernel add = host.kernel(add_source);
    cl_ulong sum = 0;
    for (int launch = 0; launch < 3; ++launch) {
        sum += nanoseconds_of(host.run(add, {ones.size()}, memory, 2));
    }
    std::cout << sum << std::endl;
    return all_are(host.read(memory), 7) ? 0 : 1;
}

int crash(const Host& host) {
    profile(host);
    return std::raise(SIGKILL);
}

int describe(const Host& host) {
    std::cout << info<cl_uint>(clGetDeviceInfo, host.device, CL_DEVICE_MAX_COMPUTE_UNITS)
              << " compute units\n";
    return 0;
}

int for_host(const Host& host) {
    host.run(host.kernel(add_source), {4096}, host.buffer(Ints(4096), CL_MEM_ALLOC_HOST_PTR), 1);
    return 0;
}

int race(const Host& host) {
    cl_kernel shift = host.kernel("kernel void shift(global int* x) {\n x[get_global_id(0)] = x[0] + 1;\n}");
    host.run(shift, {4096}, host.buffer(Ints(4096)));
    return 0;
}

int never_end(const Host& host) {
    cl_kernel spin = host.kernel("kernel void spin(volatile global int* x) {\n while (*x == 0) {}\n}");
    std::cout << "launching" << std::endl;
    host.run(spin, {1}, host.buffer(Ints{0}));
    return 0;
}

/// `$LAUNCHES` times. Each launch has an event of its own, and every hundredth a buffer.
int launch_often(const Host& host) {
    const int launches = std::atoi(std::getenv("LAUNCHES"));
    cl_kernel add = host.kernel(add_source);
    cl_mem sum = host.buffer(Ints(64));
    for (int launch = 0; launch < launches; ++launch) {
        ok(clReleaseEvent(host.run(add, {64}, sum, 1)));
        if (launch % 100 == 0) {
            ok(clReleaseMemObject(host.buffer(Ints(1 << 16, 1))));
        }
    }
    return all_are(host.read(sum), launches) ? 0 : 1;
}

/// Four threads share a program, and each has a queue.
int use_threads(const Host& host) {
    constexpr int rounds = 50;
    cl_program program = host.build(add_source);
    std::atomic<int> right = 0;
    std::atomic<int> callbacks = 0;
    std::vector<std::thread> threads;
    for (int step = 1; step <= 4; ++step) {
        threads.emplace_back([&, step] {
            Host own = host;
            own.queue = host.new_queue();
            cl_kernel add = Host::only_kernel(program);
            cl_mem memory = own.buffer(Ints(100));
            for (int round = 1; round <= rounds; ++round) {
                cl_event event = own.run(add, {100}, memory, step);
                ok(clSetEventCallback(
                    event, CL_COMPLETE,
                    [](cl_event, cl_int, void* count) { ++*static_cast<std::atomic<int>*>(count); },
                    &callbacks));
                ok(clWaitForEvents(1, &event));
                ok(clReleaseEvent(event));
                right += all_are(own.read(memory), round * step) ? 1 : 0;
            }
            ok(clReleaseKernel(add));
            ok(clReleaseMemObject(memory));
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    return right == 4 * rounds && callbacks == 4 * rounds ? 0 : 1;
}

} // namespace
} // namespace durango::test

int main(int /*argc*/, char* argv[]) {
    using namespace durango::test;
    try {
        const std::map<std::string, int (*)(const Host&)> modes{
            {"profile", profile},     {"crash", crash},
            {"describe", describe},   {"for_host", for_host},
            {"never_end", never_end}, {"often", launch_often},
            {"threads", use_threads}, {"race", race}};
        return modes.at(argv[1])(Host());
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
