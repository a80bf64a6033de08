#include <durango/texture/addressing.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/core/cloned_for.hpp>
#include <durango/surface/hardware_format.hpp>
#include <durango/surface/pixel_arrays.hpp>
#include <durango/texture/footprint.hpp>

namespace durango::detail {
namespace {

/// Packs the lanes' four words into texels.
DURANGO_CLONED_FOR("avx2") void encode_texels(const ImageRequest& request, LaneAccess& access) {
    const Format& format = request.view.surface->format();
    auto words = bit_cast<Lanes<ChannelWords>>(access.data);
    if (request.view.swizzle != ImageView{}.swizzle) {
        for_each_lane(access.active,
                      [&](unsigned lane) { words[lane] = undo_swizzle(words[lane], request.view.swizzle); });
    }
    if (has_integers(format)) {
        for_each_lane(access.active, [&](unsigned lane) {
            encode_words(format, words[lane], &access.data[lane * format.bytes]);
        });
        return;
    }
    auto colors = bit_cast<Lanes<Color>>(words);
    for (unsigned lane = 0; access.request == nullptr && lane < wave_size; ++lane) {
        for (unsigned channel = 0; channel < 4; ++channel) {
            colors[lane][channel] = from_fixed(static_cast<std::int32_t>(words[lane][channel]));
        }
    }
    encode_pixels(format, colors.data(), wave_size, access.data.data());
}

void convert_write(const ImageRequest& request, LaneAccess& access) {
    for_each_lane(access.active, [&](unsigned lane) {
        const auto along = [&](unsigned axis) {
            return static_cast<unsigned>(request.coordinates[axis][lane]);
        };
        access.address[lane] = address_of_layer(request.view, along(2)) +
                               layout_of(request.view, static_cast<unsigned>(request.level[lane]))
                                   .offset_of(along(0), along(1), request.plane[lane]);
    });
    if (access.kind == LaneAccess::Kind::store) {
        encode_texels(request, access);
    }
    access.size = request.view.surface->format().bytes;
}

/// The same access in floating point.
DURANGO_CLONED_FOR("avx2")
void convert_fixed_point(const LaneAccess& access, ImageRequest& __restrict request) {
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
    const std::int32_t rounding =
        is_fetch && access.reads() ? fixed_one / 2 : 0; // a load takes the nearest mip
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        request.coordinates[0][lane] = image.u[lane] * scale;
        request.coordinates[1][lane] = image.v[lane] * scale;
        request.level[lane] = from_fixed(std::min(std::max(image.lod[lane], 0), last_mip) + rounding);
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
        find_footprint(request_of(access, pieces), access, pieces);
    }
}

} // namespace durango::detail
