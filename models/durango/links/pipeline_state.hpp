/// The state of the fixed-function stages before the pixel shader, by Direct3D 11's rules.
#pragma once

#include <cstdint>
#include <optional>

namespace durango::detail {

enum class Topology : std::uint8_t {
    point_list,
    line_list,
    line_strip,
    triangle_list,
    triangle_strip,
    triangle_fan,
    line_list_adjacency,
    line_strip_adjacency,
    triangle_list_adjacency,
    triangle_strip_adjacency,
    patch_list,
};

/// How vertices make primitives.
struct InputAssembly {
    Topology topology = Topology::triangle_list;
    unsigned control_points = 3; ///< of a patch
    bool restarts = true;        ///< an index with all bits set starts a new strip or fan
};

/// Which vertices a draw takes.
struct DrawRange {
    std::uint64_t count = 0;      ///< of indices, or without them of vertices
    std::uint32_t first = 0;      ///< likewise
    std::int32_t base_vertex = 0; ///< is added to each index
    std::uint32_t instances = 1;
    std::uint32_t first_instance = 0;
};

/// In pixels from the top left corner of the target.
struct Viewport {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;
    float min_depth = 0;
    float max_depth = 1;
};

struct Scissor {
    unsigned x = 0;
    unsigned y = 0;
    unsigned width = 0;
    unsigned height = 0;
};

struct DepthBias {
    float constant = 0; ///< in steps of the depth format
    float slope = 0;    ///< times the triangle's greatest change of depth per pixel
    float clamp = 0;    ///< limits the sum, unless it is 0
};

struct RasterState {
    enum class Cull : std::uint8_t { none, back, front, all };

    std::optional<Viewport> viewport = {}; ///< by default, the whole target
    std::optional<Scissor> scissor = {};
    Cull cull = Cull::none;          ///< `all` also drops points and lines
    bool front_is_clockwise = false; ///< as seen on the screen
    bool is_wireframe = false;
    DepthBias depth_bias = {};
    bool clips_depth = true; ///< otherwise depths are clamped to the viewport's range
};

} // namespace durango::detail
