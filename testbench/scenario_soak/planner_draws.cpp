/// The part of `Planner` that makes draws, clears and resolves.
#include "planner.hpp"
#include "reference_draw.hpp"

namespace durango::soak {
namespace {

const std::vector<const char*> comparison_names{"less",          "less_equal", "equal", "greater",
                                                "greater_equal", "not_equal",  "always"};

ReferenceDraw::Primitive rectangle(int left, int top, int right, int bottom, unsigned depth) {
    return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, depth};
}

/// A point in half pixels, as a scenario writes it.
std::string vertex_text(ReferenceDraw::Point point, unsigned depth) {
    return fmt::format("[{}, {}, {}]", point[0] / 2.0, point[1] / 2.0,
                       static_cast<double>(depth) / farthest_depth);
}

/// One primitive of a listed geometry, between two pixel corners. Adds its vertices to `vertices`.
ReferenceDraw::Primitive listed_primitive(const std::string& kind, std::array<ReferenceDraw::Point, 3> points,
                                          int point_size, unsigned depth,
                                          std::vector<std::string>& vertices) {
    const auto [x, y] = points[0];
    std::vector<ReferenceDraw::Point> listed(points.begin(), points.end());
    ReferenceDraw::Primitive primitive{listed, depth};
    if (kind == "rectangles") {
        listed.pop_back();
        primitive = rectangle(x, y, points[1][0], points[1][1], depth);
    } else if (kind == "lines") {
        listed = {{x, y + 1}, {points[1][0], y + 1}};
        primitive = rectangle(x, y, points[1][0], y + 2, depth);
    } else if (kind == "points") {
        listed = {{x + point_size, y + point_size}};
        primitive = rectangle(x, y, x + 2 * point_size, y + 2 * point_size, depth);
    }
    for (const ReferenceDraw::Point point : listed) {
        vertices.push_back(vertex_text(point, depth));
    }
    return primitive;
}

} // namespace

/// A draw while it is being chosen: the step and its reference model grow together.
struct Planner::Draw {
    Operation operation;
    ReferenceDraw reference = {};
    std::vector<std::string> keys = {};
    unsigned samples = 1;
    bool is_listed = false;
    bool shades_once = false;
    bool has_unknown_depths = false;
    bool has_unknown_coverage = false; ///< so it must leave every byte as it is

    unsigned one() const { return reference.colors.empty() ? 1 : reference.colors.front().format.one(); }
};

Pixel Planner::random_pixel(unsigned largest) {
    Pixel pixel;
    std::generate(pixel.begin(), pixel.end(), [&] { return choose_.between(0, largest); });
    return pixel;
}

void Planner::choose_targets(Draw& draw, bool has_depth) {
    const std::size_t first = any_region([](const Region& region) { return region.is_color(); });
    const Region& target = plan_.regions[first];
    draw.samples = target.samples;
    draw.reference.width = target.width;
    draw.reference.height = target.height;
    const auto use = [&](std::size_t region) {
        draw.operation.uses.push_back(Use{region, Route::render, Use::Kind::write}.covering(
            plan_.regions[region].is_color() ? Use::Coverage::all : Use::Coverage::none));
        return ReferenceDraw::Image{region, *plan_.regions[region].format};
    };
    const auto other_target = [&](bool is_color) {
        return find_region([&](const Region& region) {
            return region.format && region.is_color() == is_color && region.samples == target.samples &&
                   region.name != target.name;
        });
    };
    if (const auto depth = other_target(false); depth && has_depth) {
        draw.reference.depth = use(*depth);
        draw.keys.push_back("depth: " + name_of(*depth));
        if (choose_.wants("depth alone") && choose_.between(0, 1) == 0) {
            return;
        }
    }
    draw.reference.colors = {use(first)};
    std::string names = target.name;
    if (const auto second = other_target(true); second && choose_.wants("two targets")) {
        draw.reference.colors.push_back(use(*second));
        names += ", " + name_of(*second);
    }
    draw.keys.push_back("target: [" + names + "]");
}

