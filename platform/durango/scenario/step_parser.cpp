#include <durango/scenario/step_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/scenario/traffic_parser.hpp>

#include "durango/scenario/gpu_step_parser.hpp"
#include <algorithm>

namespace durango::detail {
namespace {

/// Steps that take no simulated time would escape `--max-time`, so their number needs a limit of its own.
constexpr std::uint64_t max_executions = 1'000'000'000;

/// What surrounds a step.
struct Context {
    const Agent* agent;
    std::uint64_t executions = 1;
    bool background = false;
};

struct StepKind {
    std::string name;
    std::optional<std::vector<std::string>> keys; // none if its body is a single value
    std::vector<AgentKind> agents;                // empty for all
};

const std::vector<StepKind>& step_kinds() {
    using Keys = std::vector<std::string>;
    static const std::vector<StepKind> all{
        {"traffic", traffic_keys(), {AgentKind::generator, AgentKind::device}},
        {"dispatch", Keys{"kernel", "groups", "threads", "isolate"}, {AgentKind::queue}},
        {"barrier", Keys{}, {AgentKind::queue}},
        {"flush_gpu_caches", Keys{"resource", "offset", "bytes"}, {AgentKind::queue}},
        {"fence", Keys{"resource", "offset", "value"}, {AgentKind::queue}},
        {"wait_fence", Keys{"resource", "offset", "value"}, {AgentKind::queue}},
        {"signal", std::nullopt, {}},
        {"wait", std::nullopt, {}},
        {"delay", std::nullopt, {}},
        {"repeat", Keys{"count", "var", "values", "warmup", "steps"}, {}},
    };
    return all;
}

std::vector<std::string> steps_of(std::optional<AgentKind> agent) {
    std::vector<std::string> names;
    for (const StepKind& kind : step_kinds()) {
        if (!agent || kind.agents.empty() || std::count(kind.agents.begin(), kind.agents.end(), *agent) > 0) {
            names.push_back(kind.name);
        }
    }
    return names;
}

class StepParser {
public:
    explicit StepParser(const Scenario& scenario) : scenario_(scenario) {}

    Steps read_steps(const Field& list, const Context& context) {

        Steps steps;
        for (const Field& item : list.list_items("steps")) {
            steps.push_back(read_step(item, context));
        }
        return steps;
    }

    bool has_foreground() const { return has_foreground_; }

private:
    /// A step is `KIND: BODY`. Its `name` and `background` may stand in the body or beside it.
    Step read_step(const Field& item, Context context) {
        const std::pair<Field, Fields> tagged =
            item.tagged("step", steps_of(std::nullopt), with_common_keys({}));
        const Field& body = tagged.first;
        const Fields& outer = tagged.second;
        if (const auto own = steps_of(context.agent->kind);
            std::count(own.begin(), own.end(), body.key()) == 0) {
            body.fail(context.agent->name + " has no such step; expected one of " + joined(own));
        }
        const Fields inner = body_fields(body);
        const auto common = [&](const std::string& key) {
            if (inner.find(key) && outer.find(key)) {
                outer[key].fail("it also stands inside the step");
            }
            return inner.find(key) ? inner.find(key) : outer.find(key);
        };
        Step step;
        step.place = item.place();
        if (const auto name = common("name")) {
            step.name = read_name(*name);
        }
        if (const auto background = common("background")) {
            step.background = background->parse(parse_flag);
        }
        if (step.background && context.background) {
            body.fail("it is already inside a background step");
        }
        context.background = context.background || step.background;
        step.action = read_action(body, inner, context);
        return step;
    }

    static std::vector<std::string> with_common_keys(std::vector<std::string> keys) {
        keys.insert(keys.end(), {"name", "background"});
        return keys;
    }

    static Fields body_fields(const Field& body) {
        for (const StepKind& kind : step_kinds()) {
            if (kind.name == body.key() && kind.keys) {
                return body.fields(with_common_keys(*kind.keys));
            }
        }
        return {body, {}};
    }

    static std::string read_name(const Field& field) {
        std::string name = field.text();
        if (name.empty() || name.find('.') != std::string::npos) {
            field.fail("expected a name without dots, got " + in_quotes(name));
        }
        return name;
    }

    Step::Action read_action(const Field& body, const Fields& fields, const Context& context) {
        const std::string& kind = body.key();
        if (kind == "repeat") {
            return read_repeat(body, fields, context);
        }
        has_foreground_ = has_foreground_ || !context.background;
        if (kind == "traffic") {
            return read_traffic(fields, *context.agent, scenario_.resources);
        }
        if (kind == "dispatch") {
            return read_dispatch(fields, scenario_);
        }
        if (kind == "barrier") {
            return GpuBarrier{};
        }
        if (kind == "flush_gpu_caches") {
            return read_gpu_flush(fields, scenario_);
        }
        if (kind == "delay") {
            const Duration span = body.parse(parse_duration);
            if (span.seconds > longest_run.seconds) {
                body.fail("it is out of range; expected at most " + to_text(longest_run));
            }
            return Delay{span};
        }
        if (context.background) {
            body.fail("a background step cannot signal or wait, since it repeats without end");
        }
        if (kind == "fence" || kind == "wait_fence") {
            return read_fence(fields, scenario_, kind == "wait_fence");
        }
        return kind == "signal" ? Step::Action{Signal{body.text()}} : Wait{body.text()};
    }

    Repeat read_repeat(const Field& body, const Fields& fields, Context context) {
        const std::vector<Field> values = fields.items("values");
        if (fields.find("values") && (fields.find("count") || !fields.find("var"))) {
            fields["values"].fail("expected it with 'var', and in place of 'count'");
        }
        Repeat repeat;
        repeat.count = fields.find("values") ? values.size() : fields["count"].count(0, max_executions);
        if (const auto warmup = fields.find("warmup")) {
            repeat.warmup = warmup->count(0, std::max<std::uint64_t>(repeat.count, 1) - 1);
        }
        context.executions *= repeat.count;
        if (context.executions > max_executions) {
            body.fail("its steps would run more often than the limit of " + std::to_string(max_executions));
        }
        const Field steps = fields["steps"];
        const std::optional<Field> variable = fields.find("var");
        if (!variable) {
            repeat.bodies.push_back(read_steps(steps, context));
            return repeat;
        }
        unrolled_nodes_ += steps.nodes() * repeat.count;
        if (unrolled_nodes_ > max_nodes) {
            variable->fail("a copy of the steps for each value passes the limit of " +
                           std::to_string(max_nodes) + " nodes");
        }
        Scope scope = steps.scope();
        for (std::uint64_t index = 0; index < repeat.count; ++index) {
            scope.variables[variable->text()] = values.empty() ? std::to_string(index) : values[index].text();
            repeat.bodies.push_back(read_steps(steps.in(scope), context));
        }
        return repeat;
    }

    const Scenario& scenario_;
    std::size_t unrolled_nodes_ = 0;
    bool has_foreground_ = false;
};

} // namespace

std::vector<Stream> read_streams(const Field& streams, const Scenario& scenario) {
    StepParser parser(scenario);
    std::vector<Stream> all;
    for (const Field& entry : streams.entries()) {
        const Agent agent = at_place(entry.place(), [&] { return find_agent(entry.key()); });
        all.push_back({agent, parser.read_steps(entry, {&agent})});
    }
    if (!parser.has_foreground()) {
        streams.fail("expected a step that is not in the background, to say how long the run lasts");
    }
    return all;
}

} // namespace durango::detail
