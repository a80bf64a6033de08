/// A draw that the rasteriser has started and not yet responded to.
#pragma once

#include <durango/core/transaction.hpp>
#include <durango/links/pipeline.hpp>

namespace durango::detail {

struct ActiveDraw {
    const DrawCall& call;
    Pipeline pipeline; // the call's, or else the one for screen space
    Attributes who;
    Transaction* message = nullptr;
    std::uint64_t unfinished = 1; // batches and tiles in flight, plus one until all vertices are batched
    bool has_fragments = false;   // scan conversion has started

    void finish_one(Time time) {
        if (--unfinished == 0) {
            message->respond(time, tlm::TLM_OK_RESPONSE);
        }
    }
};

} // namespace durango::detail
