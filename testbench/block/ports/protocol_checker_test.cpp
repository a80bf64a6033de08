#include <durango/verify/protocol_checker.hpp>
#include <support/driver.hpp>

#include <gmock/gmock.h>
#include <tlm_utils/simple_target_socket.h>

namespace durango::test {
namespace {

using sc_core::sc_time;
using testing::ElementsAre;

/// Both ends of a link, worked by the test.
class Puppet : public sc_core::sc_module, public tlm::tlm_mm_interface {
public:
    tlm_utils::simple_initiator_socket<Puppet> initiator{"initiator"};
    tlm_utils::simple_target_socket<Puppet> target{"target"};
    std::function<tlm::tlm_sync_enum(tlm::tlm_phase&)> reply = [](tlm::tlm_phase&) {
        return tlm::TLM_ACCEPTED;
    };

    explicit Puppet(const sc_core::sc_module_name& name) : sc_module(name) {
        initiator.register_nb_transport_bw(this, &Puppet::receive);
        target.register_nb_transport_fw(this, &Puppet::receive);
    }

private:
    // NOLINTNEXTLINE(readability-make-member-function-const): the socket takes no const callback
    tlm::tlm_sync_enum receive(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_phase& phase,
                               sc_time& /*delay*/) {
        return reply(phase);
    }
    void free(tlm::tlm_generic_payload* /*payload*/) override {}
};

class ProtocolChecking : public testing::Test {
protected:
    ProtocolChecking() {
        puppet.initiator.bind(checker.from_initiator);
        checker.to_target.bind(puppet.target);
        for (Access* access : {&first, &second}) {
            access->set_mm(&puppet);
            access->acquire();
        }
        sc_core::sc_start(sc_core::SC_ZERO_TIME);
    }

    void forward(Access& access, tlm::tlm_phase phase, sc_time delay = {}) {
        puppet.initiator->nb_transport_fw(access, phase, delay);
    }
    void backward(Access& access, tlm::tlm_phase phase, sc_time delay = {}) {
        puppet.target->nb_transport_bw(access, phase, delay);
    }
    void respond(Access& access) {
        access.set_response_status(tlm::TLM_OK_RESPONSE);
        backward(access, tlm::BEGIN_RESP);
    }

    std::vector<std::string> rules;
    Puppet puppet{"puppet"};
    ProtocolChecker<> checker{"checker", [this](const Violation& found) { rules.push_back(found.rule); }};
    Access first{tlm::TLM_WRITE_COMMAND, 0, counting(4)};
    Access second{tlm::TLM_READ_COMMAND, 64, counting(4)};
};

TEST_F(ProtocolChecking, PassesFourPhasesAndAnImpliedEndReq) {
    forward(first, tlm::BEGIN_REQ);
    backward(first, tlm::END_REQ);
    forward(second, tlm::BEGIN_REQ);
    for (Access* access : {&second, &first}) {
        respond(*access);
        forward(*access, tlm::END_RESP);
    }
    checker.check_finished();
    EXPECT_THAT(rules, testing::IsEmpty());
    EXPECT_EQ(checker.transactions_checked(), 2U);
}

TEST_F(ProtocolChecking, CatchesARequestBeforeEndReq) {
    forward(first, tlm::BEGIN_REQ);
    forward(second, tlm::BEGIN_REQ);
    EXPECT_THAT(rules, ElementsAre("request exclusion"));
}

TEST_F(ProtocolChecking, CatchesAResponseBeforeEndResp) {
    for (Access* access : {&first, &second}) {
        forward(*access, tlm::BEGIN_REQ);
        respond(*access);
    }
    EXPECT_THAT(rules, ElementsAre("response exclusion"));
}

TEST_F(ProtocolChecking, CatchesADuplicatedResponse) {
    forward(first, tlm::BEGIN_REQ);
    respond(first);
    forward(first, tlm::END_RESP);
    respond(first);
    EXPECT_THAT(rules, ElementsAre("phase order"));
}

TEST_F(ProtocolChecking, CatchesAPhaseFromTheWrongSide) {
    forward(first, tlm::BEGIN_REQ);
    forward(first, tlm::END_REQ);
    EXPECT_THAT(rules, ElementsAre("phase direction"));
}

TEST_F(ProtocolChecking, CatchesAPhaseDatedBeforeTheLast) {
    forward(first, tlm::BEGIN_REQ, sc_time(5, sc_core::SC_NS));
    backward(first, tlm::END_REQ, sc_time(4, sc_core::SC_NS));
    EXPECT_THAT(rules, ElementsAre("timing annotation"));
}

TEST_F(ProtocolChecking, CatchesAChangedPhaseWithTlmAccepted) {
    puppet.reply = [](tlm::tlm_phase& phase) {
        phase = tlm::END_REQ;
        return tlm::TLM_ACCEPTED;
    };
    forward(first, tlm::BEGIN_REQ);
    EXPECT_THAT(rules, ElementsAre("return value"));
}

TEST_F(ProtocolChecking, CatchesOnePathInsideTheOther) {
    puppet.reply = [this](tlm::tlm_phase& phase) {
        if (phase == tlm::BEGIN_REQ) {
            backward(first, tlm::END_REQ);
        }
        return tlm::TLM_ACCEPTED;
    };
    forward(first, tlm::BEGIN_REQ);
    EXPECT_THAT(rules, ElementsAre("opposite path"));
}

TEST_F(ProtocolChecking, CatchesBadPayloads) {
    first.set_mm(nullptr);
    first.set_streaming_width(0);
    forward(first, tlm::BEGIN_REQ);
    first.set_address(1);
    backward(first, tlm::BEGIN_RESP);
    checker.check_finished();
    EXPECT_THAT(rules, ElementsAre("memory manager", "request fields", "response status", "payload modified",
                                   "unfinished transaction"));
}

} // namespace
} // namespace durango::test
