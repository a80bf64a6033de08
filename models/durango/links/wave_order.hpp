/// Ordered append: the waves of one launch take turns at the GDS, in the order in which they started.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

namespace durango::detail {

class WaveTurn;

/// The waves that have yet to end their turn: by group, then by the barriers that they have reached, then by
/// their number in the group. So a wave at a barrier never holds up the waves that it waits for.
using WaveOrder = std::multimap<std::tuple<std::uint64_t, std::uint64_t, unsigned>, WaveTurn*>;

class WaveTurn {
public:
    /// All earlier waves must have joined.
    void join(WaveOrder& order, std::uint64_t group, unsigned wave);
    void reach_barrier();
    /// Ends the turn, as soon as the accesses that the wave has made are done.
    void end();

    /// The wave calls this for each ordered access that it makes.
    void add_access() { ++accesses_; }
    /// The GDS calls this when such an access arrives. It must perform accesses in the order in which their
    /// `perform` is called, which is at once if it is the wave's turn.
    void when_due(std::function<void()> perform);

private:
    static void advance(WaveOrder& order);

    WaveOrder* order_ = nullptr; // null once the turn has ended
    WaveOrder::iterator place_;
    std::vector<std::function<void()>> waiting_;
    unsigned accesses_ = 0; // made, and not yet performed
    bool is_ending_ = false;
};

} // namespace durango::detail
