#include <durango/parse/gpu_step_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/argument_parser.hpp>
#include <durango/parse/expression_parser.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/source_parser.hpp>

namespace durango::detail {
namespace {

constexpr std::uint64_t most_groups = std::uint64_t{1} << 40;
constexpr std::uint64_t most_threads = 1024;

/// A number, or a list of up to three.
std::array<std::uint32_t, 3> read_axes(const Field& field, std::uint64_t least, std::uint64_t most) {
    const std::vector<Field> items = field.items();
    std::array<std::uint32_t, 3> axes{1, 1, 1};
    if (items.empty() || items.size() > axes.size()) {
        field.fail("expected a number, or a list of up to three");
    }
    std::transform(items.begin(), items.end(), axes.begin(), [&](const Field& item) {
        return static_cast<std::uint32_t>(read_constant(item, least, most));
    });
    return axes;
}

LaunchShape read_launch_shape(const Fields& fields) {
    LaunchShape shape{read_axes(fields["groups"], 0, UINT32_MAX)};
    std::size_t dimensions = fields["groups"].items().size();
    if (const std::optional<Field> threads = fields.find("threads")) {
        shape.threads = read_axes(*threads, 1, most_threads);
        dimensions = std::max(dimensions, threads->items().size());
    }
    if (const std::optional<Field> offset = fields.find("first_thread")) {
        const std::array<std::uint32_t, 3> first = read_axes(*offset, 0, UINT32_MAX);
        std::copy_n(first.begin(), offset->items().size(), shape.first_thread.begin());
    }
    shape.dimensions = static_cast<unsigned>(dimensions);
    return shape;
}

/// For a kernel of the scenario's own language.
Grid read_grid(const Fields& fields) {
    fields.refuse({"args", "first_thread"}, "it needs a kernel with a 'source'");
    const std::optional<Field> threads = fields.find("threads");
    if (fields["groups"].is_list() || (threads && threads->is_list())) {
        const LaunchShape shape = read_launch_shape(fields);
        return at_place(fields["groups"].place(), [&] { return flat_grid_of(shape); });
    }
    return {read_constant(fields["groups"], 0, most_groups),
            threads ? static_cast<unsigned>(read_constant(*threads, 1, most_threads)) : wave_size};
}

} // namespace

Dispatch read_dispatch(const Fields& fields, ScenarioDraft& scenario) {
    Dispatch dispatch;
    dispatch.kernel = use_kernel(fields["kernel"], scenario.kernels, isa::Stage::compute);
    const NamedKernel& named = scenario.kernels[dispatch.kernel];
    if (named.kernel.shades_pixels || named.kernel.shades_vertices) {
        fields["kernel"].fail("it exports, so it needs a 'draw'");
    }
    if (named.compiled) {
        const LaunchShape shape = read_launch_shape(fields);
        dispatch.size = shape;
        const isa::EntryPoint& entry = *named.compiled->entry;
        dispatch.grid = at_place(fields["groups"].place(), [&] { return grid_of(shape, entry); });
        for (const Field& field : fields.entries("args")) {
            read_argument(field, entry, scenario, dispatch.arguments);
        }
        dispatch.needs = at_place(fields.find("args").value_or(fields["kernel"]).place(), [&] {
            return check_arguments(dispatch.arguments, entry, shape, scenario.resources);
        });
    } else {
        dispatch.size = dispatch.grid = read_grid(fields);
        dispatch.needs = named.kernel.needs;
    }
    dispatch.isolate = fields.parse("isolate", parse_flag).value_or(false);
    return dispatch;
}

GpuFlush read_gpu_flush(const Fields& fields, const ScenarioData& scenario) {
    if (!fields.find("resource") && !fields.find("offset") && !fields.find("bytes")) {
        return {};
    }
    return {read_extent(fields, scenario.resources)};
}

FenceStep read_fence(const Fields& fields, const ScenarioData& scenario, bool waits) {
    const Extent rest = read_extent(fields, scenario.resources);
    if (rest.offset % word_size != 0 || rest.size < Bytes{word_size}) {
        fields["resource"].fail("expected the offset of a whole, aligned 32-bit word in it");
    }
    const std::optional<Field> value = fields.find("value");
    return {{rest.resource, rest.offset, Bytes{word_size}},
            value ? static_cast<std::uint32_t>(read_constant(*value, 0, UINT32_MAX)) : 1,
            waits};
}

} // namespace durango::detail
