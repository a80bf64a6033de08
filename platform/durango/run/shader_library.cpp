#include <durango/run/shader_library.hpp>

#include <durango/soc/gpu_config.hpp>

namespace durango::detail {

ShaderLibrary::ShaderLibrary(const Scenario& scenario, const GpuConfig& config, TitleMemory& memory,
                             CommandProcessor& processor) {
    std::vector<BufferBinding> buffers;
    for (const Resource& resource : scenario.resources) {
        buffers.push_back({memory.address_of(buffers.size()).value, resource.size.value,
                           TitleMemory::id_of(buffers.size())});
    }
    BufferBinding& scratch = buffers.emplace_back();
    const auto peek = [&memory](std::uint64_t address) {
        std::uint32_t word = 0;
        memory.back_door().read(VirtualAddress{address}, &word, sizeof(word));
        return word;
    };
    for (const NamedKernel& named : scenario.kernels) {
        at_place(named.place + ": " + named.name, [&] {
            scratch.size = std::uint64_t{named.kernel.spilled_registers} * Kernel::register_size *
                           config.cu.wave_slots() * config.compute_units;
            scratch.address = memory.allocate(Bytes{scratch.size}).value;
            addresses_.push_back(memory.allocate(Bytes{named.kernel.needs.code_size}, executable_pages));
        });
        processor.load(shaders_.emplace_back(named.kernel, addresses_.back().value, buffers, peek));
    }
}

} // namespace durango::detail
