/// Gathers the primitives that a tessellator or a geometry shader makes into batches.
#pragma once

#include <durango/geometry/batch.hpp>

#include <deque>
#include <utility>

namespace durango::detail {

/// Gives a stage the next batch that has yet to be shaded, or null if there is none at the moment.
using BatchSource = std::function<std::shared_ptr<Batch>(Time now)>;

class BatchPacker {
public:
    /// Starts a primitive, whose corners the caller then adds to the batch. `make` gives an empty batch.
    template <class Make>
    Batch& add_primitive(std::uint64_t id, Make make) {
        if (!open_ || open_->is_full()) {
            close();
            open_ = make();
        }
        open_->primitive_ids.push_back(id);
        return *open_;
    }

    /// The next primitive starts a new batch.
    void close() {
        if (open_) {
            closed_.push_back(std::exchange(open_, nullptr));
        }
    }

    /// The oldest closed batch, or null.
    std::shared_ptr<Batch> take() {
        if (closed_.empty()) {
            return nullptr;
        }
        std::shared_ptr<Batch> batch = std::move(closed_.front());
        closed_.pop_front();
        return batch;
    }

private:
    std::shared_ptr<Batch> open_;
    std::deque<std::shared_ptr<Batch>> closed_;
};

} // namespace durango::detail
