/// The draw protocol: what the command processor sends to the rasteriser.
#pragma once

#include <durango/core/initiator_port.hpp>
#include <durango/links/blend.hpp>
#include <durango/links/wave_program.hpp>
#include <durango/surface/surface.hpp>

namespace durango {

namespace detail {
struct Pipeline;
}

/// In pixels from the top left corner, with a depth from 0 to 1.
struct Vertex {
    static constexpr unsigned most_attributes = 16;

    std::array<float, 3> position{};
    std::array<float, most_attributes> attributes{};
};

class Geometry {
public:
    /// Each enumerator's value is the number of vertices in a primitive.
    enum class Topology { points = 1, lines = 2, triangles = 3 };

    virtual ~Geometry() = default;
    /// The vertex to use when there is no vertex shader. `index` may be out of range.
    virtual Vertex vertex(std::uint64_t index) const = 0;

    Topology topology = Topology::triangles;
    std::uint64_t primitives = 0;
    float point_size = 1;
};

struct RenderTarget {
    const Surface* surface = nullptr;
    std::uint64_t base = 0;
    std::optional<std::uint64_t> metadata; ///< its address, while the target is compressed
    Color cleared_to{};                    ///< the value of tiles that are marked as cleared
    ResourceId resource = 0;
};

enum class Comparison { less, less_equal, equal, greater, greater_equal, not_equal, always, never };

/// What the render back ends do with a draw's pixels.
struct RenderState {
    enum class Operation {
        draw,
        clear,      ///< to each target's `cleared_to`
        decompress, ///< writes the pixels that compression has kept only in metadata
        resolve,    ///< from the first colour target to the second
    };
    enum class Blend { none, alpha, premultiplied, add, multiply };
    struct Stencil {
        /// `increment` and `decrement` stop at 255 and 0.
        enum class Update {
            keep,
            replace,
            zero,
            increment,
            decrement,
            invert,
            increment_wrap,
            decrement_wrap
        };

        Comparison test = Comparison::always; ///< compares the reference with the stored value
        std::uint8_t reference = 0;
        Update on_pass = Update::keep;
        Update on_depth_fail = Update::keep;
        Update on_fail = Update::keep;
        std::uint8_t read_mask = 0xFF;
        std::uint8_t write_mask = 0xFF;
    };

    static constexpr unsigned most_targets = 8;
    static constexpr unsigned all_channels = 0xF;

    Operation operation = Operation::draw;
    std::vector<RenderTarget> colors;
    std::optional<RenderTarget> depth;
    Color color{1, 1, 1, 1}; ///< unless the shader exports one
    Blend blend = Blend::none;
    unsigned write_mask = all_channels;
    Comparison depth_test = Comparison::less;
    bool writes_depth = true;
    std::optional<Stencil> stencil;
    bool per_sample = false;
    bool alpha_to_mask = false;
    std::optional<Stencil> back_stencil = {}; ///< for back faces, in place of `stencil`
    /// One for each colour target, in place of `blend` and `write_mask`.
    std::vector<detail::TargetBlend> target_blends = {};
    Color blend_constant{1, 1, 1, 1};
    unsigned sample_mask = ~0U; ///< a bit for each sample that may be written

    /// The target that gives the size and the count of samples.
    const Surface& surface() const { return *(colors.empty() ? *depth : colors.front()).surface; }
};

struct DrawCall {
    struct Indices {
        std::uint64_t address; ///< a multiple of `size`
        unsigned size;         ///< 2 or 4 bytes
        ResourceId resource;
    };

    RenderState state;
    const Geometry* geometry = nullptr;
    std::optional<Indices> indices;
    Shader* vertex_shader = nullptr;
    Shader* pixel_shader = nullptr;
    bool tests_depth_late = false; ///< because the shader decides depth or coverage, or writes to memory
    /// Null draws the primitives of `geometry` in screen space, without clipping or culling.
    const detail::Pipeline* pipeline = nullptr;
};

struct DrawMessage : Extension<DrawMessage> {
    const DrawCall* call = nullptr;
};

/// The base protocol's phases and rules, with a `DrawMessage` on every payload in place of data. END_REQ
/// comes when the last vertices are under way, and the response when the last pixel is in its cache.
struct DrawProtocol : tlm::tlm_base_protocol_types {
    static bool is_well_formed(const tlm::tlm_generic_payload& payload) {
        return payload.get_extension<DrawMessage>() != nullptr;
    }
};

using DrawInitiatorPort = BasicInitiatorPort<DrawProtocol>;
using DrawTargetPort = BasicTargetPort<DrawProtocol>;

} // namespace durango
