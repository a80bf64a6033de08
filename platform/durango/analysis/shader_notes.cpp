#include <durango/analysis/shader_notes.hpp>

#include <durango/links/lanes.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

/// Of the vector memory instructions, each of which has a latency as a read or as a write.
double share_of_loads(const std::vector<Sample>& samples) {
    double reads = 0;
    double all = 0;
    for (const Sample& sample : samples) {
        if (sample.group() != "shader") {
            continue;
        }
        for (const Metric* metric : sample.metrics()) {
            if (const auto* latency = dynamic_cast<const Latency*>(metric)) {
                const auto count = static_cast<double>(latency->distribution(sample).binned(1, 1).front());
                reads += metric->full_name() == "shader.read_latency_ns" ? count : 0;
                all += count;
            }
        }
    }
    return all > 0 ? reads / all : 0;
}

/// Empty unless they take a tenth of the time in the busiest CU.
std::string note_on_bank_conflicts(const Measurement& measured) {
    constexpr double least_share = 0.1;
    for (const BlockLoad& block : measured.loads) {
        for (const auto& [one, is_work] : block.causes) {
            if (block.group == "lds" && one.cause == "bank_conflict" && one.share >= least_share) {
                return fmt::format(" The LDS loses {:.0f}% of the time to bank conflicts, which padding or "
                                   "another layout may remove.",
                                   100 * one.share);
            }
        }
    }
    return "";
}

} // namespace

std::optional<std::string> notes_on_shaders(const Measurement& measured, const std::vector<Sample>& samples) {
    const auto value = [&](const std::string& metric) { return measured[metric].value_or(0); };
    if (value("shader.waves") == 0) {
        return {};
    }
    std::string text;
    if (const double loads = value("ta.instructions") * share_of_loads(samples);
        value("ta.buffer_cycles") > 0 && loads > 0) {
        const double share = std::min(value("ta.coalesced") / loads, 1.0);
        const bool are_too_wide = value("shader.read_bytes") / loads > 1.5 * wave_size * word_size;
        text = share == 0 && are_too_wide ? ""
               : share == 0
                   ? " No load coalesced: neighbouring threads do not read single, neighbouring words."
                   : fmt::format(" {:.0f}% of the loads coalesced.", 100 * share);
    }
    text += note_on_bank_conflicts(measured);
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
