/// Puts compiled code into a device's memory, and keeps what its dispatches share.
#pragma once

#include <durango/device/argument_heap.hpp>
#include <durango/device/back_door.hpp>
#include <durango/isa/code.hpp>
#include <durango/runtime/shader_arguments.hpp>
#include <durango/shader/shader_profile.hpp>
#include <durango/surface/surface_cache.hpp>

namespace durango::detail {

struct LoadedCode {
    std::shared_ptr<const isa::CodeObject> object;
    std::uint64_t address;
    std::shared_ptr<isa::Code> decoded;
};

struct CompiledKernel {
    std::string name; // for messages and results
    const LoadedCode& code;
    const isa::EntryPoint& entry;
    ShaderProfile profile;
};

class KernelLoader {
public:
    /// Each wave slot of the GPU has `per_wave` bytes of it.
    struct Scratch {
        std::uint64_t address = 0;
        std::uint32_t per_wave = 0;
    };

    KernelLoader(const SocConfig& machine, const PageTable& table, ResourceTable& resources, BackDoor& door)
        : config(machine), pages(table), back_door(door), heap(resources),
          surfaces(machine.gpu.render_backends), resources_(resources) {}

    /// `entry` is one of the object's. Kernels of one object share its memory. This and the next throw
    /// `InputError` if there is no room.
    CompiledKernel& load(std::string name, const std::shared_ptr<const isa::CodeObject>& object,
                         const isa::EntryPoint& entry);
    Scratch scratch_for(const isa::EntryPoint& entry);

    const std::deque<CompiledKernel>& kernels() const { return kernels_; }

    const SocConfig& config;
    const PageTable& pages;
    BackDoor& back_door;
    ArgumentHeap heap;
    SurfaceCache surfaces;

private:
    LoadedCode load_code(const std::shared_ptr<const isa::CodeObject>& object);

    ResourceTable& resources_;
    std::map<const isa::CodeObject*, LoadedCode> code_;
    std::deque<CompiledKernel> kernels_;
    std::map<std::string, unsigned> names_;          // how many kernels asked for each
    std::map<std::uint32_t, std::uint64_t> scratch_; // addresses, by the size for a wave
};

} // namespace durango::detail
