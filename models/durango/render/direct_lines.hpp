/// Lets an untimed CB or DB work on lines where they lie in memory, without its caches.
#pragma once

#include <durango/core/line.hpp>

#include <deque>
#include <functional>

namespace durango::detail {

class DirectLines {
public:
    /// Both take virtual addresses.
    struct Memory {
        /// The bytes of the stripe that holds an address, or null unless they may be read and written in
        /// place.
        std::function<std::uint8_t*(std::uint64_t)> stripe_of;
        std::function<void(bool writes, std::uint64_t line, LineData& data)> transfer;
    };

    explicit DirectLines(Memory memory) : memory_(std::move(memory)) {}

    /// The line's bytes, or a copy of them. A line may be opened once before each `close`.
    std::uint8_t* open(std::uint64_t line) {
        if (line / stripe_size != stripe_) {
            stripe_ = line / stripe_size;
            stripe_bytes_ = memory_.stripe_of(line);
        }
        if (stripe_bytes_ != nullptr) {
            return stripe_bytes_ + line % stripe_size;
        }
        Copy& copy = copies_.emplace_back(Copy{line});
        memory_.transfer(false, line, copy.original);
        copy.data = copy.original;
        return copy.data.data();
    }

    /// Writes back the copies that have changed.
    void close() {
        stripe_ = no_stripe;
        for (; !copies_.empty(); copies_.pop_back()) {
            if (Copy& copy = copies_.back(); copy.data != copy.original) {
                memory_.transfer(true, copy.line, copy.data);
            }
        }
    }

private:
    struct Copy {
        std::uint64_t line;
        LineData original{};
        LineData data{};
    };

    static constexpr std::uint64_t no_stripe = ~std::uint64_t{0};

    Memory memory_;
    std::uint64_t stripe_ = no_stripe; // the number of the last
    std::uint8_t* stripe_bytes_ = nullptr;
    std::deque<Copy> copies_;
};

} // namespace durango::detail
