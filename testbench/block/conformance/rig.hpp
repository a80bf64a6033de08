#pragma once

#include "support/bench.hpp"
#include <durango/core/initiator_port.hpp>
#include <durango/verify/coverage.hpp>
#include <durango/verify/random_initiator.hpp>
#include <durango/verify/scoreboard.hpp>
#include <durango/verify/stalling_target.hpp>

#include <memory>

namespace durango::test {

/// Surrounds blocks with the verification kit: random initiators, stalling memories and one scoreboard.
class Rig {
public:
    Rig(Wiring& wiring, ViolationHandler report)
        : wiring_(wiring), report_(std::move(report)), scoreboard_(report_) {}

    RandomInitiator::Constraints constraints;
    Coverage coverage;

    /// A module that lives as long as the rig.
    template <class Module, class... Arguments>
    Module& add(Arguments&&... arguments) {
        modules_.push_back(std::make_unique<Module>(sc_core::sc_gen_unique_name("part"),
                                                    std::forward<Arguments>(arguments)...));
        return static_cast<Module&>(*modules_.back());
    }

    template <class Socket>
    void drive(Socket& input) {
        ++constraints.seed;
        initiators_.push_back(&add<RandomInitiator>(constraints, report_));
        auto& monitor = add<Monitor<>>(std::vector<TransactionListener*>{&scoreboard_, &link_coverage_});
        initiators_.back()->socket.bind(monitor.from_initiator);
        wiring_.bind(monitor.to_target, input);
    }
    void drive(TargetPorts& inputs) {
        for (TargetPort& input : inputs) {
            drive(input);
        }
    }

    template <class Socket>
    void serve(Socket& output) {
        auto& monitor = add<Monitor<>>(std::vector<TransactionListener*>{&link_coverage_});
        wiring_.bind(output, monitor.from_initiator);
        monitor.to_target.bind(add<StallingTarget>(StallingTarget::Config{modules_.size()}).socket);
    }
    void serve(InitiatorPorts& outputs) {
        for (InitiatorPort& output : outputs) {
            serve(output);
        }
    }

    /// Fills the ranges by debug writes, simulates, and reports whatever is unfinished.
    void run() {
        add<Loader>([this] { fill(); });
        sc_core::sc_start();
        wiring_.check_finished();
        for (const RandomInitiator* initiator : initiators_) {
            initiator->check_finished();
        }
    }

    std::uint64_t bytes_checked() const { return scoreboard_.bytes_checked(); }

private:
    struct Loader : sc_core::sc_module {
        Loader(const sc_core::sc_module_name& name, std::function<void()> action)
            : sc_module(name), load(std::move(action)) {}
        void start_of_simulation() override { load(); }
        std::function<void()> load;
    };

    void fill() {
        for (const AddressRange range : constraints.ranges) {
            Access write(tlm::TLM_WRITE_COMMAND, range.first, counting(range.end - range.first));
            EXPECT_EQ(initiators_.front()->socket->transport_dbg(write), write.data.size());
            scoreboard_.preload(range.first, write.data);
        }
    }

    Wiring& wiring_;
    ViolationHandler report_;
    Scoreboard scoreboard_;
    LinkCoverage link_coverage_{coverage};
    std::vector<std::unique_ptr<sc_core::sc_module>> modules_;
    std::vector<RandomInitiator*> initiators_;
};

} // namespace durango::test
