/// A machine's parameters by name, and the setting that relieves each by a factor of two.
#pragma once

#include <durango/core/parameters.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace durango {
struct SocConfig;
}

namespace durango::detail {

class Reliefs {
public:
    explicit Reliefs(const SocConfig& config);

    /// In base units. Where 0 stands for the value of another parameter, it is that value.
    double value_of(const std::string& parameter) const;
    /// The text for `--set`: half of a time, and twice anything else. None if the machine has no such
    /// parameter, or would be invalid.
    const std::optional<std::string>& relieved(const std::string& parameter) const;
    /// None if the value is the user's own.
    std::optional<Provenance> provenance_of(std::string_view parameter) const;
    bool engines_follow_backends() const;
    bool slices_follow_channels() const;

private:
    std::shared_ptr<const SocConfig> config_;
    std::map<std::string, double> values_;
    std::map<std::string, Provenance, std::less<>> provenances_;
    mutable std::map<std::string, std::optional<std::string>> relieved_;
};

} // namespace durango::detail
