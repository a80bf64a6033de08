/// Accellera's example models against our blocks. Their generator stops the run at a wrong status or value.
#define REPORT_DEFINE_GLOBALS
#include <reporting.h>

#include <durango/cpu/cpu_l2.hpp>
#include <durango/dram/dct.hpp>
#include <durango/esram/esram.hpp>
#include <durango/northbridge/garlic_channel.hpp>
#include <durango/texture/tcc.hpp>
#include <support/bench.hpp>

#include <at_initiator_annotated.h>
#include <at_initiator_explicit.h>
#include <at_target_1_phase.h>
#include <at_target_2_phase.h>
#include <at_target_4_phase.h>
#include <select_initiator.h>
#include <traffic_generator.h>

namespace durango::test {
namespace {

using sc_core::SC_NS;

/// It writes 16 words at each of two addresses, and reads them back.
template <class Initiator>
struct ExampleMaster : sc_core::sc_module {
    static constexpr unsigned bytes_each_way = 2 * 16 * 4;

    ExampleMaster(const sc_core::sc_module_name& name, std::uint64_t base)
        : sc_module(name), generator("generator", 1, base, base + 1024, 4) {
        generator.request_out_port(requests);
        initiator.request_in_port(requests);
        initiator.response_out_port(responses);
        generator.response_in_port(responses);
    }

    sc_core::sc_fifo<tlm::tlm_generic_payload*> requests{"requests"};
    sc_core::sc_fifo<tlm::tlm_generic_payload*> responses{"responses"};
    Initiator initiator{"initiator", 1, {7, SC_NS}};
    traffic_generator generator;
};

template <class Model>
class Examples : public Bench {
protected:
    Examples() {
        tlm_enable_warning_reporting = tlm_enable_error_reporting = tlm_enable_fatal_reporting = true;
    }
};

template <class Initiator>
using ExampleInitiators = Examples<Initiator>;
using Initiators = testing::Types<select_initiator, at_initiator_annotated, at_initiator_explicit>;
TYPED_TEST_SUITE(ExampleInitiators, Initiators);

TYPED_TEST(ExampleInitiators, RunOnADctAndOnAnL2BeforeEsram) {
    using Master = ExampleMaster<TypeParam>;
    Dct::Config two_inputs;
    two_inputs.inputs = 2;
    Dct dct("dct", two_inputs);
    Tcc tcc("tcc", {});
    Esram esram("esram", {});
    std::deque<Master> masters;
    for (const unsigned base : {0U, 2048U, 0U}) {
        masters.emplace_back(sc_core::sc_gen_unique_name("master"), base);
    }
    this->wiring.bind(masters[0].initiator.initiator_socket, dct.inputs[0]);
    this->wiring.bind(masters[1].initiator.initiator_socket, dct.inputs[1]);
    this->wiring.bind(masters[2].initiator.initiator_socket, tcc.inputs[0]);
    this->wiring.bind(tcc.to_memory, esram.inputs[0]);
    this->run();
    EXPECT_EQ(dct.metrics()["dram.read_bytes"], 2 * Master::bytes_each_way);
    EXPECT_EQ(tcc.metrics()["tcc.hits"], 2 * Master::bytes_each_way / 4);
}

template <class Target>
using ExampleTargets = Examples<Target>;
using Targets = testing::Types<at_target_1_phase, at_target_2_phase, at_target_4_phase>;
TYPED_TEST_SUITE(ExampleTargets, Targets);

TYPED_TEST(ExampleTargets, ServeABusAndACache) {
    using Master = ExampleMaster<select_initiator>;
    const auto make_target = [](const char* name) {
        return std::make_unique<TypeParam>(name, 2, "socket", 4096, 4, sc_core::sc_time(10, SC_NS),
                                           sc_core::sc_time(50, SC_NS), sc_core::sc_time(30, SC_NS));
    };
    const std::array targets{make_target("behind_bus"), make_target("behind_cache")};
    Master on_bus("on_bus", 0);
    Master on_cache("on_cache", 0);
    GarlicChannel garlic("garlic", {});
    CpuL2::Config one_line;
    one_line.geometry = {Bytes{line_size}, 1};
    CpuL2 l2("l2", one_line);
    this->wiring.bind(on_bus.initiator.initiator_socket, garlic.from_mcd);
    this->wiring.bind(garlic.to_dct, targets[0]->m_memory_socket);
    this->wiring.bind(on_cache.initiator.initiator_socket, l2.inputs[0]);
    this->wiring.bind(l2.to_memory, targets[1]->m_memory_socket);
    this->run();
    EXPECT_EQ(garlic.metrics()["garlic.read_bytes"], Master::bytes_each_way);
    EXPECT_EQ(l2.metrics()["cpu_l2.write_backs"], 1);
}

} // namespace
} // namespace durango::test
