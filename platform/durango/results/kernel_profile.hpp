/// What a compiled kernel needs, and where its waves spent their lives, by source line.
#pragma once

#include <durango/shader/shader_profile.hpp>

#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <string>

namespace durango::detail {

namespace isa {
struct CodeObject;
struct EntryPoint;
} // namespace isa

/// An instruction of a replayed trace. The counts are sums over its executions.
struct TracedInstruction {
    std::uint64_t address;
    std::string opcode;
    std::uint64_t bytes = 0;       // that its lanes read or wrote
    std::uint64_t cache_lines = 0; // that they touched, unless they are in the LDS
};

struct LineProfile {
    std::string file; // empty, with line 0, for code that belongs to no line
    unsigned line = 0;
    ShaderProfile::Counts counts = {};
    std::string text = {};                        // of the source, if it is at hand
    std::optional<TracedInstruction> traced = {}; // a trace has an entry for each instruction

    std::uint64_t cycles() const {
        return std::accumulate(counts.stalls.begin(), counts.stalls.end(), counts.executing);
    }
};

struct KernelProfile {
    std::string name;
    unsigned vgprs;
    unsigned sgprs;
    unsigned lds;                        // bytes for a group, without those of local pointers
    unsigned scratch;                    // bytes for a thread
    std::vector<LineProfile> lines = {}; // those that ran, by file and line

    // For a listing of its instructions. A traced kernel has none of these.
    std::shared_ptr<const isa::CodeObject> code = {};
    const isa::EntryPoint* entry = nullptr;                       // in `code`
    std::vector<ShaderProfile::Counts> counts = {};               // the entries of its `ShaderProfile`
    std::map<std::string, std::vector<std::string>> sources = {}; // the text of each file in `lines`
};

} // namespace durango::detail
