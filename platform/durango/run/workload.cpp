#include <durango/run/workload.hpp>

#include <durango/soc/soc.hpp>

namespace durango::detail {
namespace {

constexpr std::size_t most_violations_kept = 100;

} // namespace

Workload::Workload(const sc_core::sc_module_name& name, const Oversight& oversight)
    : sc_module(name),
      wiring(oversight.check ? ViolationHandler([this](const Violation& found) { report(found); }) : nullptr,
             oversight.listener_for),
      start_(*this, [this] { start(); }) {
    start_.set(Time{});
}

TrafficGenerator& Workload::add_generator(const Agent& agent, TrafficGenerator::Config config,
                                          bool background) {
    config.agent = agent.name;
    generators_.push_back(
        std::make_unique<TrafficGenerator>(sc_core::sc_gen_unique_name(agent.name.c_str()), config));
    instruments_.add_source(agent, generators_.back()->statistics(), background);
    return *generators_.back();
}

void Workload::measure(const Soc& soc, const SocConfig& config) {
    instruments_.add_blocks(soc.statistics());
    instruments_.add_gauge(
        {"sram_bytes", "B", "The machine's ESRAM, caches, data shares and register files", {}},
        [size = config.sram_size()] { return size.value; });
}

void Workload::report(const Violation& violation) {
    if (violations_.size() < most_violations_kept) {
        violations_.push_back(violation);
    }
}

void Workload::conclude(Results& results, bool run_dry) {
    if (error_) {
        throw InputError(*error_);
    }
    static_cast<Measurements&>(results) = measurements();
    for (const auto& generator : generators_) {
        results.issued += generator->issued();
        results.completed += generator->completed();
    }
    if (processor_ != nullptr) {
        results.issued += processor_->groups_launched();
        results.completed += processor_->groups_launched() - processor_->groups_in_flight();
    }
    if (run_dry) {
        report_stuck_ports(*this);
        wiring.check_finished();
        if (results.issued != results.completed) {
            report({name(), "deadlock",
                    std::to_string(results.issued - results.completed) + " requests never completed"});
        }
    }
    results.transactions_checked = wiring.transactions_checked();
    results.dram_commands_checked = wiring.dram_commands_checked();
    results.violations = violations_;
}

void Workload::report_stuck_ports(const sc_core::sc_object& parent) {
    for (const sc_core::sc_object* child : parent.get_child_objects()) {
        const auto* port = dynamic_cast<const TargetEnd*>(child);
        if (port != nullptr && port->unfinished() > 0) {
            report({child->name(), "deadlock",
                    std::to_string(port->unfinished()) + " requests wait for a response" +
                        (port->offer() != nullptr ? ", and one of them to be accepted" : "")});
        }
        report_stuck_ports(*child);
    }
}

} // namespace durango::detail
