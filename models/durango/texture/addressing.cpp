#include <durango/texture/addressing.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/surface/hardware_format.hpp>
#include <durango/texture/footprint.hpp>

#include <cstring>

namespace durango::detail {
namespace {

void convert_write(const ImageRequest& request, LaneAccess& access) {
    const Format& format = request.view.surface->format();
    for_each_lane(access.active, [&](unsigned lane) {
        const auto along = [&](unsigned axis) {
            return static_cast<unsigned>(request.coordinates[axis][lane]);
        };
        access.address[lane] = address_of_layer(request.view, along(2)) +
                               layout_of(request.view, static_cast<unsigned>(request.level[lane]))
                                   .offset_of(along(0), along(1), request.plane[lane]);
        if (access.kind != LaneAccess::Kind::store) {
            return;
        }
        ChannelWords words{};
        std::memcpy(words.data(), access.data_of(lane), sizeof(words));
        std::uint8_t* const texel = &access.data[lane * format.bytes];
        if (access.request != nullptr || has_integers(format)) {
            encode_words(format, undo_swizzle(words, request.view.swizzle), texel);
        } else {
            const auto fixed = bit_cast<std::array<std::int32_t, 4>>(words);
            format.encode(
                {from_fixed(fixed[0]), from_fixed(fixed[1]), from_fixed(fixed[2]), from_fixed(fixed[3])},
                texel);
        }
    });
    access.size = format.bytes;
}

/// The same access in floating point.
void convert_fixed_point(const LaneAccess& access, ImageRequest& request) {
    using Filter = LaneAccess::Filter;
    using Operation = ImageRequest::Operation;
    const LaneAccess::Image& image = access.image;
    request.view.surface = image.surface;
    request.view.base = image.base;
    request.view.mips = image.surface->description().mips;
    request.is_wanted = image.is_wanted;
    request.skips_unweighted_mip = false;
    const bool is_fetch = image.filter == Filter::none || access.writes();
    request.operation = is_fetch                         ? Operation::fetch
                        : image.filter == Filter::gather ? Operation::gather
                                                         : Operation::sample;
    request.sampler.minify = request.sampler.magnify =
        image.filter == Filter::point ? Sampler::Filter::point : Sampler::Filter::linear;
    request.sampler.mip =
        image.filter == Filter::trilinear ? Sampler::MipFilter::linear : Sampler::MipFilter::point;
    const double scale = is_fetch ? 1 : 1.0 / fixed_one;
    const auto last_mip = static_cast<std::int32_t>(request.view.mips - 1) * fixed_one;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        request.coordinates[0][lane] = image.u[lane] * scale;
        request.coordinates[1][lane] = image.v[lane] * scale;
        // A load takes the nearest mip.
        request.level[lane] = from_fixed(std::clamp(image.lod[lane], 0, last_mip) +
                                         (is_fetch && access.reads() ? fixed_one / 2 : 0));
    }
}

} // namespace

void address_access(LaneAccess& access, Pieces& pieces) {
    if (access.surface() == nullptr) {
        cut_into_pieces(access, pieces);
        return;
    }
    if (access.request == nullptr) {
        pieces.converted.resize(1);
        convert_fixed_point(access, pieces.converted.front());
    }
    if (access.writes()) {
        convert_write(request_of(access, pieces), access);
        cut_into_pieces(access, pieces);
    } else {
        find_footprint(request_of(access, pieces), access.active, pieces);
    }
}

} // namespace durango::detail
