#include <support/program.hpp>
#include <system/textures/picture_files.hpp>

namespace durango::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using namespace std::string_literals;

/// Red is 4 x, and green 4 y.
std::string gradient(unsigned edge) {
    std::string rgba;
    for (unsigned index = 0; index < edge * edge; ++index) {
        rgba += {static_cast<char>(index % edge * 4), static_cast<char>(index / edge * 4), '\0', '\xFF'};
    }
    return rgba;
}

const std::string gradient_colors = "x * 4 * one / 255, y * 4 * one / 255, 0";

class PictureFiles : public Program {
protected:
    static std::string with(const std::string& keys) {
        return "resources: {t: {" + keys + "}}\nstreams: {graphics: [barrier]}";
    }

    /// A surface that starts as the file must have these colours.
    void expect_colors(const std::string& name, const std::string& file, const std::string& colors,
                       const std::string& keys = "mips: 1", const std::string& tolerance = "0.0001") const {
        write(name, file);
        write("t.yaml", "version: 1\n" + with(keys + ", init: {file: " + name + "}, expect: {color: [" +
                                              colors + "], tolerance: " + tolerance + "}"));
        const Outcome outcome = durango("run t.yaml");
        EXPECT_EQ(outcome.status, 0) << name << " should have " << colors << '\n' << outcome.errors;
    }

    std::string refusal_of(const std::string& name, const std::string& file,
                           const std::string& keys = "") const {
        write(name, file);
        return refusal(with(keys + "init: {file: " + name + "}"));
    }
};

TEST_F(PictureFiles, PngsOfEveryKind) {
    expect_colors("a.png", png_file({64, 64, 8, PNG_COLOR_TYPE_RGBA}, gradient(64)), gradient_colors);
    expect_colors("b.PNG", png_file({13, 13, 8, PNG_COLOR_TYPE_RGBA, true}, gradient(13)), gradient_colors,
                  "mips: 1, tiling: display, format: bgra8");
    expect_colors("c.png", png_file({1, 1, 16, PNG_COLOR_TYPE_RGB}, "\x40\x01\x80\x00\xC0\x00"s),
                  "0.25002, 0.5, 0.75");
    expect_colors("d.png", png_file({4, 1, 2, PNG_COLOR_TYPE_PALETTE}, "\x1B"),
                  "x * 0.2, x * 0.2, x * 0.2, (x > 0) * one");
    expect_colors("e.png", png_file({2, 1, 1, PNG_COLOR_TYPE_GRAY}, "\x7F"), "x * one, x * one, x * one");
    expect_colors("f.png", png_file({1, 1, 8, PNG_COLOR_TYPE_GRAY_ALPHA}, "\x33\x99"), "0.2, 0.2, 0.2, 0.6",
                  "format: rgba32f");
    expect_colors("g.png", png_file({2, 2, 8, PNG_COLOR_TYPE_RGBA}, gradient(2)),
                  "x * 4 * one, y * 4 * one, 0, 255", "format: rgba8ui");
}

TEST_F(PictureFiles, JpegsOfEveryKind) {
    expect_colors("a.jpg", jpeg_file(32, gradient(32), TJSAMP_420, 0), gradient_colors, "mips: 1", "0.03");
    expect_colors("b.jpeg", jpeg_file(31, gradient(31), TJSAMP_444, TJFLAG_PROGRESSIVE), gradient_colors,
                  "mips: 1", "0.01");
    expect_colors("c.jpg", jpeg_file(8, std::string(256, '\x66'), TJSAMP_GRAY, 0), "0.4, 0.4, 0.4");
}

