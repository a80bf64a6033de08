/// One dispatch or draw of a compiled shader: it writes the argument block, sets the registers, and explains
/// a fault.
#pragma once

#include <durango/device/kernel_loader.hpp>
#include <durango/device/stage_inputs.hpp>
#include <durango/isa/isa_shader.hpp>

namespace durango::detail {

class KernelLaunch final : private isa::Environment {
public:
    using FaultHandler = std::function<void(const InputError&)>;

    KernelLaunch(KernelLoader& loader, CompiledKernel& kernel, const ArgumentValues& values,
                 const LaunchShape& shape, const StageInputs& inputs, FaultHandler on_fault);
    KernelLaunch(const KernelLaunch&) = delete;
    KernelLaunch& operator=(const KernelLaunch&) = delete;
    ~KernelLaunch() { loader_.heap.give_back(block_); }

    Shader& shader() { return *shader_; }
    const std::vector<ArgumentBlock::Binding>& bindings() const { return bindings_; }

private:
    using Addresses = std::map<isa::UserData, std::uint64_t>; // as offsets in the block

    isa::ComputeRegisters registers_for(const Addresses& addresses, std::uint32_t instanced_inputs) const;

    Region region_at(std::uint64_t address) override;
    SurfaceCache& surfaces() override { return loader_.surfaces; }
    void on_fault(const isa::Fault& fault) override;

    KernelLoader& loader_;
    const CompiledKernel& kernel_;
    FaultHandler on_fault_;
    AddressRange block_{0, 0};
    std::array<std::uint32_t, 3> groups_;
    std::vector<ArgumentBlock::Binding> bindings_;
    std::optional<isa::IsaShader> shader_;
};

} // namespace durango::detail
