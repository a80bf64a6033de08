/// Makes each mip from the one before it.
#include <durango/picture/picture.hpp>
#include <durango/surface/blocks.hpp>

#include <algorithm>
#include <utility>

namespace durango::detail {
namespace {

struct CoveredTexel {
    unsigned index;
    float share;
};

/// Along one axis, for each texel of the smaller size, those of the larger that it covers.
std::vector<std::vector<CoveredTexel>> covered_texels(unsigned larger, unsigned smaller) {
    std::vector<std::vector<CoveredTexel>> all(smaller);
    for (unsigned texel = 0; texel < smaller; ++texel) {
        // The axis has `larger` times `smaller` units.
        const unsigned first = texel * larger;
        const unsigned end = first + larger;
        for (unsigned index = first / smaller; index * smaller < end; ++index) {
            const unsigned overlap = std::min(end, (index + 1) * smaller) - std::max(first, index * smaller);
            all[texel].push_back({index, static_cast<float>(overlap) / static_cast<float>(larger)});
        }
    }
    return all;
}

/// Adds the covered texels of one row to `sums`.
void add_row(const Format& format, const char* row, const std::vector<std::vector<CoveredTexel>>& columns,
             float share, std::vector<Color>& sums) {
    for (std::size_t x = 0; x < sums.size(); ++x) {
        for (const CoveredTexel& column : columns[x]) {
            const Color color = format.decode(reinterpret_cast<const std::uint8_t*>(row) +
                                              std::size_t{column.index} * format.bytes);
            for (unsigned channel = 0; channel < color.size(); ++channel) {
                sums[x][channel] += color[channel] * (share * column.share);
            }
        }
    }
}

void add_mip(Picture& picture) {
    const auto mip = static_cast<unsigned>(picture.mips.size());
    const Format& format = *picture.format;
    const auto along = [&](unsigned axis) {
        return covered_texels(picture.size_of(mip - 1)[axis], picture.size_of(mip)[axis]);
    };
    const auto columns = along(0);
    const auto rows = along(1);
    std::string bytes(picture.layer_bytes(mip) * picture.size_of(mip)[2], '\0');
    auto* next = reinterpret_cast<std::uint8_t*>(bytes.data());
    for (const std::vector<CoveredTexel>& layers : along(2)) {
        for (const std::vector<CoveredTexel>& covered_rows : rows) {
            std::vector<Color> sums(columns.size());
            for (const CoveredTexel& layer : layers) {
                for (const CoveredTexel& row : covered_rows) {
                    add_row(format,
                            &picture.mips.back()[layer.index * picture.layer_bytes(mip - 1) +
                                                 row.index * picture.row_bytes(mip - 1)],
                            columns, layer.share * row.share, sums);
                }
            }
            for (const Color& sum : sums) {
                format.encode(sum, std::exchange(next, next + format.bytes));
            }
        }
    }
    picture.mips.push_back(std::move(bytes));
}

void add_mips(Picture& picture, unsigned count) {
    picture.check(count);
    while (picture.mips.size() < count) {
        add_mip(picture);
    }
}

} // namespace

void set_mip_count(Picture& picture, unsigned count) {
    if (picture.format->block_shift() == 0) {
        add_mips(picture, count);
    } else if (const auto last = static_cast<unsigned>(picture.mips.size() - 1); last + 1 < count) {
        // The blocks that it has stay as they are.
        const auto [width, height, layers] = picture.size_of(last);
        Picture rest{width, height, picture.format, layers, picture.is_volume, {picture.mips.back()}};
        convert_picture(rest, texel_format_of(*picture.format));
        add_mips(rest, count - last);
        convert_picture(rest, *picture.format);
        picture.mips.insert(picture.mips.end(), rest.mips.begin() + 1, rest.mips.end());
    }
    picture.mips.resize(count);
}

} // namespace durango::detail
