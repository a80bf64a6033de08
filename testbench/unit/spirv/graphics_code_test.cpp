#include <unit/spirv/spirv_fixture.hpp>

namespace durango::test {
namespace {

using GraphicsCode = SpirvFixture;
using detail::isa::UserData;
using detail::isa::Varying;

/// "SEMANTIC:slot:components", or with the name if there is no semantic.
std::vector<std::string> described(const std::vector<Varying>& varyings) {
    std::vector<std::string> lines;
    lines.reserve(varyings.size());
    for (const Varying& varying : varyings) {
        lines.push_back((varying.semantic.empty() ? varying.name : varying.semantic) + ":" +
                        std::to_string(varying.slot) + ":" + std::to_string(varying.components));
    }
    return lines;
}

constexpr const char* both_stages = R"(
    Texture2D albedo;
    SamplerState filtering;
    struct Varyings { float4 position : SV_Position; noperspective float2 uv : TEXCOORD3; nointerpolation uint instance : ID; };
    Varyings vertex(float3 position : POSITION, float2x2 turn : TURN1, uint instance : SV_InstanceID) {
        Varyings result = {float4(position, 1), mul(turn, position.xy), instance};
        return result;
    }
    struct Targets { float4 colour : SV_Target0; uint id : SV_Target2; float depth : SV_Depth; };
    Targets pixel(Varyings input, bool is_front : SV_IsFrontFace) {
        Targets result = {albedo.Sample(filtering, input.uv), input.instance + is_front, ddx(input.uv.x) + input.position.z};
        clip(result.colour.a - 0.5);
        return result;
    })";

TEST_F(GraphicsCode, AVertexShaderFetchesItsInputsAndExportsItsOutputs) {
    const Compiled compiled = build_stage("a.hlsl", both_stages, Stage::vertex, "vertex");
    const detail::isa::EntryPoint& entry = entry_of(compiled);
    EXPECT_EQ(entry.stage, Stage::vertex);
    EXPECT_THAT(described(entry.inputs), ElementsAre("POSITION:0:3", "TURN1:1:2", "TURN2:2:2"));
    EXPECT_THAT(described(entry.outputs), ElementsAre("TEXCOORD3:0:2", "ID:1:1"));
    EXPECT_THAT(entry.user_data, ElementsAre(UserData::scratch_descriptor, UserData::argument_block,
                                             UserData::vertex_buffers, UserData::instanced_inputs));
    EXPECT_EQ(entry.rsrc2, 9U << 1) << "USER_SGPR";
    EXPECT_EQ(entry.rsrc1 >> 24 & 3, 3U) << "VGPR_COMP_CNT";
    EXPECT_THAT(entry.vgprs, between(4, 24));
    EXPECT_THAT(opcodes(compiled, "buffer_"),
                ElementsAre("buffer_load_format_xy", "buffer_load_format_xy", "buffer_load_format_xyz"));
    EXPECT_THAT(instructions(compiled, "exp"),
                ElementsAre(ContainsRegex("pos0.*done"), HasSubstr("param0"), HasSubstr("param1")));
    EXPECT_THAT(places_in(compiled), Contains("a.hlsl:6"));
}

TEST_F(GraphicsCode, APixelShaderInterpolatesDiscardsAndExports) {
    const Compiled compiled = build_stage("a.hlsl", both_stages, Stage::pixel, "pixel");
    const detail::isa::EntryPoint& entry = entry_of(compiled);
    EXPECT_THAT(described(entry.inputs), ElementsAre("TEXCOORD3:0:2", "ID:1:1"));
    EXPECT_EQ(entry.inputs[0].interpolation, Varying::Interpolation::linear);
    EXPECT_EQ(entry.inputs[1].interpolation, Varying::Interpolation::flat);
    EXPECT_THAT(described(entry.outputs), ElementsAre("SV_TARGET0:0:4", "SV_TARGET2:2:1"));
    EXPECT_EQ(entry.pixel_inputs, 1U << 5 | 1U << 10 | 1U << 12)
        << "LINEAR_CENTER, POS_Z_FLOAT and FRONT_FACE";
    EXPECT_THAT(opcodes(compiled), testing::IsSupersetOf({"s_wqm_b64", "v_interp_p2_f32", "v_interp_mov_f32",
                                                          "image_sample", "ds_swizzle_b32"}));
    EXPECT_THAT(instructions(compiled, "exp"),
                ElementsAre(HasSubstr("mrtz"), HasSubstr("mrt0"), ContainsRegex("mrt2.*done.*vm"),
                            ContainsRegex("null.*done")));
}

TEST_F(GraphicsCode, GlslStagesUseTheirBuiltInsAndEveryKindOfSample) {
    const Compiled vertex = build("a.vert", R"(#version 450
        layout(location = 3) out Block { vec2 list[2]; } block;
        uniform Table { float steps[64]; };
        void main() {
            float sums[64];
            for (int i = 0; i < 64; ++i) sums[i] = steps[i] * gl_VertexIndex;
            gl_Position = vec4(sums[gl_VertexIndex]); gl_ClipDistance[1] = 2; block.list[1] = vec2(1);
        })");
    EXPECT_THAT(described(entry_of(vertex).outputs), ElementsAre("block.list[0]:0:2", "block.list[1]:1:2"));
    EXPECT_EQ(entry_of(vertex).outputs[1].location, 4U);
    EXPECT_GE(entry_of(vertex).scratch, 64 * 4U);
    EXPECT_THAT(instructions(vertex, "exp pos"), ElementsAre(HasSubstr("pos0"), ContainsRegex("pos2.*done")));

    const Compiled pixel = build("a.frag", R"(#version 460
        layout(location = 0) in vec4 at;
        layout(location = 0) out vec4 colour;
        uniform samplerCubeArray cubes; uniform sampler2DArrayShadow shadows; uniform sampler3D volume;
        uniform sampler2DMS samples; uniform sampler1D line;
        void main() {
            colour = texture(cubes, at, 1) + textureGrad(cubes, at, dFdxFine(at.xyz), dFdyCoarse(at.xyz)) + texture(shadows, at) +
                     textureOffset(volume, interpolateAtOffset(at, vec2(0.25)).xyz, ivec3(1)) + textureGather(shadows, at.xyz, at.w) +
                     texelFetch(samples, ivec2(gl_FragCoord), textureSamples(samples) - 1) + textureQueryLod(line, interpolateAtCentroid(at.y)).y;
        })");
    // One of the loads is that of the fragment mask.
    EXPECT_THAT(opcodes(pixel, "image_"),
                ElementsAre("image_gather4_c_lz", "image_get_lod", "image_load", "image_load",
                            "image_sample_b", "image_sample_c", "image_sample_d", "image_sample_o"));
    EXPECT_EQ(entry_of(pixel).pixel_inputs, 1U << 1 | 1U << 2 | 1U << 8 | 1U << 9);
}

} // namespace
} // namespace durango::test
