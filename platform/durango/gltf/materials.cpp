#include <durango/gltf/materials.hpp>

#include <durango/core/names.hpp>

namespace durango::detail {
namespace {

template <class Value>
Value value_of_code(int code, const std::map<int, Value>& values, const std::string& property) {
    const auto found = values.find(code);
    if (found == values.end()) {
        throw InputError("glTF has no " + part_name(property, code));
    }
    return found->second;
}

Sampler sampler_of(const tinygltf::Sampler& part) {
    using Filter = Sampler::Filter;
    using Mip = Sampler::MipFilter;
    const std::map<int, Sampler::Address> addresses{
        {TINYGLTF_TEXTURE_WRAP_REPEAT, Sampler::Address::wrap},
        {TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE, Sampler::Address::clamp},
        {TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT, Sampler::Address::mirror}};
    const std::map<int, std::pair<Filter, Mip>> filters{
        {no_index, {Filter::linear, Mip::linear}},
        {TINYGLTF_TEXTURE_FILTER_NEAREST, {Filter::point, Mip::none}},
        {TINYGLTF_TEXTURE_FILTER_LINEAR, {Filter::linear, Mip::none}},
        {TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST, {Filter::point, Mip::point}},
        {TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST, {Filter::linear, Mip::point}},
        {TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR, {Filter::point, Mip::linear}},
        {TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR, {Filter::linear, Mip::linear}}};
    Sampler sampler;
    sampler.address[0] = value_of_code(part.wrapS, addresses, "wrapS");
    sampler.address[1] = value_of_code(part.wrapT, addresses, "wrapT");
    sampler.magnify = value_of_code(part.magFilter, filters, "magFilter").first;
    std::tie(sampler.minify, sampler.mip) = value_of_code(part.minFilter, filters, "minFilter");
    return sampler;
}

/// `Use` is one of tinygltf's three kinds of reference to a texture.
template <class Use>
Scene::Texture texture_of(const tinygltf::Model& model, const Use& use) {
    Scene::Texture texture{{}, sampler_of({})};
    if (use.index == no_index) {
        return texture;
    }
    texture.tex_coord = static_cast<unsigned>(use.texCoord);
    const tinygltf::Texture& part = part_at(model.textures, use.index, "texture");
    at_place(part_name("texture", use.index), [&] {
        if (part.source != no_index) {
            texture.image = checked_index(model.images, part.source, "image");
        }
        if (part.sampler != no_index) {
            texture.sampler = sampler_of(part_at(model.samplers, part.sampler, "sampler"));
        }
    });
    return texture;
}

Scene::Material material_of(const tinygltf::Model& model, const tinygltf::Material& part) {
    using AlphaMode = Scene::Material::AlphaMode;
    const tinygltf::PbrMetallicRoughness& pbr = part.pbrMetallicRoughness;
    const auto mode = choose<AlphaMode>(
        "alphaMode", part.alphaMode,
        {{"OPAQUE", AlphaMode::opaque}, {"MASK", AlphaMode::mask}, {"BLEND", AlphaMode::blend}});
    std::vector<double> emissive = part.emissiveFactor;
    emissive.resize(3);
    return {{{"base_color_factor", pbr.baseColorFactor},
             {"metallic_factor", {pbr.metallicFactor}},
             {"roughness_factor", {pbr.roughnessFactor}},
             {"emissive_factor", emissive},
             {"normal_scale", {part.normalTexture.scale}},
             {"occlusion_strength", {part.occlusionTexture.strength}},
             {"alpha_cutoff", {mode == AlphaMode::mask ? part.alphaCutoff : 0}}},
            {texture_of(model, pbr.baseColorTexture), texture_of(model, pbr.metallicRoughnessTexture),
             texture_of(model, part.normalTexture), texture_of(model, part.occlusionTexture),
             texture_of(model, part.emissiveTexture)},
            mode,
            part.doubleSided};
}

} // namespace

void read_materials(const GltfFile& file, Scene& scene) {
    for (const tinygltf::Image& image : file.model.images) {
        const std::size_t index = scene.images.size();
        const std::string name =
            !image.name.empty() ? image.name : std::filesystem::path(image.uri).stem().string();
        scene.images.push_back(
            {name.empty() ? "image" + std::to_string(index) : name,
             std::string(at_place(part_name("image", index), [&] { return file.bytes_of(image); }))});
    }
    for (const tinygltf::Material& material : file.model.materials) {
        scene.materials.push_back(at_place(part_name("material", scene.materials.size()),
                                           [&] { return material_of(file.model, material); }));
    }
    scene.materials.push_back(material_of(file.model, {}));
}

} // namespace durango::detail
