/// The opcodes of the vector ALU that compute with integers and bits.
#include <durango/isa/bit_math.hpp>
#include <durango/isa/vector_alu.hpp>

namespace durango::detail::isa {
namespace {

constexpr u32 low_24(u32 word) {
    return word & 0xFFFFFF;
}

constexpr i64 signed_24(i32 word) {
    return extract_field(word, 0, 24);
}

constexpr u32 signed_product_24(i32 a, i32 b) {
    return static_cast<u32>(signed_24(a)) * static_cast<u32>(signed_24(b));
}

constexpr Flagged<u32> add_with_carry(u32 a, u32 b, bool carry) {
    const u32 sum = a + b + as_bit(carry);
    return {sum, ((a & b) | ((a | b) & ~sum)) >> 31 != 0};
}

constexpr Flagged<u32> subtract_with_borrow(u32 a, u32 b, bool borrow) {
    Flagged<u32> sum = add_with_carry(a, ~b, !borrow);
    return {sum.value, !sum.flag};
}

constexpr Flagged<u64> add_unsigned_64(u64 a, u64 b) {
    return {a + b, a + b < a};
}

/// The flag is bit 64 of the exact sum, which is its sign.
constexpr Flagged<i64> add_signed_64(i64 a, i64 b) {
    Flagged<u64> sum = add_unsigned_64(static_cast<u64>(a), static_cast<u64>(b));
    return {static_cast<i64>(sum.value), sum.flag != ((a < 0) != (b < 0))};
}

template <class Integer>
constexpr Integer median(Integer a, Integer b, Integer c) {
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

constexpr u32 ones_below_lane(u64 mask, LaneNumber lane) {
    return count_ones(mask & first_lanes(lane.value));
}

/// The sum of the absolute differences of two words' fields. A masked one skips the fields that are 0 in `b`.
[[gnu::noinline]] u32 differences(u32 a, u32 b, unsigned width, bool is_masked = false) {
    u32 sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width) {
        const u32 first = bit_field(a, shift, width);
        const u32 second = bit_field(b, shift, width);
        sum += is_masked && second == 0 ? 0 : std::max(first, second) - std::min(first, second);
    }
    return sum;
}

/// Four sums, each for the four bytes of `a` that start one byte further on.
FourWords sliding_differences(u64 a, u32 b, FourWords sums, bool is_masked) {
    for (unsigned index = 0; index < 4; ++index) {
        sums[index] += differences(static_cast<u32>(a >> 8 * index), b, 8, is_masked);
    }
    return sums;
}

u64 packed_sliding_differences(u64 a, u32 b, u64 c, bool is_masked) {
    const FourWords sums = sliding_differences(a, b, {}, is_masked);
    u64 packed = 0;
    for (unsigned index = 0; index < 4; ++index) {
        packed |= u64{(sums[index] + bit_field(c, 16 * index, 16)) & 0xFFFF} << 16 * index;
    }
    return packed;
}

u32 average_bytes(u32 a, u32 b, u32 rounding) {
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F) + ((a ^ b) & rounding & 0x01010101);
}

template <class Integer>
constexpr u32 pack_saturated(Integer a, Integer b, Integer least, Integer greatest) {
    return (static_cast<u32>(std::clamp(a, least, greatest)) & 0xFFFF) |
           static_cast<u32>(std::clamp(b, least, greatest)) << 16;
}

void add_short_integer_opcodes(OpcodeTable& table) {
    const VectorRows<> vop1{table, Encoding::vop1};
    const RareVectorRows rare_vop1{table, Encoding::vop1};
    vop1(1, "v_mov_b32", [](u32 a) { return a; });
    vop1(55, "v_not_b32", [](u32 a) { return ~a; });
    rare_vop1(56, "v_bfrev_b32", [](u32 a) { return reverse_bits(a); });
    rare_vop1(57, "v_ffbh_u32", [](u32 a) { return leading_zeros(a); });
    rare_vop1(58, "v_ffbl_b32", [](u32 a) { return first_one(a); });
    rare_vop1(59, "v_ffbh_i32", [](i32 a) { return leading_sign_bits(a); });

    const VectorRows<> row{table, Encoding::vop2};
    const RareVectorRows rare{table, Encoding::vop2};
    row(0, "v_cndmask_b32", [](u32 a, u32 b, bool c) { return c ? b : a; });
    row(9, "v_mul_i32_i24", [](i32 a, i32 b) { return signed_product_24(a, b); });
    rare(10, "v_mul_hi_i32_i24",
         [](i32 a, i32 b) { return static_cast<i32>(signed_24(a) * signed_24(b) >> 32); });
    row(11, "v_mul_u32_u24", [](u32 a, u32 b) { return low_24(a) * low_24(b); });
    rare(12, "v_mul_hi_u32_u24",
         [](u32 a, u32 b) { return static_cast<u32>(u64{low_24(a)} * low_24(b) >> 32); });
    row(17, "v_min_i32", [](i32 a, i32 b) { return std::min(a, b); });
    row(18, "v_max_i32", [](i32 a, i32 b) { return std::max(a, b); });
    row(19, "v_min_u32", [](u32 a, u32 b) { return std::min(a, b); });
    row(20, "v_max_u32", [](u32 a, u32 b) { return std::max(a, b); });
    row(21, "v_lshr_b32", [](u32 a, u32 b) { return a >> b % 32; });
    row(22, "v_lshrrev_b32", [](u32 a, u32 b) { return b >> a % 32; });
    row(23, "v_ashr_i32", [](i32 a, u32 b) { return a >> b % 32; });
    row(24, "v_ashrrev_i32", [](u32 a, i32 b) { return b >> a % 32; });
    row(25, "v_lshl_b32", [](u32 a, u32 b) { return a << b % 32; });
    row(26, "v_lshlrev_b32", [](u32 a, u32 b) { return b << a % 32; });
    row(27, "v_and_b32", [](u32 a, u32 b) { return a & b; });
    row(28, "v_or_b32", [](u32 a, u32 b) { return a | b; });
    row(29, "v_xor_b32", [](u32 a, u32 b) { return a ^ b; });
    rare(30, "v_bfm_b32", [](u32 a, u32 b) { return field_mask<u32>(a, b); });
    row(34, "v_bcnt_u32_b32", [](u32 a, u32 b) { return count_ones(a) + b; });
    row(35, "v_mbcnt_lo_u32_b32", [](u32 a, u32 b, LaneNumber n) { return ones_below_lane(a, n) + b; });
    row(36, "v_mbcnt_hi_u32_b32",
        [](u32 a, u32 b, LaneNumber n) { return ones_below_lane(u64{a} << 32, n) + b; });
    row(37, "v_add_i32", [](u32 a, u32 b) { return add_with_carry(a, b, false); });
    row(38, "v_sub_i32", [](u32 a, u32 b) { return subtract_with_borrow(a, b, false); });
    row(39, "v_subrev_i32", [](u32 a, u32 b) { return subtract_with_borrow(b, a, false); });
    row(40, "v_addc_u32", [](u32 a, u32 b, bool c) { return add_with_carry(a, b, c); });
    row(41, "v_subb_u32", [](u32 a, u32 b, bool c) { return subtract_with_borrow(a, b, c); });
    row(42, "v_subbrev_u32", [](u32 a, u32 b, bool c) { return subtract_with_borrow(b, a, c); });
    rare(48, "v_cvt_pk_u16_u32", [](u32 a, u32 b) { return pack_saturated<u32>(a, b, 0, UINT16_MAX); });
    rare(49, "v_cvt_pk_i16_i32", [](i32 a, i32 b) { return pack_saturated(a, b, INT16_MIN, INT16_MAX); });
}

void add_long_integer_opcodes(OpcodeTable& table) {
    const VectorRows<> row{table, Encoding::vop3};
    const RareVectorRows rare{table, Encoding::vop3};
    row(322, "v_mad_i32_i24", [](i32 a, i32 b, u32 c) { return signed_product_24(a, b) + c; });
    row(323, "v_mad_u32_u24", [](u32 a, u32 b, u32 c) { return low_24(a) * low_24(b) + c; });
    row(328, "v_bfe_u32", [](u32 a, u32 b, u32 c) { return extract_field(a, b % 32, c % 32); });
    row(329, "v_bfe_i32", [](i32 a, u32 b, u32 c) { return extract_field(a, b % 32, c % 32); });
    row(330, "v_bfi_b32", [](u32 a, u32 b, u32 c) { return (a & b) | (~a & c); });
    rare(333, "v_lerp_u8", [](u32 a, u32 b, u32 c) { return average_bytes(a, b, c); });
    row(334, "v_alignbit_b32", [](u32 a, u32 b, u32 c) { return a << 1 << (31 - c % 32) | b >> c % 32; });
    rare(335, "v_alignbyte_b32",
         [](u32 a, u32 b, u32 c) { return bit_field(join_words(b, a), c % 4 * 8, 32); });
    row(338, "v_min3_i32", [](i32 a, i32 b, i32 c) { return std::min(std::min(a, b), c); });
    row(339, "v_min3_u32", [](u32 a, u32 b, u32 c) { return std::min(std::min(a, b), c); });
    row(341, "v_max3_i32", [](i32 a, i32 b, i32 c) { return std::max(std::max(a, b), c); });
    row(342, "v_max3_u32", [](u32 a, u32 b, u32 c) { return std::max(std::max(a, b), c); });
    row(344, "v_med3_i32", [](i32 a, i32 b, i32 c) { return median(a, b, c); });
    row(345, "v_med3_u32", [](u32 a, u32 b, u32 c) { return median(a, b, c); });
    rare(346, "v_sad_u8", [](u32 a, u32 b, u32 c) { return differences(a, b, 8) + c; });
    rare(347, "v_sad_hi_u8", [](u32 a, u32 b, u32 c) { return (differences(a, b, 8) << 16) + c; });
    rare(348, "v_sad_u16", [](u32 a, u32 b, u32 c) { return differences(a, b, 16) + c; });
    rare(349, "v_sad_u32", [](u32 a, u32 b, u32 c) { return differences(a, b, 32) + c; });
    rare(369, "v_msad_u8", [](u32 a, u32 b, u32 c) { return differences(a, b, 8, true) + c; });

    const VectorRows<> quarter{table, Encoding::vop3, quarter_rate, trait::integer_product};
    quarter(361, "v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
    quarter(362, "v_mul_hi_u32", [](u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); });
    quarter(363, "v_mul_lo_i32", [](u32 a, u32 b) { return a * b; });
    quarter(364, "v_mul_hi_i32", [](i32 a, i32 b) { return static_cast<i32>(i64{a} * b >> 32); });
    quarter(374, "v_mad_u64_u32", [](u32 a, u32 b, u64 c) { return add_unsigned_64(u64{a} * b, c); });
    quarter(375, "v_mad_i64_i32", [](i32 a, i32 b, i64 c) { return add_signed_64(i64{a} * b, c); });

    const RareVectorRows sliding{table, Encoding::vop3, quarter_rate};
    sliding(370, "v_qsad_pk_u16_u8",
            [](u64 a, u32 b, u64 c) { return packed_sliding_differences(a, b, c, false); });
    sliding(371, "v_mqsad_pk_u16_u8",
            [](u64 a, u32 b, u64 c) { return packed_sliding_differences(a, b, c, true); });
    sliding(373, "v_mqsad_u32_u8",
            [](u64 a, u32 b, FourWords c) { return sliding_differences(a, b, c, true); });

    const VectorRows<> shift{table, Encoding::vop3, eighth_rate};
    shift(353, "v_lshl_b64", [](u64 a, u32 b) { return a << b % 64; });
    shift(354, "v_lshr_b64", [](u64 a, u32 b) { return a >> b % 64; });
    shift(355, "v_ashr_i64", [](i64 a, u32 b) { return a >> b % 64; });
}

} // namespace

void add_integer_opcodes(OpcodeTable& table) {
    add_short_integer_opcodes(table);
    add_long_integer_opcodes(table);
}

} // namespace durango::detail::isa
