/// SPIR-V's types. A value of any of them is a flat list of parts: scalars, and the descriptors of images and
/// samplers. The parts of a matrix go by column.
#pragma once

#include <durango/spirv/ir_writer.hpp>
#include <durango/spirv/module.hpp>

namespace durango::detail::spirv {

constexpr IrType buffer_descriptor{IrType::i32, 4};
constexpr IrType image_descriptor{IrType::i32, 8};
/// That of the samples, and then that of the fragment masks.
constexpr IrType multisampled_descriptor{IrType::i32, 16};
constexpr IrType sampler_descriptor{IrType::i32, 4};

struct Type {
    Id id = 0;
    spv::Op op = spv::OpTypeVoid;
    IrType scalar; ///< of a scalar, vector or matrix; the descriptor of an image or a sampler
    bool is_signed = false;
    /// Of a vector, matrix, array or pointer. An image has its channels' type here, a sampled image its
    /// image.
    const Type* element = nullptr;
    unsigned length = 0; ///< of a vector, matrix or array
    std::vector<const Type*> members;
    std::uint64_t parts = 0; ///< at most 2^32
    bool is_unsized = false; ///< it is, or ends in, an array without a length
    bool has_array = false;  ///< it is or contains one
    unsigned depth = 0;      ///< of its nesting

    // Of an image.
    std::uint32_t dimensions = spv::Dim2D;
    bool has_layers = false;
    bool is_multisampled = false;
    bool is_storage = false;
    std::uint32_t format = spv::ImageFormatUnknown;

    bool is_array() const { return op == spv::OpTypeArray || op == spv::OpTypeRuntimeArray; }
    /// The type of a member or an element, and the index of its first part.
    std::pair<const Type*, std::size_t> child(std::uint32_t index) const;
    const Type& inner() const; ///< `element`, which must exist
    const Type& without_arrays() const { return is_array() ? element->without_arrays() : *this; }
    /// Refuses a value of more than 65,536 parts.
    std::vector<IrType> part_types() const;
};

/// Reads each type when it is first needed, so that one that the entry point does not use is never refused.
class TypeTable {
public:
    explicit TypeTable(const Module& module) : module_(module) {}

    const Type& operator[](Id id) { return find(id, 0); }

private:
    const Type& find(Id id, unsigned depth);
    void read_composite(const Instruction& definition, Type& type, unsigned depth);

    const Module& module_;
    std::unordered_map<Id, Type> types_;
};

} // namespace durango::detail::spirv
