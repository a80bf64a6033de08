/// Works out the queues, ports and step names that a scenario needs, since SystemC cannot add any later.
#pragma once

#include <durango/device/device_layout.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

struct StreamPlan {
    /// Each has a queue of its own: the one with the same index in the layout.
    struct PlannedStream {
        enum class Kind {
            declared,   ///< an entry of `streams`
            background, ///< a background step, which repeats beside its parent
            submitted,  ///< the steps that its parent, a CPU core, submits to one GPU queue
        };

        Kind kind;
        std::size_t parent;           // unless it is declared
        const Steps* steps = nullptr; // if it is declared
        const Step* background_step = nullptr;
        std::vector<std::string> outer_names = {};    // of the repeats around that
        double step_count = 0;                        // that it will run, for the progress line
        std::vector<const Step*> pipeline_draws = {}; // its steps that have a `Draw::pipeline`
    };

    struct StepName {
        std::string name;
        std::string agent;
        bool is_repeat;
    };

    /// Throws `InputError` if a step does not fit the machine.
    StreamPlan(const ScenarioData& scenario, const SocConfig& config, Random random);

    DeviceLayout layout;
    std::vector<PlannedStream> streams;
    std::vector<StepName> step_names;
    /// That no read of an agent with an `expect` is wrong.
    std::vector<Expectation> read_expectations;
};

} // namespace durango::detail
