#include <durango/shader/expression.hpp>

#include <durango/core/cloned_for.hpp>
#include <durango/core/input_error.hpp>
#include <durango/core/random.hpp>
#include <durango/links/lane_words.hpp>

#include <algorithm>

namespace durango {
namespace {

using Operator = Expression::Operator;
using Word = std::uint64_t;
using detail::LaneWords;

constexpr std::int64_t as_signed(Word value) {
    return static_cast<std::int64_t>(value);
}

/// Division by zero gives zero. Division by minus one is a multiplication, because it could overflow.
Word quotient(Word a, Word b) {
    if (b == 0 || as_signed(b) == -1) {
        return a * b;
    }
    return static_cast<Word>(as_signed(a) / as_signed(b));
}

/// Calls `use` with the operator as a lambda, so that each operator gets its own compiled loop over the
/// lanes.
template <class Use>
void with_function(Operator what, Use use) {
    // clang-format off
    switch (what) {
    case Operator::negate:        return use([](Word a, Word) { return -a; });
    case Operator::logical_not:   return use([](Word a, Word) { return a == 0; });
    case Operator::bit_not:       return use([](Word a, Word) { return ~a; });
    case Operator::abs:           return use([](Word a, Word) { return as_signed(a) < 0 ? -a : a; });
    case Operator::hash:          return use([](Word a, Word) { return Random(a).next() >> 32; });
    case Operator::multiply:      return use([](Word a, Word b) { return a * b; });
    case Operator::divide:        return use([](Word a, Word b) { return quotient(a, b); });
    case Operator::remainder:     return use([](Word a, Word b) { return b == 0 ? 0 : a - quotient(a, b) * b; });
    case Operator::add:           return use([](Word a, Word b) { return a + b; });
    case Operator::subtract:      return use([](Word a, Word b) { return a - b; });
    case Operator::shift_left:    return use([](Word a, Word b) { return a << b % 64; });
    case Operator::shift_right:   return use([](Word a, Word b) { return as_signed(a) >> b % 64; });
    case Operator::less:          return use([](Word a, Word b) { return as_signed(a) < as_signed(b); });
    case Operator::less_equal:    return use([](Word a, Word b) { return as_signed(a) <= as_signed(b); });
    case Operator::greater:       return use([](Word a, Word b) { return as_signed(a) > as_signed(b); });
    case Operator::greater_equal: return use([](Word a, Word b) { return as_signed(a) >= as_signed(b); });
    case Operator::equal:         return use([](Word a, Word b) { return a == b; });
    case Operator::not_equal:     return use([](Word a, Word b) { return a != b; });
    case Operator::bit_and:       return use([](Word a, Word b) { return a & b; });
    case Operator::bit_xor:       return use([](Word a, Word b) { return a ^ b; });
    case Operator::bit_or:        return use([](Word a, Word b) { return a | b; });
    case Operator::logical_and:   return use([](Word a, Word b) { return a != 0 && b != 0; });
    case Operator::logical_or:    return use([](Word a, Word b) { return a != 0 || b != 0; });
    case Operator::min:           return use([](Word a, Word b) { return as_signed(a) < as_signed(b) ? a : b; });
    default:                      return use([](Word a, Word b) { return as_signed(a) > as_signed(b) ? a : b; });
    }
    // clang-format on
}

DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] void apply_to_lanes(Operator what, Lanes<Word>& left, const Lanes<Word>& right) {
    with_function(what, [&](auto function) {
        for (unsigned lane = 0; lane < wave_size; ++lane) {
            left[lane] = static_cast<Word>(function(left[lane], right[lane]));
        }
    });
}

/// A quotient or a remainder, without the host's slow division. `divisor` is a positive power of two.
DURANGO_CLONED_FOR("avx2") void divide_by_shifting(Operator what, Lanes<Word>& values, Word divisor) {
    const unsigned shift = lowest_bit(divisor);
    for (Word& value : values) {
        const bool is_negative = as_signed(value) < 0;
        const Word size = is_negative ? -value : value;
        const Word result = what == Operator::divide ? size >> shift : size & (divisor - 1);
        value = is_negative ? -result : result;
    }
}

DURANGO_CLONED_FOR("avx2") void fill_linearly(Lanes<Word>& lanes, Word value, Word step) {
    for (Word& lane : lanes) {
        lane = value;
        value += step;
    }
}

DURANGO_CLONED_FOR("avx2") void assign_lanes(const Lanes<Word>& from, LaneMask lanes, Lanes<Word>& to) {
    LaneWords is_chosen;
    detail::expand_mask(lanes, is_chosen);
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const Word given = from[lane];
        const Word old = to[lane];
        to[lane] = is_chosen[lane] != 0 ? given : old;
    }
}

