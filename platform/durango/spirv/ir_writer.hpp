/// Writes one function, and the module around it, as text in LLVM's intermediate representation (IR).
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace durango::detail::spirv {

struct IrType {
    enum Base : std::uint8_t {
        none,
        i1,
        i8,
        i16,
        i32,
        i64,
        f16,
        f32,
        f64,
        global,
        lds,
        constant,
        scratch,
        gds
    };

    constexpr IrType(Base base = none, unsigned count = 1) : base(base), count(count) {}

    Base base;      ///< the last five are pointers into those address spaces
    unsigned count; ///< more than 1 for a vector

    bool operator==(IrType other) const { return base == other.base && count == other.count; }
    bool operator!=(IrType other) const { return !(*this == other); }
    bool is_float() const { return base >= f16 && base <= f64; }
    unsigned bits() const; ///< of one element
    /// In memory, where a Boolean takes a word.
    unsigned bytes() const { return (base == i1 ? 4 : bits() / 8) * count; }
    IrType as_integer() const;
    std::string name() const;
    std::string suffix() const; ///< in the name of an overloaded intrinsic, such as `.v4f32`
};

class IrWriter;

struct Operand {
    enum Form : std::uint8_t { local, global, constant, undefined };

    IrWriter* writer = nullptr;
    IrType type;
    Form form = undefined;
    std::uint64_t value = 0; ///< the number in its name, or a constant's bits

    std::string text() const;
    std::string with_type() const { return type.name() + " " + text(); }
};

using Operands = std::vector<Operand>;
using Label = std::uint64_t;

class IrWriter {
public:
    IrWriter();

    Operand constant(IrType type, std::uint64_t bits) { return {this, type, Operand::constant, bits}; }
    Operand word(std::uint32_t bits) { return constant(IrType::i32, bits); }
    Operand flag(bool is_set) { return constant(IrType::i1, is_set ? 1 : 0); }
    Operand number(IrType type, double value);
    Operand undefined(IrType type) { return {this, type}; }

    Operand parameter(IrType type);
    /// An array of words in scratch memory, which LLVM keeps in registers where it can.
    Operand scratch_array(unsigned words);
    Operand lds_array(unsigned words);
    Operand constant_array(const std::vector<std::uint32_t>& words);

    Operand emit(IrType result, std::string_view instruction);
    /// Calls the intrinsic `llvm.NAME`. `attachment` is metadata, with a comma before it.
    Operand call(IrType result, std::string_view name, const Operands& arguments,
                 std::string_view attachment = {});
    /// The same for an intrinsic whose result is a structure: a value, and then a word of status.
    std::pair<Operand, Operand> call_with_status(IrType result, std::string_view name,
                                                 const Operands& arguments, std::string_view attachment = {});
    Operand load(IrType type, Operand address, std::string_view attachment = {});
    void store(Operand value, Operand address);

    Label new_label() { return next_name_++; }
    void start_block(Label label);
    void jump(Label target, std::string_view attachment = {});
    void branch(Operand condition, Label if_true, Label if_false, std::string_view attachment = {});

    /// While it lives, instructions go to the start of the function, so that any block can use their results.
    class Prologue {
    public:
        explicit Prologue(IrWriter& writer) : writer_(writer) { ++writer_.prologue_depth_; }
        Prologue(const Prologue&) = delete;
        ~Prologue() { --writer_.prologue_depth_; }

    private:
        IrWriter& writer_;
    };

    /// Returns the new node's name. In `content`, `!self` stands for that name.
    std::string metadata(std::string content);
    /// Later instructions come from this line. Line 0 is no line.
    void set_line(const std::string& file, unsigned line);

    /// `signature` is all of the definition's first line, between `define` and the debug information.
    std::string finish(std::string_view signature) const;

    /// Counts work towards a limit, since a small module can ask for any amount of it.
    void spend(std::uint64_t steps);

private:
    std::string call_text(const std::string& result, std::string_view name, const Operands& arguments);

    std::string globals_;
    std::string prologue_;
    std::string body_;
    std::set<std::string> declarations_;
    std::vector<std::string> metadata_;
    std::map<std::string, std::string> scopes_;               ///< by file
    std::map<std::vector<std::uint32_t>, Operand> constants_; ///< by content
    std::string location_;
    std::uint64_t next_name_ = 0;
    std::uint64_t steps_ = 0;
    unsigned prologue_depth_ = 0;
};

/// For a load from memory that nothing writes while the shader runs.
constexpr std::string_view invariant = ", !invariant.load !{}";

} // namespace durango::detail::spirv
