#include <durango/device/stage_linker.hpp>

#include <durango/core/names.hpp>
#include <durango/device/program_loader.hpp>
#include <durango/geometry/batch.hpp>
#include <durango/geometry/primitive_assembler.hpp>
#include <durango/geometry/tessellator.hpp>
#include <durango/isa/graphics_info.hpp>
#include <durango/isa/stage_names.hpp>
#include <durango/runtime/varyings.hpp>

namespace durango::detail {
namespace {

using LinkedStage = LinkedStages::Stage;

const isa::RingInterface& rings_of(const LinkedStage& stage) {
    return stage.entry->graphics->rings;
}

std::string shader_name(isa::Stage stage) {
    return name_of(stage, stage_names()) + " shader";
}

void add_stage(LinkedStages& linked, const std::optional<Program>& program, isa::Stage stage) {
    if (!program) {
        return;
    }
    const isa::EntryPoint* const entry = ProgramLoader::entry_of(program);
    if (entry == nullptr || entry->stage != stage) {
        throw InputError("expected a compiled " + shader_name(stage));
    }
    linked.stages.push_back({entry, &*program});
}

/// A vertex or domain shader has other code for each stage that may follow it.
void check_next_stage(const LinkedStage& stage, isa::Stage next) {
    const isa::Stage own = stage.entry->stage;
    if ((own == isa::Stage::vertex || own == isa::Stage::domain) && rings_of(stage).next_stage != next) {
        throw InputError("the " + shader_name(own) + " was compiled to come before a " +
                         shader_name(rings_of(stage).next_stage) + "; expected one for a " +
                         shader_name(next));
    }
}

/// Tells the writer where the reader expects each value.
void link_ring(LinkedStage& writer, const LinkedStage& reader) {
    const isa::RingInterface& read = rings_of(reader);
    const std::vector<isa::RingValue>& outputs = rings_of(writer).outputs;
    writer.table.offsets.fill(isa::RingTable::unread);
    writer.table.vertex_stride = read.vertex_size;
    for (const isa::RingValue& input : read.inputs) {
        std::vector<isa::Varying> candidates;
        for (unsigned index = 0; index < outputs.size(); ++index) {
            if (outputs[index].is_per_patch == input.is_per_patch) {
                candidates.emplace_back(outputs[index].varying).slot = index;
            }
        }
        const std::string name = shader_name(reader.entry->stage);
        const isa::Varying* const source =
            at_place(name, [&] { return find_source(input.varying, candidates); });
        if (source == nullptr) {
            throw InputError("nothing feeds the " + name + "'s input " + in_quotes(label_of(input.varying)) +
                             "; the " + shader_name(writer.entry->stage) + " gives " +
                             list_varyings(candidates));
        }
        if (writer.table.offsets.at(source->slot) != isa::RingTable::unread) {
            throw InputError("the " + name + " has the input " + in_quotes(label_of(input.varying)) +
                             " twice");
        }
        writer.table.offsets.at(source->slot) = input.offset + (input.is_per_patch ? 0 : read.patch_size);
    }
}

template <class Value>
std::optional<Value> agreed(const std::optional<Value>& hull, const std::optional<Value>& domain,
                            const char* what) {
    if (hull && domain && hull != domain) {
        throw InputError(std::string("the hull and the domain shader differ in their ") + what);
    }
    return hull ? hull : domain;
}

TessellationSetup link_tessellation(LinkedStage& hull, LinkedStage& domain, const InputAssembly& assembly) {
    const isa::RingInterface& of_hull = rings_of(hull);
    const isa::RingInterface& of_domain = rings_of(domain);
    if (assembly.topology != Topology::patch_list) {
        throw InputError("a hull shader needs the topology patch_list");
    }
    const auto check_points = [](const LinkedStage& stage, unsigned given) {
        if (const unsigned taken = rings_of(stage).input_vertices; taken != 0 && taken != given) {
            throw InputError("the " + shader_name(stage.entry->stage) + " takes patches of " +
                             std::to_string(taken) + " control points, but gets " + std::to_string(given));
        }
    };
    check_points(hull, hull.table.control_points = assembly.control_points);
    check_points(domain, domain.table.control_points = of_hull.output_vertices);
    const std::optional<Domain> shape = agreed(of_hull.domain, of_domain.domain, "domain");
    if (!shape) {
        throw InputError("neither the hull nor the domain shader declares the domain");
    }
    TessellationSetup setup;
    setup.state = {
        *shape,
        agreed(of_hull.partitioning, of_domain.partitioning, "partitioning").value_or(Partitioning::integer),
        of_hull.makes_points || of_domain.makes_points,
        agreed(of_hull.is_clockwise, of_domain.is_clockwise, "winding").value_or(false)};
    setup.output_points = of_hull.output_vertices;
    setup.patch_stride = hull.table.patch_stride =
        of_domain.patch_size + setup.output_points * of_domain.vertex_size;
    return setup;
}

GeometrySetup link_geometry(const isa::RingInterface& shader, const Pipeline& pipeline) {
    constexpr std::array names{
        "", "points", "lines", "triangles", "lines with adjacency", "", "triangles with adjacency"};
    const bool has_patches = !pipeline.tessellation && pipeline.assembly.topology == Topology::patch_list;
    const unsigned given = pipeline.tessellation ? corners_of(pipeline.tessellation->state)
                                                 : vertices_per_primitive(pipeline.assembly);
    if (has_patches || given != shader.input_vertices) {
        throw InputError(std::string("the geometry shader takes ") + names.at(shader.input_vertices) +
                         ", but gets " + (has_patches ? "patches" : names.at(given)));
    }
    return {shader.instances, shader.output_corners, shader.vertex_size * wave_size, shader.output_size};
}

/// What the last stage gives in a stream. A slot is the `Batch::Channel` of the first component.
std::vector<isa::Varying> streamed_outputs(const isa::EntryPoint& shader, unsigned stream) {
    std::vector<isa::Varying> outputs;
    if (stream == 0) {
        outputs.push_back({"gl_Position", "SV_Position", 0, Batch::x});
    }
    for (const isa::Varying& output : outputs_in_stream(shader, stream)) {
        outputs.emplace_back(output).slot = Batch::first_parameter + 4 * output.slot;
    }
    return outputs;
}

StreamOutBuffer link_stream_out(const StreamOutput& given, const isa::EntryPoint& shader) {
    const auto range_of = [](const Buffer& buffer) {
        return StreamOutBuffer::Range{buffer.addresses.first, buffer.size().value, buffer.resource};
    };
    StreamOutBuffer linked{range_of(given.buffer), given.stream, {}};
    const std::vector<isa::Varying> outputs = streamed_outputs(shader, given.stream);
    for (const std::string& name : given.outputs) {
        const auto output = std::find_if(outputs.begin(), outputs.end(),
                                         [&](const isa::Varying& each) { return is_called(each, name); });
        if (output == outputs.end()) {
            throw InputError("stream " + std::to_string(given.stream) + " of the " +
                             shader_name(shader.stage) + " has no output " + in_quotes(name) + "; it has " +
                             list_varyings(outputs));
        }
        for (unsigned component = 0; component < output->components; ++component) {
            linked.channels.push_back(output->slot + component);
        }
    }
    if (given.counter) {
        linked.counter =
            range_of(at_place("counter", [&] { return given.counter->part(0, Bytes{word_size}); }));
    }
    return linked;
}

} // namespace

std::vector<isa::Varying> outputs_in_stream(const isa::EntryPoint& shader, unsigned stream) {
    const std::vector<unsigned>& streams = shader.graphics->rings.output_streams;
    std::vector<isa::Varying> outputs;
    std::copy_if(shader.outputs.begin(), shader.outputs.end(), std::back_inserter(outputs),
                 [&](const isa::Varying& output) {
                     return (streams.empty() ? 0 : streams.at(output.slot)) == stream;
                 });
    return outputs;
}

LinkedStages link_stages(const Program& vertex_program, const PipelineDraw& given, Pipeline& pipeline) {
    if (given.hull_program.has_value() != given.domain_program.has_value()) {
        throw InputError("tessellation needs both a hull and a domain shader");
    }
    LinkedStages linked{{{ProgramLoader::entry_of(vertex_program), &vertex_program}}};
    add_stage(linked, given.hull_program, isa::Stage::hull);
    add_stage(linked, given.domain_program, isa::Stage::domain);
    add_stage(linked, given.geometry_program, isa::Stage::geometry);
    std::vector<LinkedStage>& stages = linked.stages;
    for (std::size_t index = 0; index + 1 < stages.size(); ++index) {
        check_next_stage(stages[index], stages[index + 1].entry->stage);
        link_ring(stages[index], stages[index + 1]);
    }
    check_next_stage(stages.back(), isa::Stage::pixel);
    if (given.hull_program) {
        pipeline.tessellation = link_tessellation(stages[1], stages[2], pipeline.assembly);
    }
    if (given.geometry_program) {
        pipeline.geometry = link_geometry(rings_of(stages.back()), pipeline);
    }
    const isa::EntryPoint& last = linked.last();
    pipeline.vertices = {static_cast<unsigned>(last.outputs.size()), last.graphics->clip_distances,
                         last.graphics->cull_distances};
    for (const StreamOutput& output : given.stream_outputs) {
        pipeline.stream_out.push_back(at_place("stream-out", [&] { return link_stream_out(output, last); }));
    }
    return linked;
}

} // namespace durango::detail
