/// Expected values follow from the glTF 2.0 specification. Pixel (x, y) shows the point
/// ((x - 3.5) / 4, (3.5 - y) / 4).

#include "scene_fixture.hpp"

#include <cmath>

namespace durango::test {
namespace {

using Gltf = SceneFixture;
using testing::HasSubstr;

TEST_F(Gltf, GivesMissingAttributesAndMaterialsTheirDefaults) {
    for (const auto& [shown, expected] :
         std::map<Shown, Pixel>{{position, {-0.625, 0.375, 0, 1}},
                                {normal, {0, 0, 1, 1}},
                                {tangent, {1, 0, 0, 1}},
                                {coordinates, {0, 0, 0, 1}},
                                {color, {1, 1, 1, 1}},
                                {base_color, {1, 1, 1, 1}},
                                {normal_map, {128 / 255.F, 128 / 255.F, 1, 1}},
                                {factors, {0, 1, 0, 1}}}) {
        draw(shown);
        EXPECT_THAT(pixel(1, 2), is_pixel(expected)) << shown;
        EXPECT_EQ(covered(), 64);
    }
}

TEST_F(Gltf, ScalesThenRotatesThenTranslatesBelowTheParentsMatrix) {
    // The child covers x from 0 to 1 and y from -0.25 to 0.25. Its parent moves that up by a half.
    gltf["nodes"] = Json::parse(R"([{"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0.5,2,1]},
        {"mesh": 0, "scale": [0.25, 0.5, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [0.5, 0, 0]}])");
    attribute("NORMAL") = accessor<float>("VEC3", {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0});
    draw(position);
    EXPECT_EQ(coverage(), "........"
                          "....####"
                          "....####" +
                              std::string(40, '.'));
    EXPECT_THAT(pixel(4, 1), is_pixel({0.125, 0.625, 2, 1}));
    draw(normal);
    EXPECT_THAT(pixel(4, 1), is_pixel({0, 4, 0, 1}));
}

TEST_F(Gltf, CullsBackFacesUnlessTheyAreMirroredOrDoubleSided) {
    gltf["nodes"][0]["scale"] = {-1, 1, 1};
    draw(position);
    EXPECT_EQ(covered(), 64);
    gltf["nodes"][0]["scale"] = {-1, 1, -1};
    draw(position);
    EXPECT_EQ(covered(), 0);
    primitive()["material"] = add("materials", {{"doubleSided", true}});
    draw(position);
    EXPECT_EQ(covered(), 64);
}

TEST_F(Gltf, DrawsStripsAndFansWithAnyIndicesOrNone) {
    const std::vector<Json> cases{
        {{"mode", 5}},
        {{"mode", 6}, {"indices", accessor<std::uint8_t>("SCALAR", {0, 1, 3, 2})}},
        {{"mode", 5}, {"indices", accessor<std::uint32_t>("SCALAR", {2, 0, 3, 1})}}};
    for (const bool has_normals : {false, true}) {
        if (has_normals) {
            attribute("NORMAL") = accessor<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        }
        for (const Json& one : cases) {
            primitive().erase("indices");
            primitive().update(one);
            draw(normal);
            EXPECT_EQ(covered(), 64) << one;
            EXPECT_THAT(pixel(7, 0), is_pixel({0, 0, 1, 1})) << one;
        }
    }
}

TEST_F(Gltf, DrawsPointsLinesAndLoops) {
    // The corners are the centres of the corner pixels. A line leaves out its last pixel.
    gltf["nodes"][0]["scale"] = {0.875, 0.875, 1};
    primitive()["indices"] = accessor<std::uint8_t>("SCALAR", {0, 1, 3, 2});
    for (const auto& [mode, pixels] : std::map<int, int>{{0, 4}, {1, 14}, {2, 28}, {3, 21}}) {
        primitive()["mode"] = mode;
        draw(position);
        EXPECT_EQ(covered(), pixels) << mode;
    }
}

