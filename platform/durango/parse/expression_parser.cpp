#include <durango/parse/expression_parser.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/core/quantity.hpp>

#include <algorithm>
#include <charconv>

namespace durango::detail {
namespace {

using Operator = Expression::Operator;

struct Infix {
    std::string_view sign;
    Operator what;
    int precedence;
};

/// The first match wins, so `<<` and `<=` are listed before `<`.
constexpr std::array<Infix, 18> infixes{{
    {"||", Operator::logical_or, 1},
    {"&&", Operator::logical_and, 2},
    {"|", Operator::bit_or, 3},
    {"^", Operator::bit_xor, 4},
    {"&", Operator::bit_and, 5},
    {"==", Operator::equal, 6},
    {"!=", Operator::not_equal, 6},
    {"<<", Operator::shift_left, 8},
    {">>", Operator::shift_right, 8},
    {"<=", Operator::less_equal, 7},
    {">=", Operator::greater_equal, 7},
    {"<", Operator::less, 7},
    {">", Operator::greater, 7},
    {"+", Operator::add, 9},
    {"-", Operator::subtract, 9},
    {"*", Operator::multiply, 10},
    {"/", Operator::divide, 10},
    {"%", Operator::remainder, 10},
}};

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}
bool starts_with_digit(std::string_view text) {
    return text.find_first_of("0123456789") == 0;
}

class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const Symbols& symbols, bool is_real = false)
        : rest_(trimmed(text)), symbols_(symbols), is_real_(is_real) {}

    std::vector<Expression::Term> parse() {
        conditional();
        if (!rest_.empty()) {
            fail("an operator");
        }
        return std::move(terms_);
    }

private:
    [[noreturn]] void fail(const std::string& expected) const {
        throw InputError("expected " + expected +
                         (rest_.empty() ? " at the end; inside braces, a value with ',' or '?' needs quotes"
                                        : " at " + in_quotes(rest_)));
    }

    bool skip(std::string_view sign) {
        const bool found = rest_.substr(0, sign.size()) == sign;
        rest_ = trimmed(rest_.substr(found ? sign.size() : 0));
        return found;
    }

    void require(const std::string& sign) {
        if (!skip(sign)) {
            fail("'" + sign + "'");
        }
    }

    std::string_view next_word() const {
        const auto* const end = std::find_if(
            rest_.begin(), rest_.end(), [](char letter) { return !is_word_letter(letter) && letter != '.'; });
        return rest_.substr(0, static_cast<std::size_t>(end - rest_.begin()));
    }

    template <class Rule>
    void nested(Rule rule) {
        if (depth_++ > max_nesting) {
            throw InputError("nesting is deeper than the limit of " + std::to_string(max_nesting));
        }
        rule();
        --depth_;
    }

    void conditional() {
        nested([this] {
            binary(1);
            if (skip("?")) {
                conditional();
                require(":");
                conditional();
                terms_.push_back({Operator::select});
            }
        });
    }

    void binary(int least_precedence) {
        unary();
        for (;;) {
            const auto* const infix = std::find_if(infixes.begin(), infixes.end(), [this](const Infix& one) {
                return rest_.substr(0, one.sign.size()) == one.sign;
            });
            if (infix == infixes.end() || infix->precedence < least_precedence) {
                return;
            }
            skip(infix->sign);
            binary(infix->precedence + 1);
            terms_.push_back({infix->what});
        }
    }

    void unary() {
        for (const auto& [sign, what] :
             {std::pair{"-", Operator::negate}, std::pair{"!", Operator::logical_not},
              std::pair{"~", Operator::bit_not}}) {
            if (skip(sign)) {
                nested([this] { unary(); });
                terms_.push_back({what});
                return;
            }
        }
        skip("+");
        primary();
    }

    void primary() {
        if (skip("(")) {
            conditional();
            require(")");
            return;
        }
        if (is_real_ && rest_.find_first_of(".0123456789") == 0) {
            terms_.push_back({Operator::constant, bit_cast<std::int64_t>(real_number())});
            return;
        }
        const std::string word(next_word());
        if (word.empty()) {
            fail("a number, a name or '('");
        }
        skip(word);
        if (starts_with_digit(word)) {
            terms_.push_back({Operator::constant, static_cast<std::int64_t>(number(word))});
        } else if (skip("(")) {
            call(word);
        } else if (const auto symbol = symbols_.find(word); symbol != symbols_.end()) {
            terms_.push_back({Operator::variable, symbol->second});
        } else {
            throw InputError(symbols_.empty() ? "expected a number, got " + in_quotes(word)
                                              : unknown_name("name", word, names_of(symbols_)));
        }
    }

    std::uint64_t number(std::string word) {
        const bool is_hex = equal_ignoring_case(word.substr(0, 2), "0x");
        if (const std::string_view unit = next_word(); !unit.empty() && !starts_with_digit(unit)) {
            skip(unit);
            return parse_bytes(word + " " + std::string(unit)).value;
        }
        word.erase(word.find_last_not_of("uUlL") + 1); // C's suffixes
        return is_hex || starts_with_digit(word.substr(word.size() - 1)) ? parse_count(word)
                                                                         : parse_bytes(word).value;
    }

    double real_number() {
        const std::string text(rest_);
        char* end = nullptr;
        const double number = std::strtod(text.c_str(), &end);
        if (end == text.c_str()) {
            fail("a number");
        }
        skip(rest_.substr(0, static_cast<std::size_t>(end - text.c_str()) +
                                 (*end == 'f' ? 1 : 0))); // C's suffix
        return number;
    }

    void call(const std::string& name) {
        const auto what = choose<Operator>("function", name,
                                           {{"min", Operator::min},
                                            {"max", Operator::max},
                                            {"abs", Operator::abs},
                                            {"hash", Operator::hash}});
        conditional();
        if (Expression::operands_of(what) == 2) {
            require(",");
            conditional();
        }
        require(")");
        terms_.push_back({what});
    }

    std::string_view rest_;
    const Symbols& symbols_;
    bool is_real_;
    std::vector<Expression::Term> terms_;
    std::size_t depth_ = 0;
};

