/// Compares sets of bytes with arrays of bits, under random operations.
#include <durango/races/byte_set.hpp>

#include <gtest/gtest.h>

#include <bitset>
#include <random>

namespace durango::detail {
namespace {

struct PageAndBits {
    PageBytes bytes;
    std::bitset<page_size> bits;
};

/// A few ranges, near each other or across the page.
PageAndBits random_page(std::mt19937& random) {
    PageAndBits page;
    const unsigned reach = random() % 2 == 0 ? 300 : static_cast<unsigned>(page_size);
    for (unsigned count = random() % 4; count > 0; --count) {
        const auto first = static_cast<unsigned>(random() % reach);
        const auto end = first + 1 + static_cast<unsigned>(random() % (reach - first));
        page.bytes.add(first, end);
        page.bits |= ~std::bitset<page_size>() >> (page_size - (end - first)) << first;
    }
    if (random() % 2 == 0) {
        page.bytes.shrink();
    }
    return page;
}

std::bitset<page_size> bits_of(const PageBytes& bytes) {
    std::bitset<page_size> bits;
    for (auto offset = bytes.first_in(0, page_size); offset;
         offset = bytes.first_in(*offset + 1, page_size)) {
        bits.set(*offset);
    }
    return bits;
}

TEST(PageBytes, AgreesWithAnArrayOfBits) {
    std::mt19937 random(1);
    for (unsigned round = 0; round < 150; ++round) {
        auto [bytes, bits] = random_page(random);
        const PageAndBits other = random_page(random);
        const PageBytes common = bytes.common_with(other.bytes);
        ASSERT_TRUE(bits_of(common) == (bits & other.bits)) << round;
        ASSERT_EQ(common.empty(), (bits & other.bits).none()) << round;
        bytes.remove(other.bytes);
        ASSERT_EQ(bytes.empty(), (bits & ~other.bits).none()) << round;
        bytes.add(100, 101);
        ASSERT_TRUE(bits_of(bytes) == (bits & ~other.bits).set(100)) << round;
    }
}

} // namespace
} // namespace durango::detail