TEST_F(Gltf, ReadsNormalisedAndInterleavedAttributes) {
    // Each vertex has a colour of three bytes, a byte of padding, and two coordinates of 16 bits.
    const std::size_t both = view(std::vector<std::uint64_t>(4, 0x3333'FFFF'00'FF3300));
    gltf["bufferViews"][both]["byteStride"] = 8;
    attribute("COLOR_0") = add("accessors", {{"bufferView", both},
                                             {"componentType", 5121},
                                             {"normalized", true},
                                             {"count", 4},
                                             {"type", "VEC3"}});
    attribute("TEXCOORD_0") = add("accessors", {{"bufferView", both},
                                                {"byteOffset", 4},
                                                {"componentType", 5123},
                                                {"normalized", true},
                                                {"count", 4},
                                                {"type", "VEC2"}});
    attribute("NORMAL") = accessor<std::int16_t>("VEC3", std::vector<std::int16_t>(12, -32768), true);
    attribute("TANGENT") = accessor<std::int8_t>("VEC4", std::vector<std::int8_t>(16, -127), true);
    attribute("POSITION") = accessor<std::int8_t>("VEC3", {-1, -1, 2, 1, -1, 2, -1, 1, 2, 1, 1, 2});
    gltf["extensionsRequired"] = gltf["extensionsUsed"] = Json::array({"KHR_mesh_quantization"});
    for (const auto& [shown, expected] : std::map<Shown, Pixel>{{color, {0, 0.2F, 1, 1}},
                                                                {coordinates, {1, 0.2F, 0, 1}},
                                                                {normal, {-1, -1, -1, 1}},
                                                                {tangent, {-1, -1, -1, -1}},
                                                                {position, {0.875, 0.875, 2, 1}}}) {
        draw(shown);
        EXPECT_THAT(pixel(7, 0), is_pixel(expected)) << shown;
    }
}

TEST_F(Gltf, AddsSparseMorphTargetsByTheNodesWeights) {
    const Json sparse{{"count", 2},
                      {"indices", {{"bufferView", view<std::uint8_t>({1, 3})}, {"componentType", 5121}}},
                      {"values", {{"bufferView", view<float>({-2, 0, 0, -2, 0, 0})}}}};
    const std::size_t moves =
        add("accessors", {{"componentType", 5126}, {"count", 4}, {"type", "VEC3"}, {"sparse", sparse}});
    primitive()["targets"][0]["POSITION"] = moves;
    gltf["meshes"][0]["weights"] = Json::array({0.5});
    draw(position);
    EXPECT_EQ(covered(), 32);
    gltf["nodes"][0]["mesh"] = 0.0;
    gltf["nodes"][0]["weights"] = Json::array({0.25});
    draw(position);
    EXPECT_EQ(covered(), 48);
}

TEST_F(Gltf, SkinsByTheJointsAndNotByTheMeshsNode) {
    // The right corners follow the second joint with half their weight. It is 2 to the left of where it was
    // bound.
    gltf["nodes"] =
        Json::parse(R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {}, {"translation": [1, 0, 0]}])");
    add("skins",
        {{"joints", {1, 2}},
         {"inverseBindMatrices", accessor<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,  0, 0, 0, 1, 1,
                                                          0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -3, 0, 0, 1})}});
    attribute("JOINTS_0") = accessor<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0});
    attribute("WEIGHTS_0") =
        accessor<float>("VEC4", {1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0});
    draw(position);
    EXPECT_EQ(coverage().substr(0, 8), "####....");
    EXPECT_EQ(covered(), 32);
}

