#include <durango/parse/argument_keys.hpp>

#include <durango/parse/resource_keys.hpp>

namespace durango::detail {
namespace {

Form argument_form() {
    using namespace form;
    return named("argument", [] {
        return either({text(), list(argument_form()), map(memory_argument_keys()), map(local_argument_keys()),
                       map(sampler_keys()), tagged(camera_matrix_kinds())});
    });
}

} // namespace

Choices<SamplerFilter> sampler_filters() {
    using Filter = SamplerFilter;
    return {{"point", Filter::point},
            {"linear", Filter::linear},
            {"bilinear", Filter::bilinear},
            {"trilinear", Filter::linear},
            {"anisotropic", Filter::anisotropic}};
}

Choices<unsigned> anisotropies() {
    return {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"16", 16}};
}

Choices<Sampler::Address> address_modes() {
    using Address = Sampler::Address;
    return {{"wrap", Address::wrap},
            {"clamp", Address::clamp},
            {"mirror", Address::mirror},
            {"mirror_once", Address::mirror_once},
            {"border", Address::border}};
}

Choices<Sampler::Border> border_colors() {
    using Border = Sampler::Border;
    return {{"transparent", Border::transparent_black},
            {"black", Border::opaque_black},
            {"white", Border::opaque_white}};
}

Choices<Sampler::Compare> sampler_comparisons() {
    using Compare = Sampler::Compare;
    return {{"never", Compare::never},
            {"less", Compare::less},
            {"equal", Compare::equal},
            {"less_equal", Compare::less_equal},
            {"greater", Compare::greater},
            {"not_equal", Compare::not_equal},
            {"greater_equal", Compare::greater_equal},
            {"always", Compare::always}};
}

const Keys& memory_argument_keys() {
    using namespace form;
    static const Keys keys =
        extent_keys() + Keys{{"format", format_form(), "The format in which the shader sees the bytes"},
                             {"mip", number(), "The only level that the shader sees"},
                             {"layer", number(), "The first layer that the shader sees"},
                             {"stencil", flag(), "The shader sees the stencil in place of the depth"}};
    return keys;
}

const Keys& local_argument_keys() {
    static const Keys keys{{"local", form::number(), "Bytes of LDS for a local pointer", Key::required}};
    return keys;
}

const Keys& sampler_keys() {
    using namespace form;
    static const Keys keys{{"filter", one_of(sampler_filters()), "A sampler's filter; 'point' by default"},
                           {"address", one_or_list(one_of(address_modes())),
                            "What lies past the edges; a list has a mode for each axis"},
                           {"border", one_of(border_colors()), "The colour of the border"},
                           {"anisotropy", one_of(anisotropies()), "The most probes of a sample"},
                           {"compare", one_of(sampler_comparisons()), "The test of a comparing sample"},
                           {"normalised", flag(), "'false' for coordinates in texels"},
                           {"bias", number(), "Is added to the level of detail"},
                           {"min_lod", number(), "The least level of detail; 0 by default"},
                           {"max_lod", number(), "The greatest level of detail; 15 by default"}};
    return keys;
}

const Keys& camera_keys() {
    using namespace form;
    static const Keys keys{
        {"eye", list(number()), "Its position; by default, as far back as makes the scene fit"},
        {"direction", list(number()), "The direction in which it looks; [0, 0, -1] by default"},
        {"look_at", list(number()), "With 'eye', the point at which it looks"},
        {"up", list(number()), "The direction that is up; [0, 1, 0] by default"},
        {"fov", number(), "The vertical field of view in degrees; 60 by default"},
        {"orthographic", either({number(), flag()}), "The height of the view, or 'true' to fit the scene"},
        {"near", number(), "The distance that has a depth of 0"},
        {"far", number(), "The distance that has a depth of 1"},
        {"aspect", number(), "Width over height; by default, the viewport's"},
        {"scene", text(), "The glTF file to fit; by default, the draw's"}};
    return keys;
}

const Keys& camera_matrix_kinds() {
    static const Keys kinds{{"camera", form::map(camera_keys()), "A camera's matrix of view and projection"},
                            {"inverse_camera", form::map(camera_keys()), "The inverse of that matrix"}};
    return kinds;
}

Key arguments_key() {
    return {"args", form::map({}, argument_form()),
            "A compiled shader's arguments, by their names in the source"};
}

} // namespace durango::detail
