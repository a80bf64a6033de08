/// Runs one strand's steps on a CPU core, one after the other. Its accesses come from a generator.
#pragma once

#include <durango/run/queue_performer.hpp>
#include <durango/run/strand.hpp>
#include <durango/run/traffic_performer.hpp>

namespace durango::detail {

class CpuPerformer final : public TrafficPerformer {
public:
    /// A GPU queue that this strand fills through `submit`.
    struct Context {
        Strand* strand;
        QueuePerformer* performer;
        BufferSet* commands; // for a step that names none
    };

    CpuPerformer(sc_core::sc_object& owner, const Role& role, Random random, Generators generators,
                 CpuCore& core);

    /// `strand` is the one that this performer serves.
    void add_context(AgentId queue, const Context& context, const Strand& strand) {
        contexts_[queue] = context;
        strand_ = &strand;
    }

    bool has_room() const override { return step_ == nullptr; }
    void perform(const Step& step, StepId account, StepHandlers handlers) override;
    const Step* blocked_at() const override { return is_stalled_ ? step_ : nullptr; }

private:
    // cpu_performer.cpp
    void run(const CpuAccess& access);
    void run(const CpuCopy& copy);
    void run(const CpuFlush& flush);
    void run(const WriteBarrier& barrier);
    void run(const Map& map);
    void run(const Unmap& unmap);
    template <class Other>
    void run(const Other& /*traffic*/) {
        TrafficPerformer::perform(*step_, who_.step, {[] {}, [this] { end(); }});
    }
    TrafficGenerator::Job job_over(AddressRange range, bool writes, ResourceId resource);
    void flush_each(std::vector<AddressRange> ranges);
    void end();
    /// Goes on a clock later, so that what the steps before have signalled has been submitted.
    void then(std::function<void()> action);
    /// Marks the core as stalled. Calling the result ends that, and goes on with `action`.
    std::function<void()> stall(Cause& cause, std::function<void()> action);

    // cpu_submission.cpp
    void run(const Submit& submit);
    void write_packets(const Submit& submit, BufferSet& commands);
    void ring_doorbell(const Submit& submit, BufferSet& commands);
    void swap(BufferSet& set, Bytes least, std::function<void()> action);
    void require(BufferSet& set, Bytes size);

    /// The packets of a submission, as writes to its command buffer.
    struct PacketWriter final : RequestSource {
        bool next(Request& request) override;

        std::vector<Packet> packets;
        std::uint64_t address = 0;
        std::size_t written = 0;
    };

    CpuCore& core_;
    Clock clock_;

    std::map<AgentId, Context> contexts_;
    const Strand* strand_ = nullptr;

    const Step* step_ = nullptr;
    Attributes who_;
    Time started_;
    std::function<void()> on_end_;
    std::function<void()> next_;
    bool is_stalled_ = false;
    PacketWriter writer_;
    Alarm alarm_;
};

} // namespace durango::detail
