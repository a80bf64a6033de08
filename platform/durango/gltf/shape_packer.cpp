#include <durango/gltf/shape_packer.hpp>

#include <durango/core/line.hpp>

namespace durango::detail {
namespace {

/// Returns their offset, which starts a cache line.
std::uint64_t append_bytes(std::string& buffer, std::string_view bytes) {
    const std::uint64_t offset = divide_up(buffer.size(), line_size) * line_size;
    buffer.resize(offset);
    buffer += bytes;
    return offset;
}

template <class Number>
std::uint64_t append_numbers(std::string& buffer, const std::vector<Number>& numbers) {
    return append_bytes(buffer,
                        {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
}

const Format& format_with(unsigned components, const std::string& ending) {
    return find_format(std::string("rgba", components) + ending);
}

/// Null if the GPU has none that gives the same floats.
const Format* vertex_format_of(const tinygltf::Accessor& accessor, unsigned components) {
    if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT) {
        return &format_with(components, "32f");
    }
    const std::map<int, std::string> endings{{TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, "8"},
                                             {TINYGLTF_COMPONENT_TYPE_BYTE, "8_snorm"},
                                             {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, "16"},
                                             {TINYGLTF_COMPONENT_TYPE_SHORT, "16_snorm"}};
    const auto ending = endings.find(accessor.componentType);
    return ending != endings.end() && accessor.normalized && components != 3
               ? &format_with(components, ending->second)
               : nullptr;
}

} // namespace

ShapePacker::ShapePacker(const GltfFile& file, Accessors& accessors, Scene& scene)
    : file_(file), accessors_(accessors), scene_(scene) {
    for (const auto& [name, value] : std::map<std::string, Elements>{{"NORMAL", {3, {0, 0, 1}}},
                                                                     {"TANGENT", {4, {1, 0, 0, 1}}},
                                                                     {"TEXCOORD", {2, {0, 0}}},
                                                                     {"COLOR", {4, {1, 1, 1, 1}}}}) {
        (scene.neutral_attributes[name] = pack_as_floats(value)).stride = 0;
    }
}

std::optional<Scene::Attribute> ShapePacker::pack_as_stored(const tinygltf::Accessor& accessor,
                                                            unsigned components) {
    const Format* format = vertex_format_of(accessor, components);
    if (format == nullptr || accessor.bufferView == no_index || accessor.sparse.isSparse) {
        return std::nullopt;
    }
    const auto stride = static_cast<unsigned>(
        accessor.ByteStride(file_.model.bufferViews[static_cast<std::size_t>(accessor.bufferView)]));
    if (stride % sizeof(float) != 0 || accessor.byteOffset % sizeof(float) != 0) {
        return std::nullopt;
    }
    const auto [view, is_new] = offsets_of_views_.try_emplace(accessor.bufferView);
    if (is_new) {
        const std::string_view bytes = file_.bytes_of_view(accessor.bufferView);
        accessors_.reserve(bytes.size() / sizeof(float));
        view->second = append_bytes(scene_.vertices, bytes);
    }
    return Scene::Attribute{view->second + accessor.byteOffset,
                            Bytes{(accessor.count - 1) * stride + format->bytes}, format, stride};
}

Scene::Attribute ShapePacker::pack_as_floats(const Elements& elements) {
    const Format& format = format_with(elements.components, "32f");
    return {append_numbers(scene_.vertices, elements.numbers), Bytes{elements.count() * format.bytes},
            &format, format.bytes};
}

Scene::Attribute ShapePacker::pack(const Elements& elements) {
    if (elements.accessor == no_index) {
        return pack_as_floats(elements);
    }
    const auto [packed, is_new] = packed_accessors_.try_emplace(elements.accessor);
    if (is_new) {
        const std::optional<Scene::Attribute> stored = pack_as_stored(
            file_.model.accessors[static_cast<std::size_t>(elements.accessor)], elements.components);
        packed->second = stored ? *stored : pack_as_floats(elements);
    }
    return packed->second;
}

Scene::Shape ShapePacker::pack(const Mesh& mesh, bool has_wide_indices) {
    Scene::Shape shape;
    shape.topology = mesh.topology;
    shape.count = mesh.count();
    for (const auto& [name, elements] : mesh.attributes) {
        shape.attributes[name] = pack(*elements);
    }
    if (const auto& indices = mesh.indices) {
        const bool is_wide =
            has_wide_indices || *std::max_element(indices->begin(), indices->end()) > UINT16_MAX;
        shape.index_size = is_wide ? 4 : 2;
        shape.index_offset =
            is_wide ? append_numbers(scene_.indices, *indices)
                    : append_numbers(scene_.indices,
                                     std::vector<std::uint16_t>(indices->begin(), indices->end()));
    }
    return shape;
}

} // namespace durango::detail
