/// An MCD whose page table lies in the memory behind GARLIC.
#include <durango/gmc/mcd.hpp>
#include <support/bench.hpp>

namespace durango::test {
namespace {

class PageWalks : public Bench {
protected:
    static constexpr double gpu_clock_ns = 1 / 0.853;
    static constexpr std::uint64_t tables = std::uint64_t{1} << 50;

    PageWalks() {
        config.table_address = [](unsigned /*channel*/, std::uint64_t line) { return tables + line * 64; };
        config.walk_cache_lines = 2;
        for (std::uint64_t page = 0; page < 64; ++page) {
            pages.map(VirtualAddress{page * page_size},
                      {Location::esram, {}, PhysicalAddress{page * page_size}});
        }
        garlic.latency = 1000;
    }

    void build_and_run() {
        McdChannel& channel = mcd.emplace("mcd", config, pages).channels[0];
        wiring.bind(driver.socket, channel.from_clients[0]);
        wiring.bind(channel.to_esram, esram.socket);
        wiring.bind(channel.to_garlic, garlic.socket);
        run();
    }

    Mcd::Config config;
    PageTable pages;
    std::optional<Mcd> mcd;
    Driver driver;
    StubMemory esram{"esram"};
    StubMemory garlic{"garlic"};
};

TEST_F(PageWalks, AWalkReadsTheLevelsThatAreNotCached) {
    const Access& warm = driver.read(0);
    const Access& hit = driver.read(64).at(5000);
    driver.read(8 * page_size); // it fills the cache
    const Access& both_levels = driver.read(16 * page_size).at(10'000);
    const Access& same_line = driver.read(23 * page_size).at(15'000);
    const Access& next_line = driver.read(24 * page_size).at(20'000);
    build_and_run();
    const double walk = hit.latency() + 64 * gpu_clock_ns;
    EXPECT_NEAR(warm.latency(), walk, 2 * gpu_clock_ns);
    EXPECT_NEAR(both_levels.latency(), walk + 2000, 6 * gpu_clock_ns);
    EXPECT_NEAR(same_line.latency(), walk, 2 * gpu_clock_ns);
    EXPECT_NEAR(next_line.latency(), walk + 1000, 4 * gpu_clock_ns);
    EXPECT_EQ(garlic.seen.size(), 3U);
    EXPECT_EQ(metric(mcd->statistics(), "mcd.table_reads"), 3);
    EXPECT_EQ(metric(mcd->statistics(), "mcd.tlb_misses"), 5);
}

TEST_F(PageWalks, OtherPagesPassAWalkAndItsOwnStayInOrder) {
    driver.read(0);
    driver.read(8 * page_size);
    const Access& first = driver.write(16 * page_size, {1}).at(5000);
    driver.write(16 * page_size, {2});
    const Access& other = driver.read(64);
    build_and_run();
    EXPECT_LT(other.answered + 1900, first.answered);
    EXPECT_EQ(esram.bytes_at(16 * page_size, 1), Data{2});
    EXPECT_EQ(garlic.seen.size(), 2U);
}

TEST_F(PageWalks, AFullWalkQueueStopsTheChannel) {
    config.walk_queue_depth = 1;
    driver.read(0);
    driver.read(8 * page_size);
    driver.read(16 * page_size).at(5000);
    const Access& other = driver.read(64);
    build_and_run();
    EXPECT_GT(other.answered, 7000);
}

TEST_F(PageWalks, OnlySoManyOverlap) {
    config.table_address = {};
    config.walk_limit = 2;
    for (std::uint64_t page = 0; page < 8; ++page) {
        driver.read(page * page_size);
    }
    build_and_run();
    const double spread = driver.accesses().back().answered - driver.accesses().front().answered;
    EXPECT_NEAR(spread, 3 * 64 * gpu_clock_ns, 3 * gpu_clock_ns);
    EXPECT_THAT(garlic.seen, testing::IsEmpty());
}

} // namespace
} // namespace durango::test
