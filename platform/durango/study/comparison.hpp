/// Says what changed from the JSON results of one run to those of others, and why.
#pragma once

#include <durango/study/saved_run.hpp>

namespace durango::detail {

/// Each function throws `InputError` if a file does not hold results.
class Comparison {
public:
    /// The first is the one that the others are compared with.
    explicit Comparison(const std::vector<std::string>& files);

    /// It explains the run, and the few steps that changed most.
    StudyReport report() const;
    /// It explains every step that changed, and has the runs' own results.
    SavedRun::Json page_data() const;

private:
    StudyReport compare_with_first(std::size_t run, std::size_t most_steps_explained) const;

    std::vector<std::string> files_;
    std::vector<SavedRun> runs_;
};

} // namespace durango::detail
