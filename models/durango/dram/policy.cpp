#include <durango/dram/policy.hpp>

#include <durango/core/parameters.hpp>

namespace durango {

void DramPolicy::declare(Parameters& parameters) {
    constexpr Provenance assumed = Provenance::assumed;
    parameters.add("dram.queue_depth", queue_depth, {1, 1024}, assumed,
                   "Bursts that a controller's queue holds; with watermarks, each of its two queues");
    parameters.add("dram.read_tokens", read_tokens, {0, 1024}, Provenance::fitted,
                   "Lines that GARLIC, and likewise the MCT, may have waiting in that queue to be read; 0 "
                   "for no limit");
    parameters.add_choice("dram.page_policy", page,
                          {{"open", PagePolicy::open}, {"closed", PagePolicy::closed}}, assumed,
                          "Whether a row stays open after an access");
    parameters.add_choice("dram.write_policy", writes,
                          {{"unified", WritePolicy::unified}, {"watermark", WritePolicy::watermark}}, assumed,
                          "Whether writes compete with reads, or collect and drain in batches");
    parameters.add("dram.high_watermark", high_watermark, {0, 1024}, assumed,
                   "Writes start to drain when more than this wait, or when their queue is full");
    parameters.add("dram.low_watermark", low_watermark, {0, 1024}, assumed,
                   "Reads resume when no more writes than this wait; at most the high watermark counts");
    parameters.add("dram.max_overtakes", max_overtakes, {1, 1'000'000}, assumed,
                   "Younger requests that may be served before the oldest becomes urgent");
    parameters.add("dram.controller_latency", latency, {Cycles{1}, Cycles{1000}}, assumed,
                   "From accepting a request to its first command");
}

} // namespace durango
