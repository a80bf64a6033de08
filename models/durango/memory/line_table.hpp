#pragma once

#include <cstdint>
#include <vector>

namespace durango::detail {

/// An open-addressing hash map, keyed by line address. Unlike `std::unordered_map`, it does not allocate for
/// each entry. Inserting or erasing invalidates pointers into it.
template <class Value>
class LineTable {
public:
    Value* find(std::uint64_t line) {
        Slot& slot = slots_[probe(line)];
        return slot.line == line ? &slot.value : nullptr;
    }

    Value& operator[](std::uint64_t line) {
        if (count_ * 4 >= slots_.size()) {
            grow();
        }
        Slot& slot = slots_[probe(line)];
        if (slot.line != line) {
            slot = {line, Value{}};
            ++count_;
        }
        return slot.value;
    }

    /// The line must be present.
    void erase(std::uint64_t line) {
        erase_if(line, [](const Value& /*value*/) { return true; });
    }

    /// Erases the line, which must be present, if `is_done` returns true for its value.
    template <class Predicate>
    void erase_if(std::uint64_t line, Predicate is_done) {
        std::size_t hole = probe(line);
        if (!is_done(slots_[hole].value)) {
            return;
        }
        for (std::size_t index = next(hole); slots_[index].line != vacant; index = next(index)) {
            // Shift an entry back into the hole, unless that would put it before the slot that it hashes to.
            if (((index - home(slots_[index].line)) & mask()) >= ((index - hole) & mask())) {
                slots_[hole] = slots_[index];
                hole = index;
            }
        }
        slots_[hole].line = vacant;
        --count_;
    }

private:
    static constexpr std::uint64_t vacant = ~std::uint64_t{0};

    struct Slot {
        std::uint64_t line = vacant;
        Value value{};
    };

    std::size_t mask() const { return slots_.size() - 1; }
    std::size_t next(std::size_t index) const { return (index + 1) & mask(); }
    std::size_t home(std::uint64_t line) const { return (line * 0x9E3779B97F4A7C15 >> 40) & mask(); }

    std::size_t probe(std::uint64_t line) const {
        std::size_t index = home(line);
        while (slots_[index].line != line && slots_[index].line != vacant) {
            index = next(index);
        }
        return index;
    }

    void grow() {
        std::vector<Slot> old(slots_.size() * 2);
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.line != vacant) {
                slots_[probe(slot.line)] = slot;
            }
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16);
    std::size_t count_ = 0;
};

} // namespace durango::detail
