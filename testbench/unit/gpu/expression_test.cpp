#include <durango/parse/expression_parser.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

/// Compares every lane with the same expression in C++. `a` is linear in the lane number, and `b` is not.
template <class Function>
void expect_as_in_cpp(const std::string& text, Function function) {
    std::vector<LaneValues> registers(2);
    registers[0].set_linear(static_cast<std::uint64_t>(-40), 3);
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        registers[1].spread()[lane] = lane * lane % 13 + 1;
    }
    std::vector<LaneValues> stack;
    const LaneValues& values =
        detail::parse_expression(text, {{"a", 0}, {"b", 1}}).evaluate(registers, stack);
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        ASSERT_EQ(values[lane], function(registers[0][lane], registers[1][lane]))
            << text << " in lane " << lane;
    }
}

#pragma GCC diagnostic ignored "-Wparentheses"
#define EXPECT_AS_IN_CPP(text)                                                                               \
    expect_as_in_cpp(#text, []([[maybe_unused]] std::int64_t a, [[maybe_unused]] std::int64_t b) {           \
        return static_cast<std::int64_t>(text);                                                              \
    })

TEST(Expression, HasThePrecedenceAndTheResultsOfC) {
    EXPECT_AS_IN_CPP(a * 5 - 3 - a * 2 + 0x10);
    EXPECT_AS_IN_CPP(a * a / b % 7 - -b);
    EXPECT_AS_IN_CPP(a / 8 * 100 + a % 8 + a * b / 1 + a / -4);
    EXPECT_AS_IN_CPP(b << 2 + 1 | a >> 1 & 6 ^ ~b);
    EXPECT_AS_IN_CPP(a < b == b >= 4 || a > 9 && b != 2);
    EXPECT_AS_IN_CPP(a <= 0 ? b > 3 ? 1 : a : a == 2 ? 3 : (a + b) * 2);
}

std::int64_t constant(const std::string& text) {
    return detail::value_of(detail::parse_expression(text, {}));
}

TEST(Expression, HasFunctionsAndUnits) {
    EXPECT_EQ(constant("min(3, -4) * max(2, abs(-5)) + !0"), -19);
    EXPECT_EQ(constant("2 MiB / 4KiB + 1u"), 513);
}

TEST(Expression, DivisionNeverTraps) {
    EXPECT_EQ(constant("7 / 0 + 7 % 0"), 0);
    EXPECT_EQ(constant("(1 << 63) / -1"), INT64_MIN);
}

TEST(Expression, SaysWhatItExpected) {
    const auto refuses = [](const std::string& text, const std::string& cause) {
        EXPECT_THAT(
            [&] {
                detail::parse_expression(text, {{"thread", 0}});
            },
            testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
    };
    refuses("thred * 4", "did you mean 'thread'");
    refuses("(thread + 1", "expected ')'");
    refuses("thread 4", "expected an operator at '4'");
    refuses(std::string(100, '(') + "1" + std::string(100, ')'), "limit of 64");
    refuses(std::string(100'000, '-') + "1", "limit of 64");
}

} // namespace
} // namespace durango::test
