#include <durango/parse/page_mapping_parser.hpp>

#include <durango/parse/resource_keys.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/surface_parser.hpp>

namespace durango::detail {
namespace {

/// Marks the pages that hold a part of the mip, in any layer.
void mark_pages_of_mip(const Field& field, const Resource& resource, std::vector<Location>& pages) {
    const Surface surface(*resource.surface);
    const Layout& mip =
        surface.level(static_cast<unsigned>(read_constant(field, 0, resource.surface->mips - 1)));
    for (unsigned layer = 0; layer < resource.layers; ++layer) {
        const std::uint64_t first = layer * layer_pitch(surface);
        std::fill(&pages[(first + mip.offset_of(0, 0)) / page_size],
                  &pages[(first + mip.end() - 1) / page_size] + 1, Location::dram);
    }
}

} // namespace

PageMapping read_page_mapping(const Fields& fields, const ScenarioData& scenario, bool maps) {
    const std::size_t index = fields.find("mip") ? find_surface(fields["resource"], scenario.resources)
                                                 : find_resource(fields["resource"], scenario.resources);
    const Resource& resource = scenario.resources[index];
    if (resource.driver || resource.placement || resource.is_transient || resource.buffers > 1 ||
        resource.flags.cpu_cached) {
        fields["resource"].fail("expected a resource with one buffer of its own memory, which is not "
                                "transient and which the CPU does not cache");
    }
    // Only the chosen pages are not `unmapped` here.
    std::vector<Location> chosen(resource.pages.size(), fields.find("mip") || fields.find("pages")
                                                            ? Location::unmapped
                                                            : Location::dram);
    if (const std::optional<Field> pages = fields.find("pages")) {
        fields.refuse({"mip"}, "expected either 'pages' or a 'mip'");
        place_pages(*pages, Location::dram, chosen);
    } else if (const std::optional<Field> mip = fields.find("mip")) {
        mark_pages_of_mip(*mip, resource, chosen);
    }
    PageMapping mapping{{}, maps ? fields.choice("memory", mapped_locations()) : Location::unmapped};
    for (auto end = chosen.begin();;) {
        const auto first = std::find(end, chosen.end(), Location::dram);
        if (first == chosen.end()) {
            break;
        }
        end = std::find(first, chosen.end(), Location::unmapped);
        const std::uint64_t offset = static_cast<std::uint64_t>(first - chosen.begin()) * page_size;
        mapping.parts.push_back({index, offset,
                                 std::min(Bytes{static_cast<std::uint64_t>(end - first) * page_size},
                                          resource.size - Bytes{offset})});
    }
    if (mapping.parts.empty()) {
        fields["pages"].fail("expected at least one page");
    }
    return mapping;
}

} // namespace durango::detail
