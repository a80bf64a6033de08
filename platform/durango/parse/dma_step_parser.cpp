#include <durango/parse/dma_step_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/display/display.hpp>
#include <durango/dma/codecs.hpp>
#include <durango/dma/dma_engine.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/step_keys.hpp>
#include <durango/parse/surface_parser.hpp>

namespace durango::detail {
namespace {

using Pair = std::array<unsigned, 2>;

template <std::size_t Count>
std::array<unsigned, Count> read_numbers(const Field& field, const char* expected) {
    const std::vector<Field> items = field.items();
    if (items.size() != Count) {
        field.fail(std::string("expected ") + expected);
    }
    std::array<unsigned, Count> numbers{};
    for (std::size_t index = 0; index < Count; ++index) {
        numbers[index] = static_cast<unsigned>(
            read_constant(items[index], index < 2 ? 0 : 1, Surface::Description::largest_edge));
    }
    return numbers;
}

Pair size_at(const Surface::Description& surface, unsigned mip) {
    return {std::max(surface.width >> mip, 1U), std::max(surface.height >> mip, 1U)};
}

/// Fails unless the resource holds the rectangle. In a plain buffer, its rows follow each other without gaps.
void check_holds(const Field& name, const Resource& resource, const Extent& extent, const Format& format,
                 const TexelRectangle& area, Pair corner) {
    const unsigned block = 1U << format.block_shift();
    if (!resource.surface) {
        const Bytes needed{divide_up(area.size[0], block) * divide_up(area.size[1], block) * format.bytes};
        if (needed > std::min(extent.size, resource.size) || resource.placement) {
            name.fail("expected a buffer with memory of its own, of at least " + to_text(needed));
        }
        if (extent.offset % format.bytes != 0) {
            name.fail("expected its offset to be a multiple of " + std::to_string(format.bytes));
        }
        return;
    }
    const Surface::Description& surface = *resource.surface;
    if (surface.format->bytes != format.bytes || surface.format->block_shift() != format.block_shift() ||
        surface.samples > 1) {
        name.fail("a DMA engine converts nothing; expected surfaces of one sample, whose elements have the "
                  "same size");
    }
    const Pair size = size_at(surface, area.mip);
    if (area.mip >= surface.mips || corner[0] + area.size[0] > size[0] ||
        corner[1] + area.size[1] > size[1] || corner[0] % block != 0 || corner[1] % block != 0) {
        name.fail("the rectangle does not lie on whole elements inside its " + std::to_string(size[0]) +
                  " x " + std::to_string(size[1]));
    }
}

/// One side of a rectangle's copy starts at an offset of a buffer, or at a layer of a surface.
void read_layer(const Fields& fields, const std::string& side, const Resource& resource, Extent& extent) {
    if (!resource.surface) {
        fields.refuse({side + "_layer"}, "only a surface has layers");
        return;
    }
    fields.refuse({side + "_offset"}, "it does not go with a rectangle of a surface");
    if (const auto layer = fields.find(side + "_layer")) {
        extent.offset =
            read_constant(*layer, 0, resource.layers - 1) * layer_pitch(Surface(*resource.surface));
    }
}

/// Without the keys `rectangle` and `mip`, the step covers every mip level that both surfaces have.
void read_rectangles(const Fields& fields, const ScenarioData& scenario, DmaStep& step) {
    fields.refuse({"offset", "bytes"}, "it does not go with a rectangle");
    const Resource& to = scenario.resources[step.to.resource];
    const Resource& from = step.from ? scenario.resources[step.from->resource] : to;
    const Surface::Description& surface =
        *(from.surface
              ? from
              : scenario.resources[find_surface(fields[step.from ? "to" : "resource"], scenario.resources)])
             .surface;
    if (step.from) {
        read_layer(fields, "from", from, *step.from);
        read_layer(fields, "to", to, step.to);
    }
    const unsigned first =
        fields.find("mip") ? static_cast<unsigned>(read_constant(fields["mip"], 0, surface.mips - 1)) : 0;
    const bool has_one_level =
        fields.find("mip") || fields.find("rectangle") || fields.find("at") || !from.surface || !to.surface;
    for (unsigned mip = first; mip < (has_one_level ? first + 1 : std::min(surface.mips, to.surface->mips));
         ++mip) {
        TexelRectangle area{mip, {}, {}, size_at(surface, mip)};
        if (const auto rectangle = fields.find("rectangle")) {
            const auto [x, y, width, height] = read_numbers<4>(*rectangle, "[x, y, width, height]");
            area = {mip, {x, y}, {x, y}, {width, height}};
        }
        area.to = fields.find("at") ? read_numbers<2>(fields["at"], "[x, y]") : area.to;
        if (step.from) {
            check_holds(fields["from"], from, *step.from, *surface.format, area, area.from);
        }
        check_holds(fields[step.from ? "to" : "resource"], to, step.to, *surface.format, area, area.to);
        step.rectangles.push_back(area);
    }
}

bool has_any(const Fields& fields, const std::vector<std::string>& keys) {
    return std::any_of(keys.begin(), keys.end(),
                       [&](const std::string& key) { return fields.find(key).has_value(); });
}

std::size_t read_shown(const Field& name, const ScenarioData& scenario) {
    const std::size_t resource = find_surface(name, scenario.resources);
    const Surface::Description& surface = *scenario.resources[resource].surface;
    if (surface.samples > 1 || surface.format->block_shift() != 0) {
        name.fail("the display needs a surface of one sample, without blocks");
    }
    return resource;
}

Flip::Change read_plane_change(const Fields& fields, const ScenarioData& scenario) {
    Flip::Change change;
    change.plane = fields.choice("plane", display_planes());
    if (!fields.find("resource") && fields.find("plane")) {
        fields.refuse({"right", "window", "opacity", "alpha"}, "has no effect without 'resource'");
        return change;
    }
    const std::size_t left = read_shown(fields["resource"], scenario);
    const std::size_t right = fields.find("right") ? read_shown(fields["right"], scenario) : left;
    if (!(*scenario.resources[left].surface == *scenario.resources[right].surface)) {
        fields["right"].fail("expected a surface like the left eye's");
    }
    change.eyes = {left, right};
    if (const auto window = fields.find("window")) {
        const auto [x, y, width, height] = read_numbers<4>(*window, "[x, y, width, height]");
        change.window = {x, y, width, height};
    }
    change.opacity = fields.find("opacity") ? read_real(fields["opacity"], 0, 1) : 1;
    change.uses_alpha = fields.parse("alpha", parse_flag).value_or(change.plane != 0);
    return change;
}

} // namespace

DmaStep read_dma_copy(const Fields& fields, const ScenarioData& scenario) {
    DmaStep step;
    step.from = read_extent(fields, scenario.resources, "from", "from_offset");
    step.to = read_extent(fields, scenario.resources, "to", "to_offset");
    const auto& from = scenario.resources[step.from->resource].surface;
    const auto& to = scenario.resources[step.to.resource].surface;
    const bool are_alike = from && to && *from == *to;
    if (has_any(fields, {"rectangle", "at", "mip", "from_layer", "to_layer"}) ||
        ((from || to) && !are_alike && !has_any(fields, {"from_offset", "to_offset", "bytes"}))) {
        read_rectangles(fields, scenario, step);
    }
    return step;
}

DmaStep read_dma_fill(const Fields& fields, const ScenarioData& scenario) {
    DmaStep step;
    step.to = read_extent(fields, scenario.resources);
    if (has_any(fields, {"color", "rectangle", "mip"})) {
        fields.refuse({"value"}, "a rectangle is filled with a 'color'");
        step.color = fields.find("color") ? read_color(fields["color"]) : Color{};
        read_rectangles(fields, scenario, step);
    } else if (const auto value = fields.find("value")) {
        step.word = value->word();
    }
    return step;
}

DmaStep read_dma_coding(const Fields& fields, const ScenarioData& scenario, const Agent& agent,
                        Transfer::Codec codec) {
    if (const unsigned able = DmaEngine::engine_for(codec); able != agent.unit) {
        fields.fail(agent.name + " has no such codec; expected the step on dma" + std::to_string(able));
    }
    DmaStep step;
    step.codec = codec;
    step.from = read_extent(fields, scenario.resources, "from", "from_offset");
    step.to = read_extent(fields, scenario.resources, "to", "to_offset", "room");
    if (!scenario.resources[step.from->resource].driver && codec != Transfer::Codec::jpeg_decoder) {
        const AddressRange from{step.from->offset, step.from->offset + step.from->size.value};
        at_place(fields["from"].place(), [&] {
            (codec == Transfer::Codec::lz_encoder ? lz_encoding : lz_decoding)(from, {step.to.offset});
        });
    }
    return step;
}

Flip read_flip(const Fields& fields, const ScenarioData& scenario) {
    if (!fields.find("planes")) {
        return {{read_plane_change(fields, scenario)}};
    }
    fields.refuse(key_names(plane_keys()), "expected it inside an entry of 'planes'");
    Flip flip;
    for (const Field& item : fields["planes"].list_items("planes")) {
        const Fields entry = item.fields(plane_keys());
        Flip::Change change = read_plane_change(entry, scenario);
        if (!entry.find("plane")) {
            change.plane = static_cast<unsigned>(flip.changes.size());
            change.uses_alpha = entry.parse("alpha", parse_flag).value_or(change.plane != 0);
        }
        const auto is_same = [&](const Flip::Change& other) { return other.plane == change.plane; };
        if (change.plane >= Display::planes ||
            std::any_of(flip.changes.begin(), flip.changes.end(), is_same)) {
            item.fail("expected each of the three planes at most once");
        }
        flip.changes.push_back(change);
    }
    return flip;
}

ScanOut read_scan_out(const Fields& fields, const ScenarioData& /*scenario*/) {
    return {fields.find("frames") ? read_constant(fields["frames"], 1, 1'000'000) : 1};
}

} // namespace durango::detail
