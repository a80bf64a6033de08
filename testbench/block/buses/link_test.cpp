#include <durango/gmc/hub.hpp>
#include <durango/northbridge/garlic_channel.hpp>
#include <durango/northbridge/onion_channel.hpp>
#include <support/bench.hpp>

namespace durango::test {
namespace {

constexpr unsigned many_lines = 8000;

class Links : public Bench {
protected:
    template <class Input, class Output>
    void connect(Input& input, Output& output) {
        wiring.bind(driver.socket, input);
        wiring.bind(output, memory.socket);
    }

    double onion_rate(unsigned reads_in_a_row, unsigned writes_in_a_row) {
        OnionChannel onion("onion", {});
        connect(onion.from_mcd[0], onion.to_mct);
        while (driver.accesses().size() < many_lines) {
            stream(driver, false, 0, reads_in_a_row);
            stream(driver, true, 0, writes_in_a_row);
        }
        run();
        return driver.gb_per_s();
    }

    Driver driver;
    StubMemory memory;
};

TEST_F(Links, GarlicCarriesItsWidthEachClock) {
    GarlicChannel::Config config;
    config.latency = Cycles{50};
    GarlicChannel garlic("garlic", config);
    connect(garlic.from_mcd, garlic.to_dct);
    stream(driver, false, 0, many_lines);
    run();
    EXPECT_NEAR(driver.gb_per_s(), 32 * 0.853, 0.25);
}

TEST_F(Links, CreditsBoundTheRateByLittlesLaw) {
    GarlicChannel::Config config;
    config.credits = 4;
    GarlicChannel garlic("garlic", config);
    connect(garlic.from_mcd, garlic.to_dct);
    memory.latency = 1000;
    stream(driver, false, 0, 400);
    run();
    EXPECT_NEAR(driver.gb_per_s(),
                4 * 64 / (1000 + static_cast<double>(2 * config.latency.value + 2) / 0.853), 0.001);
}

TEST_F(Links, AnOnionChannelReads12GigabytesASecond) {
    EXPECT_NEAR(onion_rate(1, 0), 12, 0.1);
}

TEST_F(Links, AnOnionChannelWritesSevenAndAHalf) {
    EXPECT_NEAR(onion_rate(0, 1), 7.5, 0.1);
}

TEST_F(Links, OnionReadsAndWritesShareOneBudget) {
    EXPECT_NEAR(onion_rate(1, 1), 2 / (1 / 12.0 + 1 / 7.5), 0.1);
}

TEST_F(Links, TheHubSharesOnePathAmongClientsAndChannels) {
    Hub::Config config;
    config.clients = config.channels = 2;
    Hub hub("hub", config);
    Driver second_client("second_client");
    StubMemory second_channel("second_channel");
    connect(hub.from_clients[0], hub.to_channels[0]);
    wiring.bind(second_client.socket, hub.from_clients[1]);
    wiring.bind(hub.to_channels[1], second_channel.socket);
    stream(driver, true, 0, many_lines);
    stream(second_client, true, 0, many_lines);
    run();
    EXPECT_NEAR(driver.gb_per_s(), 16 * 0.853, 0.1);
    EXPECT_NEAR(second_client.gb_per_s(), 16 * 0.853, 0.1);
    EXPECT_EQ(second_channel.seen.size(), many_lines);
    EXPECT_EQ(second_channel.seen.front().address, 256U);
}

} // namespace
} // namespace durango::test
