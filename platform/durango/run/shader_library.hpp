#pragma once

#include <durango/run/bindings.hpp>
#include <durango/shader/kernel_shader.hpp>

#include <deque>

namespace durango {

class CommandProcessor;
struct GpuConfig;

namespace detail {

/// A scenario's kernels, each with memory for its code and its spills.
class ShaderLibrary {
public:
    /// Throws `InputError` if those do not fit.
    ShaderLibrary(const Scenario& scenario, const GpuConfig& config, TitleMemory& memory,
                  CommandProcessor& processor);

    /// Loads a kernel into the GPU, on the resources as they are bound now. Returns its handle.
    std::uint64_t load(std::size_t kernel, const Bindings& bindings);
    void unload(std::uint64_t handle);

private:
    struct Entry {
        KernelShader shader;
        BufferBinding scratch;
    };

    const Scenario& scenario_;
    CommandProcessor& processor_;
    std::deque<Entry> kernels_;
    std::map<std::uint64_t, std::unique_ptr<KernelShader>> loaded_;
};

} // namespace detail
} // namespace durango
