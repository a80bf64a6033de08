#include <durango/run/fills.hpp>

#include <durango/core/bit_cast.hpp>

#include <cstring>

namespace durango::detail {
namespace {

void fill_reals(const RealFill& fill, std::uint64_t offset, Words& words) {
    std::vector<double> stack;
    const unsigned step = fill.size / word_size;
    for (std::size_t first = 0; first < words.size(); first += step) {
        const std::uint64_t at = offset + first * word_size;
        const std::uint64_t index = at / fill.size;
        std::array<double, 2> variables{};
        variables[word_index] = static_cast<double>(index);
        variables[word_offset] = static_cast<double>(at);
        const double value = fill.value.evaluate(variables.data(), stack);
        if (step == 1) {
            words[first] = bit_cast<std::uint32_t>(static_cast<float>(value));
        } else {
            std::memcpy(&words[first], &value, std::min<std::size_t>(step, words.size() - first) * word_size);
        }
    }
}

} // namespace

Words words_of(const Fill& fill, std::uint64_t offset, Bytes size, Random random) {
    Words words(divide_up(size.value, word_size));
    if (const auto* expression = std::get_if<Expression>(&fill)) {
        std::vector<LaneValues> registers(2);
        std::vector<LaneValues> stack;
        for (std::size_t first = 0; first < words.size(); first += wave_size) {
            registers[word_index].set_linear(offset / word_size + first, 1);
            registers[word_offset].set_linear(offset + first * word_size, word_size);
            const LaneValues& values = expression->evaluate(registers, stack);
            const auto lanes = static_cast<unsigned>(std::min<std::size_t>(wave_size, words.size() - first));
            for (unsigned lane = 0; lane < lanes; ++lane) {
                words[first + lane] = static_cast<std::uint32_t>(values[lane]);
            }
        }
    } else if (const auto* reals = std::get_if<RealFill>(&fill)) {
        fill_reals(*reals, offset, words);
    } else if (const auto* below = std::get_if<RandomFill>(&fill)) {
        Random of_page = random;
        for (std::size_t index = 0; index < words.size(); ++index) {
            if (const std::uint64_t at = offset + index * word_size; at % page_size == 0) {
                of_page = random.fork(at);
            }
            words[index] = static_cast<std::uint32_t>(of_page.below(below->bound));
        }
    } else if (const std::string& bytes = std::get<FileFill>(fill).bytes; offset < bytes.size()) {
        std::memcpy(words.data(), &bytes[offset], std::min(size.value, bytes.size() - offset));
    }
    return words;
}

void fill_pixels(const Surface& surface, unsigned layer, const ColorFill& fill, std::string& bytes) {
    const unsigned shift = surface.format().block_shift();
    std::vector<LaneValues> registers(ColorFill::inputs);
    std::vector<LaneValues> stack;
    registers[ColorFill::one].set_linear(fixed_one);
    registers[ColorFill::layer].set_linear(layer);
    auto* const first = reinterpret_cast<std::uint8_t*>(&bytes[layer * layer_pitch(surface)]);
    for (unsigned mip = 0; mip < surface.description().mips; ++mip) {
        const Layout& layout = surface.level(mip);
        registers[ColorFill::mip].set_linear(mip);
        for (unsigned y = 0; y < layout.shape().height; ++y) {
            registers[ColorFill::y].set_linear(y << shift);
            for (unsigned x = 0; x < layout.shape().width; x += wave_size) {
                registers[ColorFill::x].set_linear(x << shift, 1U << shift);
                Lanes<Color> colors;
                for (unsigned channel = 0; channel < fill.channels.size(); ++channel) {
                    const LaneValues& values = fill.channels[channel].evaluate(registers, stack);
                    for (unsigned lane = 0; lane < wave_size; ++lane) {
                        colors[lane][channel] = from_fixed(values[lane]);
                    }
                }
                for (unsigned lane = 0; lane < std::min(wave_size, layout.shape().width - x); ++lane) {
                    surface.format().encode(colors[lane], first + layout.offset_of(x + lane, y));
                }
            }
        }
    }
}

} // namespace durango::detail
