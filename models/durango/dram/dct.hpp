/// DCT, a DRAM controller with the one rank of DDR3 or GDDR5 behind it.
/// Models every command and its timing, refresh, scheduling and the data itself. Bytes move when their read
/// or write command issues. Encrypted memory takes longer, and refuses a write of part of a 16-byte block.
/// The cipher itself, power-down and ZQ calibration are left out.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/inlet.hpp>
#include <durango/dram/address_map.hpp>
#include <durango/dram/dct_statistics.hpp>
#include <durango/dram/policy.hpp>
#include <durango/links/dram_command.hpp>
#include <durango/memory/interleave.hpp>
#include <durango/memory/memory_array.hpp>

namespace durango {

namespace detail {
class BulkAccess;
class DramController;
struct DramBurst;
} // namespace detail

class Dct : public Block<Dct> {
public:
    struct Config {
        Frequency clock{3.2e9 / 3};
        DramGeometry geometry;
        DramTiming timing;
        DramPolicy policy;
        Cycles cipher_latency{12};
        ArbiterFactory arbiter = priority_round_robin();

        unsigned inputs = 1;
        std::uint64_t base = 0; ///< the address of the first byte; a multiple of 256

        /// The controller serves one channel of an interleaved address space, and refuses the rest.
        unsigned channels = 1;
        unsigned channel = 0;
        Bytes interleave{stripe_size};

        /// Unless it is zero, DRAM runs at this rate, with the times that `timing` means at `clock`.
        DataRate data_rate;

        /// The same controller, with the clock and the timing that `data_rate` gives.
        Config at_data_rate() const;
        Bandwidth peak() const;
        void declare(Parameters& parameters);

        /// Throws `InputError` if parameters contradict each other.
        void validate() const;
    };

    TargetPorts inputs;

    Dct(const sc_core::sc_module_name& name, const Config& config);
    ~Dct() override;

    const Statistics& statistics() const { return statistics_; }
    void observe(Observer* observer) { array_.observe(observer); }
    void listen(DramCommandListener* listener);
    /// An idle controller issues its refreshes when the next request arrives. This issues those that are due
    /// at `now`, so that the listener has every command up to the end of a run.
    void catch_up(Time now);

private:
    friend class detail::BulkAccess;

    bool serves(std::uint64_t address) const;
    std::uint64_t local(std::uint64_t address) const { return interleave_.local(address - config_.base); }
    bool needs_token(const Transaction& request) const {
        return config_.policy.read_tokens != 0 && request.is_read();
    }
    bool has_token_for(const Transaction& offer) const;
    std::size_t input_of(const Transaction& request) const;
    detail::Admission admission(const Transaction& request);
    void take(Transaction& request, Time time);
    void step();
    void schedule_step();
    void complete(const detail::DramBurst& burst);
    void report_burst(DramCommandListener& listener, std::uint64_t address) const;
    void count(const detail::DramBurst& burst, const Transaction& request, Time data_end);
    bool debug(const Transaction& access);

    Config config_;
    Clock clock_;
    Interleave interleave_;
    AddressMap address_map_;
    std::unique_ptr<detail::DramController> controller_;
    detail::MemoryArray array_;
    Time entry_free_at_;
    std::vector<unsigned> tokens_; // by input: the bursts that it may yet queue for reading
    detail::DctStatistics statistics_;
    Alarm alarm_;
    detail::InputArbiter<Dct, &Dct::admission, &Dct::take> arbiter_;
};

} // namespace durango