TEST_F(Gltf, BindsTheMaterialWithColoursInSrgbAndNormalsAsTheyAre) {
    Json& material = add_textured_material();
    material.update(Json::parse(R"({"normalTexture": {"index": 0}, "alphaMode": "MASK", "alphaCutoff": 0.3,
                                    "emissiveFactor": [0, 0.1, 0]})"));
    material["pbrMetallicRoughness"].update(
        {{"baseColorFactor", {1, 0.5, 0, 1}}, {"roughnessFactor", 0.2}, {"metallicFactor", 0.4}});
    const float grey = 128 / 255.F;
    const float linear = std::pow((grey + 0.055F) / 1.055F, 2.4F);
    draw(base_color);
    EXPECT_THAT(pixel(3, 0), is_pixel({linear, linear / 2, 0, grey}, 1e-3F));
    EXPECT_THAT(pixel(4, 0), is_pixel({1, 0.5, 0, 1}));
    draw(normal_map);
    EXPECT_THAT(pixel(3, 0), is_pixel({grey, grey, grey, grey}));
    draw(factors);
    EXPECT_THAT(pixel(3, 0), is_pixel({0.1F, 0.2F, 0.3F, 0.4F}));
}

TEST_F(Gltf, ComputesTangentsFromTheCoordinatesThatTheTexturesName) {
    Json& material = add_textured_material();
    material["normalTexture"] = {{"index", 0}};
    draw(tangent);
    EXPECT_THAT(pixel(2, 2), is_pixel({1, 0, 0, 1}));

    // Here u runs up and v to the left, which mirrors the picture.
    attribute("TEXCOORD_1") = accessor<float>("VEC2", {0, 1, 0, 0, 1, 1, 1, 0});
    material["normalTexture"]["texCoord"] = 1;
    EXPECT_THAT(refusal_of_scene(), HasSubstr("material 0 name several sets of coordinates"));
    material["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] = 1;
    draw(tangent);
    EXPECT_THAT(pixel(2, 2), is_pixel({0, 1, 0, -1}));
    draw(coordinates);
    EXPECT_THAT(pixel(0, 0), is_pixel({0.9375, 0.9375, 0, 1}));
}

TEST_F(Gltf, ReadsABinaryFileWithItsPicture) {
    add_textured_material();
    const std::string png = png_of({255, 0, 0, 255});
    gltf["images"][0] = {{"bufferView", view(std::vector(png.begin(), png.end()))},
                         {"mimeType", "image/png"}};
    gltf["buffers"][0]["byteLength"] = buffer.size();
    const auto with_length = [](const std::string& bytes, std::size_t length) {
        return std::string(reinterpret_cast<const char*>(&length), 4) + bytes;
    };
    std::string text = gltf.dump();
    text.append(-text.size() % 4, ' ');
    const std::string chunks = with_length("JSON" + text, text.size()) +
                               with_length(std::string("BIN\0", 4) + buffer, buffer.size());
    const std::string file = "glTF" + with_length(with_length(chunks, chunks.size() + 12), 2);
    write("scene.glb", file);
    geometry = "file: scene.glb";
    draw_files(base_color);
    EXPECT_THAT(pixel(5, 5), is_pixel({1, 0, 0, 1}));
    write("scene.glb", file.substr(0, file.size() - 4));
    EXPECT_THAT(refusal(scenario(base_color)), HasSubstr("scene.glb: it is cut short"));
}

TEST_F(Gltf, SelectsAndSortsPrimitives) {
    // Without a depth test, the last to be drawn shows.
    add("meshes", gltf["meshes"][0]);
    gltf["meshes"][1]["primitives"][0]["material"] = add("materials", {{"alphaMode", "BLEND"}});
    for (const int z : {2, -1, 1}) {
        gltf["scenes"][0]["nodes"].push_back(add("nodes", {{"mesh", 1}, {"translation", {0, 0, z}}}));
    }
    for (const auto& [more, z] : std::map<std::string, float>{{"sort: none", 1},
                                                              {"alpha_mode: [opaque, mask]", 0},
                                                              {"alpha_mode: mask", nothing[2]},
                                                              {"alpha_mode: blend, sort: back_to_front", 2},
                                                              {"sort: front_to_back", -1}}) {
        geometry = "file: scene.gltf, " + more;
        draw(position);
        EXPECT_FLOAT_EQ(pixel(3, 3)[2], z) << more;
    }
}

TEST_F(Gltf, IsOneStepWhoseResourcesCanBePlaced) {
    add_textured_material();
    gltf["scenes"][0]["nodes"].push_back(add("nodes", {{"mesh", 0}}));
    gltf["extensionsUsed"] = Json::array({"KHR_materials_sheen"});
    write_scene();
    resources = ", scene/vertices: {memory: esram}";
    const Report result = run(scenario(base_color));
    ASSERT_EQ(durango("run test.yaml --html report.html").status, 0);
    EXPECT_THAT(read("report.html"),
                testing::AllOf(HasSubstr("\"scene/vertices\""), HasSubstr("\"scene/flat\""),
                               HasSubstr("\"scene/grey and+white\"")));
    EXPECT_EQ(result.json.at("steps").size(), 1);
    EXPECT_GT(result.of("scene", "esram.read_bytes"), 0);
    EXPECT_GT(result.json.at("kernels").at("vertex").at("lines").size(), 0);
    EXPECT_THAT(result.json.at("warnings").dump(),
                HasSubstr("without these extensions: KHR_materials_sheen"));
    resources = ", scene/vertex: {memory: esram}";
    EXPECT_THAT(refusal_of_scene(), testing::ContainsRegex(":[0-9]: .*'scene/vertex'.*scene/vertices"));
}

TEST_F(Gltf, BindsGlslInputsByNameAndItsTexturesWithTheirSamplers) {
    add_textured_material();
    write_scene();
    write("show.vert", R"(#version 450
layout(binding = 0) uniform Node { mat4 world; } node;
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texcoord_0;
layout(location = 0) out vec2 uv;
void main() { gl_Position = node.world * vec4(position, 1); uv = texcoord_0; })");
    write("show.frag", R"(#version 450
layout(binding = 1) uniform sampler2D base_color_texture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = texture(base_color_texture, uv).aaaa; })");
    run(R"(
resources: {out: {width: 64, height: 8, tiling: linear, expect: "index % 64 < 32 ? 0x80808080 : 0xFFFFFFFF"}}
kernels: {vertex: {source: show.vert}, pixel: {source: show.frag}}
streams: {graphics: [draw: {target: out, vertex_kernel: vertex, pixel_kernel: pixel, geometry: {file: scene.gltf}}, flush_gpu_caches]})");
}

