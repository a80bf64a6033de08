#include <durango/run/shader_library.hpp>

#include <durango/soc/gpu_config.hpp>

namespace durango::detail {

ShaderLibrary::ShaderLibrary(const Scenario& scenario, const GpuConfig& config, TitleMemory& memory,
                             CommandProcessor& processor)
    : scenario_(scenario), processor_(processor) {
    const auto peek = [&memory](std::uint64_t address) {
        std::uint32_t word = 0;
        memory.back_door().read(VirtualAddress{address}, &word, sizeof(word));
        return word;
    };
    for (const NamedKernel& named : scenario.kernels) {
        at_place(named.place + ": " + named.name, [&] {
            const Bytes spills{std::uint64_t{named.kernel.spilled_registers} * Kernel::register_size *
                               config.cu.wave_slots() * config.compute_units};
            const BufferBinding scratch{memory.allocate(spills).value, spills.value, 0};
            const VirtualAddress code =
                memory.allocate(Bytes{named.kernel.needs.code_size}, executable_pages);
            kernels_.push_back({KernelShader(named.kernel, code.value, {}, peek), scratch});
        });
    }
}

std::uint64_t ShaderLibrary::load(std::size_t kernel, const Bindings& bindings) {
    std::vector<BufferBinding> buffers(scenario_.resources.size());
    for (const auto& [resource, is_written] : scenario_.kernels[kernel].kernel.buffers) {
        const AddressRange range = bindings[resource];
        buffers[resource] = {range.first, range.end - range.first, TitleMemory::id_of(resource)};
    }
    buffers.push_back(kernels_[kernel].scratch);
    std::unique_ptr<KernelShader> shader = kernels_[kernel].shader.bound_to(std::move(buffers));
    const std::uint64_t handle = processor_.load(*shader);
    loaded_[handle] = std::move(shader);
    return handle;
}

void ShaderLibrary::unload(std::uint64_t handle) {
    processor_.unload(handle);
    loaded_.erase(handle);
}

} // namespace durango::detail
