#pragma once

#include <durango/core/measure.hpp>

#include "durango/core/observer.hpp"
#include <memory>

/// Helpers for the modules that assemble blocks.
namespace durango::detail {

template <class Block>
using Blocks = std::vector<std::unique_ptr<Block>>;

/// Appends a block whose name ends in its index.
template <class Block, class... Arguments>
Block& add_block(Blocks<Block>& blocks, const std::string& name, Arguments&&... arguments) {
    blocks.push_back(std::make_unique<Block>((name + std::to_string(blocks.size())).c_str(),
                                             std::forward<Arguments>(arguments)...));
    return *blocks.back();
}

template <class Config>
Config clocked(Config config, Frequency clock) {
    config.clock = clock;
    return config;
}

template <class... Block>
void append_statistics(StatisticsList& all, const Blocks<Block>&... kinds) {
    const auto append = [&](const auto& blocks) {
        for (const auto& block : blocks) {
            all.push_back(&block->statistics());
        }
    };
    (append(kinds), ...);
}

template <class... Block>
void observe_all(Observer* observer, const Blocks<Block>&... kinds) {
    const auto observe = [&](const auto& blocks) {
        for (const auto& block : blocks) {
            block->observe(observer);
        }
    };
    (observe(kinds), ...);
}

} // namespace durango::detail
