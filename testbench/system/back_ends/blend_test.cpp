/// The output merger's arithmetic. The expected values are worked out from Direct3D 11.3's specification.
#include <support/program.hpp>

#include <fmt/core.h>

namespace durango::test {
namespace {

using testing::HasSubstr;

class Blending : public Program {
protected:
    /// Adds a target, and a draw to it with the keys `draw`.
    void add(const std::string& target, const std::string& draw) {
        resources_ += fmt::format("t{}: {{width: 12, height: 10, {}}}, ", ++targets_, target);
        steps_ += fmt::format("draw: {{target: t{}, {}}}, ", targets_, draw);
    }

    /// The words of a whole target start as `before`, and end as `after`.
    void add_words(const std::string& format, std::uint32_t before, const std::string& draw,
                   std::uint32_t after) {
        resources_ += fmt::format("t{}: {{width: 64, height: 64, format: {}, init: {}, expect: {}}}, ",
                                  ++targets_, format, before, after);
        steps_ += fmt::format("draw: {{target: t{}, {}}}, ", targets_, draw);
    }

    std::string scenario() const {
        return "resources: {" + resources_ +
               "}\nkernels: {two: {code: [export: {color: [0.5, 0.25, 1, 0.75]}, export: {target: 1, color: "
               "[0.125, 0.5, 0, 0.375]}]}}\n"
               "streams: {graphics: [" +
               steps_ + "flush_gpu_caches]}";
    }

private:
    std::string resources_;
    std::string steps_;
    unsigned targets_ = 0;
};

using Rgba = std::array<float, 4>;

TEST_F(Blending, EachFactorWeighsTheSourceAndTheDestination) {
    const Rgba source{0.5, 0.25, 1, 0.75};
    const Rgba destination{0.25, 0.75, 0.5, 0.5};
    const auto check = [&](const std::string& factor, const Rgba& weight) {
        Rgba sum{};
        for (unsigned channel = 0; channel < sum.size(); ++channel) {
            sum[channel] = (source[channel] + destination[channel]) * weight[channel];
        }
        add(fmt::format("format: rgba16f, init: {{color: [0.25, 0.75, 0.5, 0.5]}}, expect: {{color: [{}, {}, "
                        "{}, {}]}}",
                        sum[0], sum[1], sum[2], sum[3]),
            fmt::format("pixel_kernel: two, blend_constant: [1, 0.5, 0.25, 0.125], blend: {{source: {0}, "
                        "destination: {0}}}",
                        factor));
    };
    for (const auto& [factor, weight] :
         std::vector<std::pair<std::string, Rgba>>{{"source_color", source},
                                                   {"source_alpha", {0.75, 0.75, 0.75, 0.75}},
                                                   {"destination_color", destination},
                                                   {"destination_alpha", {0.5, 0.5, 0.5, 0.5}},
                                                   {"constant", {1, 0.5, 0.25, 0.125}},
                                                   {"second_source_color", {0.125, 0.5, 0, 0.375}},
                                                   {"second_source_alpha", {0.375, 0.375, 0.375, 0.375}}}) {
        check(factor, weight);
        check("inverse_" + factor, {1 - weight[0], 1 - weight[1], 1 - weight[2], 1 - weight[3]});
    }
    check("source_alpha_saturate", {0.5, 0.5, 0.5, 1});
    run(scenario());
}

TEST_F(Blending, MinAndMaxIgnoreTheFactors) {
    for (const auto& [operation, expected] : {std::pair{"subtract", "0.25, 0 - 0.5, 0.5, 0.25"},
                                              {"reverse_subtract", "0 - 0.25, 0.5, 0 - 0.5, 0 - 0.25"},
                                              {"min, source: zero", "0.25, 0.25, 0.5, 0.5"},
                                              {"max, source: zero", "0.5, 0.75, 1, 0.75"}}) {
        add(fmt::format("format: rgba16f, init: {{color: [0.25, 0.75, 0.5, 0.5]}}, expect: {{color: [{}]}}",
                        expected),
            fmt::format("color: [0.5, 0.25, 1, 0.75], blend: {{destination: one, operation: {}}}",
                        operation));
    }
    run(scenario());
}

TEST_F(Blending, FixedPointTargetsClampTheSourcesAndTheConstantFirst) {
    add_words("rgba8", 0, "color: [4, 4, 4, 0.25], blend: alpha", 0x40404040);
    add_words("rgba8", 0x80808080, "color: [-1, -1, -1, -1], blend: add", 0x80808080);
    add_words("rgba8", 0,
              "color: [0.25, 0.25, 0.25, 0.25], blend_constant: [2, 2, 2, 2], blend: {source: constant}",
              0x40404040);
    add_words("r8", 0, "color: [0.25, 0, 0, 3], blend: alpha", 0x40404040); // an alpha that the format lacks
    add_words("r8_snorm", 0x20202020, "color: [-3, 0, 0, 0], blend: add", 0xA1A1A1A1); // 32 - 127
    add_words("r8_snorm", 0x20202020,
              "color: [-1, 0, 0, 0], blend: {source: zero, destination: inverse_source_color}", 0x40404040);
    add_words("r32f", 0, "color: [4, 0, 0, 2], blend: alpha", 0x41000000); // 8: floats are not clamped
    run(scenario());
}

TEST_F(Blending, SrgbBlendsInLinearLightAndAMissingAlphaReadsOne) {
    add_words("rgba8_srgb", 0xFFFFFFFF, "color: [0.5, 0.5, 0.5, 0.5], blend: multiply", 0x80BCBCBC);
    add_words("rg8", 0, "color: [0.25, 0.25, 0, 0], blend: {source: destination_alpha}", 0x40404040);
    run(scenario());
}

TEST_F(Blending, NanPassesAWeightOfZeroButNotMinOrAWriteMask) {
    add_words("r16f", 0x7E007E00, "blend: {source: source_alpha, destination: zero}", 0x7E007E00);
    add_words("r16f", 0x7E007E00, "blend: {operation: min}", 0x3C003C00);
    add_words("r16f", 0x7C007C00, "color: [0.5, 0, 0, 0], blend: multiply", 0x7C007C00);
    add_words("r11g11b10f", 0xFFFFFFFF, "color: [0, 0, 0, 0], write_mask: g", 0xFFC007FF);
    run(scenario());
}

TEST_F(Blending, IntegersAreWrittenWholeAndNeverBlended) {
    add_words("rg16ui", 0x11111111, "color: [1234, 7, 0, 0], write_mask: r", 0x111104D2);
    add_words("rgba8i", 0, "color: [-2, 3, -200, 200]", 0x7F8003FE);
    run(scenario());
    add_words("r32ui", 0, "blend: add", 0);
    EXPECT_THAT(refusal(scenario()), HasSubstr("integers"));
}

TEST_F(Blending, ASharedExponentIsNoTarget) {
    add_words("rgb9e5", 0, "write_mask: r", 0);
    EXPECT_THAT(refusal(scenario()), HasSubstr("rgb9e5, which no target can have"));
}

} // namespace
} // namespace durango::test
