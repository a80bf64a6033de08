#include <durango/core/random.hpp>
#include <durango/dram/dct.hpp>
#include <durango/texture/tcc.hpp>
#include <support/bench.hpp>

namespace durango::test {
namespace {

/// Two sets of two ways in front of DRAM.
class SmallTcc : public Bench {
protected:
    SmallTcc() {
        wiring.bind(driver.socket, tcc.inputs[0]);
        wiring.bind(tcc.to_memory, dct.inputs[0]);
    }

    static Tcc::Config small() {
        Tcc::Config config;
        config.geometry = {Bytes{256}, 2};
        config.miss_limit = config.write_back_limit = 2;
        return config;
    }

    double count(const std::string& name) const {
        return metric({&tcc.statistics(), &dct.statistics()}, name);
    }

    Driver driver;
    Tcc tcc{"tcc", small()};
    Dct dct{"dct", {}};
};

TEST_F(SmallTcc, AWriteNeedsNoFetchAndIsWrittenBackOnlyWhenEvicted) {
    driver.write(8, counting(4));
    run();
    EXPECT_EQ(count("dram.read_bytes") + count("dram.write_bytes"), 0);
    EXPECT_EQ(driver.peek(8, 4), counting(4));
    driver.read(128);
    driver.read(256);
    run();
    EXPECT_EQ(count("dram.write_bytes"), 4);
}

TEST_F(SmallTcc, EvictsTheLeastRecentlyUsedLine) {
    for (const unsigned address : {0U, 128U, 0U, 256U, 0U, 128U}) {
        driver.read(address);
        run();
    }
    EXPECT_EQ(count("tcc.hits"), 2);
}

TEST_F(SmallTcc, RandomAccessesReadWhatWasLastWritten) {
    Random random(3);
    Data shadow(1024);
    std::vector<std::pair<const Access*, Data>> reads;
    for (unsigned index = 0; index < 3000; ++index) {
        const auto length = static_cast<unsigned>(1 + random.below(100));
        const std::uint64_t address = random.below(shadow.size() - length);
        if (random.chance(0.5)) {
            std::copy_n(driver.write(address, counting(length, index)).data.begin(), length,
                        &shadow[address]);
        } else {
            reads.emplace_back(&driver.read(address, length),
                               Data(&shadow[address], &shadow[address] + length));
        }
    }
    run();
    for (const auto& [read, expected] : reads) {
        ASSERT_EQ(read->data, expected);
    }
    EXPECT_EQ(driver.peek(0, 1024), shadow);
}

} // namespace
} // namespace durango::test
