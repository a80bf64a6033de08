/// Decodes a glTF file's accessors: any component type, normalised, interleaved or sparse.
#pragma once

#include <durango/gltf/gltf_file.hpp>

#include <memory>

namespace durango::detail {

/// An attribute's values, or a skin's matrices.
struct Elements {
    unsigned components = 0;
    std::vector<float> numbers = {};
    int accessor = no_index; ///< that has the same values

    std::size_t count() const { return numbers.size() / components; }
    const float* operator[](std::size_t index) const { return &numbers[index * components]; }
    float* operator[](std::size_t index) { return &numbers[index * components]; }
};

using SharedElements = std::shared_ptr<const Elements>;

class Accessors {
public:
    explicit Accessors(const GltfFile& file) : file_(file) {}

    /// Fails unless each has `least` to `most` components.
    SharedElements elements(int accessor, unsigned least, unsigned most);
    std::vector<std::uint32_t> indices(int accessor);

    /// Counts numbers of 32 bits towards the limit on a scene's decoded data, before they are made.
    void reserve(std::uint64_t numbers);

private:
    template <class Number>
    std::vector<Number> decode(const tinygltf::Accessor& accessor);

    const GltfFile& file_;
    std::map<int, SharedElements> decoded_;
    std::uint64_t numbers_ = 0;
};

} // namespace durango::detail
