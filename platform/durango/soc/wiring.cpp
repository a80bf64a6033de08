#include <durango/soc/wiring.hpp>

namespace durango {
namespace {

class ListenerPair final : public DramCommandListener {
public:
    ListenerPair(DramCommandListener* first, DramCommandListener* second) : both_{first, second} {}

    void on_command(const DramCommand& command) override {
        for (DramCommandListener* listener : both_) {
            listener->on_command(command);
        }
    }

    void on_burst(std::uint32_t column, const std::uint8_t* data, Bytes size) override {
        for (DramCommandListener* listener : both_) {
            listener->on_burst(column, data, size);
        }
    }

private:
    std::array<DramCommandListener*, 2> both_;
};

} // namespace

void Wiring::watch(Dct& dct, const Dct::Config& config) {
    const Dct::Config actual = config.at_data_rate();
    DramCommandListener* listener = dram_listener_for_ ? dram_listener_for_(dct, actual) : nullptr;
    if (report_) {
        DramCommandListener* const checker =
            timing_checkers_
                .emplace_back(std::make_unique<DramTimingChecker>(dct.name(), actual.timing,
                                                                  actual.geometry.banks, report_))
                .get();
        listener =
            listener == nullptr
                ? checker
                : listener_pairs_.emplace_back(std::make_unique<ListenerPair>(checker, listener)).get();
    }
    if (listener != nullptr) {
        dct.listen(listener);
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
