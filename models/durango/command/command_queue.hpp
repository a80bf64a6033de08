/// One hardware queue of the command processor. Its packets start in order, and may end out of order.
#pragma once

#include <durango/command/dispatcher.hpp>
#include <durango/command/packet_fetcher.hpp>
#include <durango/links/cache_control.hpp>
#include <durango/links/draw.hpp>

#include <map>

namespace durango {

/// Is told when a queue's packets start and end. Packets are numbered from zero, in the order of submission.
class QueueListener {
public:
    /// Returns the job that the packet's requests belong to.
    virtual JobId on_packet_start(std::uint64_t number) = 0;
    virtual void on_packet_end(std::uint64_t number) = 0;

    /// A `wait` packet has read its word, and the value was still too low.
    virtual void on_failed_poll() = 0;

protected:
    ~QueueListener() = default;
};

class CommandQueue;

namespace detail {

/// Says which queue a response belongs to.
struct QueueTag : Extension<QueueTag> {
    CommandQueue* queue = nullptr;
};

/// What the queues of a command processor share.
struct CommandResources {
    using Caches = sc_core::sc_vector<CacheControlInitiatorPort>;

    const sc_core::sc_object& owner;
    Clock clock;
    Cycles packet_time;
    Cycles poll_interval;
    Cycles cache_command_latency;
    InitiatorPort& memory;
    Caches& write_back_caches;
    Caches& read_caches;
    Dispatcher& dispatcher;
    DrawInitiatorPort& rasteriser;
    CommandStatistics& statistics;
    std::map<std::uint64_t, Shader*> shaders = {};
    std::map<std::uint64_t, const DrawCall*> draws = {};
    TransactionPool accesses = {};
    TransactionPool cache_commands = {};
    TransactionPool draw_messages = {};
    std::vector<CommandQueue*> queues = {};
    const CommandQueue* last_to_draw = nullptr;
};

} // namespace detail

class CommandQueue final : private detail::GroupSource {
public:
    CommandQueue(sc_core::sc_object& owner, detail::CommandResources& shared, unsigned prefetch);

    /// Call it before `submit`. `who` gives the agent and the priority of all of the queue's requests.
    void open(const Attributes& who, QueueListener& listener);

    /// Rings the doorbell for packets that are in memory. `address` is a multiple of a packet's size. Throws
    /// `InputError` if it is not, or the queue is not open. A bad packet is reported when it starts, and then
    /// does nothing.
    void submit(std::uint64_t address, std::uint64_t packets, ResourceId resource = 0);

    /// Starts no more groups or packets, and stops polling.
    void halt();
    /// Forgets its packets, numbers the next from zero, and undoes `halt`. Nothing may be in flight.
    void reset();

    /// Whether its only unfinished packet is a `wait`.
    bool only_polls() const {
        return jobs_.size() == 1 && jobs_.front().packet.opcode == Packet::Opcode::wait;
    }

    /// The share of the newest dispatch's groups that have started.
    double progress() const;

    /// Only the command processor calls these.
    void add_decoded(const Packet& packet) {
        fetcher_.add_packet(packet);
        alarm_.set(Time{});
    }
    void on_response(Transaction& response, Time time);
    void on_draw_taken() { wake(); }

private:
    friend class CommandProcessor;

    void wake() { alarm_.set(Time{}); }

    struct Job {
        std::uint64_t number;
        Packet packet;
        Attributes who;
        Time recorded_until;
        Shader* shader = nullptr;
        std::uint64_t issued = 0; // counts groups, the stages of a flush, or a fence's write
        std::uint64_t outstanding = 0;
        bool ended = false;
    };

    bool has_group() const override;
    const Attributes& attributes() const override { return jobs_.back().who; }
    void* take_group(GroupLaunch& launch) override;
    void group_done(void* context) override;

    void advance();
    bool has_draw_next() const;
    bool may_draw() const;
    Shader* shader_of(const Packet& packet) const;
    bool may_start(const Packet& packet) const;
    void start(const Packet& packet);
    void refuse(Job& job, const std::string& fault);
    void continue_flush(Job& job);
    void access_word(Job& job, tlm::tlm_command command, Time time);
    void record_packet_wait(const Job& job);
    void record_active_time(Job& job);
    void end(Job& job);
    void retire(Job& job);

    detail::CommandResources& shared_;
    Attributes who_;
    QueueListener* listener_ = nullptr;
    detail::PacketFetcher fetcher_;
    std::deque<Job> jobs_; // started packets, from the oldest that has not ended
    std::uint64_t started_ = 0;
    bool is_blocked_ = false; // the newest job keeps the next packet from starting
    bool halted_ = false;
    Time free_at_;
    Time awaits_packet_since_ = never;
    Time packet_arrived_at_;
    StepId last_step_ = 0;
    Alarm alarm_;
};

} // namespace durango
