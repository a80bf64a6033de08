#pragma once

#include <durango/core/later.hpp>
#include <durango/links/dram_command.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace durango::detail {

/// A rolling window of time that holds at most `Count` activates.
template <std::size_t Count>
class ActivateWindow {
public:
    /// Records an activate, and returns the earliest clock of the next.
    Cycles add(Cycles activate, Cycles length) {
        ends_[oldest_] = activate + length;
        oldest_ = (oldest_ + 1) % Count;
        return ends_[oldest_];
    }

private:
    std::array<Cycles, Count> ends_{};
    std::size_t oldest_ = 0;
};

/// The chips of one channel: which rows are open, and the earliest clock at which each command is legal.
class Rank {
public:
    using Kind = DramCommand::Kind;

    Rank(const DramTiming& timing, unsigned banks) : timing_(timing), banks_(banks) {}

    std::optional<std::uint32_t> open_row(unsigned bank) const { return banks_[bank].open_row; }
    bool any_row_open() const;

    /// A command to one bank is legal from the later of two clocks.
    struct Earliest {
        Cycles in_bank;        ///< changes only with a command to this bank, or to all banks
        const Cycles* in_rank; ///< changes with the commands to other banks too
    };
    Earliest earliest_activate(unsigned bank) const { return {banks_[bank].activate, &activate_}; }
    Earliest earliest_precharge(unsigned bank) const { return {banks_[bank].precharge, &command_bus_free_}; }
    Earliest earliest_access(unsigned bank, bool write) const {
        const BankGroup& group = groups_[group_of(bank)];
        return {banks_[bank].activated + timing_.activate_to_access(write),
                write ? &group.write : &group.read};
    }
    Cycles earliest_precharge_all() const;
    Cycles earliest_refresh() const;

    /// When the data bus allows a read or write command, whatever the bank.
    Cycles bus_ready(bool write) const { return write ? write_ : read_; }

    /// The command bus carries one command a clock. The other `earliest` functions leave this out.
    Cycles command_bus_free() const { return command_bus_free_; }

    void issue(const DramCommand& command);

private:
    struct Bank {
        std::optional<std::uint32_t> open_row;
        Cycles activate;
        Cycles activated;
        Cycles precharge;
    };

    struct BankGroup {
        Cycles access; // by `tccd_in_group` alone
        Cycles read;   // by that and the data bus
        Cycles write;
    };

    unsigned group_of(unsigned bank) const { return bank & (timing_.bank_groups - 1); }
    void activate(Bank& bank, const DramCommand& command);
    void access(Bank& bank, const DramCommand& command);
    void close(Bank& bank, Cycles cycle) const;

    DramTiming timing_;
    std::vector<Bank> banks_;
    Cycles command_bus_free_;
    Cycles activate_;
    Cycles read_;
    Cycles write_;
    std::array<BankGroup, DramTiming::most_bank_groups> groups_{};
    ActivateWindow<4> four_activates_;
    ActivateWindow<32> thirty_two_activates_;
};

} // namespace durango::detail
