/// The flushes that sharing needs, for each memory type and direction, in every subset.
#include <support/program.hpp>

namespace durango::test {
namespace {

struct Flush {
    const char* slot; // where it goes in the scenario
    const char* step;
    const char* kind; // of the hazard without it
};

struct Row {
    std::string memory;
    bool cpu_writes;
    std::vector<Flush> needed;
};

constexpr Flush gpu{"gpu", "flush_gpu_caches", "stale_read"};
constexpr Flush cpu{"cpu", "flush_cpu_cache", "stale_read"};
constexpr Flush barrier{"cpu", "write_barrier", "stale_read"};
constexpr Flush cleaning{"before", "flush_cpu_cache", "lost_update"};

/// 4,000 bytes fit every cache, and end in the middle of a line. Both sides have read them before.
constexpr const char* cpu_to_gpu = R"(
resources:
  data: {size: 4000, memory: MEMORY, init: 1}
  seen: {size: 4000}
kernels:
  copy: {code: [load: {from: data, offset: thread * 4, as: v}, store: {to: seen, offset: thread * 4, value: v}]}
streams:
  cpu0: [read: {resource: data}, wait: warm, write: {resource: data, value: 2}, <cpu> signal: written]
  graphics: [dispatch: {kernel: copy, groups: 10, threads: 100}, signal: warm, wait: written, barrier, <gpu>
             dispatch: {kernel: copy, groups: 10, threads: 100}])";

/// The CPU's lines are dirty at the start, and it reads them again before the GPU writes.
constexpr const char* gpu_to_cpu = R"(
resources:
  data: {size: 4000, memory: MEMORY}
  seen: {size: 4000, memory: cached_coherent}
kernels:
  fill: {code: [store: {to: data, offset: thread * 4, value: 2}]}
streams:
  cpu0: [write: {resource: data, value: 1}, <before> read: {resource: data}, signal: warm, wait: written, <cpu>
         copy: {from: data, to: seen}]
  graphics: [wait: warm, dispatch: {kernel: fill, groups: 10, threads: 100}, <gpu> signal: written])";

class FlushTable : public Program, public testing::WithParamInterface<Row> {
protected:
    static std::string scenario_with(unsigned subset) {
        const Row& row = GetParam();
        std::string text = row.cpu_writes ? cpu_to_gpu : gpu_to_cpu;
        const auto replace = [&](const std::string& from, const std::string& to) {
            if (const std::size_t at = text.find(from); at != std::string::npos) {
                text.replace(at, from.size(), to);
            }
        };
        replace("MEMORY", row.memory);
        for (std::size_t index = 0; index < row.needed.size(); ++index) {
            const std::string step = row.needed[index].step;
            if ((subset >> index & 1) != 0) {
                replace("<" + std::string(row.needed[index].slot) + ">",
                        step + (step == "write_barrier" ? "," : ": {resource: data},"));
            }
        }
        for (const char* slot : {"<before>", "<cpu>", "<gpu>"}) {
            replace(slot, "");
        }
        return text;
    }

    bool is_fresh() const {
        std::string twos(4000, '\0');
        for (std::size_t word = 0; word < twos.size(); word += 4) {
            twos[word] = 2;
        }
        return read("seen.bin") == twos;
    }
};

TEST_P(FlushTable, AllOfThemGiveFreshDataAndEachIsNeeded) {
    const Report result = run(scenario_with(~0U), "--dump seen=seen.bin");
    EXPECT_TRUE(is_fresh());
    EXPECT_THAT(result.json["hazards"], testing::IsEmpty());
    EXPECT_THAT(result.json["unneeded_flushes"], testing::IsEmpty());
}

TEST_P(FlushTable, AnyFewerGiveStaleDataAndAFindingThatNamesOne) {
    const std::vector<Flush>& needed = GetParam().needed;
    for (unsigned subset = 0; subset + 1 < 1U << needed.size(); ++subset) {
        SCOPED_TRACE(scenario_with(subset));
        const Report result = run(scenario_with(subset), "--dump seen=seen.bin", 1);
        EXPECT_FALSE(is_fresh());
        std::set<std::pair<std::string, std::string>> missing;
        for (std::size_t index = 0; index < needed.size(); ++index) {
            if ((subset >> index & 1) == 0) {
                missing.emplace(needed[index].kind, needed[index].step);
            }
        }
        std::set<std::pair<std::string, std::string>> named;
        for (const auto& hazard : result.json["hazards"]) {
            EXPECT_EQ(hazard["resource"], "data");
            named.emplace(hazard["kind"], hazard["fix"]);
        }
        // One mistake can hide another: a line that is never flushed loses no update.
        EXPECT_THAT(named, testing::AllOf(testing::Not(testing::IsEmpty()), testing::IsSubsetOf(missing)));
    }
}

INSTANTIATE_TEST_SUITE_P(
    Sharing, FlushTable,
    testing::Values(Row{"cached_coherent", true, {gpu}}, Row{"cached_coherent", false, {gpu}},
                    Row{"cached_noncoherent", true, {cpu, gpu}},
                    Row{"cached_noncoherent", false, {cleaning, gpu, cpu}},
                    Row{"write_combined", true, {barrier, gpu}}, Row{"write_combined", false, {gpu}}),
    [](const auto& row) { return row.param.memory + (row.param.cpu_writes ? "_to_gpu" : "_to_cpu"); });

} // namespace
} // namespace durango::test
