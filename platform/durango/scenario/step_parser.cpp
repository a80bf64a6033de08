#include <durango/scenario/step_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/scenario/traffic_parser.hpp>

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

class StepParser {
public:
    explicit StepParser(const Scenario& scenario) : scenario_(scenario) {}

    Steps read_steps(const Field& list, const Context& context) {
        if (!list.is_list() && !list.is_null()) {
            list.fail("expected a list of steps, each starting with '- '");
        }
        Steps steps;
        for (const Field& item : list.items()) {
            steps.push_back(read_step(item, context));
        }
        return steps;
    }

    bool has_foreground() const { return has_foreground_; }

private:
    /// A step is `KIND: BODY`. Its `name` and `background` may stand in the body or beside it.
    Step read_step(const Field& item, Context context) {
        const std::vector<std::string> kinds{"traffic", "signal", "wait", "delay", "repeat"};
        const Fields outer = item.fields(with_common_keys(kinds));
        std::vector<Field> bodies;
        for (const std::string& kind : kinds) {
            if (const auto body = outer.find(kind)) {
                bodies.push_back(*body);
            }
        }
        if (bodies.size() != 1) {
            item.fail("expected exactly one of " + joined(kinds) + " in a step");
        }
        const Field& body = bodies.front();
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
        if (body.key() == "traffic") {
            return body.fields(with_common_keys(traffic_keys()));
        }
        if (body.key() == "repeat") {
            return body.fields(with_common_keys({"count", "var", "values", "warmup", "steps"}));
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
