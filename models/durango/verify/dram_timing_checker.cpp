#include <durango/verify/dram_timing_checker.hpp>

#include <algorithm>

namespace durango {

using Kind = DramCommand::Kind;

void DramTimingChecker::on_command(const DramCommand& command) {
    command_ = command;
    ++commands_checked_;
    require_gap("one command a clock", last_command_, Cycles{1});
    require_gap("tRFC", last_refresh_, timing_.trfc);
    last_command_ = command.cycle;

    Bank& bank = banks_.at(command.bank);
    switch (command.kind) {
    case Kind::activate:
        check_activate(bank);
        break;
    case Kind::read:
    case Kind::write:
        check_access(bank);
        break;
    case Kind::precharge:
        check_precharge(bank);
        break;
    case Kind::precharge_all:
        for (Bank& each : banks_) {
            check_precharge(each);
        }
        break;
    case Kind::refresh:
        check_refresh();
        break;
    }
    const bool makes_way_for_refresh = command.kind == Kind::precharge_all || command.kind == Kind::refresh;
    if (!makes_way_for_refresh && command.cycle >= timing_.trefi * (refreshes_ + 1)) {
        require(false, "tREFI", "a refresh is overdue");
    }
}

/// If the first two are legal, so are the rest: each follows the one before as the second follows the first.
void DramTimingChecker::on_refreshes(Cycles first, Cycles interval, std::uint64_t count) {
    constexpr std::uint64_t checked = 2;
    DramCommandListener::on_refreshes(first, interval, std::min(count, checked));
    if (count > checked) {
        last_command_ = last_refresh_ = first + interval * (count - 1);
        refreshes_ += count - checked;
        commands_checked_ += count - checked;
    }
}

void DramTimingChecker::check_activate(Bank& bank) {
    require(!bank.row, "bank state", "the bank is already open");
    require_gap("tRP", bank.precharge, timing_.trp);
    require_gap("tRC", bank.activate, timing_.trc);
    require_gap("tRRD", rank_.activate, timing_.trrd);
    if (last_activates_.size() >= 4) {
        require_gap("tFAW", *(last_activates_.end() - 4), timing_.tfaw);
    }
    if (last_activates_.size() == 32) {
        require_gap("t32AW", last_activates_.front(), timing_.t32aw);
        last_activates_.pop_front();
    }
    last_activates_.push_back(command_.cycle);
    bank.row = command_.row;
    bank.activate = rank_.activate = command_.cycle;
}

void DramTimingChecker::check_access(Bank& bank) {
    const Cycles write_data = timing_.cwl + timing_.burst;
    require(bank.row == command_.row, "bank state", "its row is not open");
    require_gap("tRCD", bank.activate,
                command_.kind == Kind::write ? timing_.trcd - timing_.write_head_start : timing_.trcd);
    for (std::size_t other = command_.bank % timing_.bank_groups; other < banks_.size();
         other += timing_.bank_groups) {
        require_gap("tCCD in a bank group", std::max(banks_[other].read, banks_[other].write),
                    timing_.tccd_in_group);
    }
    require_gap("tCCD", std::max(rank_.read, rank_.write), std::max(timing_.tccd, timing_.burst));
    if (command_.kind == Kind::read) {
        require_gap("tWTR", rank_.write, write_data + timing_.twtr);
        bank.read = rank_.read = command_.cycle;
    } else {
        const Cycles read_data = timing_.cl + timing_.burst + timing_.read_to_write_gap;
        require_gap("read to write", rank_.read, std::max(read_data, timing_.cwl) - timing_.cwl);
        bank.write = rank_.write = command_.cycle;
    }
    if (command_.auto_precharge) {
        const auto after = [](LastIssue issued, Cycles gap) { return issued ? *issued + gap : Cycles{}; };
        bank.row.reset();
        bank.precharge = std::max({after(bank.activate, timing_.tras), after(bank.read, timing_.trtp),
                                   after(bank.write, write_data + timing_.twr)});
    }
}

void DramTimingChecker::check_precharge(Bank& bank) {
    require_gap("tRAS", bank.activate, timing_.tras);
    require_gap("tRTP", bank.read, timing_.trtp);
    require_gap("tWR", bank.write, timing_.cwl + timing_.burst + timing_.twr);
    bank.row.reset();
    bank.precharge = command_.cycle;
}

void DramTimingChecker::check_refresh() {
    for (const Bank& bank : banks_) {
        require(!bank.row, "bank state", "a bank is open during refresh");
        require_gap("tRP", bank.precharge, timing_.trp);
        require_gap("tRC", bank.activate, timing_.trc);
    }
    last_refresh_ = command_.cycle;
    ++refreshes_;
}

void DramTimingChecker::require(bool holds, const char* rule, std::string_view detail) const {
    if (!holds) {
        report_({name_, rule,
                 "clock " + std::to_string(command_.cycle.value) + ", bank " + std::to_string(command_.bank) +
                     ": " + std::string(detail)});
    }
}

void DramTimingChecker::require_gap(const char* rule, LastIssue earlier, Cycles gap) const {
    if (earlier && command_.cycle < *earlier + gap) {
        require(false, rule, "not legal before clock " + std::to_string((*earlier + gap).value));
    }
}

} // namespace durango
