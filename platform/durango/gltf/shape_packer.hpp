/// Puts meshes into a scene's two buffers. An attribute that the GPU can fetch as the file has it stays in a
/// copy of its buffer view, so that its format and its interleaving decide the traffic.
#pragma once

#include <durango/gltf/mesh.hpp>
#include <durango/gltf/scene.hpp>

namespace durango::detail {

class ShapePacker {
public:
    /// Adds the neutral attributes.
    ShapePacker(const GltfFile& file, Accessors& accessors, Scene& scene);

    /// `has_wide_indices` keeps indices at 32 bits even if 16 would do.
    Scene::Shape pack(const Mesh& mesh, bool has_wide_indices);

private:
    std::optional<Scene::Attribute> pack_as_stored(const tinygltf::Accessor& accessor, unsigned components);
    Scene::Attribute pack_as_floats(const Elements& elements);
    Scene::Attribute pack(const Elements& elements);

    const GltfFile& file_;
    Accessors& accessors_;
    Scene& scene_;
    std::map<int, std::uint64_t> offsets_of_views_;
    std::map<int, Scene::Attribute> packed_accessors_;
};

} // namespace durango::detail
