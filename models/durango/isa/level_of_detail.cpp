#include <durango/isa/level_of_detail.hpp>

#include <algorithm>
#include <cmath>

namespace durango::detail::isa {
namespace {

LevelOfDetail isotropic_level(const TexelGradients& gradients) {
    float longest = 0;
    for (const auto& [u, v, w] : gradients) {
        longest = std::max(longest, u * u + v * v + w * w);
    }
    return {std::log2(longest) / 2};
}

} // namespace

LevelOfDetail level_of_detail(const TexelGradients& gradients, unsigned most_probes) {
    if (most_probes == 1) {
        return isotropic_level(gradients);
    }
    const auto& [across, down] = gradients;
    const auto product = [&](unsigned one, unsigned other) {
        return double{gradients[0][one]} * gradients[0][other] +
               double{gradients[1][one]} * gradients[1][other];
    };
    // The squares of the ellipse's axes are the eigenvalues of the matrix [uu uv; uv vv].
    const double uu = product(0, 0);
    const double uv = product(0, 1);
    const double vv = product(1, 1);
    const double major_square = (uu + vv) / 2 + std::sqrt((uu - vv) * (uu - vv) / 4 + uv * uv);
    if (!std::isnormal(major_square)) {
        return isotropic_level(gradients);
    }
    const double major = std::sqrt(major_square);
    const double area = std::fabs(double{across[0]} * down[1] - double{across[1]} * down[0]);
    const double minor = std::max(area / major, major / most_probes);
    // The ratio has eight bits of fraction, so an error of rounding adds no probe.
    const double ratio = major / std::max(minor, 1.0) - 1.0 / 256;
    LevelOfDetail result{std::log2(static_cast<float>(minor)),
                         ratio > 0 ? static_cast<unsigned>(ratio) + 1 : 1};
    if (result.probes > 1) {
        const double u = uu >= vv ? major_square - vv : uv;
        const double v = uu >= vv ? uv : major_square - uu;
        const double scale = major / result.probes / std::sqrt(u * u + v * v);
        result.probe_step = {static_cast<float>(u * scale), static_cast<float>(v * scale)};
    }
    return result;
}

} // namespace durango::detail::isa
