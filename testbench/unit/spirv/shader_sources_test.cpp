#include <unit/spirv/spirv_fixture.hpp>

#include <regex>

namespace durango::test {
namespace {

using ShaderSources = SpirvFixture;

constexpr const char* two_kernels = R"(RWBuffer<uint> words;
    uint helper() { return 1; }
    [numthreads(1, 1, 1)] void first() { words[0] = helper(); }
    [ NumThreads(2, 1, 1) ] void second() { words[0] = 2; }
    [maxvertexcount(1)] void widen(point float4 p[1] : P, inout PointStream<float4> stream) {})";

TEST_F(ShaderSources, AnEntryPointMustExist) {
    const auto with_entry = [&](const char* entry) {
        return [=] { build_stage("a.hlsl", two_kernels, Stage::compute, entry); };
    };
    EXPECT_EQ(entry_of(build_stage("a.hlsl", two_kernels, Stage::compute, "second")).largest_group, 2U);
    EXPECT_THAT(with_entry("third"),
                is_refused("a.hlsl: there is no entry point 'third'; the source has first, second"));
    EXPECT_THAT(with_entry(""), is_refused("there is no entry point 'main'; the source has first, second"));
    EXPECT_THAT(with_entry("helper"), is_refused("'helper' needs [numthreads]"));
    EXPECT_THAT(with_entry("widen"), is_refused("'widen' is a geometry shader"));
    EXPECT_EQ(entry_of(build("b.hlsl", "void f() {}\n[numthreads(1, 1, 1)] void only() { f(); }")).name,
              "only");
    EXPECT_THAT([&] { build_stage("a.comp", "#version 450\nvoid main() {}", Stage::compute, "other"); },
                is_refused("there is no entry point 'other'; the module has main"));
}

TEST_F(ShaderSources, AnErrorNamesItsFileAndLine) {
    write("parts/broken.hlsli", "#pragma once\n\nfloat f() { return missing; }\n");
    EXPECT_THAT(
        [&] { build("a.hlsl", "#include \"parts\\broken.hlsli\"\n[numthreads(1, 1, 1)] void main() {}"); },
        testing::ThrowsMessage<InputError>(
            StartsWith("parts/broken.hlsli:3: error: 'missing' : unknown variable")));
    EXPECT_THAT([&] { build("a.hlsl", "\n#include \"absent.h\"\n"); },
                is_refused("a.hlsl:2: error: '#error' : the file absent.h is not found"));
    EXPECT_THAT([&] { build("a.comp", "#version 450\nvoid main() {\nint x = 1.5;\n}"); },
                is_refused("a.comp:3: error: '='"));
    EXPECT_THAT([&] { build("a.hlsl", "#include \"a.hlsl\"\n"); },
                is_refused("a.hlsl:1: error: '#error' : the file includes itself"));
    EXPECT_THAT(
        [&] {
            build("a.hlsl",
                  "RWBuffer<float2> v; float2x2 m;\n[numthreads(1, 1, 1)] void main() { v[0] = m._12_21; }");
        },
        is_refused("a.hlsl:2: reading a swizzle of a matrix"));
    EXPECT_THAT([&] { build("a.comp", ""); }, is_refused("a.comp"));
}

TEST_F(ShaderSources, WhatIsNotSupportedIsRefusedByNameAndLine) {
    const std::vector<std::array<std::string, 3>> cases{
        {"a.geom",
         "layout(points) in; layout(points, max_vertices = 1) out; void main() { gl_Layer = 1; EmitVertex(); "
         "}",
         "a.geom:2: the system value Layer"},
        {"a.comp",
         "#extension GL_EXT_shader_atomic_float : require\nbuffer B { float x; };\nvoid main() { "
         "atomicAdd(x, 1.0); }",
         "a.comp:4: the SPIR-V instruction OpAtomicFAddEXT is not supported"},
        {"a.comp",
         "#extension GL_EXT_nonuniform_qualifier : require\nbuffer B { int x; } all[];\nvoid main() { "
         "all[all[0].x].x = 1; }",
         "a.comp:4: the array of resources 'all'"},
        {"a.comp", "shared float big[16385];\nvoid main() { big[0] = 1; }",
         "a.comp:3: a group's shared variables may have at most 64 KiB"},
        {"a.comp", "layout(local_size_x = 64, local_size_y = 17) in; void main() {}",
         "from 1 to 1024 threads, not 64 x 17 x 1"},
        {"a.frag", "layout(location = 0) out int id;\nvoid main() { id = gl_Layer; }",
         "a.frag:3: the system value Layer"},
        {"a.vert",
         "#extension GL_ARB_shader_viewport_layer_array : require\nvoid main() { gl_ViewportIndex = 1; }",
         "the system value ViewportIndex as an output"},
    };
    for (const auto& each : cases) {
        EXPECT_THAT([&] { build(each[0], "#version 450\n" + each[1]); }, is_refused(each[2]));
    }
}

TEST_F(ShaderSources, CompileAlikeHoweverTheyAreSaved) {
    const std::array<std::pair<std::string, std::string>, 2> languages{{
        {".hlsl", "RWBuffer<uint> words;\n\n#include \"part.h\"\n#include <part.h>\n[numthreads(1, 1, 1)] "
                  "void main() {\nwords[1] = f(words[0]); }"},
        {".comp", "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include "
                  "\"part.h\"\n#include \"part.h\"\n"
                  "buffer B { uint a, b; }; void main() {\nb = f(a); }"},
    }};
    const auto on_windows = [](const std::string& text) {
        return "\xef\xbb\xbf" + std::regex_replace(text, std::regex("\n"), "\r\n");
    };
    const std::string part = "#pragma once\n#include \"part.h\"\nuint f(uint x) {\nreturn x * \\\nFACTOR; }";
    const std::string odd = "-odd \"f\xc3\xb6lder\" $x/";
    write("part.h", part + "\n");
    write(odd + "part.h", on_windows(part));
    for (const auto& [extension, text] : languages) {
        const Compiled clean = build("a" + extension, text + "\n", {"-DFACTOR=1234567"});
        const Compiled saved = build(odd + "-a b" + extension, on_windows(text), {"-DFACTOR=1234567"});
        EXPECT_TRUE(has_word(clean, 1234567));
        EXPECT_EQ(instructions(saved), instructions(clean));
        EXPECT_THAT(places_in(saved),
                    testing::IsSupersetOf({odd + "part.h:4", odd + "-a b" + extension + ":6"}));
    }
}

TEST_F(ShaderSources, TheCacheNoticesAChangedInclude) {
    const std::string text =
        "#include \"n.h\"\nRWBuffer<uint> words;\n[numthreads(1, 1, 1)] void main() { words[0] = N; }";
    write("folder/n.h", "#define N 11111");
    EXPECT_FALSE(build("a.hlsl", text, {"-Ifolder"}).was_cached);
    EXPECT_TRUE(build("a.hlsl", text, {"-Ifolder"}).was_cached);
    write("folder/n.h", "#define N 22222");
    EXPECT_TRUE(has_word(build("a.hlsl", text, {"-Ifolder"}), 22222));
}

TEST_F(ShaderSources, ASourcesOwnSelectIsKept) {
    EXPECT_TRUE(has_word(
        build("a.hlsl", "RWBuffer<uint> words;\nuint select(uint a, uint b, uint c) { return a + b + c; }\n"
                        "[numthreads(1, 1, 1)] void main() { words[0] = select(10000, 2000, 300); }"),
        12300));
}

} // namespace
} // namespace durango::test
