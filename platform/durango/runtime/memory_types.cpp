#include <durango/runtime/memory_types.hpp>

namespace durango {
namespace {

constexpr auto cached = &PageFlags::cpu_cached;
constexpr auto coherent = &PageFlags::gpu_coherent;
constexpr auto readonly = &PageFlags::gpu_readonly;
constexpr auto execute = &PageFlags::gpu_execute;

MemoryType dram(std::initializer_list<bool PageFlags::*> flags) {
    MemoryType type;
    for (const auto flag : flags) {
        type.flags.*flag = true;
    }
    return type;
}

} // namespace

const Choices<MemoryType>& memory_types() {
    static const Choices<MemoryType> types{
        {"write_combined", dram({})},
        {"cached_coherent", dram({cached, coherent})},
        {"cached_noncoherent", dram({cached})},
        {"esram", {Location::esram, {}}},
        {"gds", {Location::gds, {}}},
        {"D3D11_GRAPHICS_MEMORY_ACCESS_CPU_WRITECOMBINE_NONCOHERENT", dram({})},
        {"D3D11_GRAPHICS_MEMORY_ACCESS_CPU_CACHE_COHERENT", dram({cached, coherent})},
        {"D3D11_GRAPHICS_MEMORY_ACCESS_CPU_CACHE_NONCOHERENT", dram({cached})},
        {"XALLOC_MEMTYPE_GRAPHICS_WRITECOMBINE", dram({})},
        {"XALLOC_MEMTYPE_GRAPHICS_WRITECOMBINE_GPU_READONLY", dram({readonly})},
        {"XALLOC_MEMTYPE_GRAPHICS_CACHEABLE", dram({cached, coherent})},
        {"XALLOC_MEMTYPE_GRAPHICS_CACHEABLE_NONCOHERENT", dram({cached})},
        {"XALLOC_MEMTYPE_GRAPHICS_COMMAND_BUFFER_WRITECOMBINE", dram({execute, readonly})},
        {"XALLOC_MEMTYPE_GRAPHICS_COMMAND_BUFFER_CACHEABLE", dram({cached, execute, readonly, coherent})},
    };
    return types;
}

const Choices<bool PageFlags::*>& page_flag_names() {
    static const Choices<bool PageFlags::*> names{{"gpu_readonly", readonly},
                                                  {"gpu_coherent", coherent},
                                                  {"gpu_execute", execute},
                                                  {"not_graphics", &PageFlags::not_graphics}};
    return names;
}

} // namespace durango
