#include <durango/report/shader_listing.hpp>

#include <durango/core/names.hpp>
#include <durango/isa/disassembler.hpp>
#include <durango/isa/source_lines.hpp>
#include <durango/report/format.hpp>
#include <durango/runtime/shader_arguments.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace durango::detail {
namespace {

/// By `Occupancy::Limiter`, as in the metrics `shader.limited_by.*`.
constexpr std::array limiter_names{"wave_slots", "vgprs", "sgprs", "lds", "barriers"};

const char* limiter_of(const ShaderListing& listing) {
    return limiter_names.at(static_cast<std::size_t>(listing.occupancy.limiter));
}

double waves_per_simd(const ShaderListing& listing) {
    return static_cast<double>(listing.occupancy.waves) / simds_per_cu;
}

} // namespace

ShaderListing::ShaderListing(const isa::CodeObject& object, const isa::EntryPoint& entry_point,
                             const ComputeUnitConfig& cu, unsigned group_size)
    : code(object), entry(entry_point), threads(group_size),
      occupancy(occupancy_of(cu, needs_of(entry, Bytes{entry.lds}), {1, threads})),
      lines(disassemble_entry(code, entry)) {}

std::vector<ShaderListing::Line> disassemble_entry(const isa::CodeObject& code,
                                                   const isa::EntryPoint& entry) {
    std::vector<ShaderListing::Line> lines;
    const std::uint64_t end = std::min<std::uint64_t>(entry.code_offset + entry.code_size, code.image.size());
    for (std::uint64_t offset = entry.code_offset; offset < end;) {
        const isa::Disassembly one = isa::disassemble(&code.image[offset], end - offset);
        lines.push_back({offset - entry.code_offset, one.text, isa::source_line_at(code, offset)});
        offset += one.size;
    }
    return lines;
}

std::string listing_text(const ShaderListing& listing, const SourceLookup& source) {
    const isa::EntryPoint& entry = listing.entry;
    std::string text =
        fmt::format("{}: {} instructions in {}\n", entry.name, listing.lines.size(),
                    size(static_cast<double>(entry.code_size))) +
        needs_text(entry.vgprs, entry.sgprs, entry.lds, entry.scratch) +
        fmt::format("\nOccupancy: {} waves on a SIMD, limited by {}, with groups of {} threads",
                    waves_per_simd(listing), limiter_of(listing), listing.threads) +
        list_arguments(entry) + "\n";
    isa::SourceLine shown;
    for (const auto& [offset, instruction, line] : listing.lines) {
        if (line.line != 0 && (line.line != shown.line || line.file != shown.file)) {
            const std::string& file = listing.code.files[line.file];
            text += fmt::format("\n{}:{}: {}\n", file, line.line,
                                printable(std::string(trimmed(source(file, line.line)))));
            shown = line;
        }
        text += fmt::format("  {:04x}  {}\n", offset, instruction);
    }
    return text;
}

std::string listing_json(const std::vector<ShaderListing>& listings) {
    using Json = nlohmann::ordered_json;
    Json kernels = Json::object();
    for (const ShaderListing& listing : listings) {
        const isa::EntryPoint& entry = listing.entry;
        Json instructions = Json::array();
        for (const auto& [offset, instruction, line] : listing.lines) {
            instructions.push_back({{"offset", offset},
                                    {"text", instruction},
                                    {"file", line.line != 0 ? Json(listing.code.files[line.file]) : Json()},
                                    {"line", line.line}});
        }
        kernels[entry.name] = {{"vgprs", entry.vgprs},
                               {"sgprs", entry.sgprs},
                               {"lds", entry.lds},
                               {"scratch", entry.scratch},
                               {"threads", listing.threads},
                               {"occupancy", waves_per_simd(listing)},
                               {"limited_by", limiter_of(listing)},
                               {"instructions", instructions}};
    }
    return Json{{"kernels", kernels}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace durango::detail
