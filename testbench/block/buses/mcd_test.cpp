#include <durango/gmc/mcd.hpp>
#include <support/bench.hpp>

namespace durango::test {
namespace {

class McdBench : public Bench {
protected:
    static constexpr std::uint64_t plain_page = 1 * page_size;
    static constexpr std::uint64_t coherent_page = 2 * page_size;
    static constexpr std::uint64_t esram_page = 3 * page_size;
    static constexpr std::uint64_t encrypted_page = 4 * page_size;
    static constexpr std::uint64_t readonly_page = 5 * page_size;
    static constexpr std::uint64_t frame = 9 * page_size;

    static Mcd::Config two_clients() {
        Mcd::Config config;
        config.clients = 2;
        return config;
    }

    McdBench() {
        map(plain_page, Location::dram, &PageFlags::cpu_cached);
        map(coherent_page, Location::dram, &PageFlags::gpu_coherent);
        map(esram_page, Location::esram, &PageFlags::cpu_cached);
        map(encrypted_page, Location::dram, &PageFlags::not_graphics);
        map(readonly_page, Location::dram, &PageFlags::gpu_readonly);
        McdChannel& channel = mcd.channels[0];
        wiring.bind(driver.socket, channel.from_clients[0]);
        wiring.bind(rival.socket, channel.from_clients[1]);
        wiring.bind(channel.to_esram, esram.socket);
        wiring.bind(channel.to_garlic, garlic.socket);
        wiring.bind(channel.to_onion, onion.socket);
    }

    void map(std::uint64_t address, Location location, bool PageFlags::*flag) {
        Page page{location, {}, PhysicalAddress{frame}};
        page.flags.*flag = true;
        pages.map(VirtualAddress{address}, page);
    }

    double count(const std::string& name) const {
        return metric({&mcd.channels[0].statistics()}, "mcd." + name);
    }

    PageTable pages;
    Mcd mcd{"mcd", two_clients(), pages};
    Driver driver;
    Driver rival{"rival"};
    StubMemory esram{"esram"};
    StubMemory garlic{"garlic"};
    StubMemory onion{"onion"};
};

TEST_F(McdBench, TranslatesAndChoosesTheBusByPage) {
    driver.write(plain_page + 5, {1});
    driver.write(coherent_page + 6, {2});
    driver.write(esram_page + 7, {3});
    run();
    EXPECT_THAT(garlic.cells, testing::ElementsAre(testing::Pair(frame + 5, 1)));
    EXPECT_THAT(onion.cells, testing::ElementsAre(testing::Pair(frame + 6, 2)));
    EXPECT_THAT(esram.cells, testing::ElementsAre(testing::Pair(frame + 7, 3)));
    EXPECT_TRUE(onion.seen.at(0).attributes.coherent);
    EXPECT_EQ(driver.peek(esram_page + 7, 1), Data{3});
}

TEST_F(McdBench, UnmappedAndReadOnlyPagesReachNoBus) {
    const Access& read = driver.read(0, 4);
    const Access& dropped = driver.write(0, {1});
    const Access& refused = driver.write(readonly_page, {1});
    run();
    EXPECT_EQ(read.data, Data(4, 0));
    EXPECT_EQ(read.get_response_status(), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(dropped.get_response_status(), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(refused.get_response_status(), tlm::TLM_COMMAND_ERROR_RESPONSE);
    EXPECT_THAT((std::array{count("unmapped_reads"), count("unmapped_writes"), count("readonly_writes")}),
                testing::Each(1));
    EXPECT_THAT(garlic.seen, testing::IsEmpty());
}

TEST_F(McdBench, TheFirstAccessToAPagePaysForItsWalk) {
    const Access& cold = driver.read(plain_page);
    const Access& warm = driver.read(plain_page + 64).at(1000);
    run();
    EXPECT_NEAR(cold.latency() - warm.latency(), 64 / 0.853, 1 / 0.853);
    EXPECT_EQ(count("tlb_misses"), 1);
}

TEST_F(McdBench, AReadOfHigherPriorityPassesTheQueuedOnes) {
    garlic.accept_time = 100;
    stream(rival, false, plain_page, 16);
    Attributes urgent;
    urgent.priority = 1;
    const Access& read = driver.read(plain_page + 4096).with(urgent).at(200);
    run();
    EXPECT_LT(read.answered, rival.accesses().at(4).answered);
}

TEST_F(McdBench, ReadsOfHigherPriorityCannotStarveAQueuedOne) {
    garlic.accept_time = 10;
    Attributes urgent;
    urgent.priority = 1;
    stream(driver, false, plain_page, 4);
    const Access& plain = driver.read(plain_page + 4096);
    for (int index = 0; index < 200; ++index) {
        driver.read(plain_page).with(urgent);
    }
    run();
    EXPECT_LT(plain.answered, driver.accesses().at(5 + 32 + 1).answered);
}

TEST_F(McdBench, EachChunkOfAnEncryptedWriteTakesItsOwnBus) {
    driver.write(encrypted_page, counting(36));
    run();
    EXPECT_EQ(garlic.bytes_at(frame, 32), counting(32));
    EXPECT_EQ(onion.bytes_at(frame + 32, 4), counting(4, 33));
}

TEST_F(McdBench, AReadWaitsForAWriteToItsLineOnTheOtherBus) {
    onion.latency = 500;
    driver.write(encrypted_page, {1});
    driver.read(encrypted_page);
    run();
    EXPECT_GE(garlic.seen.at(0).time, onion.seen.at(0).time + onion.latency);
}

TEST_F(McdBench, SlowOnionWritesHoldBackEsram) {
    onion.accept_time = 50;
    stream(rival, true, coherent_page, 500);
    stream(driver, false, esram_page, 400);
    run();
    EXPECT_NEAR(driver.gb_per_s(), 64 / onion.accept_time, 0.1);
    EXPECT_GT(count("stall_cycles.behind_onion_writes"), 0);
}

TEST_F(McdBench, SlowOnionReadsDoNot) {
    onion.accept_time = 50;
    stream(rival, false, coherent_page, 500);
    stream(driver, false, esram_page, 1000);
    run();
    EXPECT_GT(driver.gb_per_s(), 0.8 * 64 * 0.853);
}

} // namespace
} // namespace durango::test
