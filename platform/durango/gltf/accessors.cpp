#include <durango/gltf/accessors.hpp>

#include <durango/core/quantity.hpp>

#include <algorithm>
#include <cstring>

namespace durango::detail {
namespace {

constexpr Bytes largest_decoded = gibibytes(1);
constexpr std::uint64_t most_decoded_numbers = largest_decoded.value / sizeof(float);

template <class Stored>
double component_at(const char* place, bool is_normalised) {
    Stored stored;
    std::memcpy(&stored, place, sizeof(stored));
    const auto value = static_cast<double>(stored);
    return is_normalised && std::is_integral_v<Stored>
               ? std::max(value / static_cast<double>(std::numeric_limits<Stored>::max()), -1.0)
               : value;
}

struct ComponentType {
    int code;
    unsigned size;
    bool is_unsigned;
    double (*read)(const char*, bool);
};

template <class Stored>
constexpr ComponentType stored_as(int code) {
    return {code, sizeof(Stored), std::is_unsigned_v<Stored>, component_at<Stored>};
}

const ComponentType& component_type(int code) {
    static constexpr std::array all{stored_as<std::int8_t>(TINYGLTF_COMPONENT_TYPE_BYTE),
                                    stored_as<std::uint8_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE),
                                    stored_as<std::int16_t>(TINYGLTF_COMPONENT_TYPE_SHORT),
                                    stored_as<std::uint16_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT),
                                    stored_as<std::uint32_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT),
                                    stored_as<float>(TINYGLTF_COMPONENT_TYPE_FLOAT)};
    for (const ComponentType& type : all) {
        if (type.code == code) {
            return type;
        }
    }
    throw InputError("glTF has no component type " + std::to_string(code));
}

unsigned components_of(const tinygltf::Accessor& accessor) {
    return static_cast<unsigned>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)));
}

/// Elements in a buffer view.
struct StoredElements {
    int view;
    std::size_t offset;
    std::size_t count;
    unsigned components;
    const ComponentType& type;
    bool is_normalised;

    template <class Number>
    std::vector<Number> read(const GltfFile& file) const {
        const std::string_view bytes = file.bytes_of_view(view);
        const std::size_t size = std::size_t{components} * type.size;
        const std::size_t given = file.model.bufferViews[static_cast<std::size_t>(view)].byteStride;
        const std::size_t stride = given != 0 ? given : size;
        if (stride < size) {
            throw InputError("its elements are larger than the stride of " + part_name("buffer view", view));
        }
        if (count > 0 && (offset > bytes.size() || (count - 1) * stride + size > bytes.size() - offset)) {
            throw InputError("its " + std::to_string(count) + " elements pass the end of " +
                             part_name("buffer view", view));
        }
        std::vector<Number> numbers;
        numbers.reserve(count * components);
        for (std::size_t index = 0; index < count; ++index) {
            for (std::size_t at = 0; at < size; at += type.size) {
                numbers.push_back(
                    static_cast<Number>(type.read(&bytes[offset + index * stride + at], is_normalised)));
            }
        }
        return numbers;
    }
};

template <class Number>
void apply_sparse(const GltfFile& file, const tinygltf::Accessor& accessor, std::vector<Number>& numbers) {
    const auto& [count, is_sparse, indices, values] = accessor.sparse;
    const auto size = static_cast<std::size_t>(count);
    const ComponentType& index_type = component_type(indices.componentType);
    if (size > accessor.count || !index_type.is_unsigned) {
        throw InputError("expected at most as many sparse elements as it has, with unsigned indices");
    }
    const unsigned components = components_of(accessor);
    const auto places =
        StoredElements{
            indices.bufferView, static_cast<std::size_t>(indices.byteOffset), size, 1, index_type, false}
            .read<std::uint32_t>(file);
    const auto replacements =
        StoredElements{values.bufferView, static_cast<std::size_t>(values.byteOffset), size,
                       components,        component_type(accessor.componentType),      accessor.normalized}
            .read<Number>(file);
    for (std::size_t index = 0; index < size; ++index) {
        if (places[index] >= accessor.count) {
            throw InputError(part_name("sparse index", places[index]) + " is out of range; it has " +
                             std::to_string(accessor.count) + " elements");
        }
        std::copy_n(&replacements[index * components], components,
                    &numbers[std::size_t{places[index]} * components]);
    }
}

} // namespace

void Accessors::reserve(std::uint64_t numbers) {
    numbers_ += std::min(numbers, most_decoded_numbers + 1);
    if (numbers_ > most_decoded_numbers) {
        throw InputError("with it, the vertices and indices are larger than the limit of " +
                         to_text(largest_decoded));
    }
}

template <class Number>
std::vector<Number> Accessors::decode(const tinygltf::Accessor& accessor) {
    const unsigned components = components_of(accessor);
    reserve(std::min(accessor.count, most_decoded_numbers + 1) * components);
    const StoredElements stored{accessor.bufferView,
                                accessor.byteOffset,
                                accessor.count,
                                components,
                                component_type(accessor.componentType),
                                accessor.normalized};
    std::vector<Number> numbers = accessor.bufferView == no_index
                                      ? std::vector<Number>(accessor.count * components)
                                      : stored.read<Number>(file_);
    if (accessor.sparse.isSparse) {
        apply_sparse(file_, accessor, numbers);
    }
    return numbers;
}

SharedElements Accessors::elements(int accessor, unsigned least, unsigned most) {
    const tinygltf::Accessor& part = part_at(file_.model.accessors, accessor, "accessor");
    return at_place(part_name("accessor", accessor), [&] {
        const unsigned components = components_of(part);
        if (components < least || components > most) {
            throw InputError("its elements have " + std::to_string(components) + " components; expected " +
                             std::to_string(least) + (most > least ? " to " + std::to_string(most) : ""));
        }
        SharedElements& known = decoded_[accessor];
        if (!known) {
            known = std::make_shared<Elements>(Elements{components, decode<float>(part), accessor});
        }
        return known;
    });
}

std::vector<std::uint32_t> Accessors::indices(int accessor) {
    const tinygltf::Accessor& part = part_at(file_.model.accessors, accessor, "accessor");
    return at_place(part_name("accessor", accessor), [&] {
        if (components_of(part) != 1 || !component_type(part.componentType).is_unsigned || part.normalized) {
            throw InputError("expected indices: scalars of an unsigned type, and not normalised");
        }
        return decode<std::uint32_t>(part);
    });
}

} // namespace durango::detail
