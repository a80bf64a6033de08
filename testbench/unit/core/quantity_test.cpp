#include <durango/core/quantity.hpp>
#include <support/refusal.hpp>

namespace durango::test {
namespace {

TEST(Quantity, SizesAreBinaryInAnySpelling) {
    for (const char* text :
         {"2 MiB", "2MiB", "2 mib", "2 MB", "2M", "2048 KiB", "0x200000", "2_097_152", " 2\u00a0MiB "}) {
        EXPECT_EQ(parse_bytes(text).value, 2U << 20) << text;
    }
    EXPECT_EQ(parse_bytes("1.5 KiB").value, 1536U);
}

TEST(Quantity, RatesAreDecimal) {
    EXPECT_EQ(parse_bandwidth("4 GB/s").bytes_per_second, 4e9);
    EXPECT_EQ(parse_bandwidth("1 GiB/s").bytes_per_second, 0x1p30);
}

TEST(Quantity, AFrequencyMayBeGivenAsItsPeriod) {
    EXPECT_EQ(parse_frequency("853MHz").hertz, 853e6);
    EXPECT_DOUBLE_EQ(parse_frequency("937.5 ps").hertz, 3.2e9 / 3);
}

TEST(Quantity, DurationsAndShares) {
    EXPECT_DOUBLE_EQ(parse_duration("16.7 ms").seconds, 0.0167);
    EXPECT_DOUBLE_EQ(parse_duration("5 \u00b5s").seconds, 5e-6);
    EXPECT_DOUBLE_EQ(parse_share("60%"), 0.6);
    EXPECT_DOUBLE_EQ(parse_share("0.6"), 0.6);
}

TEST(Quantity, ErrorsNameTheCause) {
    EXPECT_THAT([] { parse_frequency("1,75 GHz"); }, is_refused("comma is ambiguous"));
    EXPECT_THAT([] { parse_bytes("2 MHz"); }, is_refused("wrong unit 'MHz'"));
    EXPECT_THAT([] { parse_bytes("-1"); }, is_refused("negative"));
    EXPECT_THAT([] { parse_bytes("0.5"); }, is_refused("not a whole number"));
    EXPECT_THAT([] { parse_bytes("1e30"); }, is_refused("too large"));
    EXPECT_THAT([] { parse_bandwidth("4 Gb/s"); }, is_refused("bits"));
    EXPECT_THAT([] { parse_duration("5"); }, is_refused("unit is missing"));
    EXPECT_THAT([] { parse_count("many"); }, is_refused("does not start with a number"));
}

TEST(Quantity, IsWrittenInItsLargestUnit) {
    EXPECT_EQ(to_text(mebibytes(32)), "32 MiB");
    EXPECT_EQ(to_text(xbox_one_gpu_clock), "853 MHz");
    EXPECT_EQ(to_text(Bandwidth{7.5e9}), "7.5 GB/s");
}

} // namespace
} // namespace durango::test
