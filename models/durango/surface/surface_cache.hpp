#pragma once

#include <durango/surface/surface.hpp>

#include <algorithm>
#include <deque>
#include <mutex>

namespace durango::detail {

/// Keeps the address tables of the surfaces that image descriptors have described. Threads may share it.
class SurfaceCache {
public:
    explicit SurfaceCache(unsigned pipes) : pipes_(pipes) {}

    /// The result lasts as long as the cache. Throws `InputError` for a description that is not valid.
    const Surface& find(const Surface::Description& description) {
        const std::lock_guard lock(mutex_);
        const auto known = std::find_if(surfaces_.begin(), surfaces_.end(), [&](const Surface& surface) {
            return surface.description() == description;
        });
        return known != surfaces_.end() ? *known : surfaces_.emplace_back(description, pipes_);
    }

private:
    unsigned pipes_;
    std::deque<Surface> surfaces_;
    std::mutex mutex_;
};

} // namespace durango::detail
