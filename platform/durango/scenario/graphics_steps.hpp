/// The steps that work on surfaces: the graphics queue's, the DMA engines' and the display's.
#pragma once

#include <durango/display/plane.hpp>
#include <durango/dma/transfer.hpp>
#include <durango/links/draw.hpp>
#include <durango/runtime/texel_rectangle.hpp>
#include <durango/scenario/extent.hpp>

#include <memory>

namespace durango::detail {

struct PipelineCalls;

/// A draw, a clear or a resolve. `state` has no targets, since their addresses are known only in the run.
struct Draw {
    RenderState state;
    std::vector<std::size_t> colors;
    std::optional<std::size_t> depth;
    std::shared_ptr<const Geometry> geometry;
    std::optional<std::size_t> vertex_kernel; // these two are in the kernel language
    std::optional<std::size_t> pixel_kernel;
    std::optional<std::size_t> vertices;
    unsigned stride = 32;
    std::optional<std::size_t> indices;
    unsigned index_size = 4;
    bool isolate = false;
    std::shared_ptr<const PipelineCalls> pipeline; // null without compiled shaders and rasteriser state
};

struct EsramMapping {
    std::size_t resource = 0;
    bool maps = true;
};

struct DmaStep {
    Transfer::Codec codec = Transfer::Codec::none;
    std::optional<Extent> from; // none for a fill
    Extent to;
    std::vector<TexelRectangle> rectangles; // none for plain bytes
    std::uint32_t word = 0;
    Color color{};
};

struct Flip {
    struct Change {
        unsigned plane = 0;
        std::optional<std::array<std::size_t, 2>> eyes; // none turns the plane off
        std::optional<Plane::Window> window;
        float opacity = 1;
        bool uses_alpha = true;
    };

    std::vector<Change> changes;
};

struct ScanOut {
    std::uint64_t frames = 1;
};

} // namespace durango::detail
