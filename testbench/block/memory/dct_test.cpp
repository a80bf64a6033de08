#include <durango/core/random.hpp>
#include <support/bench.hpp>

namespace durango::test {
namespace {

constexpr double dram_clock_ns = 0.9375;
constexpr std::uint64_t next_row = 65536;

class DctBench : public Bench {
protected:
    DctBench() {
        config.geometry.bank_hash = false;
        config.policy.writes = WritePolicy::unified;
    }

    void build() {
        config.inputs = 2;
        dct.emplace("dct", config);
        wiring.bind(driver.socket, dct->inputs[0]);
        wiring.bind(rival.socket, dct->inputs[1]);
        wiring.watch(*dct, config);
    }

    double count(const std::string& name) const { return metric({&dct->statistics()}, "dram." + name); }
    static double clocks(const Access& access) { return access.latency() / dram_clock_ns; }

    Dct::Config config;
    std::optional<Dct> dct;
    Driver driver;
    Driver rival{"rival"};
};

TEST_F(DctBench, IdleReadsTake19And33And47Clocks) {
    build();
    const Access& closed = driver.read(0);
    const Access& hit = driver.read(64).at(320 * dram_clock_ns);
    const Access& conflict = driver.read(next_row).at(640 * dram_clock_ns);
    run();
    EXPECT_NEAR(clocks(hit), 19, 1e-6);
    EXPECT_NEAR(clocks(closed), 33, 1e-6);
    EXPECT_NEAR(clocks(conflict), 47, 1e-6);
    EXPECT_THAT((std::array{count("row_hits"), count("row_misses"), count("row_conflicts")}),
                testing::Each(1));
}

TEST_F(DctBench, WithClosedPagesEveryIdleReadFindsItsBankClosed) {
    config.policy.page = PagePolicy::closed;
    build();
    driver.read(0);
    const Access& same_row = driver.read(64).at(320 * dram_clock_ns);
    const Access& other_row = driver.read(next_row).at(640 * dram_clock_ns);
    run();
    EXPECT_NEAR(clocks(same_row), 33, 1e-6);
    EXPECT_NEAR(clocks(other_row), 33, 1e-6);
}

TEST_F(DctBench, AReadAtTheStartOfARefreshWaitsForIt) {
    build();
    const Access& read = driver.read(0).at(1000 * 8320 * dram_clock_ns);
    run();
    EXPECT_NEAR(clocks(read), 278 + 14 + 14 + 4, 1e-3);
}

TEST_F(DctBench, ARowHitOvertakesAnOlderConflict) {
    build();
    driver.read(0);
    const Access& conflict = driver.read(next_row);
    const Access& hit = driver.read(64);
    run();
    EXPECT_LT(hit.answered, conflict.answered);
}

TEST_F(DctBench, RowHitsCannotStarveAConflict) {
    config.policy.max_overtakes = 20;
    build();
    driver.read(0);
    const Access& conflict = driver.read(next_row);
    for (int hit = 0; hit < 1000; ++hit) {
        driver.read(64);
    }
    run();
    EXPECT_LT(clocks(conflict), 33 + 20 * 4 + 47);
}

TEST_F(DctBench, APriorityReadPassesAFullQueue) {
    build();
    stream(rival, false, 0, 128);
    Attributes urgent;
    urgent.priority = 1;
    const Access& first_class = driver.read(64).with(urgent).at(120);
    const Access& plain = driver.read(64).at(240);
    run();
    EXPECT_LT(clocks(first_class), 19 + 3 * 4);
    EXPECT_GT(clocks(plain), 30 * 4);
}

TEST_F(DctBench, WatermarksLetReadsPassWaitingWrites) {
    config.policy.writes = WritePolicy::watermark;
    build();
    stream(driver, false, 0, 4);
    const Access& write = driver.write(4096, counting(64));
    stream(driver, false, 256, 60);
    run();
    EXPECT_GT(write.answered, driver.accesses().back().answered);
}

TEST_F(DctBench, AnOverdueWriteTakesTheOthersWithIt) {
    config.policy.writes = WritePolicy::watermark;
    config.policy.max_overtakes = 40;
    build();
    stream(driver, false, 0, 128);
    for (int write = 0; write < 4; ++write) {
        rival.write(8192 + 64U * static_cast<unsigned>(write), counting(64)).at(20 + 30 * write);
    }
    run();
    const double spread = rival.accesses().back().answered - rival.accesses().front().answered;
    EXPECT_NEAR(spread / dram_clock_ns, 3 * 4, 1e-3);
    EXPECT_LT(rival.accesses().back().answered, driver.accesses().back().answered);
}

TEST_F(DctBench, WithOneTokenNoReadIsPassedButTheOtherInputHasItsOwn) {
    config.policy.read_tokens = 1;
    build();
    driver.read(0);
    const Access& conflict = driver.read(next_row);
    const Access& hit = driver.read(64);
    const Access& rivals_hit = rival.read(128).at(20 * dram_clock_ns);
    run();
    EXPECT_GT(hit.answered, conflict.answered);
    EXPECT_LT(rivals_hit.answered, conflict.answered);
}

TEST_F(DctBench, TheWindowOf32ActivatesLimitsScatteredReads) {
    config.timing.t32aw = Cycles{1000};
    build();
    for (std::uint64_t index = 0; index <= 64; ++index) {
        driver.read(index * 8192);
    }
    run();
    EXPECT_NEAR(driver.accesses().back().answered / dram_clock_ns, 2 * 1000 + 33, 1);
}

TEST_F(DctBench, RefusesAddressesOfOtherChannelsAndBeyondItsEnd) {
    config.channels = 4;
    config.channel = 1;
    build();
    const Access& own = driver.read(256);
    const Access& straddling = driver.read(500, 64);
    const Access& beyond = driver.read(gibibytes(8).value + 256);
    run();
    EXPECT_TRUE(own.is_response_ok());
    EXPECT_EQ(straddling.get_response_status(), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(beyond.get_response_status(), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(driver.peek(500, 64).size(), 12U);
}

TEST_F(DctBench, TellsTheObserverOfEveryAccess) {
    struct Listener : Observer {
        void on_event(const MemoryEvent& event) override {
            events.emplace_back(event.kind, event.line, event.bytes);
        }
        std::vector<std::tuple<MemoryEvent::Kind, std::uint64_t, ByteMask>> events;
    } listener;
    build();
    dct->observe(&listener);
    driver.write(68, counting(4));
    driver.read(64);
    run();
    EXPECT_THAT(listener.events, testing::ElementsAre(std::tuple{MemoryEvent::Kind::write, 64, 0xF0},
                                                      std::tuple{MemoryEvent::Kind::read, 64, whole_line}));
}

class RandomDct : public DctBench, public testing::WithParamInterface<int> {
protected:
    void choose_config() {
        config.policy.queue_depth = 1U << random.below(7);
        config.policy.page = random.chance(0.3) ? PagePolicy::closed : PagePolicy::open;
        config.policy.writes = random.chance(0.5) ? WritePolicy::watermark : WritePolicy::unified;
        config.policy.max_overtakes = 1U << random.below(9);
        config.geometry.bank_hash = random.chance(0.5);
        config.geometry.banks = 1U << random.below(5);
        config.geometry.bus_width = Bytes{2U << random.below(3)};
        config.geometry.bank_interleave = Bytes{64U << random.below(8)};
        DramTiming& timing = config.timing;
        for (Cycles* field :
             {&timing.cl, &timing.cwl, &timing.trcd, &timing.trp, &timing.tras, &timing.trc, &timing.tccd,
              &timing.trtp, &timing.twtr, &timing.twr, &timing.trrd, &timing.tfaw}) {
            *field = Cycles{1 + random.below(field->value * 2)};
        }
        timing.trefi = Cycles{1000};
        timing.t32aw = Cycles{random.below(600)};
        config.policy.read_tokens = static_cast<unsigned>(random.below(4));
    }

    Random random{static_cast<std::uint64_t>(GetParam())};
};

TEST_P(RandomDct, KeepsTimingAndActsAsAFlatMemory) {
    choose_config();
    build();
    std::map<std::uint64_t, std::uint8_t> flat;
    std::vector<Data> expected;
    for (unsigned index = 0; index < 3000; ++index) {
        const std::uint64_t address = random.below(24) * 8192 * 3 + random.below(200);
        const auto length = static_cast<unsigned>(1 + random.below(150));
        Access& access = random.chance(0.5) ? driver.write(address, counting(length, index))
                                            : driver.read(address, length);
        Attributes attributes;
        attributes.priority = random.chance(0.1) ? 1 : 0;
        access.with(attributes).enabling(random.chance(0.7) ? Data{0xFF} : Data{0xFF, 0, 0, 0xFF, 0xFF});
        expected.push_back(access.data);
        for (unsigned byte = 0; byte < length; ++byte) {
            if (access.enables[byte % access.enables.size()] != 0) {
                std::uint8_t& cell = flat[address + byte];
                expected.back()[byte] = cell = access.is_write() ? access.data[byte] : cell;
            }
        }
    }
    run();
    for (std::size_t index = 0; index < expected.size(); ++index) {
        ASSERT_EQ(driver.accesses()[index].data, expected[index]) << "access " << index;
    }
    EXPECT_GT(wiring.dram_commands_checked(), expected.size());
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomDct, testing::Range(1, 25));

} // namespace
} // namespace durango::test
