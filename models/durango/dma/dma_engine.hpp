/// One of the four DMA engines, on virtual addresses. It does one transfer after another: it reads ahead
/// within a limit, passes each batch through its codec, and writes. It bypasses the GPU's caches.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/initiator_port.hpp>
#include <durango/core/lane.hpp>
#include <durango/core/stall_timer.hpp>
#include <durango/core/traffic_meter.hpp>
#include <durango/dma/transfer.hpp>

#include <deque>

namespace durango {

class Parameters;

class DmaEngine : public Block<DmaEngine> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        unsigned outstanding = 256;
        Cycles setup{100};
        Bandwidth lz_encode_rate{163e6};
        Bandwidth lz_decode_rate{197e6};
        Frequency jpeg_pixel_rate{250e6};
        unsigned number = 1; ///< from 1 to 4

        void declare(Parameters& parameters);
    };

    static constexpr unsigned count = 4;
    /// The number of the engine that has a codec; 0 if any will do.
    static constexpr unsigned engine_for(Transfer::Codec codec) {
        return codec == Transfer::Codec::none ? 0 : codec == Transfer::Codec::jpeg_decoder ? 4 : 3;
    }

    struct Job {
        Transfer* transfer; ///< must last until the job is done
        Attributes attributes;
        std::function<void()> on_start = [] {};
        std::function<void()> on_done = [] {
        }; ///< called when memory has the last write; check the transfer's `error`
    };

    InitiatorPort reads{"reads"};
    InitiatorPort writes{"writes"};

    DmaEngine(const sc_core::sc_module_name& name, const Config& config);

    /// Throws `InputError` if the job has no transfer, or this engine lacks its codec.
    void submit(Job job);
    /// Drops all jobs without calling `on_done`. The current one writes out what it has already requested, so
    /// its transfer must last until the engine is idle.
    void cancel();

    std::uint64_t transfers_started() const { return transfers_ended_ + (has_started_ ? 1 : 0); }
    std::uint64_t transfers_ended() const { return transfers_ended_; }

    const Statistics& statistics() const { return statistics_; }

private:
    struct Batch {
        Transfer::Parts parts;
        std::size_t unanswered = 0;
    };

    void advance();
    bool read_ahead(Time now);
    bool process(Time now);
    void write_due(Time now);
    void on_response(Transaction& response, Time time);

    Config config_;
    Clock clock_;
    TransactionPool pool_;
    std::deque<Job> jobs_;
    bool has_started_ = false;
    std::uint64_t transfers_ended_ = 0;
    bool has_read_all_ = false;
    std::deque<Batch> batches_;
    std::size_t lines_held_ = 0;
    Transfer::Parts output_;
    std::size_t written_ = 0; // the entries of `output_` that have been sent
    unsigned writes_in_flight_ = 0;
    detail::Lane codec_;
    Time output_from_;

    Statistics statistics_;
    detail::TrafficMeter traffic_;
    Latency read_latency_;
    Latency write_latency_;
    Counter transfers_;
    Cause codec_busy_;
    Cause setting_up_;
    Cause awaiting_memory_;
    detail::StallTimer stall_;
    Alarm alarm_;
    detail::DelayLine<Transaction*> responses_;
};

} // namespace durango
