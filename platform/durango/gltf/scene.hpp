/// A glTF scene, checked and laid out for drawing: one buffer of vertices, one of indices, and a flat list of
/// primitives with their matrices. Pictures stay undecoded. docs/scenes.md has the rules and the limits.
#pragma once

#include <durango/gltf/space.hpp>
#include <durango/links/pipeline_state.hpp>
#include <durango/surface/image_view.hpp>

#include <filesystem>
#include <map>

namespace durango::detail {

/// The textures that a material has.
struct TextureRole {
    const char* name; ///< glTF's in snake case, without `_texture`
    bool is_srgb;
    bool has_normals;
};

constexpr std::array<TextureRole, 5> texture_roles{{{"base_color", true, false},
                                                    {"metallic_roughness", false, false},
                                                    {"normal", false, true},
                                                    {"occlusion", false, false},
                                                    {"emissive", true, false}}};

struct Scene {
    struct Image {
        std::string name; ///< never empty
        std::string file;
    };

    struct Texture {
        std::optional<std::size_t> image;
        Sampler sampler;
        unsigned tex_coord = 0;
    };

    struct Material {
        enum class AlphaMode { opaque, mask, blend };

        std::map<std::string, std::vector<double>> factors; ///< by glTF's names in snake case
        std::array<Texture, texture_roles.size()> textures;
        AlphaMode alpha_mode = AlphaMode::opaque;
        bool is_double_sided = false;
    };

    /// Some of `vertices`.
    struct Attribute {
        std::uint64_t offset = 0;
        Bytes size;
        const Format* format = nullptr;
        unsigned stride = 0;
    };

    /// What one draw fetches.
    struct Shape {
        Topology topology = Topology::triangle_list;
        std::map<std::string, Attribute> attributes; ///< by glTF's names
        std::uint64_t count = 0;                     ///< of indices, or without them of vertices
        unsigned index_size = 0;                     ///< 0 without indices
        std::uint64_t index_offset = 0;              ///< in `indices`
        std::size_t material = 0;
    };

    struct Primitive {
        std::size_t shape = 0;
        WorldMatrix world{};
        WorldMatrix normal_matrix{};
        bool is_mirrored = false;
        WorldBox bounds{};
    };

    std::string vertices;
    std::string indices;
    /// One value for all vertices, by glTF's name of the attribute without the number of its set.
    std::map<std::string, Attribute> neutral_attributes;
    std::vector<Shape> shapes;
    std::vector<Primitive> primitives; ///< at least one
    std::vector<Material> materials;   ///< the last is glTF's default
    std::vector<Image> images;
    WorldBox bounds{};
    std::vector<std::string> files; ///< all that were read
    std::vector<std::string> ignored_extensions;
};

/// Reads a `.gltf` or `.glb` file. Throws `InputError`, which names the file and the part of it.
Scene read_scene(const std::filesystem::path& file);

} // namespace durango::detail
