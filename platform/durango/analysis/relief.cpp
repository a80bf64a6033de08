#include <durango/analysis/relief.hpp>

#include <durango/analysis/shipped_values.hpp>
#include <durango/soc/soc_config.hpp>

#include <fmt/format.h>

#include <cmath>

namespace durango::detail {

Reliefs::Reliefs(const SocConfig& config)
    : config_(std::make_shared<SocConfig>(config)), provenances_(shipped_values(config)) {
    SocConfig copy = config.resolved();
    Parameters parameters;
    copy.declare(parameters);
    for (const Parameter& parameter : parameters.all()) {
        const Parameter::Value value = parameter.value();
        if (const auto* count = std::get_if<std::uint64_t>(&value)) {
            values_[parameter.name] = static_cast<double>(*count);
        } else if (const auto* real = std::get_if<double>(&value)) {
            values_[parameter.name] = *real;
        }
    }
    if (engines_follow_backends()) {
        values_["gpu.shader_engines"] = std::ceil(value_of("gpu.render_backends") / 2);
    }
    if (config.dct.data_rate.transfers_per_second != 0) {
        relieved_["dram.clock"].reset(); // the data rate sets the clock
    }
}

bool Reliefs::engines_follow_backends() const {
    return config_->gpu.shader_engines == 0;
}

bool Reliefs::slices_follow_channels() const {
    return config_->gpu.tcc_slices == 0;
}

double Reliefs::value_of(const std::string& parameter) const {
    const auto found = values_.find(parameter);
    return found != values_.end() ? found->second : 0;
}

std::optional<Provenance> Reliefs::provenance_of(std::string_view parameter) const {
    const auto found = provenances_.find(parameter);
    return found != provenances_.end() ? std::optional(found->second) : std::nullopt;
}

const std::optional<std::string>& Reliefs::relieved(const std::string& parameter) const {
    const auto [entry, is_new] = relieved_.try_emplace(parameter);
    if (!is_new || value_of(parameter) == 0) {
        return entry->second;
    }
    SocConfig changed = *config_;
    Parameters parameters;
    changed.declare(parameters);
    for (const Parameter& one : parameters.all()) {
        try {
            if (one.name == parameter) {
                const double factor = one.unit == "cycles" ? 0.5 : 2;
                one.set(fmt::format("{:.0f}", std::floor(value_of(parameter) * factor)));
                changed.validate();
                std::string text = one.text();
                text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
                entry->second = text;
            }
        } catch (const InputError&) {
            break; // it is at the end of its range
        }
    }
    return entry->second;
}

} // namespace durango::detail
