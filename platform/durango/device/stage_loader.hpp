/// Binds the compiled shaders before the rasteriser to their arguments and to the rings. It allocates each
/// ring in DRAM when a draw first needs it.
#pragma once

#include <durango/device/program_loader.hpp>
#include <durango/device/stage_linker.hpp>

namespace durango::detail {

class StageLoader {
public:
    StageLoader(ResourceTable& resources, ProgramLoader& programs)
        : resources_(resources), programs_(programs) {}

    /// Checks the programs and the stream-out buffers, and allocates the rings. Throws `InputError`.
    void reserve(const LinkedStages& linked, const PipelineDraw& given, const Pipeline& pipeline);
    /// After that, completes the pipeline and adds what it uses to `job`. Returns the shaders, which must
    /// last as long as the draw. The first is its vertex shader.
    std::vector<std::shared_ptr<Shader>> load(const LinkedStages& linked, const PipelineDraw& given,
                                              Pipeline& pipeline, Job& job,
                                              const KernelLaunch::FaultHandler& on_fault);

private:
    enum class Ring { tessellation, factors, esgs, gsvs };

    struct HullGroup {
        unsigned patches;
        unsigned lds_outputs;
        Bytes lds;
    };

    HullGroup hull_group(const LinkedStages& linked, const Pipeline& pipeline) const;
    AddressRange ring(Ring which);
    isa::RingTable table_for(const LinkedStages::Stage& stage);

    ResourceTable& resources_;
    ProgramLoader& programs_;
    std::map<Ring, AddressRange> rings_;
};

} // namespace durango::detail
