#include <durango/device/stage_loader.hpp>

#include <durango/device/pipeline_inputs.hpp>
#include <durango/isa/descriptors.hpp>
#include <durango/isa/graphics_info.hpp>

#include <cstring>

namespace durango::detail {
namespace {

constexpr Grid hull_grid{1, 2 * wave_size};

/// Both waves get the registers of the one that needs more.
Shader::Needs hull_group_needs(Shader::Needs vertex, const Shader::Needs& hull) {
    vertex.vgprs = std::max(vertex.vgprs, hull.vgprs);
    vertex.sgprs = std::max(vertex.sgprs, hull.sgprs);
    vertex.uses_barrier = true;
    return vertex;
}

/// A vertex shader and a hull shader as the two waves of one group, so that they share a CU and its LDS. The
/// hull shader starts with a barrier, which the end of the other wave releases.
class HullGroupShader final : public Shader {
public:
    HullGroupShader(std::shared_ptr<Shader> vertex, std::shared_ptr<Shader> hull)
        : needs_(hull_group_needs(vertex->needs(), hull->needs())), waves_{std::move(vertex),
                                                                           std::move(hull)} {}

    const Needs& needs() const override { return needs_; }
    const Needs& needs_of_wave(unsigned wave) const override { return waves_.at(wave)->needs(); }

    WaveProgram& start(const WaveIdentity& identity) override {
        WaveProgram& program = waves_.at(identity.wave)->start(identity);
        owners_[&program] = waves_.at(identity.wave).get();
        return program;
    }
    void finish(WaveProgram& program) override { owners_.at(&program)->finish(program); }

private:
    Needs needs_;
    std::array<std::shared_ptr<Shader>, 2> waves_;
    std::map<const WaveProgram*, Shader*> owners_;
};

} // namespace

void StageLoader::reserve(const LinkedStages& linked, const PipelineDraw& given, const Pipeline& pipeline) {
    for (const LinkedStages::Stage& stage : linked.stages) {
        programs_.check(*stage.program, stage.entry->stage);
        table_for(stage);
    }
    if (pipeline.tessellation) {
        const Bytes lds = hull_group(linked, pipeline).lds;
        at_place("the vertex and the hull shader", [&] {
            check_fits(programs_.config().cu,
                       hull_group_needs(needs_of(*linked.stages[0].entry, lds),
                                        needs_of(*linked.stages[1].entry, lds)),
                       hull_grid);
        });
    }
    for (const ArgumentBlock::Binding& attribute :
         bind_attributes(*linked.stages[0].entry, given.attributes).bindings) {
        resources_.check({attribute.resource, attribute.addresses}, false);
    }
    for (const StreamOutput& output : given.stream_outputs) {
        resources_.check(output.buffer, true);
        if (output.counter) {
            resources_.check(*output.counter, true);
        }
    }
}

std::vector<std::shared_ptr<Shader>> StageLoader::load(const LinkedStages& linked, const PipelineDraw& given,
                                                       Pipeline& pipeline, Job& job,
                                                       const KernelLaunch::FaultHandler& on_fault) {
    const HullGroup group = pipeline.tessellation ? hull_group(linked, pipeline) : HullGroup{};
    std::vector<std::shared_ptr<Shader>> shaders;
    for (const LinkedStages::Stage& stage : linked.stages) {
        StageInputs inputs =
            shaders.empty() ? bind_attributes(*stage.entry, given.attributes) : StageInputs{};
        inputs.lds = shaders.size() < 2 ? group.lds : Bytes{};
        if (linked.stages.size() > 1) {
            isa::RingTable table = table_for(stage);
            table.lds_outputs = group.lds_outputs;
            std::vector<std::uint32_t>& words = inputs.tables[isa::UserData::rings];
            words.resize(sizeof(table) / word_size);
            std::memcpy(words.data(), &table, sizeof(table));
        }
        shaders.push_back(programs_.bind(*stage.program, inputs, job, on_fault));
    }
    if (pipeline.tessellation) {
        shaders[0] = std::make_shared<HullGroupShader>(shaders[0], shaders[1]);
        pipeline.tessellation->patches_per_group = group.patches;
        pipeline.tessellation->factor_ring = ring(Ring::factors).first;
        pipeline.tessellation->domain_shader = shaders[2].get();
    }
    if (pipeline.geometry) {
        pipeline.geometry->shader = shaders.back().get();
    }
    for (const StreamOutBuffer& buffer : pipeline.stream_out) {
        for (const std::optional<StreamOutBuffer::Range>& range :
             {std::optional(buffer.memory), buffer.counter}) {
            if (range) {
                job.uses.push_back({range->addresses(), true});
            }
        }
    }
    return shaders;
}

/// As many patches as fit into one wave of each shader, into half of the LDS, and into half of the ring.
StageLoader::HullGroup StageLoader::hull_group(const LinkedStages& linked, const Pipeline& pipeline) const {
    const GpuConfig& config = programs_.config();
    const isa::RingInterface& hull = linked.stages[1].entry->graphics->rings;
    const unsigned inputs = pipeline.assembly.control_points * hull.vertex_size;
    const auto patches = static_cast<unsigned>(std::max<std::uint64_t>(
        std::min(
            {std::uint64_t{wave_size / std::max(pipeline.assembly.control_points, hull.output_vertices)},
             config.cu.lds_size.value / 2 / (inputs + hull.output_size),
             config.raster.tessellation_ring.value / 2 / std::max(pipeline.tessellation->patch_stride, 1U)}),
        1));
    return {patches, patches * inputs, Bytes{std::uint64_t{patches} * (inputs + hull.output_size)}};
}

AddressRange StageLoader::ring(Ring which) {
    if (rings_.count(which) == 0) {
        const auto& config = programs_.config().raster;
        const std::array sizes{config.tessellation_ring, config.factor_ring, config.esgs_ring,
                               config.gsvs_ring};
        const Bytes size = sizes.at(static_cast<std::size_t>(which));
        const std::uint64_t first = resources_.allocate(size).value;
        rings_.emplace(which, AddressRange{first, first + size.value});
    }
    return rings_.at(which);
}

isa::RingTable StageLoader::table_for(const LinkedStages::Stage& stage) {
    const auto descriptor = [this](Ring which) {
        const AddressRange range = ring(which);
        return isa::encode_buffer(range.first, range.end - range.first);
    };
    isa::RingTable table = stage.table;
    if (stage.entry->stage == isa::Stage::hull) {
        table.output_ring = descriptor(Ring::tessellation);
        table.factor_ring = descriptor(Ring::factors);
    } else if (stage.entry->stage == isa::Stage::geometry) {
        table.input_ring = descriptor(Ring::esgs);
        table.output_ring = descriptor(Ring::gsvs);
    } else if (stage.entry->graphics->rings.next_stage == isa::Stage::geometry) {
        table.output_ring = descriptor(Ring::esgs);
    }
    if (stage.entry->stage == isa::Stage::domain) {
        table.input_ring = descriptor(Ring::tessellation);
    }
    return table;
}

} // namespace durango::detail
