#include <durango/races/shader_accesses.hpp>

#include <durango/links/image_request.hpp>
#include <durango/links/wave_program.hpp>
#include <durango/races/lane_runs.hpp>
#include <durango/races/race_detector.hpp>
#include <durango/texture/addressing.hpp>

#include <cmath>

namespace durango::detail {
namespace {

ImageView view_of(const LaneAccess& access) {
    if (access.request != nullptr) {
        return access.request->view;
    }
    ImageView view{access.image.surface, access.image.base};
    view.mips = access.image.surface->description().mips;
    return view;
}

/// The first and the last mip of the view that the lanes may read.
std::pair<unsigned, unsigned> mips_read_by(const LaneAccess& access, const ImageView& view) {
    const auto last = static_cast<float>(view.mips - 1);
    float least = last;
    float greatest = 0;
    const ImageRequest* const request = access.request;
    for_each_lane(view.mips > 1 ? access.active : 0, [&](unsigned lane) {
        const float level = request != nullptr ? request->level[lane] : from_fixed(access.image.lod[lane]);
        least = std::min(least, level);
        greatest = std::max(greatest, level);
    });
    if (request != nullptr && request->operation != ImageRequest::Operation::fetch) {
        const bool has_mips = request->sampler.mip != Sampler::MipFilter::none;
        least = has_mips ? limited_level(request->sampler, least) : 0;
        greatest = has_mips ? limited_level(request->sampler, greatest) : 0;
    }
    return {static_cast<unsigned>(std::clamp(least, 0.0F, last)),
            static_cast<unsigned>(std::ceil(std::clamp(greatest, 0.0F, last)))};
}

/// Bytes that the access's resource has, to ask whether the command can write it.
AddressRange sample_of(const LaneAccess& access) {
    if (access.surface() == nullptr) {
        const std::uint64_t address = access.address[lowest_bit(access.active)];
        return {address, address + 1};
    }
    const ImageView view = view_of(access);
    return {address_of_layer(view, 0), address_of_layer(view, view.layers - 1) + view.surface->size().value};
}

} // namespace

void ShaderAccesses::find_target(Target& target, const LaneAccess& access, const CodePlace& place,
                                 AccessPath path) {
    target = {place.offset, access.resource};
    const AccessType kind = access_kind_of(access);
    target.may_be_written =
        access.writes() || path != AccessPath::l2 || footprint_.may_write(sample_of(access));
    target.part = footprint_.part_for(
        access.resource, kind, path,
        access.surface() != nullptr && !target.may_be_written ? Granularity::mips : Granularity::bytes);
    if (target.part == nullptr) {
        return;
    }
    std::vector<AccessSite>& sites = target.part->access->sites;
    const auto known = std::find_if(sites.begin(), sites.end(), [&](const AccessSite& site) {
        return site.place.offset == place.offset && site.place.code == place.code;
    });
    target.site = static_cast<std::size_t>(known - sites.begin());
    if (known == sites.end()) {
        sites.push_back({place});
    }
}

void ShaderAccesses::add_range(const Target& target, AddressRange range, RunList* list) {
    FootprintPart& part = *target.part;
    AccessSite& site = part.access->sites[target.site];
    if (site.bounds.end == 0 && target.site == 0 && list != nullptr && !part.access->writes() &&
        part.conflicting.empty()) {
        part.first_read = range;
    }
    site.bounds = {std::min(site.bounds.first, range.first), std::max(site.bounds.end, range.end)};
    const std::uint64_t line = line_of(range.first);
    site.bytes_of_lines |= range.end - line > line_size ? whole_line : bytes_in_line(range, line);
    if (list != nullptr) {
        list->add(range);
    } else {
        part.bytes.add(range);
    }
}

/// Finding each texel would cost as much as the sampling itself. Direct3D also goes by whole mips.
void ShaderAccesses::add_mips(Target& target, const LaneAccess& access) {
    const ImageView view = view_of(access);
    const auto [first, last] = mips_read_by(access, view);
    const std::uint64_t start =
        view.first_mip + first > 0 ? view.surface->level(view.first_mip + first - 1).end() : 0;
    const std::uint64_t end = layout_of(view, last).end();
    const AddressRange mips{address_of_layer(view, 0) + start, address_of_layer(view, 0) + end};
    if (mips.first >= target.last_mips.first && mips.end <= target.last_mips.end) {
        return;
    }
    target.last_mips = mips;
    for (unsigned layer = 0; layer < view.layers; ++layer) {
        add_range(target, {address_of_layer(view, layer) + start, address_of_layer(view, layer) + end},
                  nullptr);
    }
}

void ShaderAccesses::add(const LaneAccess& access, const CodePlace& place, LaneMask covered, RunList& list) {
    if (access.resource == 0) {
        return; // the driver's own memory: arguments, scratch and rings
    }
    Target& target = targets_[place.offset / Instruction::short_encoding % targets_.size()];
    if (target.offset != place.offset || target.resource != access.resource) {
        find_target(target, access, place, AccessPath::l2);
    }
    if (target.part == nullptr) {
        return;
    }
    const LaneMask lanes =
        target.may_be_written && !access.writes() ? access.active & covered : access.active;
    if (target.may_be_written) {
        list.start_batch(*target.part, target.site);
    }
    const auto add_run = [&](AddressRange run) {
        add_range(target, run, target.may_be_written ? &list : nullptr);
    };
    if (access.surface() == nullptr) {
        for_each_lane_run(access.address, lanes, access.size, add_run);
    } else if (!target.may_be_written) {
        add_mips(target, access);
    } else {
        LaneAccess addressed = access;
        addressed.active = lanes;
        address_access(addressed, pieces_);
        for (const Piece& piece : pieces_.all) {
            for_each_run(piece.line(), piece.bytes, add_run);
        }
    }
}

/// An offset in the GDS gets the address at which a resource there has it.
void ShaderAccesses::add_in_gds(const LaneAccess& access, const CodePlace& place, RunList& list) {
    Target target;
    find_target(target, access, place, AccessPath::memory);
    if (target.part == nullptr) {
        return;
    }
    list.start_batch(*target.part, target.site);
    const unsigned halves = access.pair_distance ? 2 : 1;
    const LaneMask lanes =
        access.kind > LaneAccess::Kind::atomic ? access.active & -access.active : access.active;
    for (unsigned half = 0; half < halves; ++half) {
        for_each_lane_run(access.address, lanes, access.size / halves, [&](AddressRange run) {
            const PhysicalAddress offset{run.first +
                                         static_cast<std::uint64_t>(half * access.pair_distance.value_or(0))};
            const std::uint64_t first = footprint_.detector.pages.mapped_at(Location::gds, offset).value;
            if (offset.value < page_size) {
                add_range(target, {first, first + (run.end - run.first)}, &list);
            }
        });
    }
}

} // namespace durango::detail
