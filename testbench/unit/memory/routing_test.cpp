#include <durango/gmc/page_walker.hpp>
#include <durango/gmc/routing.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

Page page_with(bool PageFlags::*flag, Location location = Location::dram) {
    Page page{location, {}, {}};
    page.flags.*flag = true;
    return page;
}

TEST(Routing, FollowsThePage) {
    EXPECT_EQ(route({}, false, whole_line), Route::unmapped);
    EXPECT_EQ(route(page_with(&PageFlags::gpu_coherent, Location::esram), true, 1), Route::esram);
    EXPECT_EQ(route(page_with(&PageFlags::gpu_coherent), false, whole_line), Route::onion);
    EXPECT_EQ(route(page_with(&PageFlags::cpu_cached), true, 1), Route::garlic);
    EXPECT_EQ(route(page_with(&PageFlags::gpu_readonly), false, 1), Route::garlic);
    EXPECT_EQ(route(page_with(&PageFlags::gpu_readonly), true, whole_line), Route::read_only);
}

TEST(Routing, SendsOnlyChunksWithAPartialCipherBlockOverOnion) {
    const Page encrypted = page_with(&PageFlags::not_graphics);
    EXPECT_EQ(route(encrypted, false, 0xF), Route::garlic);
    EXPECT_EQ(route(encrypted, true, 0xFFFF0000), Route::garlic);
    EXPECT_EQ(route(encrypted, true, 0xF), Route::onion);
    EXPECT_EQ(route(encrypted, true, 0x1FFFF), Route::onion);
    EXPECT_EQ(route(encrypted, true, 0x1'FFFF'FFFF), Route::garlic_and_onion);
}

TEST(PageWalker, EvictsTheLeastRecentlyUsedAndSharesAWalk) {
    McdConfig config;
    config.tlb_entries = 2;
    config.tlb_miss_latency = Cycles{50};
    detail::PageWalker walker(config);
    const auto look_up = [&](std::uint64_t page, std::uint64_t now) {
        const auto lookup = walker.look_up(page, Cycles{now}).value_or(detail::PageWalker::Lookup{});
        return std::pair<bool, int>{lookup.missed, lookup.ready.value};
    };
    EXPECT_EQ(look_up(1, 0), std::pair(true, 50));
    EXPECT_EQ(look_up(2, 5), std::pair(true, 55));
    EXPECT_EQ(look_up(1, 10), std::pair(false, 50));
    EXPECT_EQ(look_up(3, 100), std::pair(true, 150));
    EXPECT_EQ(look_up(1, 200), std::pair(false, 200));
    EXPECT_EQ(look_up(2, 200), std::pair(true, 250));
}

TEST(Tlb, HoldsPagesAtAnyStrideThatIsAPowerOfTwo) {
    for (unsigned shift = 0; shift < 20; ++shift) {
        detail::Tlb tlb(512);
        for (std::uint64_t index = 0; index < 512; ++index) {
            tlb.insert(index << shift, {});
        }
        for (std::uint64_t index = 0; index < 512; ++index) {
            ASSERT_NE(tlb.find(index << shift), nullptr) << shift;
        }
    }
}

} // namespace
} // namespace durango::test
