#pragma once

#include <durango/input/field.hpp>
#include <durango/scenario/real_expression.hpp>

namespace durango::detail {

/// The names that an expression may use.
using Symbols = std::map<std::string, Register>;

/// C's integer operators, `min`, `max`, `abs` and `hash`. A number may carry a unit of size.
/// Throws `InputError`, without a place.
Expression parse_expression(std::string_view text, const Symbols& symbols);

Expression read_expression(const Field& field, const Symbols& symbols);

/// The same operators, with numbers that may have a fraction or an exponent.
RealExpression read_real_expression(const Field& field, const Symbols& symbols);

/// A plain number, which keeps all 64 bits, or else an expression without names, in reals or in integers.
long double read_number(const Field& field, bool is_real);

/// The value of an expression that reads no variable.
std::int64_t value_of(const Expression& constant);

/// The value of an expression without names. Fails if it overflows, or is not from `min` to `max`.
std::uint64_t read_constant(const Field& field, std::uint64_t min, std::uint64_t max);

bool is_identifier(std::string_view text);

} // namespace durango::detail