TEST_F(PictureFiles, DdsHasMipsArraysCubesAndVolumes) {
    // Each byte is its layer, plus 10 times its mip.
    const std::string colors = "(layer + 10 * mip) * one";
    std::string cube;
    for (char face = 0; face < 6; ++face) {
        cube += std::string(4, face) + static_cast<char>(face + 10);
    }
    expect_colors("array.dds", dds_file({2, 2, 0, 2, dx10_pixel_format, 0, {62, 3, 0, 6, 0}}, cube), colors,
                  "layers: 6");
    expect_colors("cube.dds", dds_file({2, 2, 0, 2, dx10_pixel_format, 0, {62, 3, 4, 1, 0}}, cube), colors,
                  "layers: 6");
    expect_colors("legacy.dds", dds_file({2, 2, 0, 2, {0x20000, 0, 8, 0xFF}, 0xFE00}, cube), colors,
                  "format: r8ui");
    // The volume's second mip has one slice, so the other stays zero.
    expect_colors("volume.dds",
                  dds_file({2, 1, 2, 2, dx10_pixel_format, 0, {62, 4, 0, 1, 0}}, "\0\0\1\1\12"s),
                  "(mip + layer < 2) * " + colors, "mips: 2");
    expect_colors("bgr.dds", dds_file({1, 1, 0, 0, {0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF}}, "\x33\x66\x99"),
                  "0.6, 0.4, 0.2");
    expect_colors("565.dds", dds_file({1, 1, 0, 0, {0x40, 0, 16, 0xF800, 0x7E0, 0x1F}}, "\x1F\xF8"),
                  "1, 0, 1");
    expect_colors("dxt1.dds", dds_file({3, 3, 0, 0, {4, 0x31545844}}, "\x00\xF8\x1F\x00\xAA\xAA\xAA\xAA"s),
                  "0.66667, 0, 0.33333", "format: rgba8");
}

TEST_F(PictureFiles, MissingMipsAreMeansOfAreasInLinearLight) {
    const std::string black_and_white = png_file({2, 1, 8, PNG_COLOR_TYPE_GRAY}, "\x00\xFF"s);
    const std::string grey = "mip ? 0.5 : x * one";
    const std::string greys = "'" + grey + "', '" + grey + "', '" + grey + "'";
    expect_colors("a.png", black_and_white, greys, "format: rgba8_srgb");
    expect_colors("a.png", black_and_white, greys, "format: rgba8");
    // Five texels become two, each of which covers half of the middle one.
    expect_colors("b.png", png_file({5, 1, 8, PNG_COLOR_TYPE_GRAY}, "\x00\x00\xFF\x00\xFF"s),
                  "'mip == 2 ? 0.4 : mip == 1 ? 0.2 + x * 0.4 : (x == 2 || x == 4) * one'", "format: r32f");
    // The block is red, and so are the mips that are made from it.
    write("c.dds", dds_file({4, 4, 0, 0, {4, 0x31545844}}, "\x00\xF8\x00\xF8\0\0\0\0"s));
    run(with("mips: all, init: {file: c.dds}, expect: {color: [1, 0, 0]}"));
}

TEST_F(PictureFiles, RowsAreTiledAndStoredBytesAreNot) {
    const auto warnings_of = [&](const std::string& file, int status) {
        return run(with("width: 64, height: 64, expect: {color: [" + gradient_colors + "]}, init: " + file),
                   "--dump t=tiled.bin", status)
            .json["warnings"]
            .dump();
    };
    write("rows.rgba", gradient(64));
    write("rows.bin", gradient(64));
    EXPECT_THAT(warnings_of("{file: rows.bin}", 1), HasSubstr("layout: rows"));
    EXPECT_THAT(warnings_of("{file: rows.rgba}", 0), HasSubstr("layout: stored"));
    EXPECT_EQ(warnings_of("{file: rows.bin, layout: rows}", 0), "[]");
    write("saved.bin", read("tiled.bin"));
    write("saved.rgba", read("tiled.bin"));
    EXPECT_THAT(warnings_of("{file: saved.bin}", 0), HasSubstr("tiled bytes"));
    EXPECT_EQ(warnings_of("{file: saved.rgba, layout: stored}", 0), "[]");
    EXPECT_THAT(refusal(with("width: 64, height: 65, init: {file: rows.bin, layout: rows}")),
                HasSubstr("expected 16640"));
}

