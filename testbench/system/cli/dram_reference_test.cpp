/// One DCT against DRAMSys 5.1, on twelve patterns of 200,000 requests.
#include <support/dram_patterns.hpp>
#include <support/program.hpp>

namespace durango::test {
namespace {

struct Published {
    const char* pattern;
    double gb_per_s;
    double read_latency_ns; // zero without reads; DRAMSys leaves out the controller's clock
};

class DramReference : public Program, public testing::WithParamInterface<Published> {
protected:
    void compare(const std::string& options) {
        write("pattern.stl", pattern_as_stl(GetParam().pattern, 200'000));
        const Report result = report("replay pattern.stl --into dct --preset reference-dct " + options);
        EXPECT_THAT(result["dram.gb_per_s"], within(0.02, GetParam().gb_per_s));
        if (GetParam().read_latency_ns > 0) {
            EXPECT_THAT(result["dram.read_latency_ns.mean"], within(0.05, GetParam().read_latency_ns));
        }
    }
};

std::string pattern_name(const testing::TestParamInfo<Published>& info) {
    return info.param.pattern;
}

TEST_P(DramReference, MatchesDramSys) {
    compare("");
}

INSTANTIATE_TEST_SUITE_P(
    Patterns, DramReference,
    testing::Values(Published{"seq_read", 16.4336, 140.55}, Published{"seq_write", 16.4462, 0},
                    Published{"random_read", 6.9004, 312.70}, Published{"random_write", 6.8898, 0},
                    Published{"random_mix", 6.7744, 321.11}, Published{"copy", 15.6548, 150.94},
                    Published{"row_conflict", 1.3174, 1570.34}, Published{"streams4", 16.4278, 140.59},
                    Published{"streams4_same_bank", 12.0771, 185.49}, Published{"streams16", 15.5955, 147.24},
                    Published{"chunk256", 16.2180, 142.20}, Published{"idle", 0.3200, 49.57}),
    pattern_name);

using DramWithWatermarks = DramReference;

TEST_P(DramWithWatermarks, MatchesDramSys) {
    compare("--set dram.write_policy=watermark");
}

INSTANTIATE_TEST_SUITE_P(Patterns, DramWithWatermarks,
                         testing::Values(Published{"random_mix", 6.6985, 474.68},
                                         Published{"copy", 14.2026, 303.33}),
                         pattern_name);

using DramWith96Entries = DramReference;

TEST_P(DramWith96Entries, MatchesDramSys) {
    compare("--set dram.queue_depth=96");
}

INSTANTIATE_TEST_SUITE_P(Patterns, DramWith96Entries,
                         testing::Values(Published{"copy", 16.0592, 517.97},
                                         Published{"streams4_same_bank", 14.8066, 430.74},
                                         Published{"streams16", 16.1773, 395.60}),
                         pattern_name);

} // namespace
} // namespace durango::test
