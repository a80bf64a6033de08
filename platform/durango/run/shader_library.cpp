#include <durango/run/shader_library.hpp>

#include <durango/scenario/expression_parser.hpp>
#include <durango/soc/gpu_config.hpp>

namespace durango::detail {

ShaderLibrary::ShaderLibrary(const Scenario& scenario, const GpuConfig& config, TitleMemory& memory)
    : scenario_(scenario), memory_(memory),
      wave_slots_(std::uint64_t{config.cu.wave_slots()} * config.compute_units) {
    for (const NamedKernel& named : scenario.kernels) {
        kernels_.push_back(
            at_place(named.place + ": " + named.name, [&] { return entry_for(named.kernel); }));
    }
}

ShaderLibrary::Entry ShaderLibrary::entry_for(const Kernel& kernel) const {
    const auto peek = [&memory = memory_](std::uint64_t address) {
        std::uint32_t word = 0;
        memory.back_door().read(VirtualAddress{address}, &word, sizeof(word));
        return word;
    };
    const Bytes spills{kernel.spilled_registers * wave_slots_ * Kernel::register_size};
    const BufferBinding scratch{memory_.allocate(spills).value, spills.value, 0};
    const VirtualAddress code = memory_.allocate(Bytes{kernel.needs.code_size}, executable_pages);
    return {KernelShader(kernel, code.value, {}, peek), scratch};
}

BufferBinding ShaderLibrary::binding_of(std::size_t resource, const Bindings& bindings) const {
    const AddressRange range = bindings[resource];
    return {range.first, range.end - range.first, TitleMemory::id_of(resource), memory_.surface_of(resource)};
}

std::unique_ptr<KernelShader> ShaderLibrary::bind(std::size_t kernel, const Bindings& bindings,
                                                  Job& job) const {
    std::vector<BufferBinding> buffers(scenario_.resources.size());
    for (const auto& [resource, is_written] : scenario_.kernels[kernel].kernel.buffers) {
        buffers[resource] = binding_of(resource, bindings);
        job.uses.push_back({bindings[resource], is_written});
    }
    buffers.push_back(kernels_[kernel].scratch);
    return kernels_[kernel].shader.bound_to(std::move(buffers));
}

std::unique_ptr<KernelShader> ShaderLibrary::bind_vertex_fetch(std::size_t resource, unsigned stride,
                                                               const Bindings& bindings) {
    return own_kernel(stride).bound_to({binding_of(resource, bindings)});
}

std::unique_ptr<KernelShader> ShaderLibrary::bind_constant_color() {
    return own_kernel(0).bound_to({});
}

const KernelShader& ShaderLibrary::own_kernel(unsigned stride) {
    if (const auto known = own_entries_.find(stride); known != own_entries_.end()) {
        return known->second.shader;
    }
    constexpr std::uint64_t matrix_product = 16;
    constexpr std::uint64_t packing_a_color = 2;
    Kernel& kernel = own_kernels_.emplace_back();
    for (unsigned offset = 0; offset < stride; offset += LaneAccess::largest_size) {
        Kernel::Access load;
        load.size = std::min(stride - offset, LaneAccess::largest_size);
        load.buffer = 0;
        load.offset = parse_expression(
            "vertex * " + std::to_string(stride) + " + " + std::to_string(offset),
            {{"vertex", Kernel::first_input + static_cast<Register>(WaveIo::Input::vertex)}});
        kernel.code.push_back({load});
    }
    kernel.code.push_back({Kernel::Await::loads});
    kernel.code.push_back(
        {Instruction{Instruction::Kind::vector_alu, stride > 0 ? matrix_product : packing_a_color}});
    kernel.code.push_back(
        {Kernel::Export{stride > 0 ? WaveIo::Output::position : WaveIo::Output::color, 0, {}}});
    kernel.needs.code_size = measure_code(kernel.code) + Instruction::short_encoding;
    return own_entries_.emplace(stride, entry_for(kernel)).first->second.shader;
}

} // namespace durango::detail
