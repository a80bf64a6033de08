#include <durango/parse/argument_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/argument_keys.hpp>
#include <durango/parse/camera_parser.hpp>
#include <durango/parse/expression_parser.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/sampler_parser.hpp>
#include <durango/runtime/argument_block.hpp>

#include <deque>

namespace durango::detail {
namespace {

long double read_argument_number(const Field& field, const isa::Argument& argument) {
    using isa::ScalarType;
    const std::string text(trimmed(field.text()));
    if (text == "true" || text == "false" ||
        (argument.scalar == ScalarType::boolean && text.find_first_of("0123456789") == std::string::npos)) {
        return field.parse(parse_flag) ? 1 : 0;
    }
    return read_number(field, argument.scalar == ScalarType::f16 || argument.scalar == ScalarType::f32 ||
                                  argument.scalar == ScalarType::f64);
}

/// Lists may be nested as the value's shape is, or be flat.
void read_numbers(const Field& field, const isa::Argument& argument, std::size_t depth, SceneTable& scenes,
                  NumberArgument& numbers) {
    if (field.is_map() && depth + 2 == argument.shape.size()) {
        const NumberArgument matrix = cut_to_shape(read_camera_matrix(field, scenes), argument);
        numbers.insert(numbers.end(), matrix.begin(), matrix.end());
        return;
    }
    if (!field.is_list()) {
        numbers.push_back(read_argument_number(field, argument));
        return;
    }
    const std::vector<Field> items = field.items();
    if (depth > 0 && (depth >= argument.shape.size() || items.size() != argument.shape[depth])) {
        field.fail(depth < argument.shape.size()
                       ? "expected a list of " + std::to_string(argument.shape[depth])
                       : "expected a number");
    }
    for (const Field& item : items) {
        read_numbers(item, argument, depth + 1, scenes, numbers);
    }
}

/// The resource's name, null, or `{resource, offset, bytes, format, mip, layer, stencil}`.
void read_memory_argument(const Field& field, const std::string& name, const Resources& resources,
                          StepArguments& arguments) {
    MemoryArgument memory;
    if (field.is_map()) {
        const Fields fields = field.fields(memory_argument_keys());
        arguments.extents[name] = read_extent(fields, resources);
        memory.format = fields.parse("format", [](const std::string& text) { return &find_format(text); })
                            .value_or(nullptr);
        if (const std::optional<Field> mip = fields.find("mip")) {
            memory.mip = static_cast<unsigned>(read_constant(*mip, 0, UINT8_MAX));
        }
        if (const std::optional<Field> layer = fields.find("layer")) {
            memory.layer = static_cast<unsigned>(read_constant(*layer, 0, most_layers));
        }
        memory.is_stencil = fields.parse("stencil", parse_flag).value_or(false);
    } else if (!field.is_null()) {
        const std::size_t resource = find_resource(field, resources);
        arguments.extents[name] = {resource, 0, resources[resource].size, true};
    }
    if (const auto extent = arguments.extents.find(name); extent != arguments.extents.end()) {
        memory.layers = resources[extent->second.resource].layers;
    }
    arguments.values[name] = memory;
}

void read_element(const Field& field, const isa::Argument& argument, const std::string& name,
                  ScenarioDraft& scenario, StepArguments& arguments) {
    using Kind = isa::Argument::Kind;
    if (argument.kind == Kind::value) {
        NumberArgument numbers;
        read_numbers(field, argument, 0, scenario.scenes, numbers);
        arguments.values[name] = std::move(numbers);
    } else if (argument.kind == Kind::local_pointer) {
        if (!field.is_map()) {
            field.fail("it points to local memory; expected its size, as {local: 1 KiB}");
        }
        arguments.values[name] =
            LocalArgument{read_size(field.fields(local_argument_keys())["local"], Bytes{1}, mebibytes(16))};
    } else if (argument.kind == Kind::sampler || argument.kind == Kind::sampler_pointer) {
        arguments.values[name] = read_sampler(field);
    } else {
        read_memory_argument(field, name, scenario.resources, arguments);
    }
}

} // namespace

void read_argument(const Field& field, const isa::EntryPoint& entry, ScenarioDraft& scenario,
                   StepArguments& arguments) {
    const isa::Argument& argument =
        *at_place(field.place(), [&] { return &find_argument(entry, field.key()); });
    try {
        if (argument.count == 1 || field.key() != argument.name) {
            read_element(field, argument, field.key(), scenario, arguments);
            return;
        }
        const std::vector<Field> items = field.items();
        if (items.size() != argument.count) {
            field.fail("expected a list of " + std::to_string(argument.count));
        }
        for (unsigned index = 0; index < argument.count; ++index) {
            read_element(items[index], argument, element_name(field.key(), argument, index), scenario,
                         arguments);
        }
    } catch (const InputError& error) {
        throw InputError(error.what() + list_arguments(entry));
    }
}

NumberArgument cut_to_shape(const WorldMatrix& matrix, const isa::Argument& argument) {
    constexpr unsigned edge = 4;
    const std::vector<unsigned>& shape = argument.shape;
    const unsigned rows = shape.size() >= 2 ? shape[shape.size() - 2] : edge;
    const unsigned columns = shape.size() >= 2 ? shape.back() : edge;
    NumberArgument numbers;
    for (unsigned index = 0; index < matrix.size(); ++index) {
        if (index / edge < rows && index % edge < columns) {
            numbers.push_back(matrix[index]);
        }
    }
    return numbers;
}

NumberArgument cut_to_shape(const std::vector<double>& vector, const isa::Argument& argument) {
    NumberArgument numbers(vector.begin(), vector.end());
    numbers.resize(std::min(numbers.size(), argument.offsets.size()));
    return numbers;
}

Shader::Needs check_arguments(const StepArguments& arguments, const isa::EntryPoint& entry,
                              const LaunchShape& shape, const Resources& resources) {
    // The resources have no memory yet, so this check takes each to start at address 0.
    ArgumentValues values = arguments.values;
    std::deque<Surface> surfaces;
    for (const auto& [name, extent] : arguments.extents) {
        const Resource& resource = resources[extent.resource];
        auto& memory = std::get<MemoryArgument>(values[name]);
        memory.resource = static_cast<ResourceId>(extent.resource + 1);
        memory.addresses = {extent.offset, extent.offset + std::min(extent.size, resource.size).value};
        memory.surface = resource.surface && extent.size == resource.size
                             ? &surfaces.emplace_back(*resource.surface)
                             : nullptr;
    }
    return needs_of(entry, ArgumentBlock(entry, values, shape).lds());
}

} // namespace durango::detail