/// Under multisampling it uses only shapes that cover all samples of a pixel or none.
void Planner::choose_geometry(Draw& draw) {
    ReferenceDraw& reference = draw.reference;
    const auto whole = [&](unsigned depth) {
        return rectangle(0, 0, static_cast<int>(2 * reference.width), static_cast<int>(2 * reference.height),
                         depth);
    };
    std::string kind = choose_.text(
        "geometry", {"fullscreen", "mesh", "scattered", "rectangles", "triangles", "lines", "points"});
    if (is_draw_loop_ && choose_.between(0, 3) > 0) {
        kind = reference.depth ? "mesh" : "fullscreen";
    }
    const bool has_slanted_edges = kind == "triangles" || kind == "scattered";
    kind = draw.samples > 1 && has_slanted_edges ? "rectangles" : kind;
    std::string geometry;
    if (kind == "fullscreen") {
        draw.shades_once = draw.samples == 1;
        reference.primitives = {whole(choose_.between(1, 15))};
        geometry = fmt::format("fullscreen: {{z: {}}}",
                               static_cast<double>(reference.primitives[0].depth) / farthest_depth);
    } else if (kind == "mesh") {
        draw.has_unknown_depths = true;
        reference.primitives.assign(is_draw_loop_ ? 1 : choose_.between(1, 2), whole(0));
        geometry = fmt::format("size: {}, overdraw: {}, seed: {}", choose_.number("mesh", {4, 8, 20}),
                               reference.primitives.size(), choose_.between(1, 1000));
    } else if (kind == "scattered") {
        draw.has_unknown_depths = draw.has_unknown_coverage = true;
        geometry = fmt::format("{}: {}, size: {}, seed: {}",
                               choose_.text("scattered", {"points", "lines", "triangles"}),
                               choose_.between(1, 600), choose_.between(1, 8), choose_.between(1, 1000));
    } else {
        draw.is_listed = true;
        const auto point_size = static_cast<int>(choose_.between(1, 20));
        std::vector<std::string> vertices;
        for (unsigned count = choose_.between(1, 6); count > 0; --count) {
            std::array<ReferenceDraw::Point, 3> points;
            for (ReferenceDraw::Point& point : points) {
                point = {2 * static_cast<int>(choose_.between(0, reference.width + 8)) - 8,
                         2 * static_cast<int>(choose_.between(0, reference.height + 8)) - 8};
            }
            reference.primitives.push_back(
                listed_primitive(kind, points, point_size, choose_.between(1, 15), vertices));
        }
        geometry = fmt::format("{}: [{}]{}", kind, fmt::join(vertices, ", "),
                               kind == "points" ? fmt::format(", size: {}", point_size) : "");
    }
    draw.keys.push_back("geometry: {" + geometry + "}");
}

/// What is added is small, so that sums stay exact in a half. Every factor is 0 or 1.0.
void Planner::choose_blend(Draw& draw) {
    ReferenceDraw& reference = draw.reference;
    if (reference.colors.empty()) {
        return;
    }
    reference.blend =
        draw.has_unknown_coverage
            ? "add"
            : choose_.text("blend", {"none", "none", "add", "alpha", "premultiplied", "multiply"});
    reference.color = random_pixel(draw.has_unknown_coverage ? 0 : reference.blend == "none" ? 255 : 3);
    reference.alpha_to_mask = !draw.has_unknown_coverage && choose_.wants("alpha to mask");
    for (unsigned channel = reference.blend == "multiply" ? 0 : 3; channel < 4 && !draw.has_unknown_coverage;
         ++channel) {
        reference.color[channel] = choose_.between(0, 3) == 0 ? 0 : draw.one();
    }
    if (choose_.wants("write masks")) {
        reference.write_mask = choose_.text("write mask", {"r", "ga", "rgb", "b"});
    }
    draw.keys.push_back(fmt::format(
        "color: {}, blend: {}, write_mask: {}{}{}", reference.colors.front().format.text_of(reference.color),
        reference.blend, reference.write_mask, reference.alpha_to_mask ? ", alpha_to_mask: true" : "",
        draw.samples > 1 && choose_.wants("per sample") ? ", per_sample: true" : ""));
}

