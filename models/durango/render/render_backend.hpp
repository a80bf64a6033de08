/// RB, a render back end: a CB and a DB with their caches, which bypass the L2. It reaches its own memory
/// channels directly, and the others through the hub. With 2D tiling, all of its pixels lie in its own
/// channels.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/initiator_port.hpp>
#include <durango/core/observer.hpp>
#include <durango/core/traffic_meter.hpp>
#include <durango/links/cache_control.hpp>
#include <durango/links/pixels.hpp>
#include <durango/memory/interleave.hpp>
#include <durango/memory/page_set.hpp>

#include <numeric>

namespace durango {

class Parameters;

namespace detail {
class MemoryBypass;
class TileUnit;
} // namespace detail

class RenderBackend : public Block<RenderBackend> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        Bytes color_cache = kibibytes(16);
        Bytes depth_cache = kibibytes(4);
        Bytes metadata_cache = kibibytes(1);
        unsigned queue_depth = 64;
        unsigned write_back_limit = 128;
        unsigned instance = 0;
        unsigned backends = 4;
        unsigned channels = 4;
        unsigned depth_planes = 8;
        Bytes interleave{stripe_size}; ///< of the channels

        /// Whether 2D tiling puts any of this back end's pixels into a channel.
        bool owns(unsigned channel) const;
        void declare(Parameters& parameters);
    };

    TileTargetPort depth_tiles{"depth_tiles"};
    TileTargetPort color_tiles{"color_tiles"};
    InitiatorPorts to_channels; ///< only those that it owns are used
    InitiatorPort to_hub{"to_hub"};
    CacheControlPort control;

    RenderBackend(const sc_core::sc_module_name& name, const Config& config);
    ~RenderBackend() override;

    bool owns(unsigned channel) const { return config_.owns(channel); }
    detail::TileUnit& color_unit() const { return *color_; }
    detail::TileUnit& depth_unit() const { return *depth_; }

    void flush() override;
    /// Copies the bytes that are newer than memory's into a debug read.
    void reconcile(const Transaction& read);
    void list_pages(detail::PageSet& pages) const;
    std::vector<const Statistics*> statistics() const;
    void observe(Observer* observer);
    void set_bypass(detail::MemoryBypass& bypass);

private:
    struct Flush {
        AddressRange range;
        JobId job;
        CacheControlPort::Done done;
        bool color_is_done = false;
        bool depth_is_done = false;
    };

    /// The last hub transaction in one direction. A request that continues it in the same instant joins it.
    struct HubTransaction {
        std::uint64_t end = 0;
        Time time = never;
    };

    template <class Unit>
    std::unique_ptr<detail::TileUnit> make_unit(Bytes cache_size, Holder holder, TargetEnd& input);
    void send(Transaction& request, Time time);
    void continue_flush();

    Config config_;
    Interleave interleave_;
    std::vector<InitiatorPort*> ports_; // the port to use for each channel
    std::optional<Flush> flush_;
    std::array<HubTransaction, 2> last_on_hub_; // a read, and a write
    Statistics statistics_;
    detail::TrafficMeter traffic_;
    Counter hub_reads_;
    Counter hub_writes_;
    Counter hub_bytes_;
    Formula hub_share_;
    Formula hub_transaction_size_;
    Alarm flush_alarm_;
    detail::DelayLine<Transaction*> responses_;
    std::unique_ptr<detail::TileUnit> color_;
    std::unique_ptr<detail::TileUnit> depth_;
    detail::MemoryBypass* bypass_ = nullptr;
};

} // namespace durango
