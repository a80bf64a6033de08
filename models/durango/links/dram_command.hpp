/// What passes between a DRAM controller and its chips: commands, and the timing that they must keep.
#pragma once

#include <durango/core/units.hpp>

namespace durango {

class Parameters;

/// In DRAM clocks. The defaults are DDR3-2133 14-14-14, for 4 Gb x16 parts.
struct DramTiming {
    Cycles cl{14};
    Cycles cwl{10};
    Cycles trcd{14};
    Cycles trp{14};
    Cycles tras{36};
    Cycles trc{50};
    Cycles tccd{4};
    Cycles trtp{8};
    Cycles twtr{8};
    Cycles twr{16};
    Cycles trrd{7};
    Cycles tfaw{38};
    Cycles trfc{278};
    Cycles trefi{8320};
    Cycles read_to_write_gap{2};

    // For GDDR5. A bank's group is its number modulo `bank_groups`.
    Cycles burst{4};
    unsigned bank_groups = 1;
    Cycles tccd_in_group{1};
    Cycles write_head_start;
    Cycles t32aw; ///< the window that holds at most 32 activates; 0 for none

    static constexpr unsigned transfers_per_burst = 8;
    static constexpr unsigned most_bank_groups = 8;

    Cycles activate_to_access(bool write) const { return write ? trcd - write_head_start : trcd; }

    /// The same times, in a clock that is `ratio` times as fast. Least times are rounded up, and `trefi`
    /// down. What follows from the length of a burst stays the same in clocks.
    DramTiming rescaled(double ratio) const;

    void declare(Parameters& parameters);
};

struct DramCommand {
    enum class Kind { activate, read, write, precharge, precharge_all, refresh };

    Kind kind;
    Cycles cycle;
    unsigned bank = 0;
    std::uint32_t row = 0;
    bool auto_precharge = false;
};

/// Receives every command of one channel, in order.
class DramCommandListener {
public:
    virtual ~DramCommandListener() = default;
    virtual void on_command(const DramCommand& command) = 0;

    /// Follows each read or write command, with its column and the bytes of its burst as DRAM then holds
    /// them.
    virtual void on_burst(std::uint32_t /*column*/, const std::uint8_t* /*data*/, Bytes /*size*/) {}

    /// `count` refreshes at equal intervals, with no other command between them. An idle hour has hundreds of
    /// millions, so a listener may want to take them at once.
    virtual void on_refreshes(Cycles first, Cycles interval, std::uint64_t count) {
        for (std::uint64_t index = 0; index < count; ++index) {
            on_command({DramCommand::Kind::refresh, first + interval * index});
        }
    }
};

} // namespace durango
