#pragma once

#include <durango/results/measurement.hpp>

#include <map>
#include <unordered_map>

namespace durango::detail {

/// The results of the named steps. A `StepResult` takes about 100 KB, nearly all of it names, descriptions
/// and zeros. This keeps each text once, and of each step only the values that differ from an earlier one's.
class StepTable {
public:
    void add(StepResult step);

    std::size_t size() const { return rows_.size(); }
    StepResult operator[](std::size_t index) const;

    // These need no unpacking.
    const std::string& name_of(std::size_t index) const { return rows_[index].rest.name; }
    bool ran_shaders(std::size_t index) const { return rows_[index].rest.shader_notes.has_value(); }
    std::optional<std::size_t> index_of(const std::string& name) const;

private:
    /// A number, and the index of what it is a value of.
    struct Cell {
        std::uint32_t index;
        bool flag; // whether a metric is defined, or a cause is useful work
        double value;
    };

    struct Row {
        StepResult rest;           // without metrics, bottlenecks and loads
        std::size_t reference;     // in `references_`
        std::vector<Cell> metrics; // those that differ from the reference
        std::vector<Cell> bottlenecks;
        std::vector<Cell> loads; // a block's load, which has no cause's name, and then its causes
    };

    std::uint32_t index_of(const Bottleneck& cause);
    Bottleneck cause_in(const Cell& cell) const;

    std::vector<Row> rows_;
    std::unordered_map<std::string, std::size_t> by_name_;
    /// Steps with the same agents and as many metrics have the same metrics. The first one's are the
    /// reference.
    std::map<std::pair<std::vector<std::string>, std::size_t>, std::size_t> reference_for_;
    std::vector<std::vector<Reading>> references_;
    std::unordered_map<std::string, std::uint32_t> cause_for_; // by block and name
    std::vector<Bottleneck> causes_;
};

} // namespace durango::detail
