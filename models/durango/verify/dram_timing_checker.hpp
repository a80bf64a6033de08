/// Checks a stream of DRAM commands against the rules of DDR3 and GDDR5.
/// It shares no logic with the controller, which looks forward to when a command becomes legal. This looks
/// back from each command to the ones before it.
#pragma once

#include <durango/links/dram_command.hpp>
#include <durango/verify/violation.hpp>

#include <deque>
#include <optional>
#include <vector>

namespace durango {

class DramTimingChecker final : public DramCommandListener {
public:
    DramTimingChecker(std::string name, const DramTiming& timing, unsigned banks, ViolationHandler report)
        : name_(std::move(name)), timing_(timing), banks_(banks), report_(std::move(report)) {}

    void on_command(const DramCommand& command) override;

    std::uint64_t commands_checked() const { return commands_checked_; }

private:
    using Moment = std::optional<Cycles>;

    struct History {
        Moment activate;
        Moment read;
        Moment write;
    };

    struct Bank : History {
        std::optional<std::uint32_t> row;
        Moment precharge; // an automatic one may lie in the future
    };

    void check_activate(Bank& bank);
    void check_access(Bank& bank);
    void check_precharge(Bank& bank);
    void check_refresh();
    void require(bool holds, const char* rule, std::string_view detail) const;
    void require_gap(const char* rule, Moment earlier, Cycles gap) const;

    std::string name_;
    DramTiming timing_;
    std::vector<Bank> banks_;
    ViolationHandler report_;

    DramCommand command_{};
    History rank_;
    Moment last_command_;
    Moment last_refresh_;
    std::uint64_t refreshes_ = 0;
    std::deque<Cycles> last_activates_;
    std::uint64_t commands_checked_ = 0;
};

} // namespace durango
