/// Counts the requests of one render back end, and while it is on, serves them from memory at once.
#pragma once

#include <durango/functional/untimed_memory.hpp>
#include <durango/render/memory_bypass.hpp>
#include <durango/sampling/work_meter.hpp>

namespace durango::detail {

class BackendBypass final : public MemoryBypass {
public:
    BackendBypass(UntimedMemory& memory, WorkMeter& meter, const bool& is_on)
        : memory_(memory), meter_(meter), is_on_(is_on) {}

    bool take(Transaction& request, Time time) override;
    void on_response(Time time) override;

private:
    void serve(Transaction& request, Time time);

    UntimedMemory& memory_;
    WorkMeter& meter_;
    const bool& is_on_;
    std::uint64_t in_memory_ = 0;
    std::vector<Transaction*> held_; // so that they do not overtake those in memory
};

} // namespace durango::detail
