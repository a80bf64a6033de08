#include <durango/runtime/allocator.hpp>
#include <support/refusal.hpp>

namespace durango::test {
namespace {

std::vector<Location> pages_in(Location location, Bytes size) {
    return std::vector<Location>(size.value / page_size, location);
}

TEST(Allocator, GivesFiveGibibytesAndAllOfEsramButNoMore) {
    PageTable table;
    Allocator allocator(table, {gibibytes(5), mebibytes(32), 4});
    allocator.allocate(pages_in(Location::esram, mebibytes(20)));
    EXPECT_THAT([&] { allocator.allocate(pages_in(Location::esram, mebibytes(13))); },
                is_refused("12 MiB that is left"));
    allocator.allocate(pages_in(Location::esram, mebibytes(12)));
    allocator.allocate(pages_in(Location::dram, gibibytes(5)));
    EXPECT_THAT([&] { allocator.allocate({Location::dram}); }, is_refused("DRAM"));
}

TEST(Allocator, KeepsAddressesCongruentAndFramesApart) {
    for (const unsigned channels : {3U, 4U, 12U}) {
        PageTable table;
        Allocator allocator(table, {mebibytes(64), mebibytes(32), channels});
        std::set<std::uint64_t> frames;
        for (int resource = 0; resource < 20; ++resource) {
            const VirtualAddress base =
                allocator.allocate({Location::dram, Location::esram, Location::dram, Location::unmapped});
            for (const VirtualAddress address : {base, base + VirtualAddress{2 * page_size}}) {
                const std::uint64_t physical = table.page_of(address).translate(address).value;
                EXPECT_EQ(physical % (channels * 256), address.value % (channels * 256));
                EXPECT_TRUE(frames.insert(physical).second);
            }
            EXPECT_EQ(table.page_of(base + VirtualAddress{3 * page_size}).location, Location::unmapped);
        }
    }
}

} // namespace
} // namespace durango::test