/// Whether a sum, a difference, a product or a left shift leaves the range of a signed 64-bit number.
bool overflows(Operator what, std::int64_t left, std::int64_t right) {
    std::int64_t result = 0;
    switch (what) {
    case Operator::add:
        return __builtin_add_overflow(left, right, &result);
    case Operator::subtract:
        return __builtin_sub_overflow(left, right, &result);
    case Operator::multiply:
        return __builtin_mul_overflow(left, right, &result);
    case Operator::shift_left:
        return right < 0 || right > 63 || __builtin_mul_overflow(left, std::uint64_t{1} << right, &result);
    default:
        return false;
    }
}

/// Evaluates a constant, and throws if it overflows. Wrapping is right in a kernel, but would make a size
/// wrong.
std::int64_t exact_value_of(std::string_view text) {
    std::vector<Expression::Term> stack;
    for (const Expression::Term& term : ExpressionParser(text, {}).parse()) {
        const auto first = stack.end() - Expression::operands_of(term.what);
        std::vector<Expression::Term> step(first, stack.end());
        if ((term.what == Operator::constant && term.value < 0) ||
            (step.size() == 2 && overflows(term.what, step[0].value, step[1].value))) {
            throw InputError(in_quotes(text) +
                             " is out of range; expected every part of it to be below 2^63");
        }
        step.push_back(term);
        stack.erase(first, stack.end());
        stack.push_back({Operator::constant, value_of(Expression(step))});
    }
    return stack.back().value;
}

void refuse_map(const Field& field) {
    if (field.is_map()) {
        field.fail("expected an expression; one with '?' and ':' needs quotes");
    }
}

} // namespace

Expression parse_expression(std::string_view text, const Symbols& symbols) {
    return Expression(ExpressionParser(text, symbols).parse());
}

Expression read_expression(const Field& field, const Symbols& symbols) {
    refuse_map(field);
    return field.parse([&](const std::string& text) { return parse_expression(text, symbols); });
}

RealExpression read_real_expression(const Field& field, const Symbols& symbols) {
    refuse_map(field);
    return RealExpression(
        field.parse([&](const std::string& text) { return ExpressionParser(text, symbols, true).parse(); }));
}

std::int64_t value_of(const Expression& constant) {
    std::vector<LaneValues> stack;
    return constant.evaluate({}, stack)[0];
}

long double read_number(const Field& field, bool is_real) {
    const std::string text(trimmed(field.text()));
    char* end = nullptr;
    if (const long double number = std::strtold(text.c_str(), &end); !text.empty() && *end == '\0') {
        return number;
    }
    std::vector<double> stack;
    return is_real ? read_real_expression(field, {}).evaluate(nullptr, stack)
                   : static_cast<long double>(value_of(read_expression(field, {})));
}

std::uint64_t read_constant(const Field& field, std::uint64_t min, std::uint64_t max) {
    refuse_map(field);
    const auto value = static_cast<std::uint64_t>(field.parse(exact_value_of));
    if (value < min || value > max) {
        field.fail(in_quotes(field.text()) + " is out of range; expected " + std::to_string(min) + " to " +
                   std::to_string(max));
    }
    return value;
}

bool is_identifier(std::string_view text) {
    return !text.empty() && !starts_with_digit(text) && std::all_of(text.begin(), text.end(), is_word_letter);
}

} // namespace durango::detail
