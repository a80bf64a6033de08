#include <support/program.hpp>
#include <validation/texel_rates.hpp>

namespace durango::test {
namespace {

class TexelRates : public Program {};

/// On one CU, to save time. The validation run has all twelve.
TEST_F(TexelRates, AreFourLanesAClockAndThirtyTwoBitsOfEach) {
    const Report result =
        report("run '" DURANGO_ROOT
               "/testbench/validation/texel_rates.yaml' --set vars.cus=1 --set gpu.compute_units=1");
    for (const validation::TexelRate& rate : validation::texel_rates) {
        EXPECT_THAT(64 * result.of(rate.step, "ta.instructions") / result.of(rate.step, "time_ns"),
                    within(0.05, rate.peak(1)))
            << rate.name;
    }
}

} // namespace
} // namespace durango::test
