/// What a host platform does with the blocks: modes, DMI, other widths, other resolutions, several SoCs.

#include "support/bench.hpp"
#include "support/refusal.hpp"

#include <durango/runtime/allocator.hpp>
#include <durango/soc/soc.hpp>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace durango::test {
namespace {

class Hosted : public Bench {
protected:
    Hosted() {
        wiring.bind(gpu.socket, soc.port(Soc::Entry::l2));
        wiring.bind(core.socket, soc.port(Soc::Entry::cpu));
        wiring.bind(outside.socket, soc.outside_cpu());
    }

    std::optional<tlm::tlm_dmi> direct(Driver& driver, std::uint64_t address) const {
        Access wish(tlm::TLM_WRITE_COMMAND, address, Data(1));
        tlm::tlm_dmi dmi;
        return driver.socket->get_direct_mem_ptr(wish, dmi) ? std::optional(dmi) : std::nullopt;
    }

    Soc soc{"soc", {}, {{{Soc::Entry::l2, 1}, {Soc::Entry::cpu, 1}}, 1, false, &wiring}};
    Allocator allocator{soc.page_table(), {mebibytes(1), mebibytes(1), 4}};
    std::uint64_t plain = allocator.allocate(Bytes{page_size}).value;
    std::uint64_t cached =
        allocator.allocate(Bytes{page_size}, flags_of(MemoryAccess::cached_coherent)).value;
    Driver gpu{"gpu"};
    Driver core{"core"};
    Driver outside{"outside"};
};

TEST_F(Hosted, FastModeFlushesEveryCacheAndGrantsDmiForOneStripe) {
    gpu.write(plain + 300, counting(4));
    core.write(plain + 512, counting(4, 5));
    core.write(cached, counting(4, 9));
    run();
    EXPECT_EQ(soc.metrics()["dram.write_bytes"], 0);
    EXPECT_FALSE(direct(gpu, plain));

    soc.set_mode(Mode::fast);
    const tlm::tlm_dmi stripe = direct(core, plain + 300).value();
    EXPECT_EQ(stripe.get_start_address(), plain + 256);
    EXPECT_EQ(stripe.get_end_address(), plain + 511);
    EXPECT_EQ(stripe.get_dmi_ptr()[44], 1);
    EXPECT_EQ(direct(gpu, plain + 512).value().get_dmi_ptr()[0], 5);
    EXPECT_EQ(direct(gpu, cached).value().get_dmi_ptr()[0], 9);
    EXPECT_FALSE(direct(gpu, 0));
}

TEST_F(Hosted, FastModeNeverWaitsAndTimedModeRevokesDmi) {
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    soc.set_mode(Mode::fast);
    // Outside a thread, a wait would be an error.
    Access write(tlm::TLM_WRITE_COMMAND, plain + 250, counting(12));
    sc_core::sc_time delay;
    gpu.socket->b_transport(write.enabling({0xFF, 0}), delay);
    EXPECT_TRUE(write.is_response_ok() && write.is_dmi_allowed());
    direct(gpu, plain).value().get_dmi_ptr()[251] = 77;
    EXPECT_EQ(gpu.revocations, 0U);

    soc.set_mode(Mode::timed);
    EXPECT_GT(gpu.revocations, 0U);
    const Access& read = gpu.read(plain + 250, 8);
    run();
    EXPECT_EQ(read.data, (Data{1, 77, 3, 0, 5, 0, 7, 0}));
    EXPECT_GT(read.latency(), 100);
}

TEST_F(Hosted, MetricsStartAgainAfterAReset) {
    stream(gpu, false, plain, 10);
    run();
    soc.reset_stats();
    stream(gpu, false, plain + 640, 3);
    const double start_ns = sc_core::sc_time_stamp().to_seconds() * 1e9;
    run();
    EXPECT_EQ(soc.metrics()["dram.read_bytes"], 192);
    EXPECT_DOUBLE_EQ(soc.metrics()["dram.gb_per_s"],
                     192 / (sc_core::sc_time_stamp().to_seconds() * 1e9 - start_ns));
}

TEST_F(Hosted, AnOutsideCpuSeesWhatOurCoresHaveInTheirCaches) {
    core.write(cached, counting(4));
    run();
    const Access& read = outside.read(soc.page_table().page_of(VirtualAddress{cached}).base.value, 4);
    run();
    EXPECT_EQ(read.data, counting(4));
    EXPECT_EQ(soc.metrics()["mct.probe_hits"], 1);
}

TEST_F(Bench, AWideHostReachesADctAtItsBaseAddress) {
    Dct::Config config;
    config.base = gibibytes(2).value;
    Dct dct("dct", config);
    Driver driver;
    WidthAdapter<32, 256> host("host");
    WidthAdapter<256> adapter("adapter");
    driver.socket.bind(host.from_initiator);
    host.to_target.bind(adapter.from_initiator);
    wiring.bind(adapter.to_target, dct.inputs[0]);
    driver.write(config.base + 3, counting(100));
    const Access& inside = driver.read(config.base + 3, 100);
    const Access& below = driver.read(3);
    run();
    EXPECT_EQ(inside.data, counting(100));
    EXPECT_EQ(below.get_response_status(), tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

/// Streams reads through each of several SoCs in a process of their own, and gives the last one's GB/s.
double stream_through_socs(unsigned socs, double resolution_fs) {
    auto* rate = static_cast<double*>(
        mmap(nullptr, sizeof(double), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    if (fork() == 0) {
        sc_core::sc_set_time_resolution(resolution_fs, sc_core::SC_FS);
        std::deque<Soc> machines;
        std::deque<Driver> drivers;
        while (machines.size() < socs) {
            Soc& soc = machines.emplace_back(sc_core::sc_gen_unique_name("soc"));
            Driver& driver = drivers.emplace_back(sc_core::sc_gen_unique_name("driver"));
            driver.socket.bind(soc.port(Soc::Entry::direct));
            const std::uint64_t base =
                Allocator(soc.page_table(), {mebibytes(1), {}, 4}).allocate(mebibytes(1)).value;
            for (std::uint64_t offset = 0; offset < mebibytes(1).value; offset += line_size) {
                driver.read(base + offset);
            }
        }
        sc_core::sc_start();
        *rate = drivers.back().gb_per_s();
        _exit(0);
    }
    wait(nullptr);
    return *rate;
}

TEST(Host, ItsResolutionChangesBandwidthByUnderHalfAPercent) {
    const double exact = stream_through_socs(1, 1);
    EXPECT_GT(exact, 55);
    EXPECT_NEAR(stream_through_socs(1, 1e3), exact, exact * 0.005);
    EXPECT_NEAR(stream_through_socs(1, 1e4), exact, exact * 0.005);
}

TEST(Host, ASecondSocChangesNothingForTheFirst) {
    EXPECT_EQ(stream_through_socs(2, 1e3), stream_through_socs(1, 1e3));
    EXPECT_GT(stream_through_socs(2, 1e3), 55);
}

TEST(Host, ACoarseResolutionIsRefusedWithTheReason) {
    sc_core::sc_set_time_resolution(1, sc_core::SC_NS);
    EXPECT_THAT([] { const Soc soc("soc"); }, is_refused("resolution"));
}

} // namespace
} // namespace durango::test
