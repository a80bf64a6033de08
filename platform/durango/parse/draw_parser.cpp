#include <durango/parse/draw_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/draw_keys.hpp>
#include <durango/parse/geometry_parser.hpp>
#include <durango/parse/pipeline_parser.hpp>
#include <durango/parse/render_state_parser.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/surface_parser.hpp>
#include <durango/render/geometry.hpp>
#include <durango/surface/hardware_format.hpp>

namespace durango::detail {
namespace {

constexpr unsigned largest_vertex = 256;

const Surface::Description& surface_of(std::size_t resource, const ScenarioData& scenario) {
    return *scenario.resources[resource].surface;
}

std::size_t read_target(const Field& name, const ScenarioData& scenario, bool is_depth) {
    const std::size_t resource = find_surface(name, scenario.resources);
    const Format& format = *surface_of(resource, scenario).format;
    if ((format.use != Format::Use::color) != is_depth || format.block_shift() != 0) {
        name.fail(std::string("its format is ") + format.name +
                  (is_depth ? "; expected one for depth" : "; expected one for colour, without blocks"));
    }
    return resource;
}

void check_same_size(const Field& name, const Surface::Description& surface,
                     const Surface::Description& first) {
    if (surface.width != first.width || surface.height != first.height) {
        name.fail("it differs in size from the first target; expected " + std::to_string(first.width) +
                  " x " + std::to_string(first.height));
    }
}

void read_targets(const Fields& fields, const ScenarioData& scenario, Draw& draw) {
    const bool needs_one = !fields.find("stream_out") && !fields.find("depth");
    for (const Field& name : needs_one ? fields["target"].items() : fields.items("target")) {
        const std::size_t target = read_target(name, scenario, false);
        if (std::count(draw.colors.begin(), draw.colors.end(), target) > 0 ||
            draw.colors.size() == RenderState::most_targets) {
            name.fail("expected at most " + std::to_string(RenderState::most_targets) +
                      " targets, each of them once");
        }
        draw.colors.push_back(target);
        check_same_size(name, surface_of(target, scenario), surface_of(draw.colors[0], scenario));
        if (surface_of(target, scenario).samples != surface_of(draw.colors[0], scenario).samples) {
            name.fail("it differs in samples from the first target");
        }
    }
    if ((needs_one && draw.colors.empty()) || fields.find("depth")) {
        draw.depth = read_target(fields["depth"], scenario, true);
    }
    if (draw.depth && !draw.colors.empty()) {
        const Surface::Description& color = surface_of(draw.colors[0], scenario);
        check_same_size(fields["depth"], surface_of(*draw.depth, scenario), color);
        if (const unsigned samples = surface_of(*draw.depth, scenario).samples;
            samples != color.samples && samples != color.stored_samples) {
            fields["depth"].fail("it differs in samples from the first target");
        }
    }
}

void check_has_stencil(const Field& field, std::size_t depth, const ScenarioData& scenario) {
    if (surface_of(depth, scenario).format->use != Format::Use::depth_and_stencil) {
        field.fail("the surface has no stencil; expected a format such as d24s8");
    }
}

/// For an integer target, whole numbers that a float holds exactly.
Color read_target_color(const Field& field, const Format& format) {
    if (!has_integers(format)) {
        return read_color(field);
    }
    Color color{0, 0, 0, 1};
    float* channel = color.data();
    for (const Field& item : channels_of(field)) {
        const long double number = read_number(item, false);
        *channel = static_cast<float>(number);
        if (number != std::floor(*channel++) && number != UINT32_MAX && number != INT32_MAX) {
            item.fail("expected a whole number that a float holds exactly, as in Direct3D, or the largest of "
                      "32 bits");
        }
    }
    return color;
}

void read_state(const Fields& fields, const ScenarioData& scenario, Draw& draw) {
    if (!draw.depth) {
        fields.refuse({"depth_test", "depth_write", "stencil"}, "has no effect without 'depth'");
    } else if (const auto stencil = fields.find("stencil")) {
        check_has_stencil(*stencil, *draw.depth, scenario);
    }
    if (const auto color = fields.find("color")) {
        draw.state.color = draw.colors.empty()
                               ? read_color(*color)
                               : read_target_color(*color, *surface_of(draw.colors[0], scenario).format);
    }
    read_depth_and_stencil(fields, draw.state);
    read_blending(fields, draw.colors.size(), draw.state);
}

void read_buffers(const Fields& fields, const ScenarioData& scenario, Draw& draw) {
    if (const auto vertices = fields.find("vertices")) {
        draw.vertices = find_resource(*vertices, scenario.resources);
    } else {
        fields.refuse({"stride"}, "has no effect without 'vertices'");
    }
    if (const auto stride = fields.find("stride")) {
        draw.stride =
            static_cast<unsigned>(read_size(*stride, Bytes{word_size}, Bytes{largest_vertex}).value);
        if (draw.stride % word_size != 0) {
            stride->fail("expected a multiple of 4");
        }
    }
    if (const auto indices = fields.find("indices")) {
        draw.indices = find_resource(*indices, scenario.resources);
        draw.index_size = fields.choice("index_size", index_sizes());
    } else {
        fields.refuse({"index_size"}, "has no effect without 'indices'");
    }
}

std::shared_ptr<Geometry> whole_of(const Surface::Description& surface) {
    return std::make_shared<ListedGeometry>(ListedGeometry::fullscreen(surface.width, surface.height));
}

} // namespace

Draw read_draw(const Fields& fields, ScenarioDraft& scenario) {
    Draw draw;
    read_targets(fields, scenario, draw);
    read_state(fields, scenario, draw);
    read_buffers(fields, scenario, draw);
    const std::optional<std::size_t> first = draw.colors.empty() ? draw.depth : draw.colors[0];
    const Surface::Description surface = first ? surface_of(*first, scenario) : Surface::Description{};
    if (!read_pipeline(fields, surface, scenario, draw)) {
        draw.geometry = fields.find("geometry")
                            ? read_geometry(fields["geometry"], surface.width, surface.height)
                            : whole_of(surface);
    }
    draw.isolate = fields.parse("isolate", parse_flag).value_or(false);
    return draw;
}

Draw read_clear(const Fields& fields, const ScenarioData& scenario) {
    Draw draw;
    draw.state.operation = RenderState::Operation::clear;
    const std::size_t target = find_surface(fields["target"], scenario.resources);
    const Surface::Description& surface = surface_of(target, scenario);
    draw.geometry = whole_of(surface);
    if (surface.format->use == Format::Use::color) {
        fields.refuse({"depth", "stencil"}, "has no effect on a colour target");
        draw.colors = {read_target(fields["target"], scenario, false)};
        draw.state.color =
            fields.find("color") ? read_target_color(fields["color"], *surface.format) : Color{};
        return draw;
    }
    fields.refuse({"color"}, "has no effect on a depth target");
    draw.depth = target;
    draw.state.color[0] = fields.find("depth") ? read_real(fields["depth"], 0, 1) : 1;
    if (const auto stencil = fields.find("stencil")) {
        check_has_stencil(*stencil, target, scenario);
        draw.state.stencil = {Comparison::always,
                              static_cast<std::uint8_t>(read_constant(*stencil, 0, UINT8_MAX))};
    }
    return draw;
}

Draw read_resolve(const Fields& fields, const ScenarioData& scenario) {
    Draw draw;
    draw.state.operation = RenderState::Operation::resolve;
    draw.colors = {read_target(fields["from"], scenario, false), read_target(fields["to"], scenario, false)};
    const Surface::Description& from = surface_of(draw.colors[0], scenario);
    check_same_size(fields["to"], surface_of(draw.colors[1], scenario), from);
    if (surface_of(draw.colors[1], scenario).samples > 1 || draw.colors[0] == draw.colors[1]) {
        fields["to"].fail("expected another surface, of one sample");
    }
    draw.geometry = whole_of(from);
    return draw;
}

EsramMapping read_esram_mapping(const Fields& fields, const ScenarioData& scenario, bool maps) {
    const std::size_t resource = find_resource(fields["resource"], scenario.resources);
    if (!scenario.resources[resource].is_transient) {
        fields["resource"].fail("expected a resource with 'transient: true'");
    }
    return {resource, maps};
}

} // namespace durango::detail
