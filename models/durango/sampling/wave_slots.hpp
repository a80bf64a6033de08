/// Which of the GPU's wave slots are in use. A slot decides where a wave's scratch memory is, so an untimed
/// wave borrows a free one, and keeps it if it moves to a CU.
#pragma once

#include <cstddef>
#include <vector>

namespace durango::detail {

class WaveSlots {
public:
    explicit WaveSlots(unsigned count) : is_taken_(count), free_(count) {}

    std::size_t free() const { return free_; }

    /// The first free slot from `preferred` on. There must be one.
    unsigned take(unsigned preferred) {
        while (is_taken_[preferred]) {
            preferred = preferred + 1 < is_taken_.size() ? preferred + 1 : 0;
        }
        is_taken_[preferred] = true;
        --free_;
        return preferred;
    }

    void give(unsigned slot) {
        is_taken_[slot] = false;
        ++free_;
    }

private:
    std::vector<bool> is_taken_;
    std::size_t free_;
};

} // namespace durango::detail
