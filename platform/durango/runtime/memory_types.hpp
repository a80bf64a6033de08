/// The kinds of memory that a title can ask for.
#pragma once

#include <durango/core/names.hpp>
#include <durango/memory/page_table.hpp>

namespace durango {

/// The three types of D3DAllocateGraphicsMemory.
enum class MemoryAccess { write_combined, cached_noncoherent, cached_coherent };

constexpr PageFlags flags_of(MemoryAccess access) {
    return {access != MemoryAccess::write_combined, access == MemoryAccess::cached_coherent};
}

struct MemoryType {
    Location location = Location::dram;
    PageFlags flags;
};

/// By Durango's short names, and by the names of D3D11 and XMemAlloc.
const Choices<MemoryType>& memory_types();

/// The page flags that a resource can add to its type.
const Choices<bool PageFlags::*>& page_flag_names();

} // namespace durango
