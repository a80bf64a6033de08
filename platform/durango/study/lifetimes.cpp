#include <durango/study/lifetimes.hpp>

#include <durango/scenario/resource_survey.hpp>

namespace durango::detail {
namespace {

/// How a step uses one resource.
struct StepUse {
    bool writes;  // so that it may leave dirty lines
    bool defines; // it may write the resource without needing its old contents
    bool consumes;
};

std::optional<StepUse> use_in(const Step& step, const ResourceSurvey& survey, std::size_t resource) {
    const bool is_written = survey.written.count(resource) > 0;
    const auto* draw = std::get_if<Draw>(&step.action);
    if (draw != nullptr && draw->state.operation == RenderState::Operation::draw && draw->depth == resource) {
        return StepUse{true, false, true}; // the depth test reads it
    }
    if (draw != nullptr && draw->state.operation == RenderState::Operation::resolve &&
        draw->colors.front() == resource) {
        return StepUse{true, false, true};
    }
    return is_written || survey.read_uncompressed.count(resource) > 0
               ? std::optional(StepUse{is_written, is_written, !is_written})
               : std::nullopt;
}

/// Which steps of a list use each resource, with the same for the body of each plain `repeat` in it.
class UseTable {
public:
    UseTable(const ScenarioData& scenario, const Steps& steps) : steps_(steps) {
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const ResourceSurvey survey(scenario, steps[index]);
            std::set<std::size_t> used = survey.written;
            used.insert(survey.read_uncompressed.begin(), survey.read_uncompressed.end());
            for (const std::size_t resource : used) {
                uses_[resource].emplace_back(index, *use_in(steps[index], survey, resource));
            }
            const auto* repeat = std::get_if<Repeat>(&steps[index].action);
            if (repeat != nullptr && repeat->bodies.size() == 1) {
                bodies_.emplace(index, std::make_unique<UseTable>(scenario, repeat->bodies.front()));
            }
            if (steps[index].background) {
                in_background_.insert(used.begin(), used.end());
            } else if (bodies_.count(index) > 0) {
                const std::set<std::size_t>& inner = bodies_[index]->in_background_;
                in_background_.insert(inner.begin(), inner.end());
            }
        }
    }

    bool uses(std::size_t resource) const { return uses_.count(resource) > 0; }

    std::optional<Lifetime> lifetime_of(std::size_t resource, bool is_kept) const {
        if (!uses(resource) || in_background_.count(resource) > 0 || !starts_with_write(resource)) {
            return {};
        }
        const std::size_t first = uses_.at(resource).front().first;
        const std::size_t last = uses_.at(resource).back().first;
        if (is_kept || !ends_with_read(resource)) {
            return Lifetime{{first}, {}};
        }
        if (first == last && bodies_.count(first) > 0) {
            Lifetime inner = *bodies_.at(first)->lifetime_of(resource, false);
            inner.first.insert(inner.first.begin(), first);
            inner.last->insert(inner.last->begin(), first);
            return inner;
        }
        return Lifetime{{first}, StepPath{last}, !is_flushed_before(last, resource)};
    }

private:
    bool starts_with_write(std::size_t resource) const {
        const auto& [index, use] = uses_.at(resource).front();
        return bodies_.count(index) > 0 ? bodies_.at(index)->starts_with_write(resource) : use.defines;
    }
    bool ends_with_read(std::size_t resource) const {
        const auto& [index, use] = uses_.at(resource).back();
        return bodies_.count(index) > 0 ? bodies_.at(index)->ends_with_read(resource) : use.consumes;
    }

    bool is_flushed_before(std::size_t last, std::size_t resource) const {
        const auto& all = uses_.at(resource);
        const auto write =
            std::find_if(all.rbegin(), all.rend(), [](const auto& use) { return use.second.writes; });
        for (std::size_t index = write->first; index < last; ++index) {
            const auto* flush = std::get_if<GpuFlush>(&steps_[index].action);
            if (flush != nullptr &&
                (!flush->extent || (flush->extent->resource == resource && flush->extent->offset == 0 &&
                                    flush->extent->to_end))) {
                return true;
            }
        }
        return false;
    }

    const Steps& steps_;
    std::map<std::size_t, std::vector<std::pair<std::size_t, StepUse>>> uses_; // by resource; with the step
    std::map<std::size_t, std::unique_ptr<UseTable>> bodies_;
    std::set<std::size_t> in_background_;
};

} // namespace

Lifetimes find_lifetimes(const ScenarioData& scenario) {
    const ResourceSurvey survey(scenario);
    std::vector<UseTable> tables;
    for (const Stream& stream : scenario.streams) {
        tables.emplace_back(scenario, stream.steps);
    }
    Lifetimes best;
    Bytes most;
    for (std::size_t stream = 0; stream < tables.size(); ++stream) {
        Lifetimes found{stream, {}};
        Bytes bytes;
        for (const std::size_t index : survey.written) {
            const Resource& resource = scenario.resources[index];
            const bool is_private = scenario.streams[stream].agent.kind == AgentKind::queue &&
                                    survey.shared.count(index) == 0 &&
                                    std::count_if(tables.begin(), tables.end(),
                                                  [&](const UseTable& one) { return one.uses(index); }) == 1;
            if (!is_private || resource.init || resource.is_transient || resource.buffers > 1 ||
                survey.remapped.count(index) > 0) {
                continue;
            }
            if (const auto lifetime = tables[stream].lifetime_of(index, resource.expected.has_value())) {
                found.resources.emplace(index, *lifetime);
                bytes += resource.size;
            }
        }
        if (bytes > most) {
            best = std::move(found);
            most = bytes;
        }
    }
    return best;
}

} // namespace durango::detail
