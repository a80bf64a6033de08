#include <durango/recording/resource_use.hpp>

#include <durango/run/title_memory.hpp>
#include <durango/runtime/memory_types.hpp>
#include <durango/scenario/surface_parser.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

std::string describe(const Resource& resource, const PageFlags& flags) {
    std::vector<std::string> words;
    if (const auto& surface = resource.surface) {
        words.push_back(fmt::format("{}x{} {}", surface->width, surface->height, surface->format->name));
        words.push_back(name_of(surface->tiling, tilings()) + " tiling");
    }
    words.emplace_back(flags.cpu_cached ? "cached" : "write-combined");
    for (const auto& [name, flag] : page_flag_names()) {
        if (flags.*flag) {
            words.push_back(name);
        }
    }
    for (const auto& [name, applies] :
         {std::pair{"encrypted", flags.encrypted()}, std::pair{"transient", resource.is_transient},
          std::pair{"placed in a heap", resource.placement.has_value()}}) {
        if (applies) {
            words.emplace_back(name);
        }
    }
    return joined(words);
}

void add(PageUse& sum, const PageUse& page) {
    for (std::size_t direction = 0; direction < 2; ++direction) {
        sum.dram[direction] += page.dram[direction];
        sum.esram[direction] += page.esram[direction];
    }
    sum.contested += page.contested;
    sum.first = std::min(sum.first, page.first);
    sum.last = std::max(sum.last, page.last);
}

} // namespace

std::vector<ResourceUse> resource_uses(const Scenario& scenario, const TitleMemory& memory,
                                       const PageTraffic& traffic) {
    std::vector<ResourceUse> all;
    for (const Resource& resource : scenario.resources) {
        ResourceUse use{resource.name, describe(resource, memory.flags_of(all.size())), {}, {}, {}};
        for (const AddressRange buffer : memory.ranges_of(all.size())) {
            use.size += Bytes{buffer.end - buffer.first};
            const std::uint64_t first = buffer.first / page_size;
            use.pages.resize(std::max(use.pages.size(), divide_up(buffer.end, page_size) - first));
            for (std::uint64_t page = first; page * page_size < buffer.end; ++page) {
                add(use.pages[page - first], traffic.of(page * page_size));
            }
        }
        all.push_back(std::move(use));
    }
    for (const Lease& lease : memory.leases()) {
        all[lease.resource].leases.push_back(lease);
    }
    return all;
}

} // namespace durango::detail
