#include <durango/soc/wiring.hpp>

namespace durango {

void Wiring::watch(Dct& dct, const Dct::Config& config) {
    if (report_) {
        timing_checkers_.push_back(
            std::make_unique<DramTimingChecker>(dct.name(), config.timing, config.geometry.banks, report_));
        dct.listen(timing_checkers_.back().get());
    }
}

void Wiring::check_finished() const {
    for (const ProtocolRules* rules : rules_) {
        rules->check_finished();
    }
}

std::uint64_t Wiring::transactions_checked() const {
    std::uint64_t count = 0;
    for (const ProtocolRules* rules : rules_) {
        count += rules->transactions_checked();
    }
    return count;
}

std::uint64_t Wiring::dram_commands_checked() const {
    std::uint64_t count = 0;
    for (const auto& checker : timing_checkers_) {
        count += checker->commands_checked();
    }
    return count;
}

} // namespace durango
