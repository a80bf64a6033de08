/// No result of `--timing off` depends on `--threads`, whatever the groups do to each other.
#include <durango/functional/untimed_shaders.hpp>
#include <durango/run/run.hpp>
#include <durango/simulation/simulation.hpp>
#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

class Threads : public Program {
protected:
    /// Expects the same status, messages, results and bytes with 1, 2 and 5 threads.
    Outcome run_alike(const std::string& arguments, const std::vector<std::string>& resources) const {
        std::vector<Outcome> outcomes;
        for (const std::string threads : {"1", "2", "5"}) {
            std::string command = "run " + arguments + " --timing off --json - --threads ";
            command += threads;
            for (const std::string& resource : resources) {
                command.append(" --dump ").append(resource).append("=").append(resource).append(threads);
            }
            const Outcome& outcome = outcomes.emplace_back(durango(command));
            EXPECT_EQ(outcome.status, outcomes.front().status) << threads;
            EXPECT_EQ(outcome.errors, outcomes.front().errors) << threads;
            EXPECT_EQ(outcome.out, outcomes.front().out) << threads;
            for (const std::string& resource : resources) {
                EXPECT_TRUE(read(resource + threads) == read(resource + "1")) << resource << threads;
            }
        }
        return outcomes.front();
    }

    /// `body` runs in 200 groups of 128 threads. Each thread has first worked out a value `x` of its own.
    void write_kernel(const std::string& body) const {
        write("k.cl", R"(
kernel __attribute__((reqd_work_group_size(128, 1, 1)))
void k(global uint* out, volatile global uint* shared) {
    const uint id = get_global_id(0), lane = get_local_id(0), group = get_group_id(0);
    uint x = id;
    for (uint round = 0; round < get_num_groups(0); ++round) x = x * 33 + (x >> 7) + round;
)" + body + "\n}");
    }
};

struct Interaction {
    const char* name;
    const char* body;
    const char* in_results = ""; ///< or, for a fault, in the message
    bool is_fault = false;
};

class GroupsOnThreads : public Threads, public testing::WithParamInterface<Interaction> {};

TEST_P(GroupsOnThreads, GiveTheResultsOfOneThread) {
    const Interaction& given = GetParam();
    write_kernel(given.body);
    write("test.yaml", R"(version: 1
resources: {out: {size: 100 KiB}, shared: {size: 4 KiB}}
kernels: {k: {source: k.cl}}
streams: {compute0: [dispatch: {kernel: k, groups: 200, args: {out: out, shared: shared}}]}
)");
    const Outcome outcome = run_alike("test.yaml --set driver.instruction_limit=2000000", {"out", "shared"});
    EXPECT_EQ(outcome.status, given.is_fault ? 2 : 0) << outcome.errors;
    EXPECT_THAT(given.is_fault ? outcome.errors : outcome.out, HasSubstr(given.in_results));

    // The comparison means something only if groups do run ahead.
    SocConfig config;
    config.set("driver.instruction_limit", "2000000");
    RunOptions options;
    options.timing = Timing::off;
    options.threads = 2;
    Simulation simulation(config, options);
    Device& device = simulation.device();
    const durango::Program program =
        load_shader(device, path_of("k.cl"))
            .with_buffer("out", device.create_buffer({"out", kibibytes(100)}))
            .with_buffer("shared", device.create_buffer({"shared", kibibytes(4)}));
    device.queue("compute0").submit(CommandList().dispatch_3d(program, {200, 1, 1}));
    try {
        simulation.run();
    } catch (const InputError&) {
        EXPECT_TRUE(given.is_fault);
    }
    EXPECT_GT(device.soc().untimed_shaders()->runner().groups_run_ahead(), 20U);
}

