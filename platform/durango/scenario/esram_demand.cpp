#include <durango/scenario/esram_demand.hpp>

#include <durango/core/quantity.hpp>
#include <durango/scenario/resource_survey.hpp>

namespace durango::detail {
namespace {

/// Appends the steps that map or unmap ESRAM, in order. One pass of a `repeat` stands for all.
void list_mappings(const Steps& steps, std::vector<const Step*>& found) {
    for (const Step& step : steps) {
        if (std::holds_alternative<EsramMapping>(step.action) && !step.background) {
            found.push_back(&step);
        } else if (const auto* repeat = std::get_if<Repeat>(&step.action);
                   repeat != nullptr && repeat->count > 0) {
            for (const Steps& body : repeat->bodies) {
                list_mappings(body, found);
            }
        } else if (const auto* submit = std::get_if<Submit>(&step.action)) {
            list_mappings(submit->steps, found);
        }
    }
}

Bytes esram_of(const Resource& resource) {
    const auto pages = std::count(resource.pages.begin(), resource.pages.end(), Location::esram);
    return Bytes{static_cast<std::uint64_t>(pages) * page_size};
}

} // namespace

void check_esram_demand(const ScenarioData& scenario, Bytes capacity) {
    const ResourceSurvey survey(scenario);
    std::map<std::size_t, Bytes> permanent;
    for (std::size_t index = 0; index < scenario.resources.size(); ++index) {
        const Resource& resource = scenario.resources[index];
        if (!resource.is_transient && survey.remapped.count(index) == 0 && esram_of(resource) > Bytes{}) {
            permanent[index] = esram_of(resource) * resource.buffers;
        }
    }
    std::vector<std::vector<const Step*>> mappings;
    std::map<std::size_t, std::set<std::size_t>> unmapped_by; // the streams, for each resource
    for (const Stream& stream : scenario.streams) {
        list_mappings(stream.steps, mappings.emplace_back());
        for (const Step* step : mappings.back()) {
            if (const auto& mapping = std::get<EsramMapping>(step->action); !mapping.maps) {
                unmapped_by[mapping.resource].insert(mappings.size() - 1);
            }
        }
    }
    for (std::size_t stream = 0; stream < mappings.size() && capacity > Bytes{}; ++stream) {
        std::map<std::size_t, Bytes> held = permanent;
        for (const Step* step : mappings[stream]) {
            const auto [index, maps] = std::get<EsramMapping>(step->action);
            const Resource& resource = scenario.resources[index];
            held.erase(index);
            Bytes left = capacity;
            std::vector<std::string> holders;
            for (const auto& [holder, size] : held) {
                left = left - std::min(left, size);
                holders.push_back(in_quotes(scenario.resources[holder].name) + " holds " + to_text(size));
            }
            if (maps && esram_of(resource) > left) {
                throw InputError(step->place, in_quotes(resource.name) + " needs " +
                                                  to_text(esram_of(resource)) +
                                                  " of ESRAM; expected at most the " + to_text(left) +
                                                  " that is left of " + to_text(capacity) +
                                                  (holders.empty() ? "" : ", since " + joined(holders)));
            }
            if (maps && esram_of(resource) > Bytes{} &&
                unmapped_by[index].size() == unmapped_by[index].count(stream)) {
                held[index] = esram_of(resource);
            }
        }
    }
}

} // namespace durango::detail
