/// Each scenario in `cases/` states the rule that it checks.

#include <support/program.hpp>

namespace durango::test {
namespace {

class DrawingCase : public Program, public testing::WithParamInterface<const char*> {};

TEST_P(DrawingCase, MeetsItsExpectations) {
    const Outcome outcome =
        shell("cd '" DURANGO_ROOT "/testbench/system/scenes/cases' && durango run --check " +
              std::string(GetParam()));
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
}

INSTANTIATE_TEST_SUITE_P(Cases, DrawingCase,
                         testing::Values("blend_unorm_clamp.yaml", "discard_kills_hiz.yaml",
                                         "half_float_specials.yaml", "ps4_shader_engines.yaml",
                                         "stencil_kills_compression.yaml", "texture_from_file.yaml",
                                         "texture_from_file.yaml --set vars.tiling=linear"));

} // namespace
} // namespace durango::test
