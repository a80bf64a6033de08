#include <durango/parse/scene_table.hpp>

#include <durango/parse/resource_parser.hpp>
#include <durango/picture/picture.hpp>

namespace durango::detail {
namespace {

/// `wanted` with a number if it is taken. A metric's name has dots between its parts.
template <class IsTaken>
std::string free_name(std::string wanted, IsTaken is_taken) {
    std::replace(wanted.begin(), wanted.end(), '.', '_');
    std::string name = wanted;
    for (unsigned number = 2; is_taken(name); ++number) {
        name = wanted + "_" + std::to_string(number);
    }
    return name;
}

Resource buffer_with(std::string bytes) {
    Resource resource;
    resource.size = Bytes{bytes.size()};
    resource.init = FileFill{std::move(bytes)};
    return resource;
}

Resource texture_with(Picture picture, const Format& format) {
    if (picture.layers > 1) {
        throw InputError("it has layers; expected a flat picture");
    }
    convert_picture(picture, format);
    set_mip_count(picture, picture.most_mips());
    Resource resource;
    resource.surface = {picture.width, picture.height, &format, Tiling::thin_2d, picture.most_mips()};
    resource.size = Surface(*resource.surface).size();
    resource.init = PictureFill{std::make_shared<Picture>(std::move(picture))};
    return resource;
}

} // namespace

bool SceneTable::keep_placement(const Field& entry) {
    const Fields fields(entry, entry.entries());
    if (entry.key().find('/') == std::string::npos || fields.find("size") || fields.find("width") ||
        fields.find("init")) {
        return false;
    }
    placements_.emplace(entry.key(), entry);
    return true;
}

void SceneTable::check_placements() const {
    for (const auto& [name, entry] : placements_) {
        if (!scenario_.resources.index_of(name)) {
            throw InputError(entry.place(), "without a 'size' it places a scene's resource: " +
                                                unknown_name("resource", name, resource_names_));
        }
    }
}

SceneTable::Entry& SceneTable::load(const Field& file) {
    const std::filesystem::path path = file.path();
    std::error_code ignored;
    const std::filesystem::path key = std::filesystem::weakly_canonical(path, ignored);
    if (const auto known = scenes_.find(key); known != scenes_.end()) {
        return known->second;
    }
    const auto is_taken = [this](const std::string& name) {
        return std::any_of(scenes_.begin(), scenes_.end(),
                           [&](const auto& one) { return one.second.name == name; });
    };
    Entry entry{at_place(file.place(), [&] { return read_scene(path); }), free_name(path.stem(), is_taken),
                file.place()};
    const Scene& scene = entry.scene;
    scenario_.scene_files.insert(scenario_.scene_files.end(), scene.files.begin(), scene.files.end());
    if (!scene.ignored_extensions.empty()) {
        scenario_.warnings.push_back(
            file.place() + ": " + path.string() +
            " is drawn without these extensions: " + joined(scene.ignored_extensions));
    }
    return scenes_.emplace(key, std::move(entry)).first->second;
}

template <class Maker>
std::size_t SceneTable::resource_for(Entry& entry, const std::string& key, const std::string& part,
                                     Maker make) {
    if (const auto known = entry.resources.find(key); known != entry.resources.end()) {
        return known->second;
    }
    Resources& resources = scenario_.resources;
    Resource resource = make();
    resource.name = free_name(entry.name + "/" + part,
                              [&](const std::string& name) { return resources.index_of(name).has_value(); });
    resource.place = entry.place;
    resource.pages.assign(divide_up(resource.size.value, page_size), Location::dram);
    resource.has_default_memory = true;
    if (const auto placement = placements_.find(resource.name); placement != placements_.end()) {
        read_scene_memory(placement->second, resource);
    }
    resource_names_.push_back(resource.name);
    resources.add(std::move(resource));
    return entry.resources[key] = resources.size() - 1;
}

std::size_t SceneTable::vertices_of(Entry& entry) {
    return resource_for(entry, "vertices", "vertices",
                        [&] { return buffer_with(std::move(entry.scene.vertices)); });
}

std::size_t SceneTable::indices_of(Entry& entry) {
    return resource_for(entry, "indices", "indices",
                        [&] { return buffer_with(std::move(entry.scene.indices)); });
}

std::size_t SceneTable::texture_of(Entry& entry, const Scene::Texture& texture, const TextureRole& role) {
    if (!texture.image) {
        const std::string part = role.has_normals ? "flat" : "white";
        return resource_for(entry, part, part, [&] {
            const Format& format = find_format("rgba8");
            return texture_with(
                {1, 1, &format, 1, false, {role.has_normals ? "\x80\x80\xff\xff" : "\xff\xff\xff\xff"}},
                format);
        });
    }
    const Scene::Image& image = entry.scene.images[*texture.image];
    const Format& format = find_format(role.is_srgb ? "rgba8_srgb" : "rgba8");
    const std::string number = "image " + std::to_string(*texture.image);
    return resource_for(entry, number + format.name, image.name, [&] {
        return at_place(entry.scene.files.front() + ": " + number + ", " + in_quotes(image.name),
                        [&] { return texture_with(decode_picture(image.file), format); });
    });
}

} // namespace durango::detail
