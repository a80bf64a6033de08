#pragma once

#include <durango/core/units.hpp>

#include <vector>

namespace durango::detail {

/// When one ESRAM channel moves each access. It has a read path and a write path, and its modules do one or
/// the other at a time. Accesses are booked in order, so those to the same bytes stay in order.
class EsramChannelTiming {
public:
    struct Slot {
        Cycles path_free; ///< when it could have started, had nothing been going the other way
        Cycles start;
        Cycles end;
    };

    /// The last cycle of every `write_period` moves no write data. Zero means that none is lost.
    EsramChannelTiming(unsigned modules, unsigned write_period)
        : modules_(modules), write_period_(write_period) {}

    Slot book_read(Cycles earliest, std::size_t module, unsigned beats);
    Slot book_write(Cycles earliest, std::size_t module, unsigned beats);

private:
    struct Busy {
        Cycles reading;
        Cycles writing;
    };

    Busy paths_;
    std::vector<Busy> modules_;
    Cycles writes_held_until_;
    unsigned write_period_;
};

} // namespace durango::detail