TEST_F(Gltf, FeedsOneVertexShaderToThePixelAndTheHullStage) {
    write_scene();
    write("patch.hlsl", R"(
float4x4 world;
struct Point { float4 at : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Point vertex(float3 position : POSITION) { Point result = {mul(world, float4(position, 1))}; return result; }
Factors factors() { Factors result = {{3, 3, 3}, 3}; return result; }
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point hull(InputPatch<Point, 3> patch, uint index : SV_OutputControlPointID) { return patch[index]; }
[domain("tri")] Point domain(Factors unused, float3 share : SV_DomainLocation, const OutputPatch<Point, 3> patch) {
    Point result = {share.x * patch[0].at + share.y * patch[1].at + share.z * patch[2].at};
    return result;
})");
    const Report result = run(R"(
resources: {out: {width: 64, height: 64, expect: 0xFFFF}}
kernels: {vertex: {source: patch.hlsl, entry: vertex}, hull: {source: patch.hlsl, entry: hull}, domain: {source: patch.hlsl, entry: domain}}
streams:
  graphics:
    - draw: {target: out, color: [1, 0, 0, 0], vertex_kernel: vertex, geometry: {file: scene.gltf}}
    - draw: {target: out, color: [0, 1, 0, 0], vertex_kernel: vertex, geometry: {file: scene.gltf}, blend: add,
             hull_kernel: hull, domain_kernel: domain}
    - flush_gpu_caches)");
    EXPECT_TRUE(result.json.at("kernels").contains("vertex"));
    EXPECT_TRUE(result.json.at("kernels").contains("vertex@vertex_before_hull"));
}

TEST_F(Gltf, NamesWhatIsWrongWithAFile) {
    add_textured_material();
    const Json good = gltf;
    const std::vector<std::tuple<std::string, Json, std::string>> cases{
        {"/scene", 1, "scene 1 is out of range"},
        {"/scenes/0/nodes/0", 1, "scene 0: node 1 is out of range; the file has 1"},
        {"/scenes/0/nodes/1", 0, "node 0 as a child or twice"},
        {"/nodes/0/children/0", 0, "node 0 is in or below a cycle"},
        {"/nodes/0/children/0", -1, "nodes[0].children[0]: -1 is out of range"},
        {"/nodes/0/mesh", 1ULL << 32, "nodes[0].mesh: 4294967296 is out of range"},
        {"/nodes/0/mesh", "0", "nodes[0].mesh: expected a whole number"},
        {"/nodes/0/mesh", 1, "node 0: mesh 1 is out of range"},
        {"/nodes/0/skin", 0, "skin 0 is out of range"},
        {"/nodes/0/scale", {1, 1}, "expected 3 numbers in its scale"},
        {"/nodes/0/scale", {1e300, 1, 1}, "not a finite float"},
        {"/nodes/0", Json::object(), "nothing to draw"},
        {"/meshes/0/primitives/0/material", 1, "mesh 0, primitive 0: material 1 is out of range"},
        {"/meshes/0/primitives/0/mode", 7, "no mode 7"},
        {"/meshes/0/primitives/0/indices", 0, "accessor 0: expected indices"},
        {"/meshes/0/primitives/0/attributes/NORMAL", 9, "NORMAL: accessor 9 is out of range"},
        {"/meshes/0/primitives/0/attributes/NORMAL", 2, "2 components; expected 3"},
        {"/meshes/0/primitives/0", Json::object(), "not valid glTF"},
        {"/accessors/2/count", 3, "TEXCOORD_0: it has 3 elements, but POSITION has 4"},
        {"/accessors/0/count", 5, "5 elements pass the end of buffer view 0"},
        {"/accessors/0/count", 1 << 30, "larger than the limit of 1 GiB"},
        {"/accessors/1/bufferView", 0, "is out of range; it has 4 vertices"},
        {"/accessors/0/bufferView", 9, "buffer view 9 is out of range"},
        {"/bufferViews/0/buffer", 1, "buffer 1 is out of range"},
        {"/bufferViews/0/byteOffset", 80, "passes the end of its buffer"},
        {"/materials/0/normalTexture/index", 1, "material 0: texture 1 is out of range"},
        {"/textures/0/source", 1, "image 1 is out of range"},
        {"/textures/0/sampler", 1, "sampler 1 is out of range"},
        {"/images/0/uri", "lost.png", "lost.png"},
        {"/images/0/uri", "show.hlsl", "image 0, 'show'"},
        {"/extensionsRequired/0", "KHR_draco_mesh_compression",
         "requires the extension 'KHR_draco_mesh_compression'"},
        {"/asset/version", "1.0", "expected glTF 2"},
        {"/unknown", Json::parse(std::string(64, '[') + std::string(64, ']')),
         "deeper than the limit of 64"}};
    for (const auto& [where, value, cause] : cases) {
        gltf = good;
        gltf[Json::json_pointer(where)] = value;
        EXPECT_THAT(refusal_of_scene(),
                    testing::AllOf(testing::ContainsRegex("yaml:[0-9]+: scene.gltf"), HasSubstr(cause)));
    }
    geometry = "file: lost.glb";
    EXPECT_THAT(refusal_of_scene(), HasSubstr("lost.glb"));
}

} // namespace
} // namespace durango::test
