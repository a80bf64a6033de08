/// A kernel as a tree of operations. Only instructions take time: expressions and `Let` are free.
#pragma once

#include <durango/core/attributes.hpp>
#include <durango/links/wave_program.hpp>
#include <durango/shader/expression.hpp>

#include <map>
#include <optional>
#include <variant>

namespace durango {

struct Kernel {
    /// The first registers, which a wave starts with.
    enum Builtin : Register {
        thread,
        lane,
        group,
        local,
        threads,
        groups,
        slot,
        one,
        first_input,
        builtins = first_input + static_cast<Register>(WaveIo::Input::attribute)
    };

    struct Operation;
    using Code = std::vector<Operation>;

    struct ImagePosition {
        LaneAccess::Filter filter;
        Expression u;
        Expression v;
        std::optional<Expression> lod; ///< otherwise it follows from a quad's positions
    };

    struct Access {
        Instruction::Kind unit = Instruction::Kind::vector_memory;
        LaneAccess::Kind kind = LaneAccess::Kind::load;
        AtomicOperation operation = AtomicOperation::add;
        unsigned size = word_size;
        std::optional<std::size_t> buffer; ///< none for the LDS and GDS
        Expression offset;
        std::vector<Expression> words; ///< to write; the last stands for any that are missing
        Expression compare;
        std::optional<Register> result;     ///< the first of a register for each word
        std::optional<Register> mapped;     ///< becomes 0 where the page is unmapped, and 1 elsewhere
        std::optional<ImagePosition> image; ///< in place of `offset`
    };

    struct Let {
        Register target;
        Expression value;
    };

    struct Interpolate {
        static constexpr std::uint64_t instructions = 2;

        Register target;
        unsigned attribute;
    };

    struct Export {
        WaveIo::Output what;
        unsigned first;
        std::vector<Expression> values;
    };

    enum class Await { loads, all };

    struct Loop {
        Register variable;
        Register limit; ///< holds the count, which may differ from lane to lane
        Expression count;
        std::optional<std::uint64_t> unrolled; ///< the count, if the body is repeated in the code
        Code body;
    };

    struct If {
        /// What happens to a side that no lane takes.
        enum class Style { jump, predicated, skip };

        Expression condition;
        Style style = Style::jump;
        Code then;
        Code otherwise;
    };

    struct Operation {
        std::variant<Instruction, Access, Let, Interpolate, Export, Await, Loop, If> what;
        std::uint64_t code_size = 0; ///< set by `measure_code`
    };

    /// A word that the command processor reads for a dispatch, and that each wave starts with.
    struct Preload {
        Register target;
        std::size_t buffer;
        std::uint64_t offset;
    };

    /// What one vector register takes in memory.
    static constexpr unsigned register_size = wave_size * word_size;

    Shader::Needs needs;
    std::vector<Preload> preloads;
    std::map<std::size_t, bool> buffers; ///< that it uses, and whether it writes them
    unsigned spilled_registers = 0;      ///< that each wave slot needs scratch memory for

    bool shades_vertices = false;
    bool shades_pixels = false;
    bool decides_visibility = false; ///< it exports depth, or discards
    unsigned registers = builtins;
    Code code;
};

/// Where one of a kernel's buffers lies.
struct BufferBinding {
    std::uint64_t address;
    std::uint64_t size;
    ResourceId resource;
    const Surface* surface = nullptr;
};

/// Sets the size of every operation, and returns their sum. It saturates instead of wrapping.
std::uint64_t measure_code(Kernel::Code& code);

} // namespace durango
