/// The memory that the driver fills for one dispatch or draw of compiled code: an HSA dispatch packet, the
/// shader's arguments, and the constant buffers and descriptors that those point to.
#pragma once

#include <durango/runtime/shader_arguments.hpp>

namespace durango::detail {

class ArgumentBlock {
public:
    /// Code reads only the two apertures of its HSA queue, at offset 64. So the queue can start with the
    /// packet.
    static constexpr unsigned packet_offset = 0;
    static constexpr unsigned queue_offset = 0;
    static constexpr unsigned arguments_offset = 128;

    struct Binding {
        ResourceId resource;
        AddressRange addresses;
        bool writes;
    };

    /// Throws `InputError`, which lists what the shader declares, for an argument that is missing, unknown or
    /// of the wrong type. A graphics shader has no use for `shape`.
    ArgumentBlock(const isa::EntryPoint& entry, const ArgumentValues& values, const LaunchShape& shape = {});

    /// Appends a table that the driver supplies, and returns its offset.
    std::size_t add_table(const std::vector<std::uint32_t>& words);
    /// Call it once: it makes the block's pointers to its own parts right for the address where it will lie.
    void move_to(std::uint64_t address);

    const std::vector<std::uint8_t>& bytes() const { return bytes_; }
    /// Of a group, with the parts that local pointers name.
    Bytes lds() const { return lds_; }
    const std::vector<Binding>& bindings() const { return bindings_; }

private:
    void add(const isa::Argument& argument, const std::string& name, std::size_t offset);
    void add_given(const isa::Argument& argument, const ArgumentValue& value, std::size_t offset);
    void add_memory(const isa::Argument& argument, const MemoryArgument& memory, std::size_t offset);
    void add_members(const isa::Argument& buffer);
    void add_packet();
    const ArgumentValue* find(const isa::Argument& argument, const std::string& name) const;
    std::size_t append(std::size_t size);
    template <class Value>
    void put(std::size_t offset, const Value& value);
    template <class Value>
    void put_pointer_to(std::size_t offset, const Value& value);

    const isa::EntryPoint& entry_;
    const ArgumentValues& values_;
    LaunchShape shape_;
    std::vector<std::size_t> own_pointers_; // their offsets
    std::vector<std::uint8_t> bytes_;
    Bytes lds_;
    std::vector<Binding> bindings_;
};

} // namespace durango::detail
