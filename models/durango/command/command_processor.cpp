#include <durango/command/command_processor.hpp>

#include <durango/core/count_check.hpp>
#include <durango/core/parameters.hpp>
#include <durango/links/draw_check.hpp>

namespace durango {

void CommandProcessor::Config::declare(Parameters& parameters) {
    constexpr Provenance assumed = Provenance::assumed;
    const Range<Cycles> delays{Cycles{1}, Cycles{100'000}};
    parameters.add("gpu.cp.prefetched_packets", prefetched_packets, {1, 1024}, assumed,
                   "Packets that a queue fetches ahead");
    parameters.add("gpu.cp.packet_time", packet_time, delays, assumed,
                   "GPU clocks from one packet of a queue to the next");
    parameters.add("gpu.cp.wave_interval", wave_interval, delays, assumed,
                   "GPU clocks that starting a wave takes");
    parameters.add("gpu.cp.poll_interval", poll_interval, delays, assumed,
                   "GPU clocks between polls of a fence");
    parameters.add("gpu.cp.cache_command_latency", cache_command_latency, delays, assumed,
                   "GPU clocks that a command takes to a cache and back");
    parameters.add("gpu.cp.register_latency", register_latency, delays, assumed,
                   "GPU clocks that a host's access to a register takes");
}

CommandProcessor::CommandProcessor(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), to_cus("to_cus", detail::checked_count("compute_units", config.compute_units, 1)),
      to_write_back_caches("to_write_back_caches",
                           detail::checked_count("write_back_caches", config.write_back_caches, 0)),
      to_read_caches("to_read_caches", detail::checked_count("read_caches", config.read_caches, 0)),
      statistics_(Clock(checked(config).clock)),
      dispatcher_(*this, to_cus, statistics_, config.wave_interval,
                  config.arbiter(detail::checked_count("queues", config.queues, 0) + 3)),
      graphics_waves_{{{vertex_waves, dispatcher_}, {pixel_waves, dispatcher_}}},
      shared_{*this,
              statistics_.clock(),
              config.packet_time,
              config.poll_interval,
              config.cache_command_latency,
              to_memory,
              to_write_back_caches,
              to_read_caches,
              dispatcher_,
              to_rasteriser,
              statistics_},
      responses_(*this, [](Transaction* response, Time time) {
          response->extension<detail::QueueTag>().queue->on_response(*response, time);
      }) {
    while (queues_.size() <= config.queues) {
        queues_.emplace_back(*this, shared_, config.prefetched_packets);
    }
    const auto delay = [this](Transaction& response, Time time) { responses_.push(&response, time); };
    to_memory.on_response([this](Transaction& response, Time time) {
        to_memory.report_if_failed(response);
        responses_.push(&response, time);
    });
    to_rasteriser.on_response(delay);
    to_rasteriser.on_progress([this] {
        for (CommandQueue& queue : queues_) {
            queue.on_draw_taken();
        }
    });
    for (auto* caches : {&to_write_back_caches, &to_read_caches}) {
        for (CacheControlInitiatorPort& cache : *caches) {
            cache.on_response(delay);
        }
    }
}

CommandQueue& CommandProcessor::queue(unsigned index) {
    if (index >= queues_.size() - 1) {
        throw InputError("there is no queue " + std::to_string(index) + "; the command processor has " +
                         std::to_string(queues_.size() - 1));
    }
    return queues_[index];
}

void CommandProcessor::resume() {
    for (CommandQueue& queue : queues_) {
        queue.wake();
    }
    dispatcher_.wake();
}

std::uint64_t CommandProcessor::load(const DrawCall& draw) {
    detail::check_draw(draw);
    return shared_.draws.emplace(++handles_, &draw).first->first;
}

} // namespace durango
