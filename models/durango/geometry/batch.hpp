/// Primitives of one draw with at most 64 different vertices, which one wave shades. It keeps what the wave
/// exports until the primitives' pixels have been shaded.
#pragma once

#include <durango/core/bit_cast.hpp>
#include <durango/geometry/active_draw.hpp>
#include <durango/geometry/ring_space.hpp>
#include <durango/links/stage_io.hpp>

namespace durango::detail {

struct VertexId {
    std::uint64_t index; ///< from the index buffer, or else the position in the draw
    std::uint32_t instance;

    bool operator==(const VertexId& other) const {
        return index == other.index && instance == other.instance;
    }
};

/// The shader that a wave before the rasteriser runs.
enum class WaveKind { vertex, domain, geometry, copy };

class Batch : public StageIo {
public:
    /// A vertex's exports. Channel `c` of parameter `p` is `first_parameter + 4 * p + c`.
    enum Channel : unsigned { x, y, z, w, point_size, first_distance = 8, first_parameter = 16 };

    static constexpr unsigned most_primitives = 2 * wave_size;

    /// It counts as unfinished work of the draw, until the stage that uses it up ends that.
    Batch(std::shared_ptr<ActiveDraw> of, unsigned corners_of_primitive, WaveKind shader = WaveKind::vertex);

    bool is_full() const {
        return vertices.size() + primitive_size > wave_size || primitives() == most_primitives;
    }
    /// Adds a vertex to the newest primitive. Unless it `may_share` a lane, it gets one of its own.
    void add_corner(const VertexId& id, bool may_share);

    std::size_t primitives() const { return primitive_ids.size(); }
    /// The lanes of a primitive's vertices.
    const std::uint8_t* corners_of(std::size_t primitive) const {
        return &corners[primitive * primitive_size];
    }
    /// A channel that the draw's vertices lack reads as 0.
    std::uint32_t bits(unsigned channel, unsigned lane) const {
        return channel < exports_.size() ? exports_[channel][lane] : 0;
    }
    float real(unsigned channel, unsigned lane) const { return bit_cast<float>(bits(channel, lane)); }

    LaneMask lanes() const override { return first_lanes(static_cast<unsigned>(vertices.size())); }
    LaneMask covered() const override { return lanes(); }
    /// The VGPRs are the elements to fetch by vertex and by instance, and then the vertex's and the
    /// instance's number as the shader's language counts them. Before a hull or geometry shader, it gets its
    /// `output` in an SGPR.
    LaneMask start_wave(unsigned wave, FirstRegisters& registers) const override;
    void take(const Export& data) override;
    void read(Input what, unsigned index, Lanes<std::uint64_t>& values) const override;
    void write(Output what, unsigned index, LaneMask lanes, const Lanes<std::uint64_t>& values) override;

    std::shared_ptr<ActiveDraw> draw;
    unsigned primitive_size;
    std::vector<VertexId> vertices; ///< by lane
    std::vector<std::uint8_t> corners;
    std::vector<std::uint64_t> primitive_ids; ///< they count from 0 in each instance
    WaveKind kind;
    unsigned stream = 0; ///< of a geometry shader
    RingPart input;      ///< that its wave reads
    RingPart output;     ///< that its wave or its group writes, in place of exports
    Time ready_at;       ///< for its launch
    bool is_shaded = false;
    Bytes parameter_space; ///< what it holds of the parameter cache
    unsigned users = 1;    ///< tiles that have yet to be shaded, plus one until all of it is set up

private:
    /// In screen space, it starts with the geometry's position and attributes.
    std::uint8_t add_vertex(const VertexId& id);
    void set(unsigned channel, unsigned lane, float value) {
        exports_[channel][lane] = bit_cast<std::uint32_t>(value);
    }

    std::vector<LaneWords> exports_;
};

} // namespace durango::detail