void Planner::choose_depth_state(Draw& draw) {
    ReferenceDraw& reference = draw.reference;
    if (!reference.depth) {
        return;
    }
    const bool must_pass = draw.has_unknown_depths && !draw.has_unknown_coverage;
    reference.depth_test = must_pass ? "always" : choose_.text("depth test", comparison_names);
    reference.writes_depth = !draw.has_unknown_depths && !choose_.wants("no depth writes");
    draw.keys.push_back(
        fmt::format("depth_test: {}, depth_write: {}", reference.depth_test, reference.writes_depth));
    if (reference.depth->format.has_stencil && !draw.has_unknown_coverage && choose_.wants("stencil")) {
        const std::vector<const char*> updates{"keep", "replace", "zero", "increment", "decrement", "invert"};
        reference.stencil = {choose_.text("stencil test", comparison_names), choose_.between(0, 2),
                             choose_.text("stencil pass", updates), choose_.text("stencil fail", updates)};
        const auto& [test, value, on_pass, on_depth_fail] = *reference.stencil;
        draw.keys.push_back(fmt::format("stencil: {{test: {}, reference: {}, pass: {}, depth_fail: {}}}",
                                        test, value, on_pass, on_depth_fail));
    }
}

void Planner::choose_pixel_kernel(Draw& draw) {
    ReferenceDraw& reference = draw.reference;
    std::string code = kernel_filler(draw.operation, false);
    code += choose_.wants("interpolation") ? "interpolate: {count: 2, as: uv}, " : "";
    const std::optional<std::size_t> buffer = find_region(is_writable_buffer);
    if (buffer && !draw.has_unknown_coverage && choose_.wants("pixel stores")) {
        reference.store = {*buffer, choose_.word()};
        draw.operation.uses.push_back(
            Use{*buffer, Route::shader, Use::Kind::write}.covering(Use::Coverage::none));
        // Stores would race if a pixel were shaded twice.
        code += fmt::format("{}to: {}, offset: (pixel.y * {} + pixel.x) * 4, value: {}}}, ",
                            draw.shades_once ? "store: {" : "atomic: {op: exchange, ", name_of(*buffer),
                            reference.width, reference.store->word);
    }
    if (choose_.wants("discard")) {
        reference.discard_period = choose_.between(1, 5);
        code += fmt::format("discard: (pixel.x + pixel.y) % {} == 0, ", reference.discard_period);
    }
    if (reference.depth && choose_.wants("depth exports")) {
        reference.exports_depth = true;
        code += "export: {depth: ((pixel.x + pixel.y) % 15 + 1) * one / 16}, ";
    }
    const std::optional<std::size_t> texture = find_region([&](const Region& region) {
        return is_plain_color(region) &&
               std::none_of(reference.colors.begin(), reference.colors.end(),
                            [&](const auto& target) { return name_of(target.region) == region.name; });
    });
    const bool may_export =
        !reference.colors.empty() && !draw.has_unknown_coverage && reference.blend != "multiply";
    if (may_export && texture && reference.blend == "none" && !reference.alpha_to_mask &&
        choose_.wants("textures")) {
        reference.texture = {*texture, *plan_.regions[*texture].format};
        draw.operation.uses.push_back(
            Use{*texture, Route::shader, Use::Kind::read}.covering(Use::Coverage::none));
        code += fmt::format("{}from: {}, as: texel}}, export: {{color: texel}}, ",
                            choose_.text("texture fetch", {"load: {", "sample: {filter: point, "}),
                            name_of(*texture));
    } else if (may_export && choose_.wants("gradients")) {
        reference.gradient_mask = reference.blend == "none" ? 255 : 3;
        code += fmt::format(
            "export: {{color: [\"(pixel.x & {0}) * one / {1}\", \"(pixel.y & {0}) * one / {1}\", 0, {2}]}}, ",
            reference.gradient_mask, draw.one(), reference.color[3] / draw.one());
    }
    const std::string name = unique_name("kernel");
    draw.operation.kernels.push_back(fmt::format("{}: {{vgprs: {}, code: [{}alu: 1]}}", name,
                                                 choose_.number("VGPRs", {24, 24, 128, 256}), code));
    draw.keys.push_back("pixel_kernel: " + name);
}

