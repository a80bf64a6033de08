#include <durango/soc/perturbation.hpp>

namespace durango {
namespace {

bool ends_with_any(const std::string& name, std::initializer_list<std::string_view> endings) {
    return std::any_of(endings.begin(), endings.end(), [&](std::string_view ending) {
        return name.size() >= ending.size() &&
               name.compare(name.size() - ending.size(), ending.size(), ending) == 0;
    });
}

} // namespace

void perturb(SocConfig& config, Random random) {
    Parameters parameters;
    config.declare(parameters);
    for (const Parameter& parameter : parameters.all()) {
        Random own = random.fork(parameter.name);
        const bool is_queue = parameter.name != "driver.instruction_limit" &&
                              ends_with_any(parameter.name, {"queue_depth", "_limit", "credits",
                                                             "outstanding", "in_flight", "prefetched_packets",
                                                             "vertex_waves", "index_lines", "l2_requests"});
        if (ends_with_any(parameter.name, {"latency"})) {
            const std::uint64_t value = std::get<std::uint64_t>(parameter.value());
            parameter.set(std::to_string(
                std::clamp(value / 2 + own.below(value * 3 / 2 + 1), parameter.least, parameter.most)));
        } else if (is_queue && own.chance(0.5)) {
            const std::uint64_t value = std::get<std::uint64_t>(parameter.value());
            parameter.set(
                std::to_string(std::max(own.chance(0.5) ? 1 : 1 + own.below(value), parameter.least)));
        }
    }
}

} // namespace durango
