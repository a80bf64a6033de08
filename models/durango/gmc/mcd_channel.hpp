/// One memory channel of an MCD. It accepts one request per clock, translates it and chooses its bus.
/// Each bus has its own read queue. Writes for all buses share one small FIFO, and while that is full the
/// channel accepts no request. This is how a saturated ONION slows down GARLIC and ESRAM.
/// A request that waits for a read of the page table is set aside, and requests for other pages pass it.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/initiator_port.hpp>
#include <durango/core/inlet.hpp>
#include <durango/core/observer.hpp>
#include <durango/gmc/mcd_config.hpp>
#include <durango/gmc/page_walker.hpp>
#include <durango/gmc/routing.hpp>
#include <durango/memory/line_claims.hpp>

namespace durango {

class McdChannel : public Block<McdChannel> {
public:
    TargetPorts from_clients; ///< virtual addresses
    InitiatorPort to_esram{"to_esram"};
    InitiatorPort to_garlic{"to_garlic"};
    InitiatorPort to_onion{"to_onion"};
    InitiatorPort to_gds{"to_gds"};

    McdChannel(const sc_core::sc_module_name& name, const McdConfig& config, const PageTable& pages,
               detail::PageWalker& walker, unsigned index);

    const Statistics& statistics() const { return statistics_; }
    void observe(Observer* observer) { reporter_.report_to(observer); }

private:
    struct Queued {
        Transaction* request;
        Route route;
        Time translated;
        unsigned passed_by = 0; // reads of higher priority
    };

    struct Bus {
        InitiatorPort* port;
        std::unique_ptr<Arbiter> arbiter; // between its reads and the write FIFO
        detail::Ring<Queued> reads;
    };

    struct Decision {
        Page page;
        Route route;
        std::uint64_t claimed_line;
        detail::LineClaims::Kind claim;
    };

    Decision decide(const Transaction& request) const;
    detail::Admission admission(const Transaction& request);
    void take(Transaction& request, Time time);
    bool look_up(const detail::PageWalker::Waiter& one, Time time);
    void read_table(std::uint64_t line, const Attributes& cause, Time time);
    void on_table_read(Transaction& read, Time time);
    void refuse(Transaction& request, Route route, Time time);
    void drain();
    Route bus_of_first_write() const;
    Time drain_to(Route route, Time now);
    unsigned buses_wanted() const;
    Transaction& pop_read(Route route);
    Transaction& pop_write();
    void on_response(InitiatorPort& bus, Transaction& response, Time time);
    void complete(Transaction& request, Time time);
    bool debug(Transaction& access);

    McdConfig config_;
    Clock clock_;
    const PageTable& pages_;
    std::shared_ptr<void> remap_handler_;
    detail::PageWalker& walker_;
    unsigned index_;
    unsigned set_aside_ = 0;
    TransactionPool table_reads_pool_;
    std::array<Bus, 4> buses_;      // by route
    unsigned buses_with_reads_ = 0; // a bit for each
    detail::Ring<Queued> writes_;
    detail::Splitter splitter_;
    detail::Split* half_sent_write_ = nullptr;
    detail::LineClaims claims_;
    std::vector<Contender> contenders_;
    Time entry_free_at_;
    detail::EventReporter reporter_{Holder::mcd, 0};

    Statistics statistics_;
    Counter tlb_misses_;
    Counter table_reads_;
    Counter unmapped_reads_;
    Counter unmapped_writes_;
    Counter readonly_writes_;
    Cause entry_busy_;
    std::array<Cause, 4> behind_writes_; // by the route of the write that blocks the FIFO
    Cause same_line_;
    Cause tlb_miss_;
    Cause entry_taken_;
    Cause queue_full_;

    Alarm alarm_;
    detail::DelayLine<Transaction*> responses_;
    detail::DelayLine<Transaction*> table_lines_;
    detail::InputArbiter<McdChannel, &McdChannel::admission, &McdChannel::take> arbiter_;
};

} // namespace durango
