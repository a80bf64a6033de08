/// Every kind of step, with its keys, the agents that have it, and its reader.
#pragma once

#include <durango/input/keys.hpp>
#include <durango/parse/scenario_draft.hpp>

namespace durango::detail {

struct StepKind {
    std::string name;
    const char* description;
    std::optional<Keys> keys;      // none if its body is a single value
    std::vector<AgentKind> agents; // empty for all
    /// Null for `submit`, `signal`, `wait`, `delay` and `repeat`, which `step_parser.cpp` reads.
    std::function<Step::Action(const Fields&, ScenarioDraft&, const Agent&)> read = {};
};

const std::vector<StepKind>& step_kinds();
bool is_for(const StepKind& kind, AgentKind agent);
/// The names of an agent's steps.
std::vector<std::string> steps_of(AgentKind agent);
/// The steps of all agents, each name once.
const Keys& every_step();
/// A list of an agent's steps.
Form steps_form(AgentKind agent);

} // namespace durango::detail
