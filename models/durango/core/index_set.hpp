#pragma once

#include <durango/core/units.hpp>

#include <vector>

namespace durango::detail {

/// A set of small numbers, as a bit mask. Those below 64 need no memory outside the object.
class IndexSet {
public:
    explicit IndexSet(std::size_t limit) : others_(limit / word_bits) {}

    void insert(std::size_t index) { word_of(index) |= bit_of(index); }
    void erase(std::size_t index) { word_of(index) &= ~bit_of(index); }

    /// Visits the members in ascending order.
    template <class Visitor>
    void for_each(Visitor visit) const {
        std::uint64_t word = first_;
        for (std::size_t number = 0;; word = others_[number++]) {
            for (; word != 0; word &= word - 1) {
                visit(number * word_bits + lowest_bit(word));
            }
            if (number == others_.size()) {
                return;
            }
        }
    }

private:
    static constexpr std::size_t word_bits = 64;

    static std::uint64_t bit_of(std::size_t index) { return std::uint64_t{1} << index % word_bits; }
    std::uint64_t& word_of(std::size_t index) {
        return index < word_bits ? first_ : others_[index / word_bits - 1];
    }

    std::uint64_t first_ = 0;
    std::vector<std::uint64_t> others_;
};

} // namespace durango::detail
