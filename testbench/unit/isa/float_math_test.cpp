/// Checks the longer float operations against the host's arithmetic, on many random values.
#include "isa_bench.hpp"

#include <durango/isa/transcendentals.hpp>

#include <gtest/gtest.h>

#include <random>

namespace durango::test {
namespace {

/// The sequences that LLVM emits for a correctly rounded v[0:1] = v[4:5] / v[8:9].
constexpr const char* float_division =
    "v_div_scale_f32 v10, s[0:1], v8, v8, v4; v_rcp_f32 v12, v10; v_div_scale_f32 v14, vcc, v4, v8, v4;"
    "v_fma_f32 v16, -v10, v12, 1.0; v_fma_f32 v12, v16, v12, v12; v_mul_f32 v16, v14, v12;"
    "v_fma_f32 v18, -v10, v16, v14; v_fma_f32 v16, v18, v12, v16; v_fma_f32 v10, -v10, v16, v14;"
    "v_div_fmas_f32 v10, v10, v12, v16; v_div_fixup_f32 v0, v10, v8, v4; s_endpgm";
constexpr const char* double_division =
    "v_div_scale_f64 v[10:11], s[0:1], v[8:9], v[8:9], v[4:5]; v_rcp_f64 v[12:13], v[10:11];"
    "v_fma_f64 v[14:15], -v[10:11], v[12:13], 1.0; v_fma_f64 v[12:13], v[12:13], v[14:15], v[12:13];"
    "v_fma_f64 v[14:15], -v[10:11], v[12:13], 1.0; v_fma_f64 v[12:13], v[12:13], v[14:15], v[12:13];"
    "v_div_scale_f64 v[14:15], vcc, v[4:5], v[8:9], v[4:5]; v_mul_f64 v[16:17], v[14:15], v[12:13];"
    "v_fma_f64 v[10:11], -v[10:11], v[16:17], v[14:15];"
    "v_div_fmas_f64 v[10:11], v[10:11], v[12:13], v[16:17];"
    "v_div_fixup_f64 v[0:1], v[10:11], v[8:9], v[4:5]; s_endpgm";

/// Zeros, denormals, huge values and infinities are frequent, and so are short mantissas, which make ties.
template <class Real>
Real random_real(std::mt19937_64& random) {
    using Limits = std::numeric_limits<Real>;
    const int least = Limits::min_exponent - Limits::digits - 2;
    const auto range = static_cast<unsigned>(Limits::max_exponent + 2 - least);
    const auto near = static_cast<int>(random() % 32);
    const int exponent = std::array{least + near, Limits::max_exponent + 2 - near, near - 16,
                                    least + static_cast<int>(random() % range)}[random() % 4];
    const auto digits = static_cast<int>(random() % 2 == 0 ? 62 : 4);
    const Real size = std::ldexp(static_cast<Real>(random() >> (64 - digits)), exponent - digits);
    return random() % 2 == 0 ? size : -size;
}

template <class Real>
void check_divisions(const char* text) {
    const MachineCode code = assemble({text}).pieces.at(0);
    std::mt19937_64 random(1);
    for (unsigned trial = 0; trial < 2000; ++trial) {
        IsaBench bench(code);
        auto& vgprs = bench.wave().vgprs;
        for (unsigned lane = 0; lane < wave_size; ++lane) {
            isa::set_lane_value(&vgprs[4], lane, random_real<Real>(random));
            isa::set_lane_value(&vgprs[8], lane, random_real<Real>(random));
        }
        bench.run();
        for (unsigned lane = 0; lane < wave_size; ++lane) {
            const auto numerator = isa::lane_value<Real>(&vgprs[4], lane);
            const auto denominator = isa::lane_value<Real>(&vgprs[8], lane);
            const Real exact = numerator / denominator;
            ASSERT_EQ(
                isa::lane_value<isa::BitsOf<Real>>(vgprs.data(), lane),
                detail::bit_cast<isa::BitsOf<Real>>(std::isnan(exact) ? isa::default_nan<Real>() : exact))
                << std::hexfloat << numerator << " / " << denominator;
        }
    }
}

TEST(FloatMath, TheStepsOfADivisionGiveTheCorrectlyRoundedFloat) {
    check_divisions<float>(float_division);
}

TEST(FloatMath, TheStepsOfADivisionGiveTheCorrectlyRoundedDouble) {
    check_divisions<double>(double_division);
}

TEST(FloatMath, TranscendentalsAreWithinJustOverHalfAnUlp) {
    const auto ulps = [](float value, long double exact) {
        return std::fabs(value - exact) / std::ldexp(1.0L, std::ilogb(exact) - 23);
    };
    const long double turn = 2 * std::acos(-1.0L);
    std::mt19937_64 random(1);
    std::uniform_real_distribution<float> between(-1, 1);
    for (unsigned trial = 0; trial < 20'000; ++trial) {
        const float value = std::ldexp(between(random), static_cast<int>(random() % 16) - 9);
        if (std::fmod(value, 0.25F) != 0) {
            const long double exact = value;
            ASSERT_LT(std::max({ulps(isa::power_of_two(value), std::exp2(exact)),
                                ulps(isa::binary_logarithm(std::fabs(value)), std::log2(std::fabs(exact))),
                                ulps(isa::sine(value), std::sin(exact * turn)),
                                ulps(isa::cosine(value), std::cos(exact * turn))}),
                      0.501L)
                << value;
        }
    }
}

TEST(FloatMath, EveryHalfSurvivesAConversionToFloatAndBack) {
    for (std::uint32_t bits = 0; bits <= 0xFFFF; ++bits) {
        const float value = isa::from_half({bits});
        ASSERT_EQ(isa::to_half(value, isa::Mode::Rounding::nearest_even).bits,
                  std::isnan(value) ? bits | 0x200 : bits);
    }
}

} // namespace
} // namespace durango::test
