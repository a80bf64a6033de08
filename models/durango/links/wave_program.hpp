/// The interface between a compute unit and the code that it runs, whether a kernel, a trace or compiled
/// code. The program computes values and control flow, and the compute unit models time.
#pragma once

#include <durango/links/lane_access.hpp>

namespace durango {

namespace detail {
enum class RateClass : std::uint8_t { fixed, doubles, integer_product };
} // namespace detail

namespace detail {
class ShaderProfile;
}

struct Instruction {
    enum class Kind {
        vector_alu,
        scalar_alu,
        branch,
        skipped,       ///< passed over because no lane is active
        vector_memory, ///< this and the next three have a `LaneAccess`
        scalar_load,   ///< only lane 0 takes part
        lds,
        gds,
        barrier, ///< among the waves of the group
        wait,
        end,
        export_data, ///< to the next stage of the graphics pipeline
    };

    static constexpr unsigned short_encoding = 4;
    static constexpr unsigned long_encoding = 8;

    Kind kind = Kind::end;
    std::uint64_t count = 1;       ///< ALU or skipped instructions in a row
    unsigned slowdown = 1;         ///< the time factor of a reduced-rate vector instruction
    bool taken = false;            ///< a branch
    std::uint64_t offset = 0;      ///< in the shader's code
    std::uint64_t vector_done = 0; ///< wait until this many of the wave's vector accesses have ended
    bool others_done = false;      ///< wait for all of its scalar loads, and its LDS and GDS instructions
    unsigned bytes = 0;            ///< the code of all `count` instructions; 0 gives the usual size
    std::optional<unsigned> others_left = {}; ///< like `others_done`, but this many may stay in flight
    /// Whether `slowdown` is the console's figure for a rate that differs between chips.
    detail::RateClass rate_class = detail::RateClass::fixed;

    bool has_access() const { return kind >= Kind::vector_memory && kind <= Kind::gds; }
    std::uint64_t code_size() const {
        return bytes != 0 ? bytes : has_access() ? long_encoding : count * short_encoding;
    }
};

class WaveProgram {
public:
    virtual ~WaveProgram() = default;

    /// Called once the instruction before has issued, or its wait is over.
    virtual Instruction next() = 0;

    /// Fills in the access of the instruction that `next` last gave.
    virtual void describe(LaneAccess& access) = 0;

    /// Takes the result of an access that reads. Those of vector memory arrive in order.
    virtual void deliver(const LaneAccess& access) = 0;
};

/// The threads of one dispatch.
struct Grid {
    std::uint64_t groups = 1;
    unsigned threads = wave_size; ///< in a group

    unsigned waves_per_group() const { return static_cast<unsigned>(divide_up(threads, wave_size)); }
};

/// What a wave of vertices or pixels starts with, and where its results go. Real numbers are in fixed point.
class WaveIo {
public:
    enum class Input { x, y, z, u, v, primitive, vertex, attribute };
    enum class Output { position, attribute, color, depth, discard };

    virtual ~WaveIo() = default;
    virtual LaneMask lanes() const = 0;
    /// The lanes that may write to memory: all but the helper lanes that only complete a quad.
    virtual LaneMask covered() const = 0;
    /// `index` counts attributes, axes, or the channels of one colour target after another.
    virtual void read(Input input, unsigned index, Lanes<std::uint64_t>& values) const = 0;
    virtual void write(Output output, unsigned index, LaneMask lanes, const Lanes<std::uint64_t>& values) = 0;
};

struct WaveIdentity {
    Grid grid;
    std::uint64_t group;
    unsigned wave; ///< in its group
    unsigned slot; ///< no other wave on the GPU has it at the same time
    WaveIo* io = nullptr;
};

class Shader {
public:
    struct Needs {
        unsigned vgprs = 24;
        unsigned sgprs = 16;
        Bytes lds; ///< for a group
        std::uint64_t code_address = 0;
        std::uint64_t code_size = 0;
        bool uses_barrier = false;                ///< a CU holds a limited number of such groups
        detail::ShaderProfile* profile = nullptr; ///< where to count its instructions and cycles, if anywhere
    };

    virtual ~Shader() = default;

    virtual const Needs& needs() const = 0;
    /// Gives the code and the profile of one wave, for a group whose waves run different programs.
    virtual const Needs& needs_of_wave(unsigned /*wave*/) const { return needs(); }

    /// A dispatch's groups start in order, and so do a group's waves. The program lasts until `finish`.
    virtual WaveProgram& start(const WaveIdentity& identity) = 0;
    virtual void finish(WaveProgram& program) = 0;
};

} // namespace durango
