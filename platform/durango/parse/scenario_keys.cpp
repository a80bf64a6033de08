#include <durango/parse/scenario_keys.hpp>

#include <durango/input/machine_keys.hpp>
#include <durango/parse/kernel_keys.hpp>
#include <durango/parse/resource_keys.hpp>
#include <durango/parse/step_kinds.hpp>

namespace durango::detail {
namespace {

Form streams_form() {
    Keys agents;
    for (AgentId id = 1; agent_with(id) != nullptr; ++id) {
        const Agent& agent = *agent_with(id);
        agents.emplace_back(agent.name, steps_form(agent.kind), "This agent's steps, which start in order");
    }
    return form::map(agents);
}

Form expectations_form() {
    using namespace form;
    return map(
        {{"hazards", one_or_list(map(expected_hazard_keys())), "The hazards that the run should have"},
         {"races", one_or_list(map(expected_race_keys())), "Exactly the races that the run should have"}},
        either({text(), map(bound_keys())}));
}

} // namespace

const Keys& scenario_keys() {
    using namespace form;
    static const Form free_text = either({text(), nothing()});
    static const Keys keys{
        {"version", one_of({"1"}), "The version of this format", Key::required},
        {"name", free_text, "What the results call the scenario; by default, its file's name"},
        {"description", free_text, "Free text"},
        {"vars", map({}, text()), "Values that ${name} stands for, and that --set vars.NAME=VALUE changes"},
        {"platform", map(platform_keys()), "The machine"},
        {"resources", map({}, map(resource_keys())), "Buffers and surfaces, by name"},
        {"kernels", map({}, either({map(source_kernel_keys()), map(coded_kernel_keys())})),
         "By name: a shader's 'source', or 'code' in the kernel language"},
        {"streams", named("streams", streams_form),
         "A list of steps for each agent. Streams run side by side", Key::required},
        {"expect", named("expect", expectations_form), "For each metric, a value or {min, max}"},
        {"goal", text(), "The metric that studies try to lower; time_ns by default"}};
    return keys;
}

Keys platform_keys() {
    return select_keys(machine_keys(), {"preset", "set"});
}

const Keys& bound_keys() {
    static const Keys keys{{"min", form::text(), "The least value that passes"},
                           {"max", form::text(), "The greatest value that passes"}};
    return keys;
}

const Keys& expected_hazard_keys() {
    static const Keys keys{{"kind", form::one_of(hazard_kinds()), "What goes wrong", Key::required},
                           {"resource", form::text(), "The resource's name", Key::required},
                           {"fix", form::one_of(fixes()), "The step that the report should propose"}};
    return keys;
}

const Keys& expected_race_keys() {
    static const Keys keys{
        {"resource", form::text(), "The resource's name, or that of a data share", Key::required}};
    return keys;
}

} // namespace durango::detail
