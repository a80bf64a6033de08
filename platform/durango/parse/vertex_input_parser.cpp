#include <durango/parse/vertex_input_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/draw_keys.hpp>
#include <durango/parse/expression_parser.hpp>
#include <durango/parse/resource_parser.hpp>

namespace durango::detail {
namespace {

// Direct3D 11's limits.
constexpr std::uint64_t most_control_points = 32;
constexpr std::uint64_t largest_attribute_stride = 2048;
constexpr std::size_t most_stream_outs = 4;

std::uint32_t word_or(const Fields& fields, const std::string& key, std::uint32_t otherwise) {
    return fields.find(key) ? static_cast<std::uint32_t>(read_constant(fields[key], 0, UINT32_MAX))
                            : otherwise;
}

std::int32_t read_base_vertex(const Field& field) {
    const long double base = read_number(field, false);
    if (base != std::floor(base) || base < INT32_MIN || base > INT32_MAX) {
        field.fail("expected a whole number that fits 32 bits with its sign");
    }
    return static_cast<std::int32_t>(base);
}

const Format& format_for(const isa::Varying& input) {
    const char* ending = input.scalar == isa::ScalarType::u32   ? "32ui"
                         : input.scalar == isa::ScalarType::i32 ? "32i"
                                                                : "32f";
    return find_format(std::string("rgba").substr(0, input.components) + ending);
}

/// `input` is null if the shader has none for it.
PipelineCall::Attribute read_attribute(const Field& entry, const isa::Varying* input,
                                       const Resources& resources) {
    PipelineCall::Attribute attribute;
    attribute.format = &format_for(input != nullptr ? *input : isa::Varying{});
    attribute.stride = attribute.format->bytes;
    if (!entry.is_map()) {
        attribute.extent = read_whole_or_part(entry, resources);
        return attribute;
    }
    const Fields fields = entry.fields(attribute_keys());
    attribute.extent = read_extent(fields, resources, "from");
    attribute.format = fields.parse("format", [](const std::string& name) { return &find_format(name); })
                           .value_or(attribute.format);
    attribute.stride = fields.find("stride")
                           ? static_cast<unsigned>(
                                 read_size(fields["stride"], Bytes{0}, Bytes{largest_attribute_stride}).value)
                           : attribute.format->bytes;
    attribute.step_rate = word_or(fields, "step_rate", 0);
    return attribute;
}

} // namespace

bool has_attribute(const PipelineCall& call, const isa::Varying& input) {
    return std::any_of(
        call.attributes.begin(), call.attributes.end(),
        [&](const PipelineCall::Attribute& attribute) { return attribute.name == label_of(input); });
}

void read_vertex_range(const std::optional<Field>& geometry, PipelineCall& call) {
    InputAssembly& assembly = call.assembly;
    assembly.topology =
        call.stages.count(isa::Stage::hull) > 0 ? Topology::patch_list : Topology::triangle_list;
    call.range.count = 3;
    if (!geometry) {
        return;
    }
    const Fields fields = geometry->fields(vertex_range_keys());
    call.range = {word_or(fields, "count", 3), word_or(fields, "first", 0),
                  fields.find("base_vertex") ? read_base_vertex(fields["base_vertex"]) : 0,
                  word_or(fields, "instances", 1), word_or(fields, "first_instance", 0)};
    assembly.topology =
        fields.find("topology") ? fields["topology"].choice(vertex_topologies()) : assembly.topology;
    assembly.restarts = fields.parse("restart", parse_flag).value_or(true);
    if (assembly.topology != Topology::patch_list) {
        fields.refuse({"control_points"}, "has no effect unless the topology is 'patch_list'");
    } else if (const auto points = fields.find("control_points")) {
        assembly.control_points = static_cast<unsigned>(read_constant(*points, 1, most_control_points));
    }
}

std::vector<PipelineCall::Attribute> read_attributes(const Fields& fields, const isa::EntryPoint& shader,
                                                     const Resources& resources) {
    std::map<std::string, PipelineCall::Attribute> by_input;
    for (const Field& entry : fields.entries("attributes")) {
        const auto input = std::find_if(shader.inputs.begin(), shader.inputs.end(),
                                        [&](const isa::Varying& one) { return is_called(one, entry.key()); });
        const bool is_used = input != shader.inputs.end();
        const PipelineCall::Attribute attribute =
            read_attribute(entry, is_used ? &*input : nullptr, resources);
        if (is_used && !by_input.emplace(label_of(*input), attribute).second) {
            entry.fail("the input " + in_quotes(label_of(*input)) + " already has an attribute");
        }
    }
    std::vector<PipelineCall::Attribute> all;
    for (const auto& [name, attribute] : by_input) {
        all.emplace_back(attribute).name = name;
    }
    return all;
}

std::vector<PipelineCall::StreamOut> read_stream_outs(const Fields& fields, const Resources& resources) {
    std::vector<PipelineCall::StreamOut> all;
    for (const Field& item : fields.items("stream_out")) {
        if (all.size() == most_stream_outs) {
            item.fail("expected at most " + std::to_string(most_stream_outs) + " buffers");
        }
        const Fields keys = item.fields(stream_out_keys());
        PipelineCall::StreamOut& out = all.emplace_back();
        out.to = read_extent(keys, resources, "to");
        for (const Field& output : keys["outputs"].items()) {
            out.outputs.push_back(output.text());
        }
        if (const auto stream = keys.find("stream")) {
            out.stream = static_cast<unsigned>(read_constant(*stream, 0, most_stream_outs - 1));
        }
        if (const auto counter = keys.find("counter")) {
            out.counter = read_whole_or_part(*counter, resources);
        }
    }
    return all;
}

} // namespace durango::detail
