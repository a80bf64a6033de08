/// A checker is worth only what it catches. Each test breaks one thing.

#include "block/conformance/rig.hpp"

#include <durango/cpu/cpu_l2.hpp>
#include <durango/northbridge/mct.hpp>
#include <durango/texture/tcc.hpp>

namespace durango::test {
namespace {

using testing::Contains;

/// Answers every `period`th request of one command itself. One alone may be overwritten before anyone looks.
template <class Protocol>
class Swallower : public WidthAdapter<32, 32, Protocol> {
public:
    Swallower(const sc_core::sc_module_name& name, tlm::tlm_command command, unsigned period)
        : WidthAdapter<32, 32, Protocol>(name), command_(command), period_(period) {}

private:
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        if (phase == tlm::BEGIN_REQ && payload.get_command() == command_ && ++seen_ % period_ == 0) {
            payload.set_response_status(tlm::TLM_OK_RESPONSE);
            return tlm::TLM_COMPLETED;
        }
        return this->to_target->nb_transport_fw(payload, phase, delay);
    }

    tlm::tlm_command command_;
    unsigned period_;
    unsigned seen_ = 0;
};

struct Stutterer : WidthAdapter<32> {
    explicit Stutterer(const sc_core::sc_module_name& name) : WidthAdapter(name) {}

    tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        if (phase == tlm::BEGIN_RESP) {
            from_initiator->nb_transport_bw(payload, phase, delay);
        }
        return from_initiator->nb_transport_bw(payload, phase, delay);
    }
};

/// The parameter says whether the fault is in. Without it, the same bench must find nothing.
class SeededFault : public testing::TestWithParam<bool> {
protected:
    void expect_found(const std::string& rule) const {
        if (GetParam()) {
            EXPECT_THAT(rules, Contains(rule));
        } else {
            EXPECT_THAT(rules, testing::IsEmpty());
        }
    }

    static unsigned period() { return GetParam() ? 100 : ~0U; }

    std::vector<std::string> rules;
    ViolationHandler note = [this](const Violation& found) { rules.push_back(found.rule); };
    Wiring wiring{note};
    Rig rig{wiring, note};
};

TEST_P(SeededFault, ADroppedWriteBack) {
    Tcc& tcc = rig.add<Tcc>(Tcc::Config{xbox_one_gpu_clock, {Bytes{512}, 2}});
    auto& fault = rig.add<Swallower<tlm::tlm_base_protocol_types>>(tlm::TLM_WRITE_COMMAND, period());
    rig.constraints.write_chance = 0.2;
    rig.constraints.transactions = 3000;
    rig.drive(tcc.inputs);
    wiring.bind(tcc.to_memory, fault.from_initiator);
    wiring.bind(fault.to_target, rig.add<Dct>(Dct::Config{}).inputs[0]);
    rig.run();
    expect_found("wrong byte");
}

TEST_P(SeededFault, ASkippedProbe) {
    Mct::Config one_channel;
    one_channel.channels = 1;
    Mct& mct = rig.add<Mct>(one_channel);
    wiring.bind(mct.to_dct[0], rig.add<Dct>(Dct::Config{}).inputs[0]);
    rig.constraints.ranges = {{0, 512}};
    for (std::size_t module = 0; module < 2; ++module) {
        auto& l2 = rig.add<CpuL2>(CpuL2::Config{});
        auto& fault = rig.add<Swallower<ProbeProtocol>>(tlm::TLM_READ_COMMAND, period());
        rig.drive(l2.inputs);
        wiring.bind(l2.to_memory, mct.from_cpu[module]);
        wiring.bind(mct.probes[module], fault.from_initiator);
        wiring.bind(fault.to_target, l2.probes);
    }
    rig.run();
    expect_found("wrong byte");
}

TEST_P(SeededFault, AShortenedTrcd) {
    Dct::Config hasty;
    hasty.timing.trcd.value -= GetParam() ? 1U : 0U;
    Dct& dct = rig.add<Dct>(hasty);
    wiring.watch(dct, {});
    rig.drive(dct.inputs);
    rig.run();
    expect_found("tRCD");
}

TEST_P(SeededFault, ADuplicatedResponse) {
    Driver driver;
    WidthAdapter<32>& fault = GetParam() ? rig.add<Stutterer>() : rig.add<WidthAdapter<32>>();
    wiring.bind(driver.socket, fault.from_initiator);
    fault.to_target.bind(rig.add<Dct>(Dct::Config{}).inputs[0]);
    driver.read(0);
    sc_core::sc_start();
    expect_found("phase order");
}

INSTANTIATE_TEST_SUITE_P(Faults, SeededFault, testing::Bool(),
                         [](const auto& is_in) { return is_in.param ? "IsCaught" : "IsNotImagined"; });

} // namespace
} // namespace durango::test
