#pragma once

#include <durango/dram/dct.hpp>
#include <durango/verify/dram_timing_checker.hpp>
#include <durango/verify/protocol_checker.hpp>
#include <durango/verify/stalling_link.hpp>

namespace durango {

/// Binds sockets, and when it has a handler for violations, puts a checker on every link and every DCT.
class Wiring {
public:
    explicit Wiring(ViolationHandler report = {}) : report_(std::move(report)) {}

    template <class Protocol, int Targets, sc_core::sc_port_policy Policy, class Target>
    void bind(tlm::tlm_initiator_socket<32, Protocol, Targets, Policy>& initiator, Target& target) {
        if (!report_) {
            initiator.bind(target);
            return;
        }
        auto checker = std::make_unique<ProtocolChecker<Protocol>>(sc_core::sc_gen_unique_name("checker"),
                                                                   report_, initiator.name());
        checker->to_target.bind(target);
        if (stalls_) {
            auto link = std::make_unique<StallingLink<Protocol>>(sc_core::sc_gen_unique_name("stalls"),
                                                                 stalls_->fork(checkers_.size()));
            initiator.bind(link->from_initiator);
            link->to_target.bind(checker->from_initiator);
            checkers_.push_back(std::move(link));
        } else {
            initiator.bind(checker->from_initiator);
        }
        rules_.push_back(checker.get());
        checkers_.push_back(std::move(checker));
    }

    /// The checked links that are bound from now on also stall at random. Their initiators must be Durango's.
    void add_stalls(Random random) { stalls_ = random; }

    void watch(Dct& dct, const Dct::Config& config);

    /// Reports every link on which a transaction has not ended.
    void check_finished() const;

    std::uint64_t transactions_checked() const;
    std::uint64_t dram_commands_checked() const;

private:
    ViolationHandler report_;
    std::optional<Random> stalls_;
    std::vector<std::unique_ptr<sc_core::sc_module>> checkers_;
    std::vector<const ProtocolRules*> rules_;
    std::vector<std::unique_ptr<DramTimingChecker>> timing_checkers_;
};

} // namespace durango
