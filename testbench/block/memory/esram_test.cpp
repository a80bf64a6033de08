#include <durango/esram/esram.hpp>
#include <support/bench.hpp>

namespace durango::test {
namespace {

/// One channel, with an input for reads and one for writes.
class EsramChannel : public Bench {
protected:
    static constexpr double peak = 32 * 0.853;
    static constexpr unsigned accesses = 8000;

    static Esram::Config one_channel() {
        Esram::Config config;
        config.module_interleave = Bytes{256};
        config.channels = 1;
        config.inputs = 2;
        return config;
    }

    EsramChannel() {
        wiring.bind(reader.socket, esram.inputs[0]);
        wiring.bind(writer.socket, esram.inputs[1]);
    }

    double both_ways(std::uint64_t write_address, unsigned length) {
        for (unsigned index = 0; index < accesses; ++index) {
            reader.read(0, length);
            writer.write(write_address, counting(length));
        }
        run();
        return metric(esram.statistics(), "esram.gb_per_s");
    }

    Esram esram{"esram", one_channel()};
    Driver reader{"reader"};
    Driver writer{"writer"};
};

TEST_F(EsramChannel, Reads32BytesAClock) {
    stream(reader, false, 0, accesses);
    run();
    EXPECT_NEAR(reader.gb_per_s(), peak, 0.1);
}

TEST_F(EsramChannel, WritesLoseOneCycleInEight) {
    stream(writer, true, 0, accesses);
    run();
    EXPECT_NEAR(writer.gb_per_s(), peak * 7 / 8, 0.1);
}

TEST_F(EsramChannel, WritesOverlapBurstReadsInAnotherModule) {
    EXPECT_NEAR(both_ways(256, 64), 2 * peak * 7 / 8, 0.3);
}

TEST_F(EsramChannel, AModuleReadsOrWritesButNotBoth) {
    EXPECT_LE(both_ways(64, 64), peak);
}

TEST_F(EsramChannel, WritesDoNotOverlapSingleBeatReads) {
    EXPECT_LE(both_ways(256, 32), peak);
}

TEST_F(EsramChannel, HoldsDataUpToItsLastByte) {
    const std::uint64_t end = mebibytes(32).value;
    writer.write(end - 100, counting(100));
    const Access& inside = writer.read(end - 100, 100);
    const Access& outside = writer.read(end, 1);
    run();
    EXPECT_EQ(inside.data, counting(100));
    EXPECT_EQ(outside.get_response_status(), tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

} // namespace
} // namespace durango::test
