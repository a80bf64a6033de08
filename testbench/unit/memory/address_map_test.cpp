#include <durango/dram/address_map.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

TEST(AddressMap, PutsTheBankBetweenColumnAndRow) {
    DramGeometry geometry;
    geometry.bank_hash = false;
    const DramLocation location = AddressMap(geometry).locate(1234U << 16 | 5U << 13 | 8191U);
    EXPECT_EQ(location.bank, 5U);
    EXPECT_EQ(location.row, 1234U);
}

TEST(AddressMap, TheHashSpreadsARowStrideOverAllBanks) {
    std::set<unsigned> banks;
    for (std::uint64_t row = 0; row < 8; ++row) {
        banks.insert(AddressMap({}).locate(row << 16).bank);
    }
    EXPECT_EQ(banks.size(), 8U);
}

TEST(AddressMap, FillsEveryRowExactlyWithAnyInterleave) {
    DramGeometry geometry;
    geometry.rows = 256;
    geometry.row_size = Bytes{512};
    for (const std::uint64_t interleave : {64U, 512U, 512U * 256}) {
        geometry.bank_interleave = Bytes{interleave};
        std::map<std::pair<unsigned, std::uint32_t>, int> bursts;
        for (std::uint64_t address = 0; address < geometry.capacity().value; address += 64) {
            const DramLocation location = AddressMap(geometry).locate(address);
            ++bursts[{location.bank, location.row}];
        }
        EXPECT_EQ(bursts.size(), 8U * 256);
        EXPECT_THAT(bursts, testing::Each(testing::Pair(testing::_, 512 / 64)));
    }
}

} // namespace
} // namespace durango::test
