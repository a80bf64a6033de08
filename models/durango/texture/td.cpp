#include <durango/texture/td.hpp>

#include <durango/core/parameters.hpp>
#include <durango/texture/addressing.hpp>
#include <durango/texture/filter.hpp>

namespace durango {

void Td::Config::declare(Parameters& parameters) {
    parameters.add("gpu.td.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::assumed,
                   "GPU clocks in the pipelines of TA, TCP and TD, which every instruction passes");
    parameters.add("gpu.td.sampler_latency", sampler_latency, {Cycles{0}, Cycles{10'000}},
                   Provenance::assumed, "GPU clocks that a Sample takes longer than a Load");
    parameters.add("gpu.td.two_channel_clocks", two_channel_clocks, {Cycles{0}, Cycles{1000}},
                   Provenance::fitted,
                   "GPU clocks that a wave's load of two channels takes longer than one of three or four");
}

Td::Td(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), config_(checked(config)), clock_(config.clock), statistics_("td", clock_),
      returning_(statistics_, "return_path", Cause::Role::busy, "The TD returns data to a wave") {
    from_cu.on_offer([this] { forward(); });
    to_ta.on_progress([this] { forward(); });
    to_ta.on_response([this](Transaction& instruction, Time time) { on_response(instruction, time); });
}

void Td::forward() {
    if (from_cu.offer() != nullptr && to_ta.free_at() != never) {
        const Time time = std::max(from_cu.offer_time(), to_ta.free_at());
        to_ta.send(from_cu.accept(time), time);
    }
}

void Td::on_response(Transaction& instruction, Time time) {
    if (auto& access = instruction.extension<LaneAccess>(); access.reads()) {
        const auto& pieces = instruction.extension<detail::Pieces>();
        if (pieces.is_footprint) {
            filter_texels(pieces, access);
        }
        const bool is_sample = pieces.is_footprint &&
                               request_of(access, pieces).operation != detail::ImageRequest::Operation::fetch;
        const bool is_two_channel_load = access.channel_count() == 2 && !is_sample && !access.is_remainder;
        const Cycles clocks =
            Cycles{pieces.clocks} + (is_two_channel_load ? config_.two_channel_clocks : Cycles{});
        const Time start = return_path_.occupy(time, clock_.period() * clocks.value);
        time = return_path_.free_at();
        returning_.add(instruction.attributes(), start, time);
        if (is_sample) {
            time = clock_.after(time, config_.sampler_latency);
        }
    }
    instruction.respond(clock_.after(time, config_.latency));
}

} // namespace durango
