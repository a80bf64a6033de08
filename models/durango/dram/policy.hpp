/// The queueing and scheduling parameters of a DRAM controller.
#pragma once

#include <durango/dram/scheduler.hpp>

namespace durango {

class Parameters;

enum class PagePolicy {
    open,   ///< a row stays open until another is needed
    closed, ///< every access precharges its bank
};

enum class WritePolicy {
    unified,   ///< reads and writes share a queue and compete as equals
    watermark, ///< writes collect in a queue of their own and drain in batches
};

/// How a controller queues and orders its requests.
struct DramPolicy {
    unsigned queue_depth = 32;
    PagePolicy page = PagePolicy::open;
    WritePolicy writes = WritePolicy::watermark;
    unsigned high_watermark = 25;
    unsigned low_watermark = 6;
    unsigned max_overtakes = 256;
    Cycles latency{1};
    DramSchedulerFactory scheduler = fr_fcfs();
    unsigned read_tokens = 0; ///< lines that each input may have waiting to be read; 0 for no limit

    void declare(Parameters& parameters);
};

} // namespace durango
