/// What a SPIR-V id stands for during translation. Pointers exist only here: the IR gets their offsets.
#pragma once

#include <durango/spirv/layout.hpp>

namespace durango::detail::spirv {

struct Record;

/// What a variable is kept in.
struct Storage {
    enum class Kind { scratch, lds, push_constants, constant_buffer, buffer, descriptors, record };

    Kind kind = Kind::scratch;
    Operand address;           ///< in scratch memory or the LDS
    unsigned words = 0;        ///< at `address`
    unsigned block_offset = 0; ///< of push constants in the argument block, or in its record
    const Record* record = nullptr;
    std::size_t argument = 0;           ///< of its descriptor
    std::optional<std::size_t> sampler; ///< the argument for the sampler of a combined image and sampler
    unsigned stride = 0;                ///< of a structured buffer
    bool counts_bytes = false;          ///< its length is given in bytes
    unsigned rewritten_length = 0;      ///< of an array that `rewrite_buffer_arrays` has made one buffer of
    bool is_coherent = false;
    bool is_read_only = false;

    std::vector<std::size_t> values;                 ///< the arguments for its members
    std::set<std::pair<unsigned, unsigned>> reached; ///< the ranges of bytes that the code may access
    Storage* counter = nullptr;                      ///< of a structured buffer
    std::map<unsigned, std::size_t> inputs;          ///< indices into `EntryPoint::inputs`, by offset

    bool is_reached(unsigned offset, unsigned size) const;
};

struct Pointer {
    Storage* storage = nullptr;
    const Type* type = nullptr;     ///< of what it points to
    const Layout* layout = nullptr; ///< of that type without any arrays of descriptors
    unsigned descriptor_arrays = 0; ///< how many indices are still needed to choose a descriptor

    std::optional<Operand> descriptor_index = {};
    std::optional<Operand> element =
        {}; ///< of a structured buffer; or the vertex whose record it points into
    unsigned offset = 0;
    std::optional<Operand> variable_offset = {}; ///< is added to `offset`
    std::pair<unsigned, unsigned> range = {};    ///< of the bytes that `variable_offset` can reach
    Operands texel = {};                         ///< coordinates in the image that it points to

    bool is_reached() const { return storage->is_reached(offset, layout->size); }
};

inline Pointer part_of(Pointer whole, const Layout& layout, unsigned offset) {
    whole.type = layout.type;
    whole.layout = &layout;
    whole.offset += offset;
    return whole;
}

struct Value {
    const Type* type = nullptr;
    Operands parts = {};
    std::optional<Pointer> pointer = {};
    const Storage* origin = nullptr;           ///< of an image's descriptor
    std::optional<Operand> chosen_buffer = {}; ///< comes with an index from `element_function`
};

} // namespace durango::detail::spirv
