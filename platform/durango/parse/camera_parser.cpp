#include <durango/parse/camera_parser.hpp>

#include <durango/parse/argument_keys.hpp>
#include <durango/parse/expression_parser.hpp>

namespace durango::detail {
namespace {

constexpr double least_length = 1e-9;
constexpr double greatest_length = 1e15;

double read_camera_number(const Field& field, double min, double max, const std::string& expected) {
    const auto value = static_cast<double>(read_number(field, true));
    if (!(value >= min && value <= max)) {
        field.fail(in_quotes(field.text()) + " is out of range; expected " + expected);
    }
    return value;
}

double read_coordinate(const Field& field) {
    return read_camera_number(field, -greatest_length, greatest_length, "-1e15 to 1e15");
}

double read_length(const Field& field) {
    return read_camera_number(field, least_length, greatest_length, "1e-9 to 1e15");
}

WorldPoint read_world_point(const Field& field) {
    const std::vector<Field> items = field.items();
    if (items.size() != WorldPoint().size()) {
        field.fail("expected [x, y, z]");
    }
    return {read_coordinate(items[0]), read_coordinate(items[1]), read_coordinate(items[2])};
}

CameraView read_camera(const Field& field, Camera camera, SceneTable& scenes) {
    const Fields fields = field.fields(camera_keys());
    const auto given = [&](const std::string& key, auto read) {
        return fields.find(key) ? std::optional(read(fields[key])) : std::nullopt;
    };
    camera.eye = given("eye", read_world_point);
    camera.direction = given("direction", read_world_point);
    camera.look_at = given("look_at", read_world_point);
    camera.up = given("up", read_world_point);
    camera.near = given("near", read_coordinate);
    camera.far = given("far", read_coordinate);
    camera.aspect = given("aspect", read_length).value_or(camera.aspect);
    if (!camera.eye || camera.direction) {
        fields.refuse({"look_at"}, "expected it with 'eye', and in place of 'direction'");
    }
    if (const auto height = fields.find("orthographic"); height && height->text() != "false") {
        fields.refuse({"fov"}, "has no effect on an orthographic camera");
        camera.is_orthographic = true;
        camera.height = height->text() == "true" ? std::nullopt : std::optional(read_length(*height));
    }
    if (const auto fov = fields.find("fov")) {
        camera.fov = read_camera_number(*fov, 0.01, 179, "0.01 to 179 degrees");
    }
    if (const auto scene = fields.find("scene")) {
        camera.scene = scenes.load(*scene).scene.bounds;
    }
    return at_place(field.place() + ": " + field.key(), [&] { return view_of(camera); });
}

} // namespace

CameraView read_draw_camera(const std::optional<Field>& field, const Camera& defaults, SceneTable& scenes) {
    return field ? read_camera(*field, defaults, scenes) : view_of(defaults);
}

WorldMatrix read_camera_matrix(const Field& field, SceneTable& scenes) {
    const Field camera = field.tagged("matrix", camera_matrix_kinds()).first;
    const Fields fields = camera.fields(camera_keys());
    if (!fields.find("aspect") ||
        !(fields.find("scene") || (fields.find("eye") && fields.find("near") && fields.find("far")))) {
        camera.fail(
            "in 'args' it takes nothing from its step; expected 'aspect', and either 'scene' or 'eye', "
            "'near' and 'far'");
    }
    const CameraView view = read_camera(camera, {}, scenes);
    return camera.key() == "camera" ? view.view_projection : view.inverse;
}

} // namespace durango::detail
