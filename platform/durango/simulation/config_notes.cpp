#include <durango/simulation/config_notes.hpp>

#include <durango/core/quantity.hpp>
#include <durango/soc/presets.hpp>

#include <fmt/core.h>

namespace durango::detail {
namespace {

auto analogue_timings(const DramTiming& timing) {
    return std::tie(timing.cl, timing.cwl, timing.trcd, timing.trp, timing.tras, timing.trc, timing.trfc);
}

} // namespace

std::optional<std::string> dram_clock_note(const SocConfig& config) {
    constexpr double same_clock = 1e-3; // 1066 MHz is a usual way to write 1066.67 MHz
    const Dct::Config& dct = config.dct;
    for (const Preset& preset : presets()) {
        const Dct::Config shipped = preset.config().dct;
        if (analogue_timings(shipped.timing) != analogue_timings(dct.timing)) {
            continue;
        }
        if (std::abs(dct.clock.hertz / shipped.clock.hertz - 1) < same_clock) {
            return std::nullopt;
        }
        const auto trcd_at = [&](Frequency clock) {
            return static_cast<double>(dct.timing.trcd.value) * 1e9 / clock.hertz;
        };
        const bool has_rate = dct.data_rate.transfers_per_second != 0;
        return fmt::format("DRAM's timings count clocks, so a dram.clock of {} in place of {} changes them "
                           "all: tRCD is {:.4g} ns, not {:.4g} ns. {}",
                           to_text(dct.clock), to_text(shipped.clock), trcd_at(dct.clock),
                           trcd_at(shipped.clock),
                           has_rate ? "It does not change the speed, which dram.data_rate sets"
                                    : "To keep them, set dram.data_rate to " +
                                          to_text(config.resolved().dct.data_rate) + " instead");
    }
    return std::nullopt;
}

} // namespace durango::detail
