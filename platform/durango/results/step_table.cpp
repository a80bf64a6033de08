#include <durango/results/step_table.hpp>

namespace durango::detail {

void StepTable::add(StepResult step) {
    const auto [reference, is_new] =
        reference_for_.try_emplace({step.agents, step.metrics.size()}, references_.size());
    if (is_new) {
        references_.push_back(step.metrics);
    }
    Row row{{}, reference->second, {}, {}, {}};
    for (std::uint32_t index = 0; index < step.metrics.size(); ++index) {
        if (const std::optional<double> value = step.metrics[index].value;
            value != references_[row.reference][index].value) {
            row.metrics.push_back({index, value.has_value(), value.value_or(0)});
        }
    }
    for (const Bottleneck& bottleneck : step.bottlenecks) {
        row.bottlenecks.push_back({index_of(bottleneck), false, bottleneck.share});
    }
    for (const BlockLoad& block : step.loads) {
        row.loads.push_back({index_of(Bottleneck{block.group, "", "", 0}), false, block.load});
        for (const auto& [cause, is_work] : block.causes) {
            row.loads.push_back({index_of(cause), is_work, cause.share});
        }
    }
    row.metrics.shrink_to_fit();
    row.loads.shrink_to_fit();
    static_cast<Measurement&>(step) = {{}, {}, {}, std::move(step.verdict), std::move(step.shader_notes)};
    by_name_.emplace(step.name, rows_.size());
    row.rest = std::move(step);
    rows_.push_back(std::move(row));
}

StepResult StepTable::operator[](std::size_t index) const {
    const Row& row = rows_[index];
    StepResult step = row.rest;
    step.metrics = references_[row.reference];
    for (const Cell& cell : row.metrics) {
        step.metrics[cell.index].value = cell.flag ? std::optional(cell.value) : std::nullopt;
    }
    for (const Cell& cell : row.bottlenecks) {
        step.bottlenecks.push_back(cause_in(cell));
    }
    for (const Cell& cell : row.loads) {
        if (const Bottleneck cause = cause_in(cell); cause.cause.empty()) {
            step.loads.push_back({cause.block, cause.share, {}});
        } else {
            step.loads.back().causes.emplace_back(cause, cell.flag);
        }
    }
    return step;
}

std::optional<std::size_t> StepTable::index_of(const std::string& name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? std::optional(found->second) : std::nullopt;
}

std::uint32_t StepTable::index_of(const Bottleneck& cause) {
    const auto [entry, is_new] = cause_for_.try_emplace(cause.block + " " + cause.cause, causes_.size());
    if (is_new) {
        causes_.push_back(cause);
    }
    return entry->second;
}

Bottleneck StepTable::cause_in(const Cell& cell) const {
    Bottleneck cause = causes_[cell.index];
    cause.share = cell.value;
    return cause;
}

} // namespace durango::detail
