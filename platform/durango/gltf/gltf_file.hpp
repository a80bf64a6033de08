/// A glTF file as tinygltf parses it, and checked access to its parts. tinygltf checks few indices and no
/// ranges. Every function throws `InputError`.
#pragma once

#include <durango/core/input_error.hpp>
#include <durango/core/units.hpp>

#include <tiny_gltf.h>

#include <filesystem>

namespace durango::detail {

struct GltfFile {
    explicit GltfFile(const std::filesystem::path& file);

    std::string_view bytes_of_view(int view) const;
    /// The bytes of its PNG or JPEG file.
    std::string_view bytes_of(const tinygltf::Image& image) const;

    tinygltf::Model model;
    std::vector<std::string> files; ///< itself, and those that it names
    std::vector<std::string> ignored_extensions;
};

/// tinygltf's value for an index that the file leaves out.
constexpr int no_index = -1;

/// Such as "mesh 3", for messages.
template <class Index>
std::string part_name(const std::string& kind, Index index) {
    return kind + " " + std::to_string(index);
}

template <class Part>
std::size_t checked_index(const std::vector<Part>& parts, int index, const std::string& kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= parts.size()) {
        throw InputError(part_name(kind, index) + " is out of range; the file has " +
                         std::to_string(parts.size()));
    }
    return static_cast<std::size_t>(index);
}

template <class Part>
const Part& part_at(const std::vector<Part>& parts, int index, const std::string& kind) {
    return parts[checked_index(parts, index, kind)];
}

} // namespace durango::detail
