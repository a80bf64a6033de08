#include <durango/run/painter.hpp>

namespace durango::detail {

void paint(const Surface& surface, const ColorFill& fill, std::string& bytes) {
    const unsigned shift = surface.format().block_shift();
    std::vector<LaneValues> registers(ColorFill::inputs);
    std::vector<LaneValues> stack;
    registers[ColorFill::one].set_linear(fixed_one);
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
                    surface.format().encode(
                        colors[lane], reinterpret_cast<std::uint8_t*>(&bytes[layout.offset_of(x + lane, y)]));
                }
            }
        }
    }
}

} // namespace durango::detail
