#include <durango/gltf/camera.hpp>

#include <durango/core/input_error.hpp>
#include <durango/gltf/glm_space.hpp>

namespace durango::detail {
namespace {

constexpr double default_near = 0.1;
constexpr double default_far = 1000;
constexpr double most_far_over_near = 1000;

glm::dvec3 centre_of(const WorldBox& box) {
    return (vector_of(box.min) + vector_of(box.max)) / 2.0;
}

glm::dvec3 direction_of(const Camera& camera) {
    glm::dvec3 direction = vector_of(camera.direction.value_or(WorldPoint{0, 0, -1}));
    if (camera.eye && !camera.direction && (camera.look_at || camera.scene)) {
        direction =
            (camera.look_at ? vector_of(*camera.look_at) : centre_of(*camera.scene)) - vector_of(*camera.eye);
    }
    if (glm::length(direction) == 0) {
        throw InputError("it looks nowhere; expected a 'direction', or a 'look_at' that is not its 'eye'");
    }
    return glm::normalize(direction);
}

glm::dvec3 up_of(const Camera& camera, const glm::dvec3& direction) {
    const glm::dvec3 up = vector_of(camera.up.value_or(WorldPoint{0, 1, 0}));
    if (glm::length(glm::cross(up, direction)) > 1e-9 * glm::length(up)) {
        return up;
    }
    if (camera.up) {
        throw InputError("expected an 'up' that is not along its direction");
    }
    return {0, 0, -1};
}

/// A scene's box as a camera sees it.
struct SeenBox {
    double margin;
    double half_height = 0; ///< of an orthographic view that holds it
    double nearest = HUGE_VAL;
    double farthest = 0;
    double step_back = -HUGE_VAL; ///< how far the eye must move to see all of it

    SeenBox(const Camera& camera, const glm::dmat4& view) {
        const WorldBox& box = *camera.scene;
        const double diagonal = glm::distance(vector_of(box.min), vector_of(box.max));
        margin = diagonal > 0 ? diagonal / 20 : 1;
        const double slope = camera.is_orthographic ? HUGE_VAL : std::tan(glm::radians(camera.fov) / 2);
        for (const glm::dvec4& corner : corners_of(box)) {
            const glm::dvec4 seen = view * corner;
            const double aside = std::max(std::abs(seen.x) / camera.aspect, std::abs(seen.y));
            half_height = std::max(half_height, aside);
            nearest = std::min(nearest, -seen.z);
            farthest = std::max(farthest, -seen.z);
            step_back = std::max(step_back, aside / slope + seen.z);
        }
    }
};

glm::dmat4 projection_of(Camera camera, const glm::dmat4& view) {
    if (camera.scene) {
        const SeenBox seen(camera, view);
        const double far = camera.far.value_or(seen.farthest + seen.margin);
        const double least = camera.is_orthographic ? -HUGE_VAL : far / most_far_over_near;
        camera.far = far;
        camera.near = camera.near.value_or(std::max(seen.nearest - seen.margin, least));
        camera.height = camera.height.value_or(2 * (seen.half_height + seen.margin));
    }
    const double near = camera.near.value_or(default_near);
    const double far = camera.far.value_or(default_far);
    if (near >= far || (near <= 0 && !camera.is_orthographic)) {
        throw InputError("'near' is " + std::to_string(near) + " and 'far' is " + std::to_string(far) +
                         "; expected 'near' below 'far', and in perspective above 0");
    }
    if (!camera.is_orthographic) {
        return glm::perspectiveRH_ZO(glm::radians(camera.fov), camera.aspect, near, far);
    }
    const double top = *camera.height / 2;
    return glm::orthoRH_ZO(-top * camera.aspect, top * camera.aspect, -top, top, near, far);
}

} // namespace

double CameraView::depth_of(const WorldBox& box) const {
    return glm::dot(centre_of(box) - vector_of(eye), vector_of(direction));
}

CameraView view_of(const Camera& camera) {
    if (!camera.scene && (!camera.eye || (camera.is_orthographic && !camera.height))) {
        throw InputError(std::string("there is no scene to fit; expected 'scene', or ") +
                         (camera.eye ? "a height in 'orthographic'" : "'eye'"));
    }
    const glm::dvec3 direction = direction_of(camera);
    const glm::dmat4 turn = glm::lookAtRH(glm::dvec3(0), direction, up_of(camera, direction));
    glm::dvec3 eye = camera.eye ? vector_of(*camera.eye) : centre_of(*camera.scene);
    if (!camera.eye) {
        const SeenBox seen(camera, glm::translate(turn, -eye));
        eye -= direction * (seen.step_back + seen.margin);
    }
    const glm::dmat4 view = glm::translate(turn, -eye);
    const glm::dmat4 both = projection_of(camera, view) * view;
    return {rows_of(both), rows_of(glm::inverse(both)), point_of(eye), point_of(direction)};
}

} // namespace durango::detail
