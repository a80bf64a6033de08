/// A draw that the rasteriser has started and not yet responded to.
#pragma once

#include <durango/core/transaction.hpp>
#include <durango/links/pipeline.hpp>
#include <durango/links/pixels.hpp>

namespace durango::detail {

/// What a quad takes of the export buffer. GCN exports a colour of four narrow channels as four values of 16
/// bits. That a colour of fewer channels takes no less is assumed. A depth takes a word, and so does a pixel
/// that exports nothing.
inline std::uint64_t export_size_of_quad(const DrawCall& call) {
    constexpr unsigned least_color_size = 8;
    std::uint64_t bytes = call.tests_depth_late || call.state.colors.empty() ? word_size : 0;
    for (const RenderTarget& target : call.state.colors) {
        bytes += std::max(target.surface->format().bytes, least_color_size);
    }
    return bytes * pixels_per_quad;
}

struct ActiveDraw {
    const DrawCall& call;
    Pipeline pipeline; // the call's, or else the one for screen space
    Attributes who;
    Transaction* message = nullptr;
    std::uint64_t unfinished = 1; // batches and tiles in flight, plus one until all vertices are batched
    bool has_fragments = false;   // scan conversion has started
    std::uint64_t exported_per_quad = export_size_of_quad(call);

    void finish_one(Time time) {
        if (--unfinished == 0) {
            message->respond(time, tlm::TLM_OK_RESPONSE);
        }
    }
};

} // namespace durango::detail
