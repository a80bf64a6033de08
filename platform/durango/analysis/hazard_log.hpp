/// Gathers incidents into one finding for each resource and cause, and compares those with what was expected.
#pragma once

#include <durango/analysis/results.hpp>
#include <durango/analysis/step_book.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

class HazardLog {
public:
    /// A resource, by its index, and an offset in it.
    struct Where {
        std::size_t resource;
        std::uint64_t offset;
    };

    void add(const Incident& incident, Where where);
    /// In order of their first incidents.
    std::vector<Hazard> findings(const std::vector<Resource>& resources, const StepBook& steps) const;

private:
    struct Entry {
        Incident first;
        std::size_t resource;
        AddressRange offsets;
        std::uint64_t count;
    };

    std::vector<Entry> entries_;
};

/// Marks the hazards that were expected, and lists the expected ones that did not occur.
void match_hazards(const std::vector<ExpectedHazard>& expected, Results& results);

} // namespace durango::detail
