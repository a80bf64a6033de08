#include <durango/report/profile_text.hpp>

#include <durango/report/format.hpp>
#include <durango/report/table.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace durango::detail {
namespace {

constexpr std::size_t most_kernels = 4;
constexpr std::size_t most_lines = 5;
constexpr std::size_t longest_source = 48;

/// With timing off, a line has only its instructions.
std::uint64_t cost_of(const LineProfile& line) {
    return line.cycles() > 0 ? line.cycles() : line.counts.instructions;
}

std::uint64_t cost_of(const KernelProfile& kernel) {
    return std::accumulate(kernel.lines.begin(), kernel.lines.end(), std::uint64_t{0},
                           [](std::uint64_t sum, const LineProfile& line) { return sum + cost_of(line); });
}

template <class Item>
std::vector<const Item*> costliest_first(const std::vector<Item>& items) {
    std::vector<const Item*> sorted;
    for (const Item& item : items) {
        if (cost_of(item) > 0) {
            sorted.push_back(&item);
        }
    }
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const Item* a, const Item* b) { return cost_of(*a) > cost_of(*b); });
    return sorted;
}

/// What most of a line's cycles went to.
std::string main_cause(const LineProfile& line) {
    const auto* const largest = std::max_element(line.counts.stalls.begin(), line.counts.stalls.end());
    const bool executes = line.counts.executing >= *largest;
    return fmt::format("{} {}",
                       executes
                           ? "executing"
                           : stall_names.at(static_cast<std::size_t>(largest - line.counts.stalls.begin())),
                       percent(static_cast<double>(std::max(*largest, line.counts.executing)) /
                               static_cast<double>(line.cycles())));
}

std::string excerpt_of(const std::string& source) {
    const std::string text = printable(std::string(trimmed(source)));
    return text.size() > longest_source ? text.substr(0, text.find_last_of(" (,;", longest_source)) + " ..."
                                        : text;
}

std::string position_of(const LineProfile& line) {
    if (line.traced) {
        return fmt::format("{:04x}", line.traced->address);
    }
    return line.line == 0
               ? "no line"
               : fmt::format("{}:{}", std::filesystem::path(line.file).filename().string(), line.line);
}

std::string traced_text(const TracedInstruction& traced) {
    return printable(traced.opcode) +
           (traced.bytes > 0 ? ", " + size(static_cast<double>(traced.bytes)) : "") +
           (traced.cache_lines > 0 ? fmt::format(" in {} cache lines", traced.cache_lines) : "");
}

std::string kernel_text(const KernelProfile& kernel, bool is_timed) {
    const std::vector<const LineProfile*> lines = costliest_first(kernel.lines);
    const char* const position = lines.front()->traced ? "Address" : "Line";
    Table table = is_timed ? Table("<>><<", {position, "instructions", "of cycles", "mostly", "source"})
                           : Table("<>><", {position, "instructions", "of all", "source"});
    for (std::size_t index = 0; index < std::min(lines.size(), most_lines); ++index) {
        const LineProfile& line = *lines[index];
        std::vector<std::string> row{
            position_of(line), std::to_string(line.counts.instructions),
            percent(static_cast<double>(cost_of(line)) / static_cast<double>(cost_of(kernel)))};
        if (is_timed) {
            row.push_back(line.cycles() > 0 ? main_cause(line) : "");
        }
        row.push_back(line.traced ? traced_text(*line.traced) : excerpt_of(line.text));
        table.add(std::move(row));
    }
    return fmt::format("Kernel {}: {}\n", kernel.name,
                       needs_text(kernel.vgprs, kernel.sgprs, kernel.lds, kernel.scratch)) +
           table.text();
}

} // namespace

std::string profile_text(const RunResults& results) {
    const std::vector<const KernelProfile*> kernels = costliest_first(results.kernels);
    std::string text;
    for (std::size_t index = 0; index < std::min(kernels.size(), most_kernels); ++index) {
        text += (index > 0 ? "\n" : "") + kernel_text(*kernels[index], results.timing != Timing::off);
    }
    return text + omitted(kernels.size(), most_kernels, "kernels");
}

} // namespace durango::detail
