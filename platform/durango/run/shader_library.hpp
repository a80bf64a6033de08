#pragma once

#include <durango/run/bindings.hpp>
#include <durango/runtime/jobs.hpp>
#include <durango/shader/kernel_shader.hpp>

#include <deque>

namespace durango {

struct GpuConfig;

namespace detail {

/// A scenario's kernels and the driver's own, each with memory for its code and its spills.
class ShaderLibrary {
public:
    /// Throws `InputError` if those do not fit, and so may the rest.
    ShaderLibrary(const Scenario& scenario, const GpuConfig& config, TitleMemory& memory);

    /// A kernel on the resources as they are bound now, which are added to `job`.
    std::unique_ptr<KernelShader> bind(std::size_t kernel, const Bindings& bindings, Job& job) const;
    /// For a draw without a vertex kernel: loads each vertex, and transforms it.
    std::unique_ptr<KernelShader> bind_vertex_fetch(std::size_t resource, unsigned stride,
                                                    const Bindings& bindings);
    /// For a draw without a pixel kernel.
    std::unique_ptr<KernelShader> bind_constant_color();

private:
    struct Entry {
        KernelShader shader;
        BufferBinding scratch;
    };

    Entry entry_for(const Kernel& kernel) const;
    const KernelShader& own_kernel(unsigned stride);
    BufferBinding binding_of(std::size_t resource, const Bindings& bindings) const;

    const Scenario& scenario_;
    TitleMemory& memory_;
    std::uint64_t wave_slots_;
    std::deque<Entry> kernels_;
    std::deque<Kernel> own_kernels_;
    std::map<unsigned, Entry> own_entries_; // by the vertex's size; 0 is for pixels
};

} // namespace detail
} // namespace durango
