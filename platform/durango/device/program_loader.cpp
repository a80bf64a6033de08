#include <durango/device/program_loader.hpp>

#include <durango/isa/stage_names.hpp>
#include <durango/races/watched_shader.hpp>

namespace durango::detail {
namespace {

/// With a stride of 0, the pixel shader.
Kernel built_in_kernel(unsigned stride) {
    using Operator = Expression::Operator;
    constexpr std::uint64_t matrix_product = 16; // instructions
    constexpr std::uint64_t packing_a_color = 2;
    constexpr Register vertex = Kernel::first_input + static_cast<Register>(WaveIo::Input::vertex);
    Kernel kernel;
    for (unsigned offset = 0; offset < stride; offset += LaneAccess::largest_size) {
        Kernel::Access load;
        load.size = std::min(stride - offset, LaneAccess::largest_size);
        load.buffer = 0;
        load.offset = Expression({{Operator::variable, vertex},
                                  {Operator::constant, stride},
                                  {Operator::multiply},
                                  {Operator::constant, offset},
                                  {Operator::add}});
        kernel.code.push_back({load});
        kernel.buffers[0] = false;
    }
    kernel.code.push_back({Kernel::Await::loads});
    kernel.code.push_back(
        {Instruction{Instruction::Kind::vector_alu, stride > 0 ? matrix_product : packing_a_color}});
    kernel.code.push_back(
        {Kernel::Export{stride > 0 ? WaveIo::Output::position : WaveIo::Output::color, 0, {}}});
    return kernel;
}

} // namespace

Program ProgramLoader::load(Kernel kernel) {
    const auto peek = [this](std::uint64_t address) {
        std::uint32_t word = 0;
        back_door_.read({address, address + sizeof(word)}, &word);
        return word;
    };
    kernel.needs.code_size = measure_code(kernel.code) + Instruction::short_encoding;
    const std::uint64_t wave_slots = std::uint64_t{config_.cu.wave_slots()} * config_.compute_units;
    const Bytes spills{kernel.spilled_registers * wave_slots * Kernel::register_size};
    const BufferBinding scratch{resources_.allocate(spills).value, spills.value, 0};
    const VirtualAddress code = resources_.allocate(Bytes{kernel.needs.code_size}, executable_pages);
    auto kept = std::make_unique<Kernel>(std::move(kernel));
    auto shader = std::make_shared<KernelShader>(*kept, code.value, std::vector<BufferBinding>{}, peek);
    return Program(programs_.emplace_back(LoadedProgram{this, std::move(shader), std::move(kept), scratch}));
}

Program ProgramLoader::load(std::shared_ptr<Shader> shader) {
    if (!shader) {
        throw InputError("the shader to load is null");
    }
    return Program(programs_.emplace_back(LoadedProgram{this, std::move(shader), nullptr, {}}));
}

Program ProgramLoader::load(std::string name, const std::shared_ptr<const isa::CodeObject>& object,
                            const isa::EntryPoint& entry) {
    return Program(programs_.emplace_back(
        LoadedProgram{this, nullptr, nullptr, {}, &kernels_.load(std::move(name), object, entry)}));
}

const ArgumentValues& ProgramLoader::arguments_of(const Program& program) {
    static const ArgumentValues none;
    return program.named_ ? *program.named_ : none;
}

Program ProgramLoader::with_arguments(Program program, ArgumentValues values) {
    if (program.loaded_->compiled == nullptr) {
        throw InputError("only a compiled shader takes arguments by name");
    }
    program.named_ = std::make_shared<ArgumentValues>(std::move(values));
    return program;
}

const Program& ProgramLoader::built_in(unsigned stride) {
    const auto known = built_in_.find(stride);
    return (known != built_in_.end() ? known : built_in_.emplace(stride, load(built_in_kernel(stride))).first)
        ->second;
}

void ProgramLoader::check(const Program& program, isa::Stage stage, const Grid& grid) const {
    if (program.loaded_->loader != this) {
        throw InputError("the program was loaded on another device");
    }
    if (program.loaded_->compiled != nullptr) {
        check_compiled(program, stage, {}, grid);
        return;
    }
    check_fits(config_.cu, program.loaded_->shader->needs(), grid);
    const Kernel* kernel = program.loaded_->kernel.get();
    if (kernel == nullptr) {
        for (const Buffer& argument : program.arguments_) {
            resources_.check(argument, true);
        }
        return;
    }
    if ((kernel->shades_vertices && stage != isa::Stage::vertex) ||
        (kernel->shades_pixels && stage != isa::Stage::pixel)) {
        throw InputError(std::string("the kernel exports ") +
                         (kernel->shades_pixels ? "pixels" : "vertices") +
                         "; expected it in that stage of a draw");
    }
    if (program.arguments_.size() != kernel->buffers.size()) {
        throw InputError("the kernel takes " + std::to_string(kernel->buffers.size()) + " buffers, but got " +
                         std::to_string(program.arguments_.size()));
    }
    auto argument = program.arguments_.begin();
    for (const auto& [slot, is_written] : kernel->buffers) {
        resources_.check(*argument++, is_written);
    }
}

void ProgramLoader::check(const Program& program, const DispatchSize& size) const {
    const CompiledKernel* kernel = program.loaded_->compiled;
    if (kernel == nullptr || program.loaded_->loader != this || kernel->entry.stage != isa::Stage::compute) {
        check(program, isa::Stage::compute, flat_grid_of(size));
    } else {
        check_compiled(program, isa::Stage::compute, shape_of(size), grid_of(shape_of(size), kernel->entry));
    }
}

void ProgramLoader::check_compiled(const Program& program, isa::Stage stage, const LaunchShape& shape,
                                   const Grid& grid) const {
    const CompiledKernel* kernel = program.loaded_->compiled;
    if (kernel->entry.stage != stage || !program.arguments_.empty()) {
        throw InputError("expected a " + name_of(stage, stage_names()) +
                         " shader, with its arguments given by name");
    }
    for (const auto& [name, value] : arguments_of(program)) {
        if (const auto* memory = std::get_if<MemoryArgument>(&value);
            memory != nullptr && memory->resource != 0) {
            resources_.check({memory->resource, memory->addresses},
                             may_write(find_argument(kernel->entry, name)));
        }
    }
    const ArgumentBlock block(kernel->entry, arguments_of(program), shape);
    check_fits(config_.cu, needs_of(kernel->entry, block.lds()), grid);
    kernels_.scratch_for(kernel->entry); // so that a full memory is found before anything is submitted
}

std::pair<std::shared_ptr<Shader>, Grid> ProgramLoader::bind(const Program& program, const DispatchSize& size,
                                                             Job& job, KernelLaunch::FaultHandler on_fault) {
    const CompiledKernel* kernel = program.loaded_->compiled;
    const LaunchShape shape = kernel != nullptr ? shape_of(size) : LaunchShape{};
    return {bind(program, StageInputs{}, job, std::move(on_fault), shape),
            kernel != nullptr ? grid_of(shape, kernel->entry) : flat_grid_of(size)};
}

std::shared_ptr<Shader> ProgramLoader::bind(const Program& program, const StageInputs& inputs, Job& job,
                                            KernelLaunch::FaultHandler on_fault, const LaunchShape& shape) {
    const std::size_t earlier_uses = job.uses.size();
    std::shared_ptr<Shader> shader = bind_arguments(program, inputs, job, std::move(on_fault), shape);
    if (job.footprint == nullptr) {
        return shader;
    }
    for (std::size_t index = earlier_uses; index < job.uses.size(); ++index) {
        if (job.uses[index].writes) {
            job.footprint->allow_writes(job.uses[index].range);
        }
    }
    if (const CompiledKernel* compiled = program.loaded_->compiled) {
        return watch_shader(std::move(shader), {compiled->name, compiled->code.object.get()},
                            compiled->entry.stage, *job.footprint);
    }
    if (const Kernel* kernel = kernel_of(program)) {
        for (const Kernel::Preload& preload : kernel->preloads) {
            const Buffer& buffer = program.arguments_[static_cast<std::size_t>(
                std::distance(kernel->buffers.begin(), kernel->buffers.find(preload.buffer)))];
            const std::uint64_t address = buffer.addresses.first + preload.offset;
            job.footprint->add(buffer.resource, {address, address + word_size}, AccessType::read,
                               AccessPath::host);
        }
    }
    return watch_shader(std::move(shader), {}, std::nullopt, *job.footprint);
}

std::shared_ptr<Shader> ProgramLoader::bind_arguments(const Program& program, const StageInputs& inputs,
                                                      Job& job, KernelLaunch::FaultHandler on_fault,
                                                      const LaunchShape& shape) {
    const LoadedProgram& loaded = *program.loaded_;
    if (loaded.compiled != nullptr) {
        const auto launch = std::make_shared<KernelLaunch>(kernels_, *loaded.compiled, arguments_of(program),
                                                           shape, inputs, std::move(on_fault));
        for (const ArgumentBlock::Binding& binding : launch->bindings()) {
            job.uses.push_back({binding.addresses, binding.writes});
        }
        return {launch, &launch->shader()};
    }
    if (!loaded.kernel) {
        for (const Buffer& argument : program.arguments_) {
            job.uses.push_back({argument.addresses, true});
        }
        return loaded.shader;
    }
    const std::map<std::size_t, bool>& slots = loaded.kernel->buffers;
    std::vector<BufferBinding> buffers(slots.empty() ? 1 : slots.rbegin()->first + 2, loaded.scratch);
    auto argument = program.arguments_.begin();
    for (const auto& [slot, is_written] : slots) {
        buffers[slot] = {argument->addresses.first, argument->size().value, argument->resource,
                         argument->surface};
        job.uses.push_back({argument++->addresses, is_written});
    }
    return static_cast<const KernelShader&>(*loaded.shader).bound_to(std::move(buffers));
}

const isa::EntryPoint* ProgramLoader::entry_of(const std::optional<Program>& program) {
    return program && program->loaded_->compiled != nullptr ? &program->loaded_->compiled->entry : nullptr;
}

} // namespace durango::detail
