#include <durango/runtime/argument_block.hpp>

#include <durango/core/names.hpp>
#include <durango/isa/launch.hpp>
#include <durango/runtime/argument_values.hpp>
#include <durango/runtime/image_arguments.hpp>

#include <cstring>

namespace durango::detail {
namespace {

/// `hsa_kernel_dispatch_packet_t`, followed by the apertures of `amd_queue_t`.
struct DispatchPacket {
    std::uint16_t header;
    std::uint16_t dimensions;
    std::array<std::uint16_t, 4> group_size;
    std::array<std::uint32_t, 3> grid_size;
    std::uint32_t scratch_size;
    std::uint32_t lds_size;
    std::uint64_t code;
    std::uint64_t arguments;
    std::array<std::uint64_t, 2> unused;
    std::array<std::uint32_t, 2> apertures;
};
static_assert(offsetof(DispatchPacket, apertures) == 64);

void check_room(std::uint64_t end, std::uint64_t room) {
    if (end > room) {
        throw InputError("the code object places it outside its buffer");
    }
}

} // namespace

ArgumentBlock::ArgumentBlock(const isa::EntryPoint& entry, const ArgumentValues& values,
                             const LaunchShape& shape)
    : entry_(entry), values_(values), shape_(shape),
      bytes_(std::size_t{arguments_offset} + entry.argument_block_size), lds_(entry.lds) {
    for (const auto& given : values) {
        find_argument(entry, given.first);
    }
    for (const isa::Argument& argument : entry.arguments) {
        if (argument.kind == isa::Argument::Kind::value && argument.parent) {
            continue;
        }
        const std::string name = name_of(argument, entry);
        for (unsigned index = 0; index < argument.count; ++index) {
            add(argument, element_name(name, argument, index),
                std::size_t{arguments_offset} + argument.offset +
                    std::size_t{index} * (argument.size / argument.count));
        }
    }
    if (entry.stage == isa::Stage::compute) {
        add_packet();
    }
}

std::size_t ArgumentBlock::add_table(const std::vector<std::uint32_t>& words) {
    const std::size_t offset = append(words.size() * word_size);
    std::copy_n(reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * word_size,
                bytes_.data() + offset);
    return offset;
}

/// A buffer descriptor starts with its address, so it moves as a pointer does.
void ArgumentBlock::move_to(std::uint64_t address) {
    for (const std::size_t offset : own_pointers_) {
        std::uint64_t pointer = 0;
        std::memcpy(&pointer, &bytes_[offset], sizeof(pointer));
        pointer += address;
        std::memcpy(&bytes_[offset], &pointer, sizeof(pointer));
    }
}

const ArgumentValue* ArgumentBlock::find(const isa::Argument& argument, const std::string& name) const {
    const auto by_alias = values_.find(argument.alias);
    const auto found = by_alias != values_.end() ? by_alias : values_.find(name);
    return found != values_.end() ? &found->second : nullptr;
}

/// Returns the offset of the new bytes.
std::size_t ArgumentBlock::append(std::size_t size) {
    const std::size_t offset = divide_up(bytes_.size(), line_size) * line_size;
    bytes_.resize(offset + size);
    return offset;
}

template <class Value>
void ArgumentBlock::put(std::size_t offset, const Value& value) {
    check_room(offset + sizeof(value), bytes_.size());
    std::memcpy(&bytes_[offset], &value, sizeof(value));
}

template <class Value>
void ArgumentBlock::put_pointer_to(std::size_t offset, const Value& value) {
    const std::size_t place = append(line_size);
    put(place, value);
    put(offset, std::uint64_t{place});
    own_pointers_.push_back(offset);
}

void ArgumentBlock::add(const isa::Argument& argument, const std::string& name, std::size_t offset) {
    using Kind = isa::Argument::Kind;
    const ArgumentValue* value = find(argument, name);
    if (argument.kind == Kind::global_offset) {
        put(offset, shape_.first_thread.at(argument.axis));
    } else if (argument.kind == Kind::group_count) {
        put(offset, shape_.groups);
    } else if (argument.kind == Kind::constant_buffer && argument.count == 1 && value == nullptr) {
        add_members(argument);
    } else if (value != nullptr) {
        try {
            add_given(argument, *value, offset);
        } catch (const InputError& error) {
            throw InputError("argument " + in_quotes(name), error.what() + list_arguments(entry_));
        }
    } else if (argument.kind != Kind::zero && argument.is_used) {
        throw InputError("the argument " + in_quotes(name) + " is missing" + list_arguments(entry_));
    }
}

void ArgumentBlock::add_given(const isa::Argument& argument, const ArgumentValue& value, std::size_t offset) {
    using Kind = isa::Argument::Kind;
    if (argument.kind == Kind::value) {
        check_room(offset + argument.size, bytes_.size());
        encode_value(argument, value, bytes_.data() + offset);
    } else if (argument.kind == Kind::local_pointer) {
        const std::uint64_t alignment = std::max(argument.alignment, 1U);
        const Bytes first{divide_up(lds_.value, alignment) * alignment};
        put(offset, static_cast<std::uint32_t>(first.value));
        lds_ = first + std::min(value_as<LocalArgument>(value, "{local: SIZE}").size, gibibytes(1));
    } else if (argument.kind == Kind::sampler) {
        put(offset, isa::encode_sampler(value_as<Sampler>(value, "a sampler")));
    } else if (argument.kind == Kind::sampler_pointer) {
        put_pointer_to(offset, isa::encode_sampler(value_as<Sampler>(value, "a sampler")));
    } else {
        add_memory(argument, value_as<MemoryArgument>(value, "a resource"), offset);
    }
}

void ArgumentBlock::add_memory(const isa::Argument& argument, const MemoryArgument& memory,
                               std::size_t offset) {
    using Kind = isa::Argument::Kind;
    const bool is_image = (argument.kind == Kind::image || argument.kind == Kind::image_pointer) &&
                          argument.dimensions != isa::Argument::Dimensions::buffer;
    if ((memory.mip || memory.layer || memory.is_stencil) && !is_image) {
        throw InputError(
            "a 'mip', a 'layer' or a 'stencil' has no effect, since the shader does not declare a texture");
    }
    if (argument.kind == Kind::pointer || argument.kind == Kind::printf_buffer) {
        put(offset, memory.addresses.first);
    } else if (argument.kind == Kind::image_pointer) {
        put_pointer_to(offset, opencl_image(argument, memory));
    } else if (is_image && argument.dimensions == isa::Argument::Dimensions::two_multisampled) {
        put(offset,
            std::array{image_descriptor(argument, memory), fragment_mask_descriptor(argument, memory)});
    } else {
        is_image ? put(offset, image_descriptor(argument, memory))
                 : put(offset, buffer_descriptor(argument, memory));
    }
    for (const isa::Argument& member : entry_.arguments) {
        if (member.kind == Kind::value && member.parent && &entry_.arguments[*member.parent] == &argument &&
            find(member, member.name) != nullptr) {
            throw InputError("expected either it or its members, but " + in_quotes(member.name) +
                             " is given too");
        }
    }
    if (memory.resource != 0) {
        bindings_.push_back({memory.resource, memory.addresses, may_write(argument)});
    }
}

/// Builds a constant buffer from the values of its members.
void ArgumentBlock::add_members(const isa::Argument& buffer) {
    const std::size_t content = append(buffer.content_size);
    put(std::size_t{arguments_offset} + buffer.offset, isa::encode_buffer(content, buffer.content_size));
    own_pointers_.push_back(std::size_t{arguments_offset} + buffer.offset);
    for (const isa::Argument& member : entry_.arguments) {
        if (member.kind == isa::Argument::Kind::value && member.parent &&
            &entry_.arguments[*member.parent] == &buffer) {
            add(member, member.name, content + member.offset);
        }
    }
}

void ArgumentBlock::add_packet() {
    const std::array<std::uint32_t, 3> threads = threads_of(shape_, entry_);
    DispatchPacket packet{};
    packet.dimensions = static_cast<std::uint16_t>(shape_.dimensions);
    for (std::size_t axis = 0; axis < threads.size(); ++axis) {
        packet.group_size[axis] = static_cast<std::uint16_t>(threads[axis]);
        packet.grid_size[axis] = threads[axis] * shape_.groups[axis];
    }
    packet.scratch_size = entry_.scratch;
    packet.lds_size = static_cast<std::uint32_t>(lds_.value);
    packet.arguments = arguments_offset;
    own_pointers_.push_back(packet_offset + offsetof(DispatchPacket, arguments));
    packet.apertures = {isa::lds_aperture, isa::scratch_aperture};
    put(packet_offset, packet);
}

} // namespace durango::detail
