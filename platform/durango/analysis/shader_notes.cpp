#include <durango/analysis/shader_notes.hpp>

#include <fmt/format.h>

namespace durango::detail {

std::optional<std::string> notes_on_shaders(const Measurement& measured) {
    const auto value = [&](const std::string& metric) { return measured[metric].value_or(0); };
    if (value("shader.waves") == 0) {
        return {};
    }
    std::string text;
    if (value("ta.buffer_cycles") > 0 && value("shader.read_bytes") > 0) {
        const double share = value("ta.coalesced") / value("ta.instructions");
        text = share == 0 ? " Nothing coalesced."
                          : fmt::format(" {:.0f}% of the accesses coalesced.", 100 * share);
    }
    for (const auto& [limiter, label] :
         {std::pair{"vgprs", "VGPRs limit"}, std::pair{"sgprs", "SGPRs limit"},
          std::pair{"lds", "LDS limits"}, std::pair{"barriers", "The CU's barriers limit"}}) {
        if (2 * value(std::string("shader.limited_by.") + limiter) > value("shader.groups")) {
            text += fmt::format(" {} occupancy to {:.3g} per SIMD.", label, value("shader.occupancy"));
        }
    }
    return text;
}

} // namespace durango::detail
