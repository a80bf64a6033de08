#include <durango/render/render_backend.hpp>

#include <durango/core/count_check.hpp>
#include <durango/core/parameters.hpp>
#include <durango/render/color_unit.hpp>
#include <durango/render/depth_unit.hpp>
#include <durango/render/memory_bypass.hpp>

namespace durango {
namespace {

/// The largest is a stripe, since a transaction goes to one channel.
constexpr std::uint64_t smallest_hub_transaction = 32;

} // namespace

void RenderBackend::Config::declare(Parameters& parameters) {
    // The minimum sizes hold one tile of the largest format, with eight samples.
    parameters.add("gpu.rb.color_cache", color_cache, {kibibytes(9), mebibytes(1)}, Provenance::proxy,
                   "Capacity of a CB's cache");
    parameters.add("gpu.rb.depth_cache", depth_cache, {kibibytes(3), mebibytes(1)}, Provenance::proxy,
                   "Capacity of a DB's cache");
    parameters.add("gpu.rb.metadata_cache", metadata_cache, {Bytes{line_size}, mebibytes(1)},
                   Provenance::assumed, "Capacity of the cache that each of them has for its metadata");
    parameters.add("gpu.rb.queue_depth", queue_depth, {1, 4096}, Provenance::assumed,
                   "Tiles that a CB or DB fetches ahead");
    parameters.add("gpu.rb.write_back_limit", write_back_limit, {1, 4096}, Provenance::assumed,
                   "Write-backs that each of their caches keeps in flight");
    parameters.add("gpu.rb.depth_planes", depth_planes, {1, 14}, Provenance::assumed,
                   "Plane equations that a compressed depth tile can hold");
}

/// Its stripes and the channel's each repeat, so they meet if they overlap modulo the periods' common
/// divisor.
bool RenderBackend::Config::owns(unsigned channel) const {
    const std::uint64_t period = std::gcd(std::uint64_t{backends} * stripe_size, channels * interleave.value);
    const std::uint64_t own = std::uint64_t{instance} * stripe_size % period;
    const std::uint64_t channels_own = channel * interleave.value % period;
    return (channels_own + period - own) % period < stripe_size ||
           (own + period - channels_own) % period < interleave.value;
}

template <class Unit>
std::unique_ptr<detail::TileUnit> RenderBackend::make_unit(Bytes cache_size, Holder holder,
                                                           TargetEnd& input) {
    const detail::TileUnit::Shape shape{
        cache_size,
        config_.metadata_cache,
        config_.queue_depth,
        config_.write_back_limit,
        config_.backends,
        {holder, static_cast<std::uint8_t>(config_.instance)},
        [this](std::uint64_t address) { return ports_[interleave_.channel_of(address)] == &to_hub; },
        config_.depth_planes};
    return std::make_unique<Unit>(*this, statistics_.clock(), shape, input,
                                  [this](Transaction& request, Time time) { send(request, time); });
}

RenderBackend::RenderBackend(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), to_channels("to_channels", detail::checked_count("channels", config.channels, 1)),
      control("control",
              [this](AddressRange range, const Attributes& who, CacheControlPort::Done done) {
                  flush_ = {range, who.job, std::move(done)};
                  flush_alarm_.set(Time{});
              }),
      config_(checked(config)), interleave_(config.channels, config.interleave),
      statistics_("rb", Clock(config.clock)), traffic_(statistics_),
      hub_reads_(statistics_, "hub_reads", "", "Read transactions that had to go through the hub"),
      hub_writes_(statistics_, "hub_writes", "", "Write transactions that had to go through the hub"),
      hub_bytes_(statistics_, "hub_bytes", "B", "Their bytes"),
      hub_share_(statistics_, "hub_share", "", "Those as a share of all that the render back ends moved",
                 [this](const Sample& sample) { return sample.sum(hub_bytes_) / traffic_.bytes(sample); }),
      hub_transaction_size_(statistics_, "hub_transaction_bytes", "B", "The mean size of such a transaction",
                            [this](const Sample& sample) {
                                return sample.sum(hub_bytes_) /
                                       (sample.sum(hub_reads_) + sample.sum(hub_writes_));
                            }),
      flush_alarm_(*this, [this] { continue_flush(); }),
      responses_(*this,
                 [this](Transaction* response, Time time) {
                     static_cast<detail::TileCache*>(response->hop().context)->on_response(*response, time);
                     color_->advance();
                     depth_->advance();
                 }),
      color_(make_unit<detail::ColorUnit>(config.color_cache, Holder::cb, color_tiles)),
      depth_(make_unit<detail::DepthUnit>(config.depth_cache, Holder::db, depth_tiles)) {
    detail::checked_count("instance", config.instance, 0,
                          detail::checked_pipe_count("backends", config.backends) - 1);
    for (unsigned channel = 0; channel < config.channels; ++channel) {
        ports_.push_back(owns(channel) ? &to_channels[channel] : &to_hub);
        ports_.back()->on_response([this, port = ports_.back()](Transaction& response, Time time) {
            port->report_if_failed(response);
            responses_.push(&response, time);
            if (bypass_ != nullptr) {
                bypass_->on_response(time);
            }
        });
    }
    color_->on_drained([this] { flush_alarm_.set(Time{}); });
    depth_->on_drained([this] { flush_alarm_.set(Time{}); });
}

RenderBackend::~RenderBackend() = default;

std::vector<const Statistics*> RenderBackend::statistics() const {
    return {&statistics_, &color_->statistics(), &depth_->statistics()};
}

void RenderBackend::send(Transaction& request, Time time) {
    InitiatorPort& port = *ports_[interleave_.channel_of(request.get_address())];
    std::uint64_t size = request.get_data_length();
    if (&port == &to_hub) {
        const std::uint64_t first =
            request.get_address() / smallest_hub_transaction * smallest_hub_transaction;
        size = request.beats(Bytes{smallest_hub_transaction}) * smallest_hub_transaction;
        HubTransaction& last = last_on_hub_[request.is_write() ? 1 : 0];
        if (last.time != time || last.end != first || first % interleave_.contiguous() == 0) {
            (request.is_write() ? hub_writes_ : hub_reads_).add(request.attributes());
        }
        last = {first + size, time};
        hub_bytes_.add(request.attributes(), size);
    }
    traffic_.add(request.attributes(), request.is_write(), size);
    if (bypass_ == nullptr || !bypass_->take(request, time)) {
        port.send(request, time);
    }
}

void RenderBackend::set_bypass(detail::MemoryBypass& bypass) {
    bypass_ = &bypass;
    bypass.respond = [this](Transaction& response, Time time) { responses_.push(&response, time); };
}

void RenderBackend::continue_flush() {
    if (!flush_) {
        return;
    }
    flush_->color_is_done = flush_->color_is_done || color_->flush(flush_->range, flush_->job);
    flush_->depth_is_done = flush_->depth_is_done || depth_->flush(flush_->range, flush_->job);
    if (flush_->color_is_done && flush_->depth_is_done) {
        std::exchange(flush_, std::nullopt)->done(flush_alarm_.now());
    }
}

void RenderBackend::flush() {
    const auto write = [this](const detail::CacheLine& line) {
        ports_[interleave_.channel_of(line.address)]->debug_write(line.address, line.dirty, line.data);
    };
    color_->flush_untimed(write);
    depth_->flush_untimed(write);
}

void RenderBackend::list_pages(detail::PageSet& pages) const {
    color_->list_pages(pages);
    depth_->list_pages(pages);
}

void RenderBackend::reconcile(const Transaction& read) {
    color_->reconcile(read);
    depth_->reconcile(read);
}

void RenderBackend::observe(Observer* observer) {
    color_->observe(observer);
    depth_->observe(observer);
}

} // namespace durango
