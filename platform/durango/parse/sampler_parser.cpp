#include <durango/parse/sampler_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/argument_keys.hpp>
#include <durango/parse/surface_parser.hpp>

namespace durango::detail {
namespace {

void read_filter(const Fields& fields, Sampler& sampler) {
    using Filter = SamplerFilter;
    const Filter filter = fields.choice("filter", sampler_filters());
    sampler.magnify = sampler.minify =
        filter == Filter::point ? Sampler::Filter::point : Sampler::Filter::linear;
    sampler.mip = filter == Filter::point || filter == Filter::bilinear ? Sampler::MipFilter::point
                                                                        : Sampler::MipFilter::linear;
    sampler.anisotropy = filter == Filter::anisotropic && !fields.find("anisotropy")
                             ? 16
                             : fields.choice("anisotropy", anisotropies());
}

/// One mode, or one for each axis. The last also serves the axes that follow.
void read_address_modes(const Fields& fields, Sampler& sampler) {
    const std::vector<Field> modes = fields.items("address");
    if (modes.size() > sampler.address.size()) {
        fields["address"].fail("expected one mode, or one for each of at most three axes");
    }
    for (std::size_t axis = 0; axis < sampler.address.size() && !modes.empty(); ++axis) {
        sampler.address[axis] = modes[std::min(axis, modes.size() - 1)].choice(address_modes());
    }
}

} // namespace

Sampler read_sampler(const Field& field) {
    const Fields fields = field.fields(sampler_keys());
    Sampler sampler;
    read_filter(fields, sampler);
    read_address_modes(fields, sampler);
    sampler.border = fields.choice("border", border_colors());
    sampler.compare = fields.choice("compare", sampler_comparisons());
    sampler.is_normalised = fields.parse("normalised", parse_flag).value_or(true);
    const auto level = [&](const char* key, double least, float otherwise) {
        return fields.find(key) ? read_real(fields[key], least, 15) : otherwise;
    };
    sampler.level_bias = level("bias", -15, sampler.level_bias);
    sampler.least_level = level("min_lod", 0, sampler.least_level);
    sampler.greatest_level = level("max_lod", 0, sampler.greatest_level);
    return sampler;
}

} // namespace durango::detail
