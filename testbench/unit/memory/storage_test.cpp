#include <durango/core/random.hpp>
#include <durango/memory/interleave.hpp>
#include <durango/memory/line_table.hpp>
#include <durango/memory/storage.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

TEST(Storage, KeepsOnlyTheSelectedBytes) {
    Storage storage;
    std::array<std::uint8_t, 4> data{1, 2, 3, 4};
    storage.write(gibibytes(7).value, data.data(), 0b0101);
    storage.read(gibibytes(7).value, data.data(), 0b0111);
    EXPECT_THAT(data, testing::ElementsAre(1, 0, 3, 4));
    EXPECT_EQ(storage.resident_bytes(), 4096U);
}

TEST(Storage, ZerosTakeNoMemory) {
    Storage storage;
    storage.write(0, LineData{}.data(), whole_line);
    EXPECT_EQ(storage.resident_bytes(), 0U);
}

TEST(Interleave, DealsStripesInTurnForAnyCountOfChannels) {
    for (const unsigned channels : {1U, 3U, 4U, 12U}) {
        const Interleave interleave(channels);
        for (std::uint64_t address = 0; address < 20'000; address += 37) {
            ASSERT_EQ(interleave.channel_of(address), address / 256 % channels);
            ASSERT_EQ(interleave.local(address), address / 256 / channels * 256 + address % 256);
        }
    }
}

TEST(LineTable, AgreesWithAMap) {
    detail::LineTable<int> table;
    std::map<std::uint64_t, int> reference;
    Random random(1);
    for (int round = 0; round < 50'000; ++round) {
        const std::uint64_t line = random.below(300) * line_size;
        const int* found = table.find(line);
        ASSERT_EQ(found != nullptr ? *found : -1, reference.count(line) > 0 ? reference[line] : -1);
        if (found != nullptr && random.chance(0.7)) {
            table.erase(line);
            reference.erase(line);
        } else {
            table[line] = reference[line] = round;
        }
    }
}

} // namespace
} // namespace durango::test
