/// Arithmetic on IR operands, so that a formula reads as one. Each function writes its instructions.
#pragma once

#include <durango/spirv/ir_writer.hpp>

namespace durango::detail::spirv {

/// An operand, or a number that takes the type of the operand beside it.
struct Term {
    Term(Operand operand) : operand(operand) {}
    Term(double number) : number(number) {}

    Operand beside(const Term& other) const;

    Operand operand;
    double number = 0;
};

Operand binary(std::string_view opcode, Term a, Term b);
/// `predicate` is one of LLVM's for `icmp` or `fcmp`.
Operand compare(std::string_view predicate, Term a, Term b);
Operand select(Operand condition, Term if_true, Term if_false);
/// An intrinsic that is overloaded on its result, which has the type of its first argument.
Operand intrinsic(std::string_view name, const Operands& arguments);

Operand operator+(Term a, Term b);
Operand operator-(Term a, Term b);
Operand operator*(Term a, Term b);
/// Of floats. In single precision it multiplies by the reciprocal, as the console's compiler does.
Operand operator/(Term a, Term b);
Operand operator-(Operand a);
Operand operator&(Term a, Term b);
Operand operator|(Term a, Term b);
Operand operator<<(Term a, Term b);
Operand operator>>(Term a, Term b); ///< shifts in zeros

Operand minimum(Term a, Term b); ///< of floats; a NaN gives the other
Operand maximum(Term a, Term b);
Operand clamp(Operand a, Term least, Term greatest);
Operand absolute(Operand a);
Operand inverse_square_root(Operand a);
Operand dot(const Operands& a, const Operands& b);

/// A word whose value LLVM does not know, and which it neither moves nor merges with another.
Operand opaque_zero(IrWriter& ir);

Operand reinterpret(Operand a, IrType type);
/// Between any two types of numbers. `is_signed` describes the integers among them.
Operand convert(Operand a, IrType type, bool is_signed = false);

/// A vector of `parts`, or the only part.
Operand join(const Operands& parts);
Operands split(Operand vector);
Operands slice(const Operands& parts, std::size_t first, std::size_t count);

/// The instructions that `write` adds run only where the condition holds.
template <class Function>
void only_if(Operand condition, Function write) {
    IrWriter& ir = *condition.writer;
    const Label inside = ir.new_label();
    const Label end = ir.new_label();
    ir.branch(condition, inside, end);
    ir.start_block(inside);
    write();
    ir.jump(end);
    ir.start_block(end);
}

/// Applies `function` to each 32 bits of a value of any type, and gives a value of that type.
template <class Function>
Operand for_each_word(Operand value, Function function) {
    const IrType integer = value.type.as_integer();
    const Operand bits = reinterpret(value, integer);
    if (integer != IrType::i64) {
        return reinterpret(convert(function(convert(bits, IrType::i32)), integer), value.type);
    }
    const Operands halves = split(reinterpret(bits, {IrType::i32, 2}));
    return reinterpret(join({function(halves.front()), function(halves.back())}), value.type);
}

} // namespace durango::detail::spirv
