#include <durango/runtime/buffer_set.hpp>
#include <support/refusal.hpp>

namespace durango::test {
namespace {

using Memory = BufferSet::Memory;

class BufferSets : public testing::Test {
protected:
    PageTable table;
    Allocator allocator{table, {mebibytes(8), Bytes{0}, 3}};
};

TEST_F(BufferSets, CycleThroughTheirKindsOfMemory) {
    BufferSet set(allocator, {BufferSet::Kind::command, Bytes{100}, {Memory::video, Memory::system}});
    const AddressRange first = set.current().range;
    EXPECT_EQ(set.swap().memory, Memory::system);
    EXPECT_TRUE(table.page_of(VirtualAddress{set.current().range.first}).flags.gpu_coherent);
    EXPECT_EQ(set.swap().range.first, first.first);
    EXPECT_FALSE(table.page_of(VirtualAddress{first.first}).flags.cpu_cached);
}

TEST_F(BufferSets, ReleaseEverythingAtTheEnd) {
    for (int round = 0; round < 10; ++round) {
        BufferSet set(allocator, {BufferSet::Kind::command, Bytes{100}, {Memory::video, Memory::video}});
        EXPECT_EQ(set.require(Bytes{101}).size(), Bytes{page_size});
        EXPECT_EQ(set.current().memory, Memory::video);
        EXPECT_EQ(set.require(mebibytes(4) + Bytes{1}).memory, Memory::system);
        EXPECT_EQ(allocator.used(Location::dram), mebibytes(4) + Bytes{4 * page_size});
    }
    EXPECT_EQ(allocator.used(Location::dram), Bytes{0});
}

TEST_F(BufferSets, KeepNothingIfTheyDoNotFit) {
    const BufferSet::Description too_much{BufferSet::Kind::command, mebibytes(3),
                                          std::vector(3, Memory::system)};
    EXPECT_THAT([&] { BufferSet(allocator, too_much); }, is_refused("DRAM"));
    EXPECT_EQ(allocator.used(Location::dram), Bytes{0});
}

} // namespace
} // namespace durango::test
