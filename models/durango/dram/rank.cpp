#include <durango/dram/rank.hpp>

namespace durango::detail {

bool Rank::any_row_open() const {
    return std::any_of(banks_.begin(), banks_.end(), [](const Bank& bank) { return bank.open_row; });
}

Cycles Rank::earliest_precharge_all() const {
    Cycles earliest;
    for (const Bank& bank : banks_) {
        earliest = later(earliest, bank.precharge);
    }
    return earliest;
}

Cycles Rank::earliest_refresh() const {
    Cycles earliest;
    for (const Bank& bank : banks_) {
        earliest = later(earliest, bank.activate);
    }
    return earliest;
}

void Rank::issue(const DramCommand& command) {
    command_bus_free_ = command.cycle + Cycles{1};
    switch (command.kind) {
    case Kind::activate:
        activate(banks_[command.bank], command);
        break;
    case Kind::read:
    case Kind::write:
        access(banks_[command.bank], command);
        break;
    case Kind::precharge:
        close(banks_[command.bank], command.cycle);
        break;
    case Kind::precharge_all:
        for (Bank& bank : banks_) {
            close(bank, command.cycle);
        }
        break;
    case Kind::refresh:
        command_bus_free_ = command.cycle + timing_.trfc;
        break;
    }
}

void Rank::activate(Bank& bank, const DramCommand& command) {
    bank.open_row = command.row;
    bank.activate = command.cycle + timing_.trc;
    bank.activated = command.cycle;
    bank.precharge = command.cycle + timing_.tras;
    activate_ =
        later(command.cycle + timing_.trrd, later(four_activates_.add(command.cycle, timing_.tfaw),
                                                  thirty_two_activates_.add(command.cycle, timing_.t32aw)));
}

void Rank::access(Bank& bank, const DramCommand& command) {
    const Cycles same_direction = command.cycle + later(timing_.tccd, timing_.burst);
    if (command.kind == Kind::read) {
        const Cycles bus_free = command.cycle + timing_.cl + timing_.burst + timing_.read_to_write_gap;
        read_ = same_direction;
        write_ = later(same_direction + timing_.cwl, bus_free) - timing_.cwl;
        bank.precharge = later(bank.precharge, command.cycle + timing_.trtp);
    } else {
        const Cycles data_end = command.cycle + timing_.cwl + timing_.burst;
        write_ = same_direction;
        read_ = later(same_direction, data_end + timing_.twtr);
        bank.precharge = later(bank.precharge, data_end + timing_.twr);
    }
    groups_[group_of(command.bank)].access = command.cycle + timing_.tccd_in_group;
    for (unsigned index = 0; index < timing_.bank_groups; ++index) {
        BankGroup& group = groups_[index];
        group.read = later(group.access, read_);
        group.write = later(group.access, write_);
    }
    if (command.auto_precharge) {
        close(bank, bank.precharge);
    }
}

void Rank::close(Bank& bank, Cycles cycle) const {
    bank.open_row.reset();
    bank.activate = later(bank.activate, cycle + timing_.trp);
}

} // namespace durango::detail
