#include <durango/runtime/shader_arguments.hpp>

#include <durango/core/names.hpp>
#include <durango/isa/launch.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

using ArgumentKind = isa::Argument::Kind;

constexpr const char* too_many_threads =
    "the dispatch is too large; expected fewer than 2^32 threads along each axis";

std::string what_it_takes(const isa::Argument& argument) {
    switch (argument.kind) {
    case ArgumentKind::value:
        return argument.offsets.size() == 1 ? "a number" : fmt::format("{} numbers", argument.offsets.size());
    case ArgumentKind::local_pointer:
        return "{local: SIZE}";
    case ArgumentKind::sampler:
    case ArgumentKind::sampler_pointer:
        return "{filter, address, anisotropy, compare}";
    case ArgumentKind::image:
    case ArgumentKind::image_pointer:
        return argument.dimensions == isa::Argument::Dimensions::buffer ? "a resource" : "a surface";
    case ArgumentKind::constant_buffer:
        return "a resource, or else its members";
    default:
        return "a resource";
    }
}

} // namespace

std::string name_of(const isa::Argument& argument, const isa::EntryPoint& entry) {
    switch (argument.kind) {
    case ArgumentKind::counter:
        return entry.arguments.at(argument.parent.value()).name + ".counter";
    case ArgumentKind::printf_buffer:
        return "printf_buffer";
    case ArgumentKind::global_offset:
    case ArgumentKind::group_count:
    case ArgumentKind::zero:
        return "";
    default:
        return argument.name;
    }
}

std::string element_name(const std::string& name, const isa::Argument& argument, unsigned index) {
    return argument.count > 1 ? fmt::format("{}[{}]", name, index) : name;
}

bool may_write(const isa::Argument& argument) {
    return argument.access != isa::Argument::Access::read || argument.kind == ArgumentKind::counter ||
           argument.kind == ArgumentKind::printf_buffer;
}

std::string list_arguments(const isa::EntryPoint& entry) {
    std::string lines;
    for (const isa::Argument& argument : entry.arguments) {
        if (const std::string name = name_of(argument, entry); !name.empty()) {
            lines += fmt::format("\n  {}{}: {}{}{}", name,
                                 argument.type_name.empty() ? "" : " (" + argument.type_name + ")",
                                 argument.count > 1 ? fmt::format("a list of {}, each ", argument.count) : "",
                                 what_it_takes(argument), argument.is_used ? "" : "; it is not used");
        }
    }
    return "\n" + in_quotes(entry.name) + (lines.empty() ? " declares no arguments" : " declares:" + lines);
}

const isa::Argument* declared_argument(const isa::EntryPoint& entry, const std::string& name) {
    for (const isa::Argument& argument : entry.arguments) {
        const std::string own = name_of(argument, entry);
        for (unsigned index = 0; index < argument.count && !own.empty(); ++index) {
            if (name == own || (!argument.alias.empty() && name == argument.alias) ||
                name == element_name(own, argument, index)) {
                return &argument;
            }
        }
    }
    return nullptr;
}

const isa::Argument& find_argument(const isa::EntryPoint& entry, const std::string& name) {
    if (const isa::Argument* argument = declared_argument(entry, name)) {
        return *argument;
    }
    throw InputError("there is no argument " + in_quotes(name) + list_arguments(entry));
}

std::array<std::uint32_t, 3> threads_of(const LaunchShape& shape, const isa::EntryPoint& entry) {
    if (entry.group_size && shape.threads.value_or(*entry.group_size) != *entry.group_size) {
        throw InputError(fmt::format("{} declares groups of [{}] threads, but got [{}]",
                                     in_quotes(entry.name), fmt::join(*entry.group_size, ", "),
                                     fmt::join(*shape.threads, ", ")));
    }
    if (!entry.group_size && !shape.threads) {
        throw InputError(in_quotes(entry.name) + " does not declare the size of a group; expected 'threads'");
    }
    const std::array<std::uint32_t, 3> threads = shape.threads ? *shape.threads : *entry.group_size;
    if (const double count = static_cast<double>(threads[0]) * threads[1] * threads[2];
        count < 1 || count > entry.largest_group) {
        throw InputError(fmt::format("a group has {} threads; expected 1 to {} for {}", count,
                                     entry.largest_group, in_quotes(entry.name)));
    }
    return threads;
}

Grid grid_of(const LaunchShape& shape, const isa::EntryPoint& entry) {
    constexpr double most_groups = 0x1p40;
    const std::array<std::uint32_t, 3> threads = threads_of(shape, entry);
    for (std::size_t axis = 0; axis < threads.size(); ++axis) {
        if (std::uint64_t{shape.groups[axis]} * threads[axis] > UINT32_MAX) {
            throw InputError(too_many_threads);
        }
    }
    if (static_cast<double>(shape.groups[0]) * shape.groups[1] * shape.groups[2] > most_groups) {
        throw InputError("the dispatch is too large; expected at most 2^40 groups");
    }
    return {std::uint64_t{shape.groups[0]} * shape.groups[1] * shape.groups[2],
            threads[0] * threads[1] * threads[2]};
}

Grid flat_grid_of(const DispatchSize& size) {
    if (const auto* grid = std::get_if<Grid>(&size)) {
        return *grid;
    }
    LaunchShape shape = std::get<LaunchShape>(size);
    shape.threads = shape.threads.value_or(std::array<std::uint32_t, 3>{wave_size, 1, 1});
    isa::EntryPoint any;
    any.name = "any kernel";
    return grid_of(shape, any);
}

LaunchShape shape_of(const DispatchSize& size) {
    const auto* grid = std::get_if<Grid>(&size);
    if (grid == nullptr) {
        return std::get<LaunchShape>(size);
    }
    if (grid->groups > UINT32_MAX) {
        throw InputError(too_many_threads);
    }
    return {{static_cast<std::uint32_t>(grid->groups), 1, 1}, {{grid->threads, 1, 1}}, {}, 1};
}

Shader::Needs needs_of(const isa::EntryPoint& entry, Bytes lds) {
    using isa::lds_granule;
    Shader::Needs needs{entry.vgprs, entry.sgprs, Bytes{divide_up(lds.value, lds_granule) * lds_granule}};
    needs.uses_barrier = true; // the hardware reserves one, whether the code uses it or not
    return needs;
}

} // namespace durango::detail
