/// The state of one translation, and the functions that translate each family of instructions.
#pragma once

#include <durango/isa/graphics_info.hpp>
#include <durango/spirv/constant_arrays.hpp>
#include <durango/spirv/operations.hpp>
#include <durango/spirv/translator.hpp>
#include <durango/spirv/value.hpp>

#include <memory>

namespace durango::detail::spirv {

class StageAbi;

/// For an instruction that works on each part by itself: the matching part of each of its operands.
struct Parts {
    Operands operands;
    IrType result;
    bool is_precise = false;

    Operand operator[](std::size_t index) const;
};

/// By opcode.
using PartFunctions = std::map<std::uint32_t, Operand (*)(const Parts&)>;

class Translation {
public:
    Translation(const Module& module, const TranslationOptions& options);
    Translation(const Translation&) = delete;
    ~Translation();

    /// Constants and global variables are made when they are first used.
    const Value& value(Id id);
    const Operands& parts(Id id) { return value(id).parts; }
    Operand scalar(Id id);
    const Pointer& pointer(Id id);

    void define(const Instruction& instruction, Operands parts, const Storage* origin = nullptr);
    void define(const Instruction& instruction, Pointer pointer);

    /// Defines the result one part at a time, from the operands from `first` on. An operand that is a scalar
    /// matches every part.
    template <class Function>
    void for_each_part(const Instruction& instruction, std::size_t first, Function function) {
        Operands result;
        const bool is_precise = module.annotations(instruction.result).has(spv::DecorationNoContraction);
        for (const IrType type : types[instruction.type].part_types()) {
            result.push_back(
                function(Parts{matching_parts(instruction, first, result.size()), type, is_precise}));
        }
        define(instruction, std::move(result));
    }

    /// Later instructions and errors belong to this line.
    void move_to(SourcePlace place);
    std::string place() const;

    const Module& module;
    const TranslationOptions& options;
    TypeTable types;
    LayoutTable layouts;
    IrWriter ir;
    ConstantArrays constant_arrays;
    isa::EntryPoint entry;
    isa::GraphicsInfo graphics;
    Operand argument_block;
    std::unique_ptr<StageAbi> abi;
    std::deque<Storage> storages;
    std::unordered_map<Id, Value> globals;
    std::unordered_map<Id, Value> locals; ///< of the function that is being inlined
    std::vector<Label> open_loops;        ///< the merge blocks of the loops around the current instruction
    std::optional<Operand>
        last_ordered_count; ///< the flag of the latest count in the GDS, unless it is in a loop

private:
    Operands matching_parts(const Instruction& instruction, std::size_t first, std::size_t part);
    Operands constant_parts(const Instruction& definition);

    std::string file_;
    SourcePlace place_;
};

/// Gives `part` the type `type`. glslang mixes up Booleans and integers, so this converts between those.
Operand coerce(Operand part, IrType type);

/// Inlines the entry point's function, and all that it calls.
void translate_entry_function(Translation& translation, Id function);

// Each of these returns false if the instruction is of another family.
bool translate_arithmetic(Translation& translation, const Instruction& instruction);
bool translate_composite(Translation& translation, const Instruction& instruction);
bool translate_matrix_product(Translation& translation, const Instruction& instruction);
bool translate_memory(Translation& translation, const Instruction& instruction);
bool translate_atomic(Translation& translation, const Instruction& instruction);
bool translate_image(Translation& translation, const Instruction& instruction);
bool translate_subgroup(Translation& translation, const Instruction& instruction);

// The instructions of GLSL.std.450 that work on each component, on whole vectors, and on packed numbers.
bool translate_scalar_function(Translation& translation, const Instruction& instruction);
bool translate_vector_function(Translation& translation, const Instruction& instruction);
bool translate_packing(Translation& translation, const Instruction& instruction);

/// The lane's number in its wave.
Operand lane_number(IrWriter& ir);
/// The mask of the active lanes for which `flag` holds.
Operand ballot(Operand flag);
/// How many lanes of a mask come before this one.
Operand lanes_below(Operand mask);
/// The four words in which SPIR-V holds a mask of lanes.
Operands mask_as_words(Operand mask);
/// Makes a pixel shader compute the value in the helper lanes too.
Operand in_whole_quads(Operand value);
/// Each lane gets the value of the lane of its quad that `lanes` names for it.
Operand from_quad(Operand value, const std::array<unsigned, 4>& lanes);

} // namespace durango::detail::spirv
