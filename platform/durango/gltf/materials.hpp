/// Reads a glTF file's materials, with their textures, samplers and pictures.
#pragma once

#include <durango/gltf/gltf_file.hpp>
#include <durango/gltf/scene.hpp>

namespace durango::detail {

/// Sets the scene's `materials` and `images`.
void read_materials(const GltfFile& file, Scene& scene);

} // namespace durango::detail
