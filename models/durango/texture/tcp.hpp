/// TCP, the texture cache per pipe: one CU's L1. It takes instructions in order, one beat (4 or 16 lanes) at
/// a time, and serves hits under misses. It stalls on an access to a line that an earlier instruction is
/// still fetching. Writes go through to the L2, and only a line that is wholly written is allocated. An
/// atomic invalidates the line, and so does any access with GLC. Nothing keeps it coherent with the other
/// TCPs.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/observer.hpp>
#include <durango/core/statistics.hpp>
#include <durango/links/cache_control.hpp>
#include <durango/memory/cache_array.hpp>
#include <durango/texture/pieces.hpp>

namespace durango {

class Parameters;

class Tcp : public Block<Tcp> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        CacheGeometry geometry{kibibytes(16), 64};
        unsigned write_limit = 128;

        unsigned instance = 0;

        unsigned tag_banks = 4;
        unsigned data_banks = 16;

        void declare(Parameters& parameters);
        void validate() const;
    };

    BasicTargetPort<detail::PieceProtocol> from_ta{"from_ta"};
    TextureInitiatorPort to_tcr{"to_tcr"};
    CacheControlPort control;

    Tcp(const sc_core::sc_module_name& name, const Config& config);

    void flush() override { invalidate({}); }
    const Statistics& statistics() const { return statistics_; }
    void observe(Observer* observer) { reporter_.report_to(observer); }

private:
    using Piece = detail::Piece;

    /// The instruction that the TA offers, and the TCP's progress through it.
    struct Work {
        Transaction* instruction = nullptr;
        LaneAccess* access = nullptr;
        detail::Pieces* pieces = nullptr;
        Piece* next = nullptr;
        Piece* beat_end = nullptr;
        unsigned beat = 0;
        unsigned cost = 0; // the clocks of this beat; zero between beats
        Cycles conflicts;
        std::uint64_t serial = 0;
    };

    /// The last miss on a way.
    struct Fetch {
        std::uint64_t serial = 0; // of its instruction
        Time ready;               // when its data arrived
        // The miss that followed. Its response will probably follow too, so its state is prefetched.
        std::uint32_t next_way = 0;
        const Piece* next_piece = nullptr;
    };

    void advance();
    void begin(Transaction& instruction);
    bool run_beat();
    void end();
    bool wait_until(Time time, Cause& cause);
    bool wait_for_tcr();
    bool wait_for(const detail::CacheLine* line);
    bool load(Piece& piece);
    bool fetch(Piece& piece);
    bool write();
    void update_line(const Transaction& store, detail::CacheLine* line);
    Transaction& make_store(const Piece* end);
    Transaction& make_atomic(const Piece* end);
    void drop(detail::CacheLine& line);
    void send(Transaction& request);
    void on_response(Transaction& response, Time time);
    void fill(const Transaction& response, Transaction& instruction, Time time);
    void release_if_done(Transaction& instruction);
    void invalidate(AddressRange range);

    Config config_;
    Clock clock_;
    detail::CacheArray array_;
    detail::EventReporter reporter_;
    std::vector<Fetch> fetches_; // by way
    std::uint32_t last_fetched_way_ = 0;
    std::shared_ptr<TransactionPool> pool_ = detail::shared_line_pool();
    TransactionPool atomic_pool_;
    Work work_;
    Cycles cycle_; // the TCP's local time, which runs ahead of simulated time until it stalls
    Cause* blocked_by_ = nullptr;
    unsigned writes_in_flight_ = 0;

    Statistics statistics_;
    Counter hits_;
    Counter misses_;
    Formula hit_rate_;
    Cause lookup_;
    Cause read_conflict_;
    Cause write_conflict_;
    Cause line_in_flight_;
    Cause set_full_;
    Cause write_limit_;
    Cause tcr_;

    Alarm alarm_;
    detail::DelayLine<Transaction*> finished_;
};

} // namespace durango
