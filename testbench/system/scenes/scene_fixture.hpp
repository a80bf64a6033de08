/// Builds small glTF files, and draws them with shaders that show one of their inputs in each of 8x8 pixels.
#pragma once

#include <support/program.hpp>

#include <png.h>

#include <cstring>

namespace durango::test {

using Json = nlohmann::json;
using Pixel = std::array<float, 4>;

inline auto is_pixel(Pixel expected, float tolerance = 1e-4F) {
    return testing::Pointwise(testing::FloatNear(tolerance), expected);
}

/// The scene starts as a square from -1 to 1 at z = 0, which faces +z and fills the view.
class SceneFixture : public Program {
protected:
    static constexpr unsigned edge = 8;
    static constexpr Pixel nothing{-9, -9, -9, -9};
    enum Shown { position, normal, tangent, coordinates, color, base_color, normal_map, factors };

    SceneFixture() {
        gltf =
            Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                               "meshes": [{"primitives": [{}]}]})");
        attribute("POSITION") = accessor<float>("VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0});
        primitive()["indices"] = accessor<std::uint16_t>("SCALAR", {0, 1, 2, 2, 1, 3});
        write("show.hlsl", R"(
cbuffer Constants {
    float4x4 view_projection; float4x4 world; float3x3 normal_matrix; float4 base_color_factor;
    float3 emissive_factor; float roughness_factor; float alpha_cutoff; float metallic_factor; uint shown;
};
Texture2D base_color_texture;
Texture2D normal_texture;
SamplerState base_color_sampler;
struct Vertex { float3 position : POSITION; float3 normal : NORMAL; float4 tangent : TANGENT; float2 uv : TEXCOORD;
                float4 color : COLOR; };
float4 vertex_main(Vertex input, out Vertex output) : SV_Position {
    output = input;
    output.position = mul(world, float4(input.position, 1)).xyz;
    output.normal = mul(normal_matrix, input.normal);
    return mul(view_projection, float4(output.position, 1));
}
float4 pixel_main(Vertex input) : SV_Target {
    float4 all[] = {float4(input.position, 1), float4(input.normal, 1), input.tangent, float4(input.uv, 0, 1), input.color,
                    base_color_texture.Sample(base_color_sampler, input.uv) * base_color_factor,
                    normal_texture.Sample(base_color_sampler, input.uv),
                    float4(emissive_factor.y, roughness_factor, alpha_cutoff, metallic_factor)};
    return all[shown];
})");
    }

    Json& primitive() { return gltf["meshes"][0]["primitives"][0]; }
    Json& attribute(const std::string& name) { return primitive()["attributes"][name]; }

    std::size_t add(const std::string& kind, const Json& part) {
        gltf[kind].push_back(part);
        return gltf[kind].size() - 1;
    }

    template <class Number>
    std::size_t view(const std::vector<Number>& numbers) {
        const std::size_t offset = buffer.size();
        const std::size_t size = numbers.size() * sizeof(Number);
        buffer.append(reinterpret_cast<const char*>(numbers.data()), size).append(-size % 4, '\0');
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", size}});
    }

    template <class Number>
    std::size_t accessor(const std::string& type, const std::vector<Number>& numbers,
                         bool is_normalised = false) {
        const std::size_t components = type == "SCALAR" ? 1
                                       : type == "MAT4" ? 16
                                                        : std::stoul(type.substr(3));
        const int integer = sizeof(Number) == 4 ? 5125
                                                : 5118 + 2 * static_cast<int>(sizeof(Number)) +
                                                      (std::is_signed_v<Number> ? 0 : 1);
        return add("accessors", {{"bufferView", view(numbers)},
                                 {"componentType", std::is_integral_v<Number> ? integer : 5126},
                                 {"normalized", is_normalised},
                                 {"count", numbers.size() / components},
                                 {"type", type}});
    }

    /// One row of RGBA texels.
    static std::string png_of(const std::vector<std::uint8_t>& texels) {
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        image.width = static_cast<png_uint_32>(texels.size() / 4);
        image.height = 1;
        image.format = PNG_FORMAT_RGBA;
        std::string file(1024, '\0');
        png_alloc_size_t size = file.size();
        png_image_write_to_memory(&image, file.data(), &size, 0, texels.data(), 0, nullptr);
        return file.substr(0, size);
    }

    /// Gives the square a material with a picture of a grey and a white texel.
    Json& add_textured_material() {
        write("grey and+white.png", png_of({128, 128, 128, 128, 255, 255, 255, 255}));
        add("images", {{"uri", "grey%20and%2Bwhite.png"}});
        add("samplers", {{"magFilter", 9728}, {"minFilter", 9728}});
        add("textures", {{"source", 0}, {"sampler", 0}});
        attribute("TEXCOORD_0") = accessor<float>("VEC2", {0, 1, 1, 1, 0, 0, 1, 0});
        primitive()["material"] =
            add("materials", Json::parse(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})"));
        return gltf["materials"].back();
    }

    void write_scene() const {
        Json whole = gltf;
        whole["buffers"] = Json::array({{{"uri", "a+b.bin"}, {"byteLength", buffer.size()}}});
        write("a+b.bin", buffer);
        write("scene.gltf", whole.dump());
    }

    std::string scenario(Shown shown) const {
        return R"(
resources: {out: {width: 8, height: 8, format: rgba32f, tiling: linear, init: {float: -9}})" +
               resources + R"(}
kernels: {vertex: {source: show.hlsl, entry: vertex_main}, pixel: {source: show.hlsl, entry: pixel_main}}
streams:
  graphics:
    - draw: {name: scene, target: out, vertex_kernel: vertex, pixel_kernel: pixel, args: {shown: )" +
               std::to_string(shown) + "}, geometry: {" + geometry + "}, camera: {" + camera + "}, " + keys +
               R"(}
    - flush_gpu_caches)";
    }

    /// Draws the files as they are.
    void draw_files(Shown shown) {
        write("draw.yaml", "version: 1" + scenario(shown));
        const Outcome outcome = durango("run draw.yaml --timing off --dump out=out.raw");
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        picture_ = read("out.raw");
    }

    void draw(Shown shown) {
        write_scene();
        draw_files(shown);
    }

    std::string refusal_of_scene() const {
        write_scene();
        return refusal(scenario(base_color));
    }

    Pixel pixel(unsigned x, unsigned y) const {
        constexpr std::size_t pitch = 64;
        Pixel value{};
        std::memcpy(value.data(), &picture_.at((y * pitch + x) * sizeof(value)), sizeof(value));
        return value;
    }

    /// Row after row, with # for each pixel that was drawn.
    std::string coverage() const {
        std::string text;
        for (unsigned index = 0; index < edge * edge; ++index) {
            text += pixel(index % edge, index / edge) == nothing ? '.' : '#';
        }
        return text;
    }
    auto covered() const {
        const std::string text = coverage();
        return std::count(text.begin(), text.end(), '#');
    }

    Json gltf;
    std::string buffer;
    std::string resources;
    std::string geometry = "file: scene.gltf";
    std::string camera = "eye: [0, 0, 5], direction: [0, 0, -1], orthographic: 2, near: 1, far: 9";
    std::string keys = "cull: back";

private:
    std::string picture_;
};

} // namespace durango::test
