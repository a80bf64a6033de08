#include "reference_draw.hpp"

#include <cstring>

namespace durango::soak {
namespace {

bool passes(const std::string& test, std::uint32_t own, std::uint32_t stored) {
    if (test == "always" || test == "not_equal") {
        return test == "always" || own != stored;
    }
    return test.find(own < stored ? "less" : own > stored ? "greater" : "equal") != std::string::npos;
}

unsigned updated_stencil(const std::string& update, unsigned stored, unsigned reference) {
    return update == "keep"        ? stored
           : update == "replace"   ? reference
           : update == "zero"      ? 0
           : update == "increment" ? std::min(stored + 1, 255U)
           : update == "decrement" ? std::max(stored, 1U) - 1
                                   : 255 - stored;
}

} // namespace

bool ReferenceDraw::Primitive::covers(unsigned x, unsigned y) const {
    const auto cross = [](Point from, Point to, Point point) {
        return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
    };
    const int area = cross(corners[0], corners[1], corners[2]);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        Point from = corners[index];
        Point to = corners[(index + 1) % corners.size()];
        if (area < 0) {
            std::swap(from, to);
        }
        const int side = cross(from, to, {static_cast<int>(2 * x + 1), static_cast<int>(2 * y + 1)});
        const bool is_top_or_left = to[1] < from[1] || (to[1] == from[1] && to[0] > from[0]);
        if (side < 0 || (side == 0 && !is_top_or_left)) {
            return false;
        }
    }
    return area != 0;
}

void ReferenceDraw::operator()(Memory& memory) const {
    for (const Primitive& primitive : primitives) {
        for (unsigned index = 0; index < width * height; ++index) {
            if (primitive.covers(index % width, index / width)) {
                draw_pixel(memory, index % width, index / width, primitive.depth);
            }
        }
    }
}

void ReferenceDraw::draw_pixel(Memory& memory, unsigned x, unsigned y, unsigned own_depth) const {
    const unsigned index = y * width + x;
    if (store && index * 4 < memory[store->region].bytes.size()) {
        std::memcpy(&memory[store->region].bytes[index * 4], &store->word, 4);
    }
    if ((discard_period != 0 && (x + y) % discard_period == 0) || (alpha_to_mask && color[3] == 0) ||
        (depth && !test_depth_and_stencil(memory[depth->region], index,
                                          exports_depth ? (x + y) % 15 + 1 : own_depth))) {
        return;
    }
    Pixel source = color;
    if (texture) {
        source = texture->format.load(&memory[texture->region].bytes[index * texture->format.bytes()]);
    } else if (gradient_mask != 0) {
        source = {x & gradient_mask, y & gradient_mask, 0, color[3]};
    }
    for (const auto& [region, format] : colors) {
        std::uint8_t* const place = &memory[region].bytes[index * format.bytes()];
        format.store(blended(source, format.load(place), format.one()), place);
        source = color;
    }
}

bool ReferenceDraw::test_depth_and_stencil(Contents& contents, unsigned index, unsigned own_depth) const {
    const unsigned size = depth->format.bytes();
    const std::uint32_t own = depth->format.depth_bits_of(own_depth);
    std::uint32_t stored = 0;
    std::memcpy(&stored, &contents.bytes[index * size], size);
    const bool is_visible = passes(depth_test, own, stored);
    if (stencil) {
        std::uint8_t& value = contents.stencil[index];
        if (!passes(stencil->test, stencil->reference, value)) {
            return false;
        }
        value = static_cast<std::uint8_t>(updated_stencil(
            is_visible ? stencil->on_pass : stencil->on_depth_fail, value, stencil->reference));
    }
    if (is_visible && writes_depth) {
        std::memcpy(&contents.bytes[index * size], &own, size);
    }
    return is_visible;
}

/// Exact, because a factor is always 0 or 1.0.
Pixel ReferenceDraw::blended(const Pixel& source, const Pixel& behind, unsigned one) const {
    Pixel result = behind;
    for (const char letter : write_mask) {
        const std::size_t channel = std::string_view("rgba").find(letter);
        const unsigned own =
            blend == "alpha" && channel < 3 ? source[channel] * source[3] / one : source[channel];
        result[channel] = blend == "none"       ? own
                          : blend == "add"      ? own + behind[channel]
                          : blend == "multiply" ? own * behind[channel] / one
                                                : own + behind[channel] * (one - source[3]) / one;
    }
    return result;
}

} // namespace durango::soak
