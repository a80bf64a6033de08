#include <durango/esram/esram.hpp>

#include <durango/core/parameters.hpp>

namespace durango {
namespace {

using Role = Cause::Role;

} // namespace

Bandwidth Esram::Config::read_peak() const {
    return {clock.hertz * static_cast<double>(width.value)};
}

Bandwidth Esram::Config::write_peak() const {
    const double dead_share = write_period == 0 ? 0 : 1.0 / write_period;
    return {read_peak().bytes_per_second * (1 - dead_share)};
}

void Esram::Config::declare(Parameters& parameters) {
    parameters.add("esram.size", size, {Bytes{0}, gibibytes(4)}, Provenance::vendor, "Capacity");
    parameters.add("esram.channels", channels, {1, 64}, Provenance::vendor, "Channels, 256 bytes apart");
    parameters.add("esram.width", width, powers_of_two(Bytes{1}, Bytes{64}), Provenance::vendor,
                   "Data that a channel's read or write path moves in a clock");
    parameters.add("esram.modules", modules, {1, 256}, Provenance::vendor,
                   "Modules in a channel; each either reads or writes");
    parameters.add("esram.module_interleave", module_interleave, powers_of_two(Bytes{64}, gibibytes(1)),
                   Provenance::fitted, "Consecutive bytes of a channel that share a module");
    parameters.add("esram.write_period", write_period, {0, 1024}, Provenance::vendor,
                   "One cycle in this many moves no write data; 0 for none");
    parameters.add("esram.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::assumed,
                   "ESRAM clocks from the end of a transfer to its response");
    parameters.add("esram.queue_depth", queue_depth, {1, 1024}, Provenance::assumed,
                   "Requests that a channel holds until they have been transferred");
}

void Esram::Config::validate() const {
    if (write_period == 1) {
        throw InputError(
            "esram.write_period is 1, which leaves no cycle to write in; expected 0, or 2 or more");
    }
}

Esram::Channel::Channel(const Config& config, const Clock& clock)
    : timing(config.modules, config.write_period), queue(config.queue_depth), statistics("esram", clock),
      traffic(statistics, detail::Peak{config.read_peak(), config.write_peak(), false}),
      read_path(statistics, "read_path", Role::busy, "An ESRAM channel moves read data"),
      write_path(statistics, "write_path", Role::busy,
                 "An ESRAM channel moves write data, or is in a dead cycle"),
      module_conflict(statistics, "module_conflict", Role::stall,
                      "A read or write waits for an access that goes the other way"),
      queue_full(statistics, "queue_full", Role::backpressure, "A channel's queue is full"),
      address_errors(statistics, "address_errors", "", "Requests for an address beyond the end of ESRAM") {}

Esram::Esram(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), inputs("inputs", config.inputs), config_(checked(config)), clock_(config.clock),
      interleave_(config.channels),
      pipeline_(*this, [this](Transaction* request, Time time) { complete(*request, time); }),
      arbiter_(*this, *this, detail::ends_of(inputs), config.arbiter, detail::Pace::when_due,
               [this](Transaction& access) { return debug(access); }) {
    config.validate();
    for (unsigned channel = 0; channel < config.channels; ++channel) {
        channels_.push_back(std::make_unique<Channel>(config, clock_));
    }
}

std::vector<const Statistics*> Esram::statistics() const {
    std::vector<const Statistics*> all;
    all.reserve(channels_.size());
    for (const auto& channel : channels_) {
        all.push_back(&channel->statistics);
    }
    return all;
}

detail::Admission Esram::admission(const Transaction& request) const {
    Channel& channel = channel_of(request);
    return {std::max(channel.entry_free_at, channel.queue.available_at()), &channel.queue_full};
}

void Esram::take(Transaction& request, Time time) {
    if (!holds(request)) {
        channel_of(request).address_errors.add(request.attributes());
        request.respond(time, tlm::TLM_ADDRESS_ERROR_RESPONSE);
        return;
    }
    const std::uint64_t address = request.get_address();
    array_.access(request, address, time);

    Channel& channel = channel_of(request);
    const Cycles now = clock_.cycle_at(time);
    const std::size_t module =
        (interleave_.local(address) >> lowest_bit(config_.module_interleave.value)) % config_.modules;
    const unsigned beats = request.beats(config_.width);
    const auto slot = request.is_write() ? channel.timing.reserve_write(now, module, beats)
                                         : channel.timing.reserve_read(now, module, beats);
    const Time start = clock_.time_of(slot.start);
    const Time end = clock_.time_of(slot.end);
    channel.module_conflict.add(request.attributes(), clock_.time_of(slot.path_free), start);
    (request.is_write() ? channel.write_path : channel.read_path).add(request.attributes(), start, end);

    channel.entry_free_at = clock_.time_of(now + Cycles{1});
    channel.queue.take();
    channel.queue.give(end);
    pipeline_.push(&request, clock_.time_of(slot.end + config_.latency));
}

void Esram::complete(Transaction& request, Time time) const {
    channel_of(request).traffic.add(request.attributes(), request.is_write(), request.get_data_length());
    request.respond(time, tlm::TLM_OK_RESPONSE);
}

bool Esram::debug(const Transaction& access) {
    if (holds(access)) {
        array_.debug(access, access.get_address());
        detail::clip_direct_access(access, config_.size.value);
    }
    return holds(access);
}

} // namespace durango
