#include <durango/analysis/line_profile.hpp>

#include <durango/core/clock.hpp>
#include <durango/isa/source_lines.hpp>

#include <map>

namespace durango::detail {
namespace {

/// An instruction's untimed executions are taken to have cost as much as its timed ones.
ShaderProfile::Counts with_untimed_cycles(ShaderProfile::Counts counts) {
    if (const std::uint64_t timed = counts.instructions - counts.untimed; timed > 0) {
        const auto scale = [&](std::uint64_t& cycles) {
            cycles = static_cast<std::uint64_t>(Uint128{cycles} * counts.instructions / timed);
        };
        scale(counts.executing);
        std::for_each(counts.stalls.begin(), counts.stalls.end(), scale);
    }
    return counts;
}

} // namespace

KernelProfile profile_by_line(std::string name, const std::shared_ptr<const isa::CodeObject>& code,
                              const isa::EntryPoint& entry, const ShaderProfile& profile) {
    std::map<std::pair<std::string, unsigned>, ShaderProfile::Counts> sums;
    for (std::size_t index = 0; index < profile.entries().size(); ++index) {
        const ShaderProfile::Counts counts = with_untimed_cycles(profile.entries()[index]);
        if (counts.instructions == 0 && counts.executing == 0 && counts.stalls == decltype(counts.stalls){}) {
            continue;
        }
        const isa::SourceLine line = isa::source_line_at(*code, index * ShaderProfile::bytes_per_entry);
        ShaderProfile::Counts& sum = sums[{line.line != 0 ? code->files[line.file] : "", line.line}];
        sum.instructions += counts.instructions;
        sum.executing += counts.executing;
        std::transform(sum.stalls.begin(), sum.stalls.end(), counts.stalls.begin(), sum.stalls.begin(),
                       std::plus<>());
    }
    KernelProfile kernel{std::move(name), entry.vgprs, entry.sgprs, entry.lds, entry.scratch};
    for (const auto& [place, counts] : sums) {
        kernel.lines.push_back({place.first, place.second, counts});
    }
    kernel.code = code;
    kernel.entry = &entry;
    std::transform(profile.entries().begin(), profile.entries().end(), std::back_inserter(kernel.counts),
                   with_untimed_cycles);
    return kernel;
}

} // namespace durango::detail
