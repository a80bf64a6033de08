#pragma once

#include <durango/dram/dct.hpp>
#include <durango/verify/dram_timing_checker.hpp>
#include <durango/verify/monitor.hpp>
#include <durango/verify/protocol_checker.hpp>
#include <durango/verify/stalling_link.hpp>

namespace durango {

/// Binds sockets, and when it has a handler for violations, puts a checker on every link and every DCT.
class Wiring {
public:
    /// Gives the listener for a memory link, by the name of its initiator; or null for none.
    using ListenerFor = std::function<TransactionListener*(const std::string&)>;

    explicit Wiring(ViolationHandler report = {}, ListenerFor listener_for = {})
        : report_(std::move(report)), listener_for_(std::move(listener_for)) {}

    template <class Protocol, int Targets, sc_core::sc_port_policy Policy, class Target>
    void bind(tlm::tlm_initiator_socket<32, Protocol, Targets, Policy>& initiator, Target& target) {
        std::vector<WidthAdapter<32, 32, Protocol>*> taps;
        if (report_ && stalls_) {
            taps.push_back(&add<StallingLink<Protocol>>(stalls_->fork(taps_.size())));
        }
        if (report_) {
            auto& checker = add<ProtocolChecker<Protocol>>(report_, initiator.name());
            rules_.push_back(&checker);
            taps.push_back(&checker);
        }
        if constexpr (std::is_same_v<Protocol, tlm::tlm_base_protocol_types>) {
            if (TransactionListener* listener = listener_for_ ? listener_for_(initiator.name()) : nullptr) {
                taps.push_back(&add<Monitor<>>(std::vector{listener}));
            }
        }
        if (taps.empty()) {
            initiator.bind(target);
            return;
        }
        initiator.bind(taps.front()->from_initiator);
        for (std::size_t next = 1; next < taps.size(); ++next) {
            taps[next - 1]->to_target.bind(taps[next]->from_initiator);
        }
        taps.back()->to_target.bind(target);
    }

    /// The checked links that are bound from now on also stall at random. Their initiators must be Durango's.
    void add_stalls(Random random) { stalls_ = random; }

    /// Gives a listener for the commands of a DCT, with the config that it runs at; or null for none.
    using DramListenerFor = std::function<DramCommandListener*(Dct&, const Dct::Config&)>;
    /// For the DCTs that are watched from now on.
    void add_dram_listeners(DramListenerFor listener_for) { dram_listener_for_ = std::move(listener_for); }

    void watch(Dct& dct, const Dct::Config& config);

    /// Reports every link on which a transaction has not ended.
    void check_finished() const;

    std::uint64_t transactions_checked() const;
    std::uint64_t dram_commands_checked() const;

private:
    template <class Tap, class... Arguments>
    Tap& add(Arguments&&... arguments) {
        taps_.push_back(
            std::make_unique<Tap>(sc_core::sc_gen_unique_name("tap"), std::forward<Arguments>(arguments)...));
        return static_cast<Tap&>(*taps_.back());
    }

    ViolationHandler report_;
    ListenerFor listener_for_;
    DramListenerFor dram_listener_for_;
    std::optional<Random> stalls_;
    std::vector<std::unique_ptr<sc_core::sc_module>> taps_;
    std::vector<const ProtocolRules*> rules_;
    std::vector<std::unique_ptr<DramTimingChecker>> timing_checkers_;
    std::vector<std::unique_ptr<DramCommandListener>> listener_pairs_;
};

} // namespace durango
