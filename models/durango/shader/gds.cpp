#include <durango/shader/gds.hpp>

#include <durango/core/count_check.hpp>
#include <durango/core/direct_access.hpp>
#include <durango/core/parameters.hpp>
#include <durango/links/wave_order.hpp>
#include <durango/shader/data_share.hpp>

namespace durango {

void Gds::Config::declare(Parameters& parameters) {
    parameters.add("gpu.gds.size", size, {Bytes{0}, mebibytes(16)}, Provenance::vendor, "Capacity");
    parameters.add("gpu.gds.banks", banks, powers_of_two(1U, wave_size), Provenance::assumed,
                   "Banks of one word");
    parameters.add("gpu.gds.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::assumed,
                   "GPU clocks from a CU to the GDS and back");
}

Gds::Gds(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), from_cus("from_cus", detail::checked_count("clients", config.clients, 0)),
      from_mcds("from_mcds", detail::checked_count("channels", config.channels, 0)), config_(checked(config)),
      clock_(config.clock), bytes_(config.size.value), statistics_("gds", clock_),
      instructions_(statistics_, "instructions", "", "GDS instructions"),
      busy_(statistics_, "access", Cause::Role::busy, "The GDS serves a wave, or a line of a resource"),
      bank_conflict_(statistics_, "bank_conflict", Cause::Role::stall,
                     "Lanes take turns at a bank of the GDS"),
      waiting_for_turn_(statistics_, "taken", Cause::Role::backpressure,
                        "A wave waits for its turn at the GDS"),
      ordered_(statistics_, "ordered_instructions", "", "GDS instructions that waves make in launch order"),
      order_wait_(statistics_, "order_wait_ns", "How long such an instruction waits for earlier waves"),
      traffic_(statistics_), alarm_(*this, [this] { perform_ordered(); }),
      arbiter_(*this, *this, detail::ends_of(from_cus), config.arbiter, detail::Pace::when_due),
      line_arbiter_(*this, *this, detail::ends_of(from_mcds), config.arbiter, detail::Pace::when_due,
                    [this](Transaction& access) { return move_line(access); }) {}

void Gds::take(Transaction& instruction, Time time) {
    detail::WaveTurn* const turn = instruction.extension<LaneAccess>().turn;
    if (turn == nullptr) {
        perform(instruction, time);
        return;
    }
    turn->when_due([this, &instruction] {
        due_.push_back(&instruction);
        alarm_.set(Time{});
    });
}

void Gds::perform_ordered() {
    const Time now = alarm_.now();
    for (Transaction* instruction : std::exchange(due_, {})) {
        ordered_.add(instruction->attributes());
        order_wait_.add(instruction->attributes(), now - instruction->hop().accepted);
        if (const auto& access = instruction->extension<LaneAccess>(); access.active != 0) {
            const std::uint64_t counter = access.address[lowest_bit(access.active)];
            for (const auto kind : {MemoryEvent::Kind::read, MemoryEvent::Kind::write}) {
                reporter_.report(kind, line_of(counter), first_bytes(word_size) << offset_in_line(counter),
                                 now, instruction->attributes());
            }
        }
        perform(*instruction, std::max(now, banks_.free_at()));
    }
}

void Gds::perform(Transaction& instruction, Time time) {
    auto& access = instruction.extension<LaneAccess>();
    const Attributes& who = instruction.attributes();
    const detail::ShareCost cost = detail::share_cost(access, config_.banks);
    const Time worked = clock_.after(time, cost.work);
    const Time end = clock_.after(worked, cost.conflicts);
    banks_.occupy(end, 0);
    instructions_.add(who);
    busy_.add(who, clock_.after(time, Cycles{}), worked);
    bank_conflict_.add(who, worked, end);
    if (access.kind == LaneAccess::Kind::barrier) {
        arrive_at_barrier(instruction, clock_.after(end, config_.latency));
        return;
    }
    detail::access_share(access, bytes_);
    instruction.respond(clock_.after(end, config_.latency), tlm::TLM_OK_RESPONSE);
}

/// Each bank moves one word in a clock.
void Gds::take_line(Transaction& request, Time time) {
    if (!move_line(request)) {
        request.respond(time, tlm::TLM_ADDRESS_ERROR_RESPONSE);
        return;
    }
    const Attributes& who = request.attributes();
    reporter_.report(request.is_write() ? MemoryEvent::Kind::write : MemoryEvent::Kind::read, request.line(),
                     request.line_mask(), time, who);
    traffic_.add(who, request.is_write(), request.get_data_length());
    const Time start = banks_.occupy(time, clock_.period() * request.beats(Bytes{word_size}) / config_.banks);
    busy_.add(who, start, banks_.free_at());
    request.respond(clock_.after(banks_.free_at(), config_.latency), tlm::TLM_OK_RESPONSE);
}

/// Returns false if the bytes are not in the GDS, or are asked for as a pointer.
bool Gds::move_line(const Transaction& request) {
    if (request.get_address() >= bytes_.size() ||
        request.get_data_length() > bytes_.size() - request.get_address() ||
        request.find<detail::DirectAccess>() != nullptr) {
        return false;
    }
    std::uint8_t* const place = &bytes_[request.get_address()];
    request.is_write() ? copy_masked(place, request.get_data_ptr(), request.data_mask())
                       : copy_masked(request.get_data_ptr(), place, request.data_mask());
    return true;
}

void Gds::arrive_at_barrier(Transaction& instruction, Time time) {
    const auto& access = instruction.extension<LaneAccess>();
    std::vector<Transaction*>& arrived = barriers_[{instruction.attributes().agent, access.tag}];
    arrived.push_back(&instruction);
    if (arrived.size() >= access.waves) {
        for (Transaction* waiting : std::exchange(arrived, {})) {
            waiting->respond(time, tlm::TLM_OK_RESPONSE);
        }
    }
}

} // namespace durango
