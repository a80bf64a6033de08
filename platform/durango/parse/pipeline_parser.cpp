#include <durango/parse/pipeline_parser.hpp>

#include <durango/parse/call_binder.hpp>
#include <durango/parse/camera_parser.hpp>
#include <durango/parse/render_state_keys.hpp>
#include <durango/parse/render_state_parser.hpp>
#include <durango/parse/scene_calls.hpp>
#include <durango/parse/source_parser.hpp>
#include <durango/parse/vertex_input_parser.hpp>

namespace durango::detail {
namespace {

using isa::Stage;

constexpr const char* needs_vertex_shader = "it needs a 'vertex_kernel' with a 'source'";

std::string key_of(Stage stage) {
    return name_of(stage, stage_names()) + "_kernel";
}

/// From the last stage to the first, since each is compiled for the one after it.
void read_stages(const Fields& fields, NamedList<NamedKernel>& kernels, Draw& draw, PipelineCall& call) {
    if (fields.find("hull_kernel").has_value() != fields.find("domain_kernel").has_value()) {
        fields.refuse({"hull_kernel", "domain_kernel"}, "expected both 'hull_kernel' and 'domain_kernel'");
    }
    Stage next = Stage::pixel;
    for (const Stage stage : {Stage::pixel, Stage::geometry, Stage::domain, Stage::hull, Stage::vertex}) {
        const std::optional<Field> name = fields.find(key_of(stage));
        if (!name) {
            continue;
        }
        const std::size_t index = use_kernel(*name, kernels, stage, std::exchange(next, stage));
        const bool is_pixel = stage == Stage::pixel;
        if (kernels[index].compiled) {
            call.stages[stage] = {index};
        } else if (!is_pixel && stage != Stage::vertex) {
            name->fail("expected a kernel with a 'source'");
        } else if (is_pixel ? kernels[index].kernel.shades_vertices : kernels[index].kernel.shades_pixels) {
            name->fail(std::string("it exports what only a ") + (is_pixel ? "vertex" : "pixel") +
                       " kernel can");
        } else {
            (is_pixel ? draw.pixel_kernel : draw.vertex_kernel) = index;
        }
    }
}

void read_draw_arguments(const Fields& fields, ScenarioDraft& scenario, PipelineCall& call) {
    for (const Field& field : fields.entries("args")) {
        bool is_declared = false;
        for (auto& [stage, use] : call.stages) {
            const isa::EntryPoint& entry = *scenario.kernels[use.kernel].compiled->entry;
            if (declared_argument(entry, field.key()) != nullptr) {
                read_argument(field, entry, scenario, use.arguments);
                is_declared = true;
            }
        }
        if (!is_declared) {
            std::string message = "there is no argument " + in_quotes(field.key());
            for (const auto& [stage, use] : call.stages) {
                message += list_arguments(*scenario.kernels[use.kernel].compiled->entry);
            }
            throw InputError(field.place(), message);
        }
    }
}

/// The `file` of a draw's geometry, if it has one.
std::optional<Field> scene_file_of(const Fields& fields) {
    const std::optional<Field> geometry = fields.find("geometry");
    return geometry && geometry->is_map() ? Fields(*geometry, geometry->entries()).find("file")
                                          : std::nullopt;
}

CameraView bind_camera(const Fields& fields, const Camera& defaults, ScenarioDraft& scenario,
                       PipelineCall& call) {
    const CameraView view = read_draw_camera(fields.find("camera"), defaults, scenario.scenes);
    const CallBinder binder(call, scenario.kernels);
    binder.offer_numbers("view_projection", view.view_projection);
    binder.offer_numbers("camera_position", std::vector{view.eye[0], view.eye[1], view.eye[2], 1.0});
    if (!binder.has("view_projection") && !binder.has("camera_position")) {
        fields.refuse({"camera"},
                      "has no effect, since no shader uses 'view_projection' or 'camera_position'");
    }
    return view;
}

double aspect_of(const RasterState& raster, const Surface::Description& target) {
    const std::optional<Viewport>& viewport = raster.viewport;
    return viewport && viewport->width > 0 && viewport->height > 0
               ? double{viewport->width} / viewport->height
               : static_cast<double>(target.width) / target.height;
}

void check_call(const Fields& fields, const PipelineCall& call, const ScenarioData& scenario) {
    for (const auto& [stage, use] : call.stages) {
        const isa::EntryPoint& entry = *scenario.kernels[use.kernel].compiled->entry;
        const Field kernel = fields[key_of(stage)];
        at_place(fields.find("args").value_or(kernel).place(), [&, &arguments = use.arguments] {
            check_arguments(arguments, entry, {}, scenario.resources);
        });
        for (const isa::Varying& input : entry.inputs) {
            if (stage == Stage::vertex && !has_attribute(call, input)) {
                fields.find("attributes")
                    .value_or(kernel)
                    .fail("the vertex shader's input " + in_quotes(label_of(input)) +
                          " has no attribute; expected it in 'attributes'");
            }
        }
    }
}

} // namespace

bool read_pipeline(const Fields& fields, const Surface::Description& target, ScenarioDraft& scenario,
                   Draw& draw) {
    PipelineCall call;
    read_stages(fields, scenario.kernels, draw, call);
    const auto vertex = call.stages.find(Stage::vertex);
    const bool fetches = vertex != call.stages.end();
    const std::optional<Field> file = scene_file_of(fields);
    if (fetches) {
        fields.refuse({"vertices", "stride"}, "a compiled vertex shader takes 'attributes'");
        call.attributes = read_attributes(fields, *scenario.kernels[vertex->second.kernel].compiled->entry,
                                          scenario.resources);
        call.stream_outs = read_stream_outs(fields, scenario.resources);
    } else if (file) {
        file->fail(needs_vertex_shader);
    } else {
        fields.refuse({"hull_kernel", "geometry_kernel", "attributes", "stream_out"}, needs_vertex_shader);
    }
    if (call.stages.empty()) {
        fields.refuse({"args", "camera"}, "it needs a kernel with a 'source'");
        const Keys& keys = raster_keys();
        if (std::none_of(keys.begin(), keys.end(),
                         [&](const Key& key) { return fields.find(key.name).has_value(); })) {
            return false;
        }
    }
    call.raster = read_raster_state(fields, target);
    read_draw_arguments(fields, scenario, call);
    Camera camera;
    camera.aspect = aspect_of(call.raster, target);
    auto calls = std::make_shared<PipelineCalls>();
    if (file) {
        fields.refuse({"indices"}, "a scene has its own");
        SceneTable::Entry& scene = scenario.scenes.load(*file);
        camera.scene = scene.scene.bounds;
        const CameraView view = bind_camera(fields, camera, scenario, call);
        *calls = read_scene_calls(fields["geometry"], scene, call, view, scenario);
    } else {
        if (fields.find("camera")) {
            bind_camera(fields, camera, scenario, call);
        }
        if (fetches) {
            read_vertex_range(fields.find("geometry"), call);
        }
        calls->push_back(std::move(call));
    }
    for (const PipelineCall& one : *calls) {
        check_call(fields, one, scenario);
    }
    draw.pipeline = std::move(calls);
    return fetches;
}

} // namespace durango::detail
