/// Gives the vertex numbers of a draw, instance after instance. It reads an index buffer some lines ahead,
/// and reads it again for each instance unless all of it fits into those lines.
#pragma once

#include <durango/core/delay_line.hpp>
#include <durango/geometry/active_draw.hpp>

#include <deque>

namespace durango::detail {

class IndexFetcher {
public:
    /// `on_arrival` is called for each line that arrives.
    IndexFetcher(sc_core::sc_object& owner, InitiatorPort& memory, unsigned lines,
                 std::function<void()> on_arrival);

    /// The draw must last until its last index has been taken.
    void start(const ActiveDraw& draw);
    /// Requests the lines that there is room for.
    void fetch(Time now);
    /// The next index, or without an index buffer its position in the instance. Nothing if it has yet to
    /// arrive.
    std::optional<std::uint64_t> take();
    /// Whether the last `take` gave nothing.
    bool is_awaited() const { return is_awaited_; }

private:
    struct Line {
        LineData data{};
        bool has_arrived = false;
    };

    InitiatorPort& memory_;
    unsigned most_lines_;
    TransactionPool reads_;

    const ActiveDraw* draw_ = nullptr;
    AddressRange addresses_{0, 0};
    std::uint64_t lines_per_instance_ = 0;
    bool keeps_lines_ = false;
    bool is_awaited_ = false;
    std::uint64_t position_ = 0;  // of the next index, in its instance
    std::uint64_t next_line_ = 0; // to request, from the first of the buffer
    std::uint32_t instances_to_fetch_ = 0;
    std::deque<Line> lines_;
    DelayLine<Transaction*> arrivals_;
};

} // namespace durango::detail
