#pragma once

#include <durango/run/title_memory.hpp>
#include <durango/shader/kernel_shader.hpp>

#include <deque>

namespace durango {
class CommandProcessor;
struct GpuConfig;
} // namespace durango

namespace durango::detail {

/// A scenario's kernels, bound to its resources and loaded into the GPU.
class ShaderLibrary {
public:
    /// Throws `InputError` if their code or their scratch memory does not fit.
    ShaderLibrary(const Scenario& scenario, const GpuConfig& config, TitleMemory& memory,
                  CommandProcessor& processor);

    /// Of each kernel.
    const std::vector<VirtualAddress>& addresses() const { return addresses_; }

private:
    std::deque<KernelShader> shaders_;
    std::vector<VirtualAddress> addresses_;
};

} // namespace durango::detail
