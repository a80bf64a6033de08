/// The opcodes of the vector ALU that compute with floats and doubles, or convert them.
#include <durango/isa/bit_math.hpp>
#include <durango/isa/transcendentals.hpp>
#include <durango/isa/vector_alu.hpp>

namespace durango::detail::isa {
namespace {

/// Of an operation that only chooses among its sources.
constexpr unsigned chooses = trait::keeps_inputs | trait::keeps_result | trait::own_nans;

/// The product is rounded and flushed before the addition.
float multiply_add(float a, float b, float c) {
    return flushed(a * b) + c;
}

/// By the rules of Direct3D 9, zero times anything is zero.
float legacy_product(float a, float b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

float legacy_multiply_add(float a, float b, float c) {
    return flushed(legacy_product(a, b)) + c;
}

float lighting_product(float a, float b, float c) {
    constexpr float lowest = std::numeric_limits<float>::lowest();
    return b > lowest && c > 0 ? legacy_product(a, b) : lowest;
}

float median_real(float a, float b, float c, Mode mode) {
    const float least = minimum(a, b, mode);
    const float with_nans = minimum(least, c, mode);
    const float middle = maximum(least, minimum(maximum(a, b, mode), c, mode), mode);
    return (as_bit(std::isunordered(a, b)) | as_bit(std::isnan(c))) != 0 ? with_nans : middle;
}

template <class Real>
Real finite_or_greatest(Real value) {
    return std::isinf(value) ? std::copysign(std::numeric_limits<Real>::max(), value) : value;
}

float finite_or_zero(float value) {
    return std::isinf(value) ? std::copysign(0.0F, value) : value;
}

float inverse_root(float value) {
    return static_cast<float>(1 / std::sqrt(double{value}));
}

std::pair<double, i32> parts_of_double(double value) {
    int exponent = 0;
    const double mantissa = std::isfinite(value) ? std::frexp(value, &exponent) : value;
    return {mantissa, exponent};
}

/// Unlike in other conversions, a NaN counts as the infinity of its sign.
template <class Real>
i32 floor_to_integer(Real value) {
    const Real infinity = std::copysign(std::numeric_limits<Real>::infinity(), value);
    return to_integer<i32>(std::isnan(value) ? infinity : std::floor(value));
}

/// Only the sum rounds. A plain cast may be compiled to a subtraction, which gives -0 for 0 when it rounds
/// down.
float from_unsigned(u32 value) {
    return static_cast<float>(static_cast<i32>(value >> 16)) * 0x1p16F +
           static_cast<float>(static_cast<i32>(value & 0xFFFF));
}

u32 insert_byte(float value, u32 position, u32 word) {
    const unsigned shift = position % 4 * 8;
    return (word & ~(0xFFU << shift)) | u32{to_integer<std::uint8_t>(std::nearbyint(value))} << shift;
}

[[gnu::noinline]] u32 pack_normalised(float a, float b, float least, double steps) {
    const auto convert = [&](float value) {
        return static_cast<u32>(to_integer<i32>(std::nearbyint(std::clamp(value, least, 1.0F) * steps))) &
               0xFFFF;
    };
    return convert(a) | convert(b) << 16;
}

u32 pack_halves(float a, float b) {
    return to_half(a, Mode::Rounding::toward_zero).bits | to_half(b, Mode::Rounding::toward_zero).bits << 16;
}

/// Where a direction meets a cube.
struct CubePoint {
    float face;
    float s;
    float t;
    float major_axis;
};

[[gnu::noinline]] CubePoint cube_point(float x, float y, float z) {
    if (std::fabs(z) >= std::fabs(x) && std::fabs(z) >= std::fabs(y)) {
        return z < 0 ? CubePoint{5, -x, -y, z} : CubePoint{4, x, -y, z};
    }
    if (std::fabs(y) >= std::fabs(x)) {
        return y < 0 ? CubePoint{3, x, -z, y} : CubePoint{2, x, z, y};
    }
    return x < 0 ? CubePoint{1, z, -y, x} : CubePoint{0, -z, -y, x};
}

void add_float_arithmetic(OpcodeTable& table) {
    const VectorRows<> row{table, Encoding::vop2, full_rate, trait::rounds};
    const RareVectorRows rare{table, Encoding::vop2, full_rate, trait::rounds};
    const auto mad = [](float a, float b, float c) { return multiply_add(a, b, c); };
    const auto legacy_mad = [](float a, float b, float c) { return legacy_multiply_add(a, b, c); };
    row(3, "v_add_f32", [](float a, float b) { return a + b; });
    row(4, "v_sub_f32", [](float a, float b) { return a - b; });
    row(5, "v_subrev_f32", [](float a, float b) { return b - a; });
    rare(6, "v_mac_legacy_f32", trait::always_flushes | trait::accumulates, legacy_mad);
    rare(7, "v_mul_legacy_f32", [](float a, float b) { return legacy_product(a, b); });
    row(8, "v_mul_f32", [](float a, float b) { return a * b; });
    row(13, "v_min_legacy_f32", chooses, [](float a, float b) { return a < b ? a : b; });
    row(14, "v_max_legacy_f32", chooses, [](float a, float b) { return a >= b ? a : b; });
    row(15, "v_min_f32", chooses, [](float a, float b, Mode m) { return minimum(a, b, m); });
    row(16, "v_max_f32", chooses, [](float a, float b, Mode m) { return maximum(a, b, m); });
    row(31, "v_mac_f32", trait::always_flushes | trait::accumulates, mad);
    row(32, "v_madmk_f32", trait::always_flushes | trait::literal_second, mad);
    row(33, "v_madak_f32", trait::always_flushes | trait::literal_third, mad);
    row(43, "v_ldexp_f32", [](float a, i32 b) { return scaled(a, b); });

    const VectorRows<> vop3{table, Encoding::vop3, full_rate, trait::rounds};
    const RareVectorRows rare_vop3{table, Encoding::vop3, full_rate, trait::rounds};
    rare_vop3(320, "v_mad_legacy_f32", trait::always_flushes, legacy_mad);
    vop3(321, "v_mad_f32", trait::always_flushes, mad);
    rare_vop3(324, "v_cubeid_f32", [](float x, float y, float z) { return cube_point(x, y, z).face; });
    rare_vop3(325, "v_cubesc_f32", [](float x, float y, float z) { return cube_point(x, y, z).s; });
    rare_vop3(326, "v_cubetc_f32", [](float x, float y, float z) { return cube_point(x, y, z).t; });
    rare_vop3(327, "v_cubema_f32",
              [](float x, float y, float z) { return 2 * cube_point(x, y, z).major_axis; });
    rare_vop3(336, "v_mullit_f32", [](float a, float b, float c) { return lighting_product(a, b, c); });

    const VectorRows<> choice{table, Encoding::vop3, full_rate, chooses};
    choice(337, "v_min3_f32",
           [](float a, float b, float c, Mode m) { return minimum(minimum(a, b, m), c, m); });
    choice(340, "v_max3_f32",
           [](float a, float b, float c, Mode m) { return maximum(maximum(a, b, m), c, m); });
    choice(343, "v_med3_f32", [](float a, float b, float c, Mode m) { return median_real(a, b, c, m); });

    const VectorRows<> fused{table, Encoding::vop3, quarter_rate, trait::rounds};
    fused(331, "v_fma_f32", [](float a, float b, float c) { return std::fma(a, b, c); });

    const VectorRows<> vop1{table, Encoding::vop1};
    vop1(32, "v_fract_f32", trait::rounds, [](float a) { return fraction(a); });
    vop1(33, "v_trunc_f32", [](float a) { return std::trunc(a); });
    vop1(34, "v_ceil_f32", [](float a) { return std::ceil(a); });
    vop1(35, "v_rndne_f32", [](float a) { return std::nearbyint(a); });
    vop1(36, "v_floor_f32", [](float a) { return std::floor(a); });
    vop1(63, "v_frexp_exp_i32_f32", [](float a) { return mantissa_and_exponent(a).second; });
    vop1(64, "v_frexp_mant_f32", [](float a) { return mantissa_and_exponent(a).first; });
}

void add_double_arithmetic(OpcodeTable& table) {
    const RareVectorRows vop1{table, Encoding::vop1, eighth_rate};
    vop1(23, "v_trunc_f64", [](double a) { return std::trunc(a); });
    vop1(24, "v_ceil_f64", [](double a) { return std::ceil(a); });
    vop1(25, "v_rndne_f64", [](double a) { return std::nearbyint(a); });
    vop1(26, "v_floor_f64", [](double a) { return std::floor(a); });
    vop1(60, "v_frexp_exp_i32_f64", [](double a) { return parts_of_double(a).second; });
    vop1(61, "v_frexp_mant_f64", [](double a) { return parts_of_double(a).first; });
    vop1(62, "v_fract_f64", trait::rounds, [](double a) { return fraction(a); });

    const VectorRows<> sum{table, Encoding::vop3, eighth_rate, trait::rounds};
    sum(356, "v_add_f64", [](double a, double b) { return a + b; });

    const RareVectorRows vop3{table, Encoding::vop3, eighth_rate, trait::rounds};
    vop3(358, "v_min_f64", chooses, [](double a, double b, Mode m) { return minimum(a, b, m); });
    vop3(359, "v_max_f64", chooses, [](double a, double b, Mode m) { return maximum(a, b, m); });
    vop3(360, "v_ldexp_f64", [](double a, i32 b) { return std::ldexp(a, b); });

    const VectorRows<> product{table, Encoding::vop3, sixteenth_rate, trait::rounds};
    product(332, "v_fma_f64", [](double a, double b, double c) { return std::fma(a, b, c); });
    product(357, "v_mul_f64", [](double a, double b) { return a * b; });
}

void add_transcendentals(OpcodeTable& table) {
    const VectorRows<> row{table, Encoding::vop1, quarter_rate, trait::always_flushes};
    const RareVectorRows rare{table, Encoding::vop1, quarter_rate, trait::always_flushes};
    const auto exponential = [](float a) { return power_of_two(a); };
    const auto logarithm = [](float a) { return binary_logarithm(a); };
    const auto reciprocal = [](float a) { return 1 / a; };
    row(37, "v_exp_f32", exponential);
    rare(38, "v_log_clamp_f32", [](float a) { return finite_or_greatest(binary_logarithm(a)); });
    row(39, "v_log_f32", logarithm);
    rare(40, "v_rcp_clamp_f32", [](float a) { return finite_or_greatest(1 / a); });
    rare(41, "v_rcp_legacy_f32", [](float a) { return finite_or_zero(1 / a); });
    row(42, "v_rcp_f32", reciprocal);
    row(43, "v_rcp_iflag_f32", reciprocal);
    rare(44, "v_rsq_clamp_f32", [](float a) { return finite_or_greatest(inverse_root(a)); });
    rare(45, "v_rsq_legacy_f32", [](float a) { return finite_or_zero(inverse_root(a)); });
    row(46, "v_rsq_f32", [](float a) { return inverse_root(a); });
    row(51, "v_sqrt_f32", [](float a) { return std::sqrt(a); });
    row(69, "v_log_legacy_f32", logarithm);
    row(70, "v_exp_legacy_f32", exponential);

    const VectorRows<> circular{table, Encoding::vop1, quarter_rate};
    circular(53, "v_sin_f32", [](float a) { return sine(a); });
    circular(54, "v_cos_f32", [](float a) { return cosine(a); });

    const RareVectorRows doubles{table, Encoding::vop1, sixteenth_rate};
    doubles(47, "v_rcp_f64", [](double a) { return 1 / a; });
    doubles(48, "v_rcp_clamp_f64", [](double a) { return finite_or_greatest(1 / a); });
    doubles(49, "v_rsq_f64", [](double a) { return 1 / std::sqrt(a); });
    doubles(50, "v_rsq_clamp_f64", [](double a) { return finite_or_greatest(1 / std::sqrt(a)); });
    doubles(52, "v_sqrt_f64", [](double a) { return std::sqrt(a); });
}

void add_division_steps(OpcodeTable& table) {
    const RareVectorRows floats{table, Encoding::vop3, quarter_rate};
    const RareVectorRows doubles{table, Encoding::vop3, eighth_rate};
    const RareVectorRows products{table, Encoding::vop3, sixteenth_rate};
    floats(351, "v_div_fixup_f32", trait::own_nans,
           [](float q, float d, float n) { return division_fixup(q, d, n); });
    doubles(352, "v_div_fixup_f64", trait::own_nans,
            [](double q, double d, double n) { return division_fixup(q, d, n); });
    floats(365, "v_div_scale_f32", [](float a, float d, float n) { return division_scale(a, d, n); });
    doubles(366, "v_div_scale_f64", [](double a, double d, double n) { return division_scale(a, d, n); });
    floats(367, "v_div_fmas_f32", trait::rounds | trait::keeps_inputs,
           [](float a, float b, float q, bool vcc) { return division_fused_scale(a, b, q, vcc); });
    products(368, "v_div_fmas_f64", trait::rounds | trait::keeps_inputs,
             [](double a, double b, double q, bool vcc) { return division_fused_scale(a, b, q, vcc); });
    products(372, "v_trig_preop_f64", [](double a, u32 b) { return two_over_pi_segment(a, b); });
}

void add_conversions(OpcodeTable& table) {
    const VectorRows<> row{table, Encoding::vop1};
    const RareVectorRows rare{table, Encoding::vop1};
    row(5, "v_cvt_f32_i32", trait::rounds, [](i32 a) { return static_cast<float>(a); });
    row(6, "v_cvt_f32_u32", trait::rounds, [](u32 a) { return from_unsigned(a); });
    row(7, "v_cvt_u32_f32", [](float a) { return to_integer<u32>(a); });
    row(8, "v_cvt_i32_f32", [](float a) { return to_integer<i32>(a); });
    row(10, "v_cvt_f16_f32", [](float a, Mode m) { return to_half(a, m.rounding(false)); });
    row(11, "v_cvt_f32_f16", trait::own_nans, [](Half a) { return from_half(a); });
    rare(12, "v_cvt_rpi_i32_f32", [](float a) { return floor_to_integer(a + 0.5); });
    row(13, "v_cvt_flr_i32_f32", [](float a) { return floor_to_integer(a); });
    rare(14, "v_cvt_off_f32_i4", [](i32 a) { return static_cast<float>(extract_field(a, 0, 4)) / 16; });
    row(17, "v_cvt_f32_ubyte0", [](i32 a) { return static_cast<float>(a & 0xFF); });
    row(18, "v_cvt_f32_ubyte1", [](i32 a) { return static_cast<float>(a >> 8 & 0xFF); });
    row(19, "v_cvt_f32_ubyte2", [](i32 a) { return static_cast<float>(a >> 16 & 0xFF); });
    row(20, "v_cvt_f32_ubyte3", [](i32 a) { return static_cast<float>(a >> 24 & 0xFF); });

    const RareVectorRows doubles{table, Encoding::vop1, eighth_rate};
    doubles(3, "v_cvt_i32_f64", [](double a) { return to_integer<i32>(a); });
    doubles(4, "v_cvt_f64_i32", [](i32 a) { return static_cast<double>(a); });
    doubles(15, "v_cvt_f32_f64", trait::rounds | trait::own_nans,
            [](double a) { return static_cast<float>(a); });
    doubles(16, "v_cvt_f64_f32", trait::own_nans, [](float a) { return double{a}; });
    doubles(21, "v_cvt_u32_f64", [](double a) { return to_integer<u32>(a); });
    doubles(22, "v_cvt_f64_u32", [](u32 a) { return static_cast<double>(a); });

    const RareVectorRows vop2{table, Encoding::vop2};
    const RareVectorRows vop3{table, Encoding::vop3};
    const auto pack_byte = [](float a, u32 b, u32 c) { return insert_byte(a, b, c); };
    vop2(44, "v_cvt_pkaccum_u8_f32", trait::rounds | trait::accumulates, pack_byte);
    vop2(45, "v_cvt_pknorm_i16_f32", [](float a, float b) { return pack_normalised(a, b, -1, INT16_MAX); });
    vop2(46, "v_cvt_pknorm_u16_f32", [](float a, float b) { return pack_normalised(a, b, 0, UINT16_MAX); });
    vop3(350, "v_cvt_pk_u8_f32", trait::rounds, pack_byte);

    const VectorRows<> halves{table, Encoding::vop2};
    halves(47, "v_cvt_pkrtz_f16_f32", [](float a, float b) { return pack_halves(a, b); });
}

} // namespace

void add_float_opcodes(OpcodeTable& table) {
    add_float_arithmetic(table);
    add_double_arithmetic(table);
    add_transcendentals(table);
    add_division_steps(table);
    add_conversions(table);
}

} // namespace durango::detail::isa