/// Fetches and shades vertices without moving them.
void Planner::choose_vertex_work(Draw& draw) {
    if (choose_.wants("vertex kernels")) {
        const std::string name = unique_name("kernel");
        draw.operation.kernels.push_back(
            fmt::format("{}: {{code: [{}alu: 1]}}", name, kernel_filler(draw.operation, false)));
        draw.keys.push_back("vertex_kernel: " + name);
    } else if (choose_.wants("vertex fetches")) {
        draw.operation.resources.emplace_back("vertex_data: {size: 1 MiB}");
        draw.keys.push_back(
            fmt::format("vertices: vertex_data, stride: {}", choose_.number("stride", {4, 32})));
    }
    if (draw.is_listed && choose_.wants("indices")) {
        const bool is_short = choose_.wants("short indices");
        draw.operation.resources.emplace_back(is_short ? "indices2: {size: 256, init: index * 131074 + 65536}"
                                                       : "indices4: {size: 256, init: index}");
        draw.keys.push_back(fmt::format("indices: indices{0}, index_size: {0}", is_short ? 2 : 4));
    }
}

Operation Planner::make_draw(bool has_depth) {
    Draw draw{{graphics_queue(), {}}};
    choose_targets(draw, has_depth);
    choose_geometry(draw);
    choose_blend(draw);
    choose_depth_state(draw);
    if (choose_.wants("pixel kernels") || (!is_draw_loop_ && choose_.between(0, 2) == 0)) {
        choose_pixel_kernel(draw);
    }
    choose_vertex_work(draw);
    draw.operation.steps = {fmt::format("draw: {{{}}}", fmt::join(draw.keys, ", "))};
    draw.operation.apply = draw.reference;
    return draw.operation;
}

Planner::Attempt Planner::clear() {
    const std::size_t target = any_region([](const Region& region) { return region.format.has_value(); });
    const PixelFormat format = *plan_.regions[target].format;
    std::array<std::uint8_t, 16> pixel{};
    std::optional<std::uint8_t> stencil;
    std::string keys;
    if (format.depth_bits == 0) {
        const Pixel color = random_pixel(255);
        format.store(color, pixel.data());
        keys = "color: " + format.text_of(color);
    } else {
        const unsigned depth = choose_.between(0, farthest_depth);
        const std::uint32_t bits = format.depth_bits_of(depth);
        std::memcpy(pixel.data(), &bits, sizeof(bits));
        keys = fmt::format("depth: {}", static_cast<double>(depth) / farthest_depth);
        if (format.has_stencil && choose_.wants("stencil clears")) {
            stencil = static_cast<std::uint8_t>(choose_.between(0, 2));
            keys += fmt::format(", stencil: {}", *stencil);
        }
    }
    return Operation{graphics_queue(),
                     {fmt::format("clear: {{target: {}, {}}}", name_of(target), keys)},
                     {{target, Route::render, Use::Kind::write}},
                     [=](Memory& memory) {
                         Contents& contents = memory[target];
                         for (std::size_t index = 0; index < contents.stencil.size(); ++index) {
                             std::copy_n(pixel.begin(), format.bytes(),
                                         &contents.bytes[index * format.bytes()]);
                             contents.stencil[index] = stencil.value_or(contents.stencil[index]);
                         }
                     }};
}

/// All samples of a pixel are equal, so their mean is exact.
Planner::Attempt Planner::resolve() {
    const std::size_t to = any_region(is_plain_color);
    const Region& target = plan_.regions[to];
    const std::optional<std::size_t> from = find_region([&](const Region& region) {
        return region.is_color() && region.name != target.name && region.format->name == target.format->name;
    });
    if (!from) {
        return std::nullopt;
    }
    return Operation{graphics_queue(),
                     {fmt::format("resolve: {{from: {}, to: {}}}", name_of(*from), target.name)},
                     {Use{*from, Route::render, Use::Kind::write}.covering(Use::Coverage::none),
                      {to, Route::render, Use::Kind::write}},
                     [from, to](Memory& memory) { memory[to].bytes = memory[*from].bytes; }};
}

} // namespace durango::soak
