#include <durango/dram/dct.hpp>

#include <durango/core/parameters.hpp>
#include <durango/core/quantity.hpp>
#include <durango/dram/controller.hpp>
#include <durango/memory/encryption.hpp>

namespace durango {

using detail::DramBurst;

namespace {

/// `clock.cycle_at(time)`, which is slow because each of its multiplications waits for the one before.
Cycles cycle_with_guess(const Clock& clock, Time time, Cycles likely) {
    return clock.time_of(likely) == time ? likely : clock.cycle_at(time);
}

/// In bursts.
unsigned tokens_of_input(const Dct::Config& config) {
    const auto bursts_per_line = static_cast<unsigned>(line_size / config.geometry.burst_size().value);
    return config.policy.read_tokens * bursts_per_line;
}

} // namespace

Dct::Config Dct::Config::at_data_rate() const {
    Config actual = *this;
    if (data_rate.transfers_per_second != 0) {
        actual.clock.hertz = data_rate.transfers_per_second * static_cast<double>(timing.burst.value) /
                             DramTiming::transfers_per_burst;
        actual.timing = timing.rescaled(actual.clock.hertz / clock.hertz);
        actual.data_rate = {};
    }
    return actual;
}

Bandwidth Dct::Config::peak() const {
    return {at_data_rate().clock.hertz * static_cast<double>(geometry.burst_size().value) /
            static_cast<double>(timing.burst.value)};
}

void Dct::Config::declare(Parameters& parameters) {
    parameters.add("dram.clock", clock, {Frequency{1e6}, Frequency{1e10}}, Provenance::vendor,
                   "Command clock that the timings count in, so they change with it in nanoseconds");
    parameters.add("dram.data_rate", data_rate, {DataRate{0}, DataRate{1e11}}, Provenance::vendor,
                   "Runs DRAM at this rate, with the same timings in nanoseconds; 0 runs it at dram.clock");
    geometry.declare(parameters);
    timing.declare(parameters);
    policy.declare(parameters);
    parameters.add("dram.cipher_latency", cipher_latency, {Cycles{0}, Cycles{1000}}, Provenance::assumed,
                   "DRAM clocks that encryption adds to an access");
}

void Dct::Config::validate() const {
    if (base % stripe_size != 0) {
        throw InputError("the base address is " + std::to_string(base) + "; expected a multiple of 256");
    }
    if (channel >= channels) {
        throw InputError("the controller serves channel " + std::to_string(channel) + " of " +
                         std::to_string(channels) + "; expected a channel below the number of channels");
    }
    const Bytes bank_size = geometry.row_size * geometry.rows;
    if (geometry.bank_interleave < geometry.burst_size() || geometry.bank_interleave > bank_size) {
        throw InputError("dram.bank_interleave is " + to_text(geometry.bank_interleave) +
                         "; expected from a burst (" + to_text(geometry.burst_size()) + ") to a bank (" +
                         to_text(bank_size) + ")");
    }
    if (timing.write_head_start >= timing.trcd) {
        throw InputError("dram.write_head_start is " + std::to_string(timing.write_head_start.value) +
                         "; expected less than dram.trcd");
    }
    const Cycles write_recovery = timing.cwl + timing.burst + std::max(timing.twr, timing.twtr);
    const Cycles closing = std::max({timing.tras, timing.trtp, write_recovery}) + timing.trp;
    const Cycles settling =
        std::max({closing, timing.trc, timing.tfaw, timing.t32aw, timing.trrd, timing.tccd,
                  timing.tccd_in_group, timing.cl + timing.burst + timing.read_to_write_gap});
    const Cycles needed = settling + timing.trfc + timing.trcd + Cycles{geometry.banks};
    if (timing.trefi <= needed) {
        throw InputError("dram.trefi is " + std::to_string(timing.trefi.value) + "; expected more than " +
                         std::to_string(needed.value) + ", to close the rows, refresh and serve a request");
    }
    if (data_rate.transfers_per_second != 0) {
        at_place("at a dram.data_rate of " + to_text(data_rate), [this] { validated(at_data_rate()); });
    }
}

Dct::Dct(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), inputs("inputs", config.inputs), config_(validated(config).at_data_rate()),
      clock_(config_.clock), interleave_(config.channels, config.interleave), address_map_(config.geometry),
      controller_(
          std::make_unique<detail::DramController>(config_.timing, config.policy, config.geometry.banks)),
      array_(Holder::dram, config.channel), tokens_(config.inputs, tokens_of_input(config)),
      statistics_(clock_, config_.peak(), config_.timing.trefi), alarm_(*this, [this] { step(); }),
      arbiter_(*this, *this, detail::ends_of(inputs), config.arbiter, detail::Pace::when_due,
               [this](Transaction& access) { return debug(access); }) {
    for (TargetPort& input : inputs) {
        input.set_granule(static_cast<unsigned>(config.geometry.burst_size().value));
    }
}

Dct::~Dct() = default;

void Dct::listen(DramCommandListener* listener) {
    controller_->listen(listener);
}

void Dct::catch_up(Time now) {
    controller_->catch_up(clock_.cycle_at(now));
}

bool Dct::serves(std::uint64_t address) const {
    return address >= config_.base && interleave_.channel_of(address - config_.base) == config_.channel &&
           Bytes{local(address)} < config_.geometry.capacity();
}

bool Dct::has_token_for(const Transaction& offer) const {
    std::size_t input = 0;
    while (inputs[input].offer() != &offer) {
        ++input;
    }
    return tokens_[input] != 0;
}

std::size_t Dct::input_of(const Transaction& request) const {
    std::size_t input = 0;
    while (&inputs[input] != request.hop().port) {
        ++input;
    }
    return input;
}

detail::Admission Dct::admission(const Transaction& request) {
    const bool has_room =
        controller_->has_room(request.is_write()) && (!needs_token(request) || has_token_for(request));
    return detail::Admission{entry_free_at_, &statistics_.entry_taken}.unless(!has_room,
                                                                              statistics_.queue_full);
}

// `take` and `step` run for every request and command, so all that they call in this folder is inlined,
// except for the functions that are marked `noinline`.
[[gnu::flatten]] void Dct::take(Transaction& request, Time time) {
    if (!serves(request.get_address())) {
        statistics_.address_errors.add(request.attributes());
        request.respond(time, tlm::TLM_ADDRESS_ERROR_RESPONSE);
        return;
    }
    if (request.is_write() && request.attributes().encrypted && splits_cipher_block(request.line_mask())) {
        statistics_.byte_enable_errors.add(request.attributes());
        request.respond(time, tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        return;
    }
    detail::QueuedRequest& queued = controller_->new_request();
    queued.address = local(request.get_address());
    const DramLocation location = address_map_.locate(queued.address);
    queued.write = request.is_write();
    queued.bank = location.bank;
    queued.row = location.row;
    queued.agent = request.attributes().agent;
    queued.priority = request.attributes().priority;
    queued.arrival = cycle_with_guess(clock_, time, controller_->now());
    queued.bytes = request.line_mask();
    queued.context = &request;
    controller_->add(queued);
    if (needs_token(request)) {
        --tokens_[input_of(request)];
    }
    entry_free_at_ = clock_.time_of(queued.arrival + Cycles{1});
    schedule_step();
}

[[gnu::flatten]] void Dct::step() {
    const Cycles now = cycle_with_guess(clock_, alarm_.now(), controller_->next_step());
    if (const std::optional<DramBurst> burst = controller_->step(now)) {
        complete(*burst);
        arbiter_.reconsider();
    }
    schedule_step();
}

void Dct::schedule_step() {
    if (const Cycles next = controller_->next_step(); next != Cycles::max()) {
        alarm_.set(clock_.time_of(next));
    }
}

void Dct::complete(const DramBurst& burst) {
    Transaction& request = *static_cast<Transaction*>(burst.request->context);
    const Time data_end = clock_.time_of(burst.data_end);
    if (needs_token(request)) {
        ++tokens_[input_of(request)];
    }
    array_.access(request, burst.request->address, alarm_.now());
    if (DramCommandListener* listener = controller_->listener()) {
        report_burst(*listener, burst.request->address);
    }
    count(burst, request, data_end);
    request.respond(request.attributes().encrypted ? clock_.time_of(burst.data_end + config_.cipher_latency)
                                                   : data_end,
                    tlm::TLM_OK_RESPONSE);
}

[[gnu::noinline]] void Dct::report_burst(DramCommandListener& listener, std::uint64_t address) const {
    const DramGeometry& geometry = config_.geometry;
    const Bytes size = geometry.burst_size();
    const std::uint64_t first = address - address % size.value;
    const std::uint64_t in_row = address_map_.offset_in_bank(first) % geometry.row_size.value;
    LineData data{};
    array_.storage().read(first, data.data(), first_bytes(static_cast<unsigned>(size.value)));
    listener.on_burst(static_cast<std::uint32_t>(in_row / geometry.bus_width.value), data.data(), size);
}

void Dct::count(const DramBurst& burst, const Transaction& request, Time data_end) {
    const Attributes& who = request.attributes();
    statistics_.traffic.add(who, request.is_write(), request.get_data_length());
    (request.is_read() ? statistics_.read_latency : statistics_.write_latency)
        .add(who, data_end - request.hop().accepted);
    if (burst.request->activates > 0) {
        statistics_.activates.add(who, burst.request->activates);
    }
    if (burst.request->precharges > 0) {
        statistics_.precharges.add(who, burst.request->precharges);
        statistics_.row_conflicts.add(who);
    } else {
        (burst.request->activates > 0 ? statistics_.row_misses : statistics_.row_hits).add(who);
    }
    const auto count_cycles = [&](Cause& cause, Cycles from, Cycles span) {
        if (span != Cycles{}) {
            cause.add(who, clock_.time_of(from), clock_.time_of(from + span));
        }
    };
    count_cycles(statistics_.data_bus, burst.command, config_.timing.burst);
    count_cycles(statistics_.refresh, burst.command - burst.lost_to_refresh, burst.lost_to_refresh);
    count_cycles(statistics_.turnaround, burst.command - burst.lost_to_turnaround, burst.lost_to_turnaround);
    count_cycles(statistics_.row_miss, burst.command - burst.lost_to_rows, burst.lost_to_rows);
}

bool Dct::debug(const Transaction& access) {
    if (!serves(access.get_address())) {
        return false;
    }
    if (config_.channels > 1) {
        detail::clip_direct_access(access, interleave_.contiguous());
    }
    array_.debug(access, local(access.get_address()));
    return true;
}

} // namespace durango
