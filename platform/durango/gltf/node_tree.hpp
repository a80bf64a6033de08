/// The nodes of a glTF file, checked to form trees, with their matrices into the world.
#pragma once

#include <durango/gltf/glm_space.hpp>
#include <durango/gltf/gltf_file.hpp>

namespace durango::detail {

struct NodeTree {
    explicit NodeTree(const tinygltf::Model& model);

    std::vector<glm::dmat4> worlds; ///< for each of the file's nodes
    /// Those of the default scene, each before its children. A file without scenes shows all of them.
    std::vector<std::size_t> shown;
};

} // namespace durango::detail
