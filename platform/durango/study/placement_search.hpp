/// Simulates several choices of the pages that go into ESRAM.
#pragma once

#include <durango/study/saved_run.hpp>
#include <durango/study/scenario_editor.hpp>

namespace durango::detail {

struct PlacementCandidate {
    std::string name;
    EsramPlan plan;
    std::optional<SavedRun> result = {};
    std::string remark = {}; // why it has no result
};

/// The first has everything in DRAM, and has a result. Prints the complaints of the scenario as it stands.
/// Throws `InputError` or `FailedRun`.
std::vector<PlacementCandidate> try_placements(const RunRequest& request, const ScenarioData& scenario,
                                               const ScenarioEditor& editor, unsigned jobs);

} // namespace durango::detail