DURANGO_CLONED_FOR("avx2") LaneMask nonzero_lanes(const Lanes<Word>& values) {
    LaneWords flags;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        flags[lane] = values[lane] != 0 ? ~0U : 0;
    }
    return detail::pack_mask(flags);
}

} // namespace

void LaneValues::assign(const LaneValues& other, LaneMask lanes) {
    if (lanes != ~LaneMask{0}) {
        assign_lanes(other.is_linear_ ? LaneValues(other).spread() : other.lanes_, lanes, spread());
    } else if (other.is_linear_) {
        set_linear(other.base_, other.step_);
    } else {
        *this = other;
    }
}

Lanes<std::uint64_t>& LaneValues::spread() {
    if (is_linear_) {
        fill_linearly(lanes_, base_, step_);
        is_linear_ = false;
    }
    return lanes_;
}

LaneMask LaneValues::nonzero() const {
    if (is_uniform()) {
        return base_ != 0 ? ~LaneMask{0} : 0;
    }
    return nonzero_lanes(is_linear_ ? LaneValues(*this).spread() : lanes_);
}

Expression::Expression(std::vector<Term> terms) : terms_(std::move(terms)) {
    if (terms_.empty()) {
        throw InputError("the expression has no terms");
    }
    std::size_t height = 0;
    for (const Term& term : terms_) {
        if (height < operands_of(term.what)) {
            throw InputError("an operator of the expression lacks operands; expected terms in postfix order");
        }
        height = height + 1 - operands_of(term.what);
        depth_ = std::max(depth_, height);
        if (term.what == Operator::variable) {
            variables_.push_back(static_cast<Register>(term.value));
        }
    }
}

unsigned Expression::operands_of(Operator what) {
    if (what <= Operator::hash) {
        return what <= Operator::variable ? 0 : 1;
    }
    return what == Operator::select ? 3 : 2;
}

const LaneValues& Expression::evaluate(const std::vector<LaneValues>& registers,
                                       std::vector<LaneValues>& stack) const {
    stack.resize(std::max(stack.size(), depth_));
    LaneValues* free = stack.data();
    for (const Term& term : terms_) {
        if (term.what == Operator::constant) {
            free->set_linear(static_cast<Word>(term.value));
        } else if (term.what == Operator::variable) {
            free->assign(registers[static_cast<Register>(term.value)]);
        } else {
            free -= operands_of(term.what);
            apply(term.what, free);
        }
        ++free;
    }
    return stack.front();
}

bool Expression::combine_linear(Operator what, LaneValues& left, const LaneValues& right) {
    if (what == Operator::add) {
        left.set_linear(left.base_ + right.base_, left.step_ + right.step_);
    } else if (what == Operator::subtract) {
        left.set_linear(left.base_ - right.base_, left.step_ - right.step_);
    } else if (what == Operator::multiply && (left.step_ == 0 || right.step_ == 0)) {
        left.set_linear(left.base_ * right.base_, left.step_ * right.base_ + left.base_ * right.step_);
    } else {
        return false;
    }
    return true;
}

/// Leaves the result in place of the first operand.
void Expression::apply(Operator what, LaneValues* operands) {
    LaneValues& left = operands[0];
    LaneValues& right = operands[operands_of(what) > 1 ? 1 : 0];
    if (what == Operator::select) {
        const LaneMask chosen = left.nonzero();
        left.assign(operands[2]);
        left.assign(right, chosen);
    } else if (left.is_uniform() && right.is_uniform()) {
        with_function(
            what, [&](auto function) { left.base_ = static_cast<Word>(function(left.base_, right.base_)); });
    } else if ((what == Operator::divide || what == Operator::remainder) && right.is_uniform() &&
               as_signed(right.base_) > 0 && is_power_of_two(right.base_)) {
        divide_by_shifting(what, left.spread(), right.base_);
    } else if (!left.is_linear_ || !right.is_linear_ || !combine_linear(what, left, right)) {
        apply_to_lanes(what, left.spread(), right.spread());
    }
}

} // namespace durango
