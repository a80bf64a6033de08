#include <durango/runtime/varyings.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/names.hpp>

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

/// In upper case, and with its index, which is 0 by default.
std::string canonical_semantic(std::string semantic) {
    boost::to_upper(semantic);
    return semantic.empty() || std::isdigit(static_cast<unsigned char>(semantic.back())) != 0
               ? semantic
               : semantic + "0";
}

} // namespace

bool is_called(const isa::Varying& varying, const std::string& name) {
    return !name.empty() &&
           (canonical_semantic(varying.semantic) == canonical_semantic(name) || varying.name == name);
}

const std::string& label_of(const isa::Varying& varying) {
    return varying.semantic.empty() ? varying.name : varying.semantic;
}

std::string list_varyings(const std::vector<isa::Varying>& varyings) {
    std::vector<std::string> labels(varyings.size());
    std::transform(varyings.begin(), varyings.end(), labels.begin(), label_of);
    return labels.empty() ? "none" : joined(labels);
}

const isa::Varying* find_source(const isa::Varying& input, const std::vector<isa::Varying>& outputs) {
    const auto source = std::find_if(outputs.begin(), outputs.end(), [&](const isa::Varying& output) {
        return input.semantic.empty() || output.semantic.empty()
                   ? input.location == output.location
                   : canonical_semantic(input.semantic) == canonical_semantic(output.semantic);
    });
    if (source == outputs.end()) {
        return nullptr;
    }
    if (source->components < input.components ||
        (source->scalar == isa::ScalarType::f32) != (input.scalar == isa::ScalarType::f32)) {
        throw InputError("the input " + in_quotes(label_of(input)) +
                         " has more components than the output that feeds it, or another type");
    }
    return &*source;
}

} // namespace durango::detail