const std::vector<Interaction> interactions{
    {"independent", "out[id] = x;"},
    {"appending", "if (x % 1024 == 0) out[atomic_inc(shared)] = id;"},
    {"unused_atomics",
     "atomic_add(shared + x % 8, x); atomic_xor(shared + x % 8, id); atomic_xchg(shared + 9, x);"},
    {"reading_after_atomics", "atomic_add(shared, x); out[id] = shared[group % 16 == 0 ? 0 : 512];"},
    {"float_sum", R"(
        if (x % 1024 != 0) return;
        uint old;
        do old = *shared; while (atomic_cmpxchg(shared, old, as_uint(as_float(old) + x * 1e-3f)) != old);)"},
    {"racing_groups", "out[id] = x + out[group % 5 == 4 ? id - 128 : id];", R"("resource": "out")"},
    {"last_writer", "shared[x % 64] = x;", R"("resource": "shared")"},
    {"racing_waves", "out[group == 150 ? id & ~64 : id] = x;", R"("resource": "out")"},
    {"racing_in_lds", R"(
        local uint words[128];
        words[lane] = x;
        barrier(CLK_LOCAL_MEM_FENCE);
        words[group == 150 ? lane % 64 : lane] += id;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[id] = words[127 - lane];)",
     R"("resource": "LDS")"},
    {"own_bytes", R"(
        ((volatile global uchar*)out)[4 * id + x % 4] = x;
        if (lane == 0 && group % 3 == 0 && group < 199) ((volatile global uchar*)out)[4 * (id + 128)] = 7;
        ((volatile global uint*)out)[id] *= 3;)"},
    {"scratch_memory", R"(
        volatile uint table[24];
        for (uint index = 0; index < 24; ++index) if (index != group - 150) table[index] = x + index;
        out[id] = table[x % 24];)"},
    {"waiting_for_later_groups", R"(
        if (lane == 0) while (shared[group % 64 == 40 ? group + 3 : 1000] != (group % 64 == 40)) {}
        if (lane == 0) atomic_xchg(shared + group, 1);
        out[id] = x;)"},
    {"faults", "out[id + (group == 90 || group == 93 ? 1UL << 38 : 0)] = x;", "group [90, 0, 0]", true},
    {"endless_groups", "while (x == 1 || group > 120) x = x * 2 + shared[lane]; out[id] = x;",
     "may never end", true},
};

INSTANTIATE_TEST_SUITE_P(Kernels, GroupsOnThreads, testing::ValuesIn(interactions),
                         [](const auto& test) { return std::string(test.param.name); });

TEST_F(Threads, OtherQueuesMayChangeWhatGroupsRead) {
    write_kernel("out[id] = x ^ shared[id];");
    write("test.yaml", R"(version: 1
resources: {a: {size: 100 KiB}, b: {size: 100 KiB}, c: {size: 100 KiB}}
kernels: {k: {source: k.cl}}
streams:
  compute0: [dispatch: {kernel: k, groups: 200, args: {out: b, shared: a}}]
  compute1: [dispatch: {kernel: k, groups: 200, args: {out: c, shared: b}}]
  dma1: [repeat: {count: 20, steps: [copy: {from: c, to: a}]}]
)");
    const Outcome outcome = run_alike("test.yaml", {"a", "b", "c"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
}

TEST_F(Threads, TheShippedKernelsMeetTheirExpectations) {
    EXPECT_EQ(run_alike("compiled/matrix_product", {"product"}).status, 0);
    EXPECT_EQ(run_alike("compiled/blur", {"blurred"}).status, 0);
    EXPECT_EQ(run_alike("compiled/histogram", {"bins_l2", "bins_lds"}).status, 0);
}

TEST_F(Threads, TheirNumberHasLimits) {
    EXPECT_THAT(refusal("streams: {}", "--threads 0"),
                HasSubstr("--threads: it is out of range; expected 1 to 256"));
    EXPECT_THAT(refusal("streams: {}", "--threads 257"), HasSubstr("expected 1 to 256"));
}

} // namespace
} // namespace durango::test
