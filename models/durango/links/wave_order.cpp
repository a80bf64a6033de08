#include <durango/links/wave_order.hpp>

#include <utility>

namespace durango::detail {

void WaveTurn::join(WaveOrder& order, std::uint64_t group, unsigned wave) {
    order_ = &order;
    place_ = order.emplace_hint(order.end(), WaveOrder::key_type{group, 0, wave}, this);
    waiting_.clear();
    accesses_ = 0;
    is_ending_ = false;
}

void WaveTurn::reach_barrier() {
    if (order_ != nullptr && !is_ending_) {
        WaveOrder::node_type node = order_->extract(place_);
        ++std::get<1>(node.key());
        place_ = order_->insert(std::move(node));
        advance(*order_);
    }
}

void WaveTurn::end() {
    if (order_ == nullptr) {
        return;
    }
    WaveOrder& order = *order_;
    is_ending_ = true;
    if (accesses_ == 0) {
        order.erase(place_);
        order_ = nullptr;
    }
    advance(order);
}

void WaveTurn::when_due(std::function<void()> perform) {
    if (order_ == nullptr) {
        perform();
        return;
    }
    waiting_.push_back(std::move(perform));
    advance(*order_);
}

/// Performs the first wave's accesses, and goes on to the next wave if that ends its turn.
void WaveTurn::advance(WaveOrder& order) {
    while (!order.empty()) {
        WaveTurn& first = *order.begin()->second;
        for (const std::function<void()>& perform : std::exchange(first.waiting_, {})) {
            --first.accesses_;
            perform();
        }
        if (!first.is_ending_ || first.accesses_ > 0) {
            return;
        }
        first.order_ = nullptr;
        order.erase(order.begin());
    }
}

} // namespace durango::detail
