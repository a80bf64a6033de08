#include <durango/parse/sampler_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/surface_parser.hpp>

namespace durango::detail {
namespace {

void read_filter(const Fields& fields, Sampler& sampler) {
    enum class Filter { point, linear, bilinear, anisotropic };
    const auto filter = fields.choice<Filter>("filter", {{"point", Filter::point},
                                                         {"linear", Filter::linear},
                                                         {"bilinear", Filter::bilinear},
                                                         {"trilinear", Filter::linear},
                                                         {"anisotropic", Filter::anisotropic}});
    sampler.magnify = sampler.minify =
        filter == Filter::point ? Sampler::Filter::point : Sampler::Filter::linear;
    sampler.mip = filter == Filter::point || filter == Filter::bilinear ? Sampler::MipFilter::point
                                                                        : Sampler::MipFilter::linear;
    sampler.anisotropy =
        filter == Filter::anisotropic && !fields.find("anisotropy")
            ? 16
            : fields.choice<unsigned>("anisotropy", {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"16", 16}});
}

/// One mode, or one for each axis. The last also serves the axes that follow.
void read_address_modes(const Fields& fields, Sampler& sampler) {
    using Address = Sampler::Address;
    const std::vector<Field> modes = fields.items("address");
    if (modes.size() > sampler.address.size()) {
        fields["address"].fail("expected one mode, or one for each of at most three axes");
    }
    for (std::size_t axis = 0; axis < sampler.address.size() && !modes.empty(); ++axis) {
        sampler.address[axis] =
            modes[std::min(axis, modes.size() - 1)].choice<Address>({{"wrap", Address::wrap},
                                                                     {"clamp", Address::clamp},
                                                                     {"mirror", Address::mirror},
                                                                     {"mirror_once", Address::mirror_once},
                                                                     {"border", Address::border}});
    }
}

} // namespace

Sampler read_sampler(const Field& field) {
    using Border = Sampler::Border;
    using Compare = Sampler::Compare;
    const Fields fields = field.fields(
        {"filter", "address", "border", "anisotropy", "compare", "normalised", "bias", "min_lod", "max_lod"});
    Sampler sampler;
    read_filter(fields, sampler);
    read_address_modes(fields, sampler);
    sampler.border = fields.choice<Border>("border", {{"transparent", Border::transparent_black},
                                                      {"black", Border::opaque_black},
                                                      {"white", Border::opaque_white}});
    sampler.compare = fields.choice<Compare>("compare", {{"never", Compare::never},
                                                         {"less", Compare::less},
                                                         {"equal", Compare::equal},
                                                         {"less_equal", Compare::less_equal},
                                                         {"greater", Compare::greater},
                                                         {"not_equal", Compare::not_equal},
                                                         {"greater_equal", Compare::greater_equal},
                                                         {"always", Compare::always}});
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
