/// What `durango compile` prints.
#pragma once

#include <durango/isa/code_object.hpp>
#include <durango/shader/compute_unit_config.hpp>

#include <functional>

namespace durango::detail {

struct ShaderListing {
    struct Line {
        std::uint64_t offset;
        std::string instruction;
        isa::SourceLine source;
    };

    /// `threads` is the size of a group.
    ShaderListing(const isa::CodeObject& object, const isa::EntryPoint& entry_point,
                  const ComputeUnitConfig& cu, unsigned group_size);

    const isa::CodeObject& code;
    const isa::EntryPoint& entry;
    unsigned threads;
    Occupancy occupancy;
    std::vector<Line> lines;
};

/// Offsets count from the entry point.
std::vector<ShaderListing::Line> disassemble_entry(const isa::CodeObject& code, const isa::EntryPoint& entry);

using SourceLookup = std::function<std::string(const std::string& file, unsigned line)>;

std::string listing_text(const ShaderListing& listing, const SourceLookup& source);
std::string listing_json(const std::vector<ShaderListing>& listings);

} // namespace durango::detail
