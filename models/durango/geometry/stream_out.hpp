/// Writes the primitives of shaded batches to a draw's stream-out buffers, through the L2. A stream stops at
/// the first primitive for which one of its buffers has no room.
#pragma once

#include <durango/core/statistics.hpp>
#include <durango/geometry/batch.hpp>
#include <durango/geometry/l2_client.hpp>

namespace durango::detail {

class StreamOut {
public:
    StreamOut(Statistics& statistics, L2Client& l2);

    /// Takes the batches in order. Returns false if this one must be offered again after the L2's next
    /// response. The counters are written unless the draw's next batch `is_followed` up at once.
    bool write(const Batch& batch, bool is_followed, Time now);

private:
    void read_counters(Time now);
    void write_primitives(const Batch& batch, Time now);
    void send(const StreamOutBuffer::Range& range, std::uint64_t offset, L2Client::Data data, Time now);
    Attributes attributes_for(const StreamOutBuffer::Range& range) const;

    L2Client& l2_;
    std::shared_ptr<ActiveDraw> draw_;
    std::array<std::uint32_t, StreamOutBuffer::most_buffers> filled_{}; // in bytes
    unsigned counters_awaited_ = 0;
    Time stalled_since_ = never;

    Counter written_;
    Counter dropped_;
    Counter bytes_;
    Cause stalled_;
};

} // namespace durango::detail
