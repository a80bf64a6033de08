#include "support/dram_patterns.hpp"
#include "support/dram_reference.hpp"
#include "support/program.hpp"

namespace durango::test {
namespace {

class DramReference : public Program, public testing::WithParamInterface<Published> {};

TEST_P(DramReference, MatchesDramSys) {
    write("pattern.stl", pattern_as_stl(GetParam().pattern, published_requests));
    const Report result = report(std::string("replay pattern.stl --into dct --preset reference-dct --set ") +
                                 GetParam().setting);
    EXPECT_THAT(result["dram.gb_per_s"], within(0.02, GetParam().gb_per_s));
    if (GetParam().read_latency_ns > 0) {
        EXPECT_THAT(result["dram.read_latency_ns.mean"], within(0.05, GetParam().read_latency_ns));
    }
}

INSTANTIATE_TEST_SUITE_P(Patterns, DramReference, testing::ValuesIn(published_by_dramsys()),
                         [](const auto& row) { return row.param.name; });

} // namespace
} // namespace durango::test