TEST_F(PictureFiles, DamagedOnesNameTheFileAndTheCause) {
    const std::string png = png_file({64, 64, 8, PNG_COLOR_TYPE_RGBA}, gradient(64));
    const std::string jpeg = jpeg_file(32, gradient(32), TJSAMP_444, 0);
    const std::string dds = dds_file({8, 8, 0, 0, {4, 0x31545844}}, std::string(32, '\0'));
    std::string changed = png;
    changed[png.size() / 2] ^= 1;
    EXPECT_THAT(refusal_of("a.png", png.substr(0, png.size() / 2)),
                AllOf(HasSubstr("a.png"), HasSubstr("cut short")));
    EXPECT_THAT(refusal_of("a.png", changed), HasSubstr("PNG picture is damaged"));
    EXPECT_THAT(refusal_of("a.png", ""), HasSubstr("empty"));
    EXPECT_THAT(refusal_of("a.png", "<html>"), HasSubstr("does not start as"));
    EXPECT_THAT(refusal_of("a.png", png, "width: 32, "),
                HasSubstr("64x64x1; expected the surface's 32x64x1"));
    EXPECT_THAT(refusal_of("a.jpg", jpeg.substr(0, jpeg.size() - 100)),
                AllOf(HasSubstr("a.jpg"), HasSubstr("Premature end")));
    EXPECT_THAT(refusal_of("a.dds", dds.substr(0, dds.size() - 1)),
                AllOf(HasSubstr("a.dds"), HasSubstr("cut short")));
    EXPECT_THAT(refusal_of("a.dds", dds.substr(0, 50)), HasSubstr("header"));
    EXPECT_THAT(refusal_of("a.dds", dds_file({1, 1, 0, 0, dx10_pixel_format, 0, {103, 3, 0, 1, 0}}, "")),
                HasSubstr("DXGI format 103"));
    EXPECT_THAT(refusal_of("a.tga", "", "width: 1, "), HasSubstr("expected PNG, JPEG or DDS"));
    EXPECT_THAT(refusal(with("init: {file: missing.png}")), HasSubstr("missing.png cannot be read"));
}

TEST_F(PictureFiles, HugeOnesAreRefusedFromTheirHeaders) {
    const auto of_size = [](std::uint32_t edge, std::uint32_t layers) {
        return dds_file({edge, edge, 0, 0, dx10_pixel_format, 0, {28, 3, 0, layers, 0}}, "");
    };
    EXPECT_THAT(refusal_of("a.dds", of_size(16384, 1)), HasSubstr("the limit is 512 MiB"));
    EXPECT_THAT(refusal_of("a.dds", of_size(UINT32_MAX, 1)), HasSubstr("expected 1 to 16384"));
    EXPECT_THAT(refusal_of("a.dds", of_size(1, UINT32_MAX)), HasSubstr("1 to 2048 layers"));
    EXPECT_THAT(refusal_of("a.png", png_file({16392, 1, 1, PNG_COLOR_TYPE_GRAY}, std::string(2049, '\0'))),
                HasSubstr("16392x1"));
}

TEST_F(PictureFiles, ADumpIsThePictureUnderEveryTiling) {
    write("a.png", png_file({50, 50, 8, PNG_COLOR_TYPE_RGBA}, gradient(50)));
    for (const std::string keys : {"tiling: 2d, format: rgba8_srgb", "tiling: 1d, format: rgba16f",
                                   "tiling: linear, format: bgra8", "tiling: display, format: rgba8ui"}) {
        run(with(keys + ", init: {file: a.png}"), "--dump t=out.png");
        EXPECT_EQ(pixels_of_png(read("out.png")), gradient(50)) << keys;
    }
    run(with("width: 1, layers: 2, format: bc4, init: {color: [layer * 0.2]}"), "--dump t=out.png");
    EXPECT_EQ(pixels_of_png(read("out.png")), "\x00\x00\x00\xFF\x33\x33\x33\xFF"s);
}

TEST_F(PictureFiles, ADumpDecompressesATargetAfterTheRun) {
    const std::string scenario = R"(
resources: {color: {width: 16, height: 1}, depth: {width: 16, height: 1, format: d24s8}}
streams:
  graphics:
    - clear: {target: color, color: [0.2, 0.4, 0.6]}
    - clear: {target: depth, depth: 0.8}
    - draw: {target: color, depth: depth, geometry: {rectangles: [[0, 0, 0.4], [8, 1, 0.4]]}})";
    const Report dumped = run(scenario, "--dump color=color.png --dump depth=depth.png");
    EXPECT_EQ(dumped.json["metrics"], run(scenario).json["metrics"]);
    EXPECT_EQ(pixels_of_png(read("color.png")).substr(28, 8), "\xFF\xFF\xFF\xFF\x33\x66\x99\xFF");
    EXPECT_EQ(pixels_of_png(read("depth.png")).substr(28, 8), "\x66\x66\x66\xFF\xCC\xCC\xCC\xFF");
}

} // namespace
} // namespace durango::test
