#include <durango/parse/draw_keys.hpp>

#include <durango/parse/argument_keys.hpp>
#include <durango/parse/resource_keys.hpp>

namespace durango::detail {

Choices<unsigned> index_sizes() {
    return {{"4", 4}, {"2", 2}};
}

Choices<Geometry::Topology> shape_topologies() {
    return {{"triangles", Geometry::Topology::triangles},
            {"lines", Geometry::Topology::lines},
            {"points", Geometry::Topology::points}};
}

Choices<Topology> vertex_topologies() {
    return {{"point_list", Topology::point_list},
            {"line_list", Topology::line_list},
            {"line_strip", Topology::line_strip},
            {"triangle_list", Topology::triangle_list},
            {"triangle_strip", Topology::triangle_strip},
            {"triangle_fan", Topology::triangle_fan},
            {"line_list_adjacency", Topology::line_list_adjacency},
            {"line_strip_adjacency", Topology::line_strip_adjacency},
            {"triangle_list_adjacency", Topology::triangle_list_adjacency},
            {"triangle_strip_adjacency", Topology::triangle_strip_adjacency},
            {"patch_list", Topology::patch_list}};
}

Choices<Scene::Material::AlphaMode> alpha_modes() {
    using AlphaMode = Scene::Material::AlphaMode;
    return {{"opaque", AlphaMode::opaque}, {"mask", AlphaMode::mask}, {"blend", AlphaMode::blend}};
}

Choices<double> sort_orders() {
    return {{"none", 0}, {"front_to_back", 1}, {"back_to_front", -1}};
}

Keys draw_keys() {
    using namespace form;
    const Form geometry = named("geometry", [] {
        return either(
            {one_of({"fullscreen"}), map(shape_keys()), map(vertex_range_keys()), map(scene_keys())});
    });
    const Form blend = named("blend", [] {
        return either({one_of(blend_names()), map(target_blend_keys())});
    });
    const Form stream_out = named("stream_out", [] { return map(stream_out_keys()); });
    return raster_keys() +
           Keys{{"target", one_or_list(text()), "A colour target, or a list of up to eight"},
                {"depth", text(), "The depth target"},
                {"geometry", geometry,
                 "Shapes in screen space, vertices for a compiled shader, or a scene's file"},
                {"color", color_form(),
                 "What a pixel gets unless a kernel exports a colour; white by default"},
                {"blend", one_or_list(blend), "A name or an equation, or a list with one for each target"},
                {"blend_constant", color_form(), "The colour of the factor 'constant'; white by default"},
                {"write_mask", one_or_list(text()),
                 "Some of r, g, b and a, or a list with a mask for each target"},
                {"sample_mask", number(), "A bit for each sample that may be written"},
                {"depth_test", one_of(comparisons()),
                 "The test that a pixel's depth must pass; 'less' by default"},
                {"depth_write", flag(), "'false' leaves the depth target as it is"},
                {"stencil", map(stencil_keys()), "The stencil test and its updates"},
                {"per_sample", flag(), "Shades each sample"},
                {"alpha_to_mask", flag(), "Turns alpha into coverage"},
                {"vertex_kernel", text(), "The kernel that shades vertices"},
                {"hull_kernel", text(), "The compiled hull shader"},
                {"domain_kernel", text(), "The compiled domain shader"},
                {"geometry_kernel", text(), "The compiled geometry shader"},
                {"pixel_kernel", text(), "The kernel that shades pixels"},
                arguments_key(),
                {"camera", map(camera_keys()), "Gives the arguments view_projection and camera_position"},
                {"attributes", map({}, either({text(), map(attribute_keys())})),
                 "The buffer for each input of a compiled vertex shader, by its semantic or its GLSL name"},
                {"stream_out", one_or_list(stream_out), "Up to four buffers that get the primitives"},
                {"vertices", text(), "A buffer from which each vertex of a shape loads 'stride' bytes"},
                {"stride", number(), "The bytes of a vertex in 'vertices'; 32 by default"},
                {"indices", text(), "A buffer of vertex numbers"},
                {"index_size", one_of(index_sizes()), "The bytes of an index; 4 by default"},
                {"isolate", flag(), "Puts barriers around it, as a profiler does"}};
}

const Keys& shape_keys() {
    using namespace form;
    static const Form vertices = list(list(number()));
    static const Form shapes = either({number(), vertices});
    static const Keys keys{
        {"fullscreen", map(fullscreen_keys()), "One triangle over the whole target"},
        {"triangles", shapes, "How many to generate, or their vertices as [x, y, z, attributes...]"},
        {"lines", shapes, "How many to generate, or their vertices"},
        {"points", shapes, "How many to generate, or their vertices"},
        {"rectangles", vertices, "Two opposite corners for each"},
        {"primitives", number(), "With 'indices', how many primitives the listed vertices make"},
        {"type", one_of(shape_topologies()), "The kind of generated primitive; triangles by default"},
        {"count", number(), "How many primitives of that type to generate"},
        {"size", number(), "A triangle's short sides, a line's length or a point's edge, in pixels"},
        {"overdraw", number(), "How often the generated primitives cover each pixel"},
        {"seed", number(), "Chooses their order in depth"}};
    return keys;
}

const Keys& fullscreen_keys() {
    static const Keys keys{{"z", form::number(), "Its depth, from 0 to 1", Key::required}};
    return keys;
}

const Keys& vertex_range_keys() {
    using namespace form;
    static const Keys keys{
        {"count", number(), "How many indices, or without them vertices; 3 by default"},
        {"topology", one_of(vertex_topologies()),
         "By default triangle_list, or patch_list with a hull shader"},
        {"first", number(), "The first index, or without them the first vertex"},
        {"base_vertex", number(), "Is added to each index"},
        {"instances", number(), "How often it is drawn; once by default"},
        {"first_instance", number(), "The number of the first instance"},
        {"control_points", number(), "The points of a patch, from 1 to 32; 3 by default"},
        {"restart", flag(),
         "Whether an index with all bits set starts a new strip or fan; it does by default"},
        {"file", nothing(), "In place of these, a glTF scene"}};
    return keys;
}

const Keys& scene_keys() {
    using namespace form;
    static const Keys keys{
        {"file", text(), "A .gltf or .glb scene", Key::required},
        {"alpha_mode", one_or_list(one_of(alpha_modes())), "Draws only materials of these modes"},
        {"sort", one_of(sort_orders()), "The order of the primitives, by the camera's depth"},
        {"instances", number(), "How often each primitive is drawn; once by default"}};
    return keys;
}

const Keys& attribute_keys() {
    using namespace form;
    static const Keys keys{
        {"from", text(), "The buffer", Key::required},
        {"format", format_form(), "By default, 32 bits for each declared channel"},
        {"offset", number(), "Where the first value starts"},
        {"stride", number(), "Bytes from one value to the next; by default, the format's size"},
        {"step_rate", number(), "The instances that share a value; 0 for a value for each vertex"}};
    return keys;
}

const Keys& stream_out_keys() {
    using namespace form;
    static const Keys keys =
        Keys{{"to", text(), "The buffer", Key::required}} + select_keys(extent_keys(), {"offset", "bytes"}) +
        Keys{{"outputs", one_or_list(text()), "The semantics to pack", Key::required},
             {"stream", number(), "The geometry shader's stream; 0 by default"},
             {"counter", either({text(), map(extent_keys())}), "A word with the bytes filled so far"}};
    return keys;
}

} // namespace durango::detail
