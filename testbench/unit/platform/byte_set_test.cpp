/// Compares sets of bytes with arrays of bits, under random operations.
#include <durango/races/byte_set.hpp>

#include <gtest/gtest.h>

#include <bitset>
#include <random>
#include <set>

namespace durango::detail {
namespace {

using PageBits = std::bitset<page_size>;

struct PageAndBits {
    PageBytes bytes;
    PageBits bits;
};

/// Few or many ranges, short or long, of any alignment, near each other or across the page. So it takes each
/// of the three forms.
PageAndBits random_page(std::mt19937& random) {
    const auto pick = [&random](std::initializer_list<unsigned> choices) {
        return choices.begin()[random() % choices.size()];
    };
    PageAndBits page;
    const unsigned reach = pick({2048, page_size, page_size});
    const unsigned count = pick({0, 1, 2, 3, 20, 100, 3000});
    const unsigned longest = count <= 3 ? pick({1, page_size}) : pick({1, 3});
    unsigned unit = pick({1, 4, 4, 16, 256});
    for (unsigned index = 0; index < count; ++index) {
        unit = index == count / 2 ? pick({unit, unit, 2}) : unit;
        const auto first = static_cast<unsigned>(random() % (reach / unit)) * unit;
        const unsigned end = std::min(reach, first + static_cast<unsigned>(1 + random() % longest) * unit);
        page.bytes.add(first, end);
        for (unsigned offset = first; offset < end; ++offset) {
            page.bits.set(offset);
        }
    }
    if (random() % 2 == 0) {
        page.bytes.shrink();
    }
    return page;
}

void expect_same(const PageBytes& bytes, const PageBits& expected) {
    PageBits bits;
    unsigned end = 0;
    for (unsigned offset = 0; (offset = bytes.first_in(end, page_size)) < page_size; end = offset + 1) {
        EXPECT_EQ(bytes.first_in(end, (end + offset) / 2), (end + offset) / 2);
        bits.set(offset);
    }
    PageBytes last_byte({end - std::min(end, 1U), end}, 0);
    last_byte.shrink();
    EXPECT_EQ(bytes.may_overlap(last_byte), expected.any());
    EXPECT_TRUE(bits == expected);
    EXPECT_EQ(bytes.empty(), expected.none());
    if (expected.any()) {
        EXPECT_EQ(bytes.bounds().first, bytes.first_in(0, page_size));
        EXPECT_EQ(bytes.bounds().end, end);
    }
}

TEST(PageBytes, AgreesWithAnArrayOfBits) {
    std::mt19937 random(1);
    for (unsigned round = 0; round < 600 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        auto [bytes, bits] = random_page(random);
        const PageAndBits other = random_page(random);
        expect_same(bytes, bits);
        expect_same(bytes.common_with(other.bytes), bits & other.bits);
        EXPECT_TRUE(bytes.may_overlap(other.bytes) || (bits & other.bits).none());
        bytes.remove(other.bytes);
        expect_same(bytes, bits & ~other.bits);
        bytes.add(100, 101);
        expect_same(bytes, (bits & ~other.bits).set(100));
    }
}

TEST(ByteSet, FindsScatteredBytesAndGivesThePagesInOrder) {
    std::mt19937 random(1);
    ByteSet bytes;
    for (const unsigned count : {3000U, 5U}) {
        std::set<std::uint64_t> expected;
        std::set<std::uint64_t> pages;
        for (unsigned index = 0; index < count; ++index) {
            const std::uint64_t address = (2 + random() % 1000) * page_size - 1 - random() % 2 * 500;
            const AddressRange asked{address - page_size, address + 2};
            const auto next = expected.lower_bound(asked.first);
            ASSERT_EQ(bytes.first_in(asked), next != expected.end() ? std::min(*next, asked.end) : asked.end);
            bytes.add({address, address + 2});
            expected.insert({address, address + 1});
            pages.insert({address / page_size, (address + 1) / page_size});
        }
        std::vector<std::uint64_t> taken;
        for (const auto& [page, in_page] : bytes.take()) {
            taken.push_back(page);
        }
        EXPECT_EQ(taken, std::vector(pages.begin(), pages.end()));
        EXPECT_TRUE(bytes.empty());
    }
}

} // namespace
} // namespace durango::detail
