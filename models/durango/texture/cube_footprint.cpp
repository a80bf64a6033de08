#include <durango/texture/cube_footprint.hpp>

#include <durango/surface/cube.hpp>

namespace durango::detail {
namespace {

/// It may end one texel beyond the face.
TexelSpan cube_span(double coordinate, unsigned size, bool is_linear) {
    const std::int64_t last = std::int64_t{size} * fixed_one - (is_linear ? 0 : 1);
    const std::int64_t position = std::clamp<std::int64_t>(snapped(coordinate * size * fixed_one), 0, last) -
                                  (is_linear ? fixed_one / 2 : 0);
    const auto first = static_cast<int>(position >> subtexel_bits);
    return {first, first + 1, from_fixed(position & (fixed_one - 1))};
}

} // namespace

void add_cube_taps(const ImageRequest& request, unsigned lane, unsigned mip, bool is_linear, float weight,
                   TapList& taps) {
    const unsigned edge = size_of(request.view, mip)[0];
    const TexelSpan x = cube_span(request.coordinates[0][lane], edge, is_linear);
    const TexelSpan y = cube_span(request.coordinates[1][lane], edge, is_linear);
    const unsigned layer = nearest_layer(request.coordinates[2][lane], request.view.layers);
    const unsigned face = layer % cube_faces;
    if (!is_linear) {
        taps.use_layer(layer);
        taps.add_texel(x.first, y.first, weight);
        return;
    }
    const auto size = static_cast<int>(edge);
    const auto is_outside = [size](int position) { return position < 0 || position >= size; };
    const auto is_corner = [&](const CubeTexel& texel) { return is_outside(texel.x) && is_outside(texel.y); };
    const std::array<CubeTexel, 4> square{{{x.first, y.second, face},
                                           {x.second, y.second, face},
                                           {x.second, y.first, face},
                                           {x.first, y.first, face}}};
    const ColorVector weights = weights_of_square(x, y, weight);
    const auto* const corner = std::find_if(square.begin(), square.end(), is_corner);
    const float shared =
        corner != square.end() ? weights[static_cast<std::size_t>(corner - square.begin())] / 3 : 0;
    for (unsigned index = 0; index < square.size(); ++index) {
        CubeTexel texel = square[index];
        if (&square[index] == corner) {
            texel = {std::clamp(texel.x, 0, size - 1), std::clamp(texel.y, 0, size - 1), face};
        } else if (is_outside(texel.x) || is_outside(texel.y)) {
            texel = across_cube_edge(texel, size);
        }
        taps.use_layer(layer - face + texel.face);
        taps.add_texel(texel.x, texel.y, &square[index] == corner ? 0 : weights[index] + shared);
    }
}

} // namespace durango::detail
