#include <durango/northbridge/mct.hpp>
#include <support/bench.hpp>

namespace durango::test {
namespace {

/// A CPU module whose every line has 0xDD in its `dirty` bytes.
class DirtyModule : public sc_core::sc_module {
public:
    ProbeTargetPort port{"port"};
    ByteMask dirty = 0;
    std::vector<Probe::Kind> probes;

    explicit DirtyModule(const sc_core::sc_module_name& name) : sc_module(name) {
        port.on_offer([this] {
            const Time time = port.offer_time();
            Transaction& probe = port.accept(time);
            probes.push_back(probe.get_extension<Probe>()->kind);
            probe.get_extension<Probe>()->dirty = dirty;
            copy_masked(probe.get_data_ptr(), Data(line_size, 0xDD).data(), dirty);
            probe.respond(time, tlm::TLM_OK_RESPONSE);
        });
    }
};

class MctBench : public Bench {
protected:
    static Mct::Config one_dct() {
        Mct::Config config;
        config.channels = 1;
        return config;
    }

    MctBench() {
        wiring.bind(driver.socket, mct.inputs[0]);
        wiring.bind(cpu.socket, mct.from_cpu[0]);
        wiring.bind(mct.probes[0], module.port);
        wiring.bind(mct.to_dct[0], memory.socket);
        memory.store(0, counting(64));
        coherent.coherent = encrypted.encrypted = true;
    }

    Mct mct{"mct", one_dct()};
    Driver driver;
    Driver cpu{"cpu"};
    DirtyModule module{"module"};
    StubMemory memory;
    Attributes coherent;
    Attributes encrypted;
};

TEST_F(MctBench, Carries30GigabytesASecondOfCoherentTraffic) {
    stream(driver, false, 0, 8000, coherent);
    run();
    EXPECT_NEAR(driver.gb_per_s(), 30, 0.15);
}

TEST_F(MctBench, ACoherentReadSeesTheCpusDirtyBytes) {
    module.dirty = 0b0110;
    const Access& fresh = driver.read(0, 4).with(coherent);
    const Access& stale = driver.read(0, 4);
    run();
    EXPECT_THAT(fresh.data, testing::ElementsAre(1, 0xDD, 0xDD, 4));
    EXPECT_EQ(stale.data, counting(4));
    EXPECT_THAT(module.probes, testing::ElementsAre(Probe::Kind::share));
}

TEST_F(MctBench, ACoherentWriteKeepsTheCpusOtherDirtyBytes) {
    module.dirty = 0b0110;
    driver.write(2, {0xAA, 0xBB}).with(coherent);
    run();
    EXPECT_THAT(memory.bytes_at(0, 5), testing::ElementsAre(1, 0xDD, 0xAA, 0xBB, 5));
    EXPECT_THAT(module.probes, testing::ElementsAre(Probe::Kind::invalidate));
}

TEST_F(MctBench, AModuleIsNotProbedForItsOwnRequest) {
    cpu.read(0).with(coherent);
    run();
    EXPECT_THAT(module.probes, testing::IsEmpty());
}

TEST_F(MctBench, PartialWritesToACipherBlockAreMergedInTurn) {
    driver.write(17, {0xAA}).with(encrypted);
    driver.write(18, {0xBB}).with(encrypted);
    run();
    EXPECT_THAT(memory.bytes_at(16, 4), testing::ElementsAre(17, 0xAA, 0xBB, 20));
    ASSERT_EQ(memory.seen.size(), 4U);
    for (std::size_t index = 0; index < 4; ++index) {
        const StubMemory::Seen& access = memory.seen[index];
        EXPECT_EQ(std::tuple(access.write, access.address, access.length),
                  std::tuple(index % 2 == 1, 16U, 16U));
    }
}

TEST_F(MctBench, AWholeCipherBlockNeedsNoRead) {
    driver.write(16, counting(16)).with(encrypted);
    run();
    EXPECT_EQ(memory.seen.size(), 1U);
}

} // namespace
} // namespace durango::test
