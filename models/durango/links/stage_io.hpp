/// What connects a wave with the rest of the graphics pipeline: its first registers, the attributes that it
/// interpolates, and its exports. The functions of `WaveIo` give the same data in fixed point.
#pragma once

#include <durango/core/clock.hpp>
#include <durango/links/lane_words.hpp>
#include <durango/links/wave_program.hpp>

#include <functional>

namespace durango::detail {

struct Export {
    enum Target : unsigned {
        first_color = 0, ///< 8 of them
        depth = 8,       ///< its channels are the depth, the stencil reference and the coverage
        nothing = 9,
        first_position = 12,  ///< 4: the position, the point's size, and eight clip and cull distances
        first_parameter = 32, ///< 32
    };

    unsigned target = nothing;
    LaneMask lanes = 0;
    /// Null for a channel that is not written. Compressed halves have been converted to floats.
    std::array<const LaneWords*, 4> channels{};
    bool is_last = false;        ///< the last position or colour of the wave
    bool has_valid_mask = false; ///< the pixels outside `lanes` are discarded
};

class StageIo : public WaveIo {
public:
    /// An attribute is P0 + I * P10 + J * P20, where I and J are a pixel's barycentric coordinates.
    enum class Parameter { p10, p20, p0 };

    /// Both point to the next register to fill. They are all 0 at first.
    struct FirstRegisters {
        LaneWords* vgprs;
        std::uint32_t* sgprs; ///< after the user data
    };

    /// Fills in the first registers of a wave of the group, and returns its active lanes.
    virtual LaneMask start_wave(unsigned wave, FirstRegisters& registers) const = 0;
    /// Gives each lane the parameter of its own primitive, as a float. Only pixels have any.
    virtual void read_plane(unsigned /*attribute*/, unsigned /*channel*/, Parameter /*parameter*/,
                            LaneWords& /*values*/) const {}
    virtual void take(const Export& data) = 0;
    /// Takes the operand of an `s_sendmsg`. Returns false if the stage has no such message.
    virtual bool take_message(unsigned /*message*/, LaneMask /*lanes*/) { return false; }

    /// Whether the export buffer has room for the wave's results. A wave may not export until then.
    virtual bool may_export() const { return true; }
    /// Calls the function once that has become true.
    virtual void await_export(Time /*now*/, const std::function<void(Time)>& /*resume*/) {}
};

} // namespace durango::detail
