/// Where a sample lies between texels, for coordinates that the loop over all lanes handles and those it
/// leaves.
#include <durango/texture/texel_spans.hpp>

#include <gtest/gtest.h>

namespace durango::test {
namespace {

using AddressMode = detail::Sampler::Address;

/// Direct3D's address modes. The border is -1.
int addressed_texel(double texel, double size, AddressMode mode) {
    const double in_period = texel - std::floor(texel / (2 * size)) * 2 * size;
    const double result = mode == AddressMode::wrap          ? std::fmod(in_period, size)
                          : mode == AddressMode::mirror      ? std::min(in_period, 2 * size - 1 - in_period)
                          : mode == AddressMode::clamp       ? std::clamp(texel, 0.0, size - 1)
                          : mode == AddressMode::mirror_once ? std::min(std::max(texel, -1 - texel), size - 1)
                          : texel >= 0 && texel < size       ? texel
                                                             : -1;
    return static_cast<int>(result);
}

void expect_spans(unsigned width, AddressMode mode) {
    const Surface surface({width, 1, &find_format("r8"), Tiling::thin_2d, 2});
    detail::ImageRequest request{{&surface},
                                 {{mode}, detail::Sampler::Filter::linear, detail::Sampler::Filter::linear}};
    request.view.mips = 2;
    request.operation = detail::ImageRequest::Operation::sample;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const double far = lane % 8 == 3 ? 0x1p30 : lane % 8 == 6 ? -0x1p27 : 0;
        request.coordinates[0][lane] = far + lane * 5 / 64.0 - 2;
        request.offsets[0][lane] = static_cast<std::int8_t>(static_cast<int>(lane % 5) - 2);
        request.level[lane] = static_cast<float>(lane % 2);
    }
    detail::LaneMips choice{};
    detail::choose_mips(request, choice);
    detail::LaneSpans spans{};
    detail::find_spans(request, 0, request.coordinates[0], choice, 0, first_lanes(wave_size), spans);
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const double size = width >> lane % 2;
        const double position = request.coordinates[0][lane] * size - 0.5 + request.offsets[0][lane];
        const double texel = std::floor(position);
        ASSERT_EQ(std::tuple(spans.first[lane], spans.second[lane], double{spans.weight[lane]}),
                  std::tuple(addressed_texel(texel, size, mode), addressed_texel(texel + 1, size, mode),
                             position - texel))
            << "width " << width << ", mode " << static_cast<int>(mode) << ", lane " << lane;
    }
}

TEST(TexelSpans, FollowTheAddressModeHoweverFarOutside) {
    for (const unsigned width : {2U, 16U, 22U}) {
        for (const AddressMode mode : {AddressMode::wrap, AddressMode::mirror, AddressMode::clamp,
                                       AddressMode::mirror_once, AddressMode::border}) {
            expect_spans(width, mode);
        }
    }
}

} // namespace
} // namespace durango::test
