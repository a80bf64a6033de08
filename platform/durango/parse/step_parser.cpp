#include <durango/parse/step_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/cpu_step_parser.hpp>
#include <durango/parse/step_keys.hpp>
#include <durango/parse/step_kinds.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

/// Steps that take no simulated time are not limited by `--max-time`, so their number has a limit of its own.
constexpr std::uint64_t max_executions = 1'000'000'000;
/// All the packets of a `submit` are held in host memory at once.
constexpr std::uint64_t most_submitted = 100'000;

/// The stream, the repeats and the `submit` that a step is in.
struct Context {
    const Agent* agent;
    std::uint64_t executions = 1;
    bool background = false;
    std::optional<std::uint64_t> outside_submit = {}; // the executions of the `submit` that it is in
};

class StepParser {
public:
    explicit StepParser(ScenarioDraft& scenario) : scenario_(scenario) {}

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
        const std::pair<Field, Fields> tagged = item.tagged("step", every_step(), common_step_keys());
        const Field& body = tagged.first;
        const Fields& outer = tagged.second;
        const auto kind = std::find_if(step_kinds().begin(), step_kinds().end(), [&](const StepKind& one) {
            return one.name == body.key() && is_for(one, context.agent->kind);
        });
        if (kind == step_kinds().end()) {
            body.fail(context.agent->name + " has no such step; expected one of " +
                      joined(steps_of(context.agent->kind)));
        }
        const Fields inner = kind->keys ? body.fields(*kind->keys) : Fields(body, {});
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
        check_place(body, context);
        step.action =
            kind->read ? kind->read(inner, scenario_, *context.agent) : read_control(body, inner, context);
        has_foreground_ = has_foreground_ || (!context.background && body.key() != "repeat");
        return step;
    }

    static std::string read_name(const Field& field) {
        std::string name = field.text();
        if (name.empty() || name.find('.') != std::string::npos) {
            field.fail("expected a name without dots, got " + in_quotes(name));
        }
        return name;
    }

    static void check_place(const Field& body, const Context& context) {
        const auto is_one_of = [&](const std::vector<std::string>& kinds) {
            return std::count(kinds.begin(), kinds.end(), body.key()) > 0;
        };
        if (context.outside_submit && (context.background || is_one_of({"wait", "delay"}))) {
            body.fail("a command buffer cannot hold a wait, a delay or a background step");
        }
        if (context.background && is_one_of({"signal", "wait", "fence", "wait_fence", "map", "unmap",
                                             "submit", "flip", "scan_out"})) {
            body.fail("a background step cannot signal or wait, since it repeats without end");
        }
    }

    Step::Action read_control(const Field& body, const Fields& fields, const Context& context) {
        const std::string& kind = body.key();
        if (kind == "repeat") {
            return read_repeat(body, fields, context);
        }
        if (kind == "submit") {
            Submit submit = read_submit(fields, scenario_);
            submit.steps =
                read_steps(fields["steps"], {&submit.queue, context.executions, false, context.executions});
            return submit;
        }
        if (kind == "delay") {
            const Duration span = body.parse(parse_duration);
            if (span.seconds > longest_run.seconds) {
                body.fail("it is out of range; expected at most " + to_text(longest_run));
            }
            return Delay{span};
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
        if (context.outside_submit && context.executions > *context.outside_submit * most_submitted) {
            body.fail("one 'submit' would hold its steps more often than the limit of " +
                      std::to_string(most_submitted));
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

    ScenarioDraft& scenario_;
    std::size_t unrolled_nodes_ = 0;
    bool has_foreground_ = false;
};

} // namespace

std::vector<Stream> read_streams(const Field& streams, ScenarioDraft& scenario) {
    StepParser parser(scenario);
    std::vector<Stream> all;
    for (const Field& entry : streams.entries()) {
        const Agent agent = at_place(entry.place(), [&] { return find_agent(entry.key()); });
        all.push_back({agent, entry.place(), parser.read_steps(entry, {&agent})});
    }
    if (!parser.has_foreground()) {
        streams.fail("expected a step that is not in the background, to say how long the run lasts");
    }
    return all;
}

} // namespace durango::detail
