/// Keeps a device's shaders, gives them memory, and binds them to their arguments.
#pragma once

#include <durango/device/kernel_launch.hpp>
#include <durango/device/program.hpp>
#include <durango/device/resource_table.hpp>
#include <durango/runtime/jobs.hpp>
#include <durango/shader/kernel_shader.hpp>

namespace durango::detail {

struct LoadedProgram {
    const ProgramLoader* loader;
    std::shared_ptr<Shader> shader; // for a kernel, a `KernelShader` without buffers
    std::unique_ptr<Kernel> kernel; // null for a shader of the host's own
    BufferBinding scratch;
    CompiledKernel* compiled = nullptr; // in place of the others
};

class ProgramLoader {
public:
    ProgramLoader(KernelLoader& kernels, ResourceTable& resources)
        : kernels_(kernels), config_(kernels.config.gpu), resources_(resources),
          back_door_(kernels.back_door) {}

    /// These five throw `InputError` if there is no room. A buffer that a kernel's code names, but its
    /// `buffers` does not, is the scratch memory for its spills.
    Program load(Kernel kernel);
    Program load(std::shared_ptr<Shader> shader);
    /// `entry` is one of the object's. The results list the kernel under `name`.
    Program load(std::string name, const std::shared_ptr<const isa::CodeObject>& object,
                 const isa::EntryPoint& entry);
    /// For a draw without a vertex program: loads each vertex, and transforms it.
    Program vertex_fetch(const Buffer& vertices, unsigned stride) {
        return built_in(stride).with({vertices});
    }
    /// For a draw without a pixel program.
    Program constant_color() { return built_in(0); }

    /// Throws `InputError` if the program cannot run in that stage, or with its arguments.
    void check(const Program& program, isa::Stage stage, const Grid& grid = {}) const;
    /// The same for a dispatch.
    void check(const Program& program, const DispatchSize& size) const;
    /// The shader on the program's arguments, which are added to the job's uses. A compiled shader that has
    /// to be stopped calls `on_fault`.
    std::shared_ptr<Shader> bind(const Program& program, const StageInputs& inputs, Job& job,
                                 KernelLaunch::FaultHandler on_fault, const LaunchShape& shape = {});
    /// The same for a dispatch.
    std::pair<std::shared_ptr<Shader>, Grid> bind(const Program& program, const DispatchSize& size, Job& job,
                                                  KernelLaunch::FaultHandler on_fault);

    /// The arguments of a compiled shader.
    static const ArgumentValues& arguments_of(const Program& program);
    static Program with_arguments(Program program, ArgumentValues values);

    /// Each is null for a program of another kind.
    static const isa::EntryPoint* entry_of(const std::optional<Program>& program);
    static const Kernel* kernel_of(const Program& program) { return program.loaded_->kernel.get(); }

    const GpuConfig& config() const { return config_; }

private:
    const Program& built_in(unsigned stride);
    std::shared_ptr<Shader> bind_arguments(const Program& program, const StageInputs& inputs, Job& job,
                                           KernelLaunch::FaultHandler on_fault, const LaunchShape& shape);
    void check_compiled(const Program& program, isa::Stage stage, const LaunchShape& shape,
                        const Grid& grid) const;

    KernelLoader& kernels_;
    const GpuConfig& config_;
    ResourceTable& resources_;
    BackDoor& back_door_;
    std::deque<LoadedProgram> programs_;
    std::map<unsigned, Program> built_in_; // by the size of a vertex; 0 is the pixel shader
};

} // namespace durango::detail
