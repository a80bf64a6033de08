#include <durango/core/random.hpp>
#include <support/program.hpp>

#include <turbojpeg.h>
#include <zlib.h>

namespace durango::test {
namespace {

using testing::HasSubstr;

class Dma : public Program {
protected:
    /// Words that repeat at distances of up to 3,000 bytes.
    static std::string text_like() {
        Random random(1);
        std::string text;
        while (text.size() < 100'000) {
            text += text.size() > 3000 && random.chance(0.7)
                        ? text.substr(text.size() - 20 - random.below(2980), 20)
                        : std::to_string(random.next());
        }
        return text.substr(0, 100'000);
    }

    static std::string through_zlib(std::string input, int window_bits, bool packs) {
        z_stream stream{};
        packs ? deflateInit2(&stream, 9, Z_DEFLATED, -window_bits, 8, Z_DEFAULT_STRATEGY)
              : inflateInit2(&stream, -window_bits);
        std::string output(200'000, '\0');
        stream.next_in = reinterpret_cast<Bytef*>(input.data());
        stream.avail_in = static_cast<uInt>(input.size());
        stream.next_out = reinterpret_cast<Bytef*>(output.data());
        stream.avail_out = static_cast<uInt>(output.size());
        EXPECT_EQ((packs ? deflate : inflate)(&stream, Z_FINISH), Z_STREAM_END);
        output.resize(stream.total_out);
        (packs ? deflateEnd : inflateEnd)(&stream);
        return output;
    }

    static std::string as_chunk(const std::string& stream) {
        const auto length = static_cast<std::uint32_t>(stream.size());
        return std::string(reinterpret_cast<const char*>(&length), 4) + stream;
    }

    std::string coding_scenario(const std::string& agent, const std::string& step,
                                const std::string& input) const {
        write("in", input);
        return "resources: {a: {size: " + std::to_string(input.size()) +
               ", init: {file: in}}, b: {size: 100000, memory: esram}}\nstreams: {" + agent + ": [" + step +
               ": {name: unpack, from: a, to: b}]}";
    }

    /// Runs a codec from `input` into 100,000 bytes, which end up in the file `out`.
    Report coding(const std::string& agent, const std::string& step, const std::string& input) const {
        return run(coding_scenario(agent, step, input), "--dump b=out");
    }

    std::string complaint(const std::string& agent, const std::string& step, const std::string& input) const {
        std::string message = refusal(coding_scenario(agent, step, input));
        EXPECT_THAT(message, HasSubstr(":3: " + step + " 'unpack' of 'a', from in: "));
        return message;
    }
};

TEST_F(Dma, TileThenUntileReturnsTheSameBytes) {
    for (const std::string format : {"r8", "rgba8", "rgba32f", "bc1"}) {
        const std::string shape = "{width: 256, height: 64, format: " + format;
        run("resources:\n  a: " + shape + ", tiling: linear, init: random}\n  b: " + shape +
                ", memory: esram}\n  c: " + shape + ", tiling: display}\n  d: " + shape +
                ", tiling: 1d}\n  e: " + shape + R"(, tiling: linear}
streams: {dma2: [copy: {from: a, to: b}, copy: {from: b, to: c}, copy: {from: c, to: d}, copy: {from: d, to: e}]})",
            "--dump a=a --dump b=b --dump e=e");
        EXPECT_TRUE(read("a") == read("e") && read("a") != read("b")) << format;
    }
}

TEST_F(Dma, CopiesAndFillsRectanglesAndUnalignedBytes) {
    run(R"(
resources:
  from: {width: 100, height: 50, format: rg16f, init: {color: [x * one, y * one]}}
  to:
    {width: 60, height: 60, format: rg16f, tiling: linear,
     expect: {color: ["x >= 3 && x < 33 && y >= 5 && y < 25 ? (x + 8) * one : y == 59 ? one : 0", "x >= 3 && x < 33 && y >= 5 && y < 25 ? (y + 2) * one : 0"]}}
  words: {size: 4000, init: index}
  moved: {size: 4000, expect: "index < 3 ? 0 : index < 503 ? index + 7 : index < 600 ? 0 : 9"}
streams:
  dma1: [copy: {from: from, to: to, rectangle: [11, 7, 30, 20], at: [3, 5]}, fill: {resource: to, rectangle: [0, 59, 60, 1], color: [1]}]
  system: [copy: {from: words, to: moved, from_offset: 40, to_offset: 12, bytes: 2000}, fill: {resource: moved, offset: 2400, value: 9}])");
}

TEST_F(Dma, FourEnginesAreNoFasterThanOne) {
    const auto rate = [&](unsigned engines) {
        std::string text = "resources: {a: {size: 4 MiB}, b: {size: 4 MiB, memory: esram}}\nstreams:";
        for (unsigned engine = 0; engine < engines; ++engine) {
            const std::string offset = std::to_string(engine) + " MiB";
            text.append("\n  dma")
                .append(std::to_string(engine + 1))
                .append(": [copy: {from: a, to: b, bytes: 1 MiB, from_offset: ")
                .append(offset)
                .append(", to_offset: ")
                .append(offset)
                .append("}]");
        }
        return run(text)["esram.gb_per_s"];
    };
    EXPECT_THAT(rate(1), between(24, 32 * 0.853));
    EXPECT_THAT(rate(4), between(24, 32 * 0.853));
}

TEST_F(Dma, ZlibInflatesWhatEngine3Wrote) {
    const Report result = coding("dma3", "lz_encode", text_like());
    std::uint32_t length = 0;
    read("out").copy(reinterpret_cast<char*>(&length), 4);
    EXPECT_TRUE(through_zlib(read("out").substr(4, length), 10, false) == text_like());
    EXPECT_THAT(result["time_ns"], within(0.01, 100'000 / 0.163));
}

TEST_F(Dma, Engine3InflatesWhatZlibWroteWithAWindowOfUpTo4KiB) {
    for (const int window_bits : {9, 12}) {
        const Report result = coding("dma3", "lz_decode",
                                     as_chunk(through_zlib(text_like(), window_bits, true)) + "left alone");
        EXPECT_TRUE(read("out") == text_like());
        EXPECT_THAT(result["time_ns"], within(0.01, 100'000 / 0.197));
    }
    const std::string far = text_like().substr(0, 20'000);
    EXPECT_THAT(complaint("dma3", "lz_decode", as_chunk(through_zlib(far + far, 15, true))),
                HasSubstr("window"));
}

TEST_F(Dma, ACorruptLzStreamIsBadInput) {
    const std::string stream = through_zlib(text_like(), 12, true);
    EXPECT_THAT(complaint("dma3", "lz_decode", as_chunk(stream.substr(0, 500))), HasSubstr("breaks off"));
    EXPECT_THAT(complaint("dma3", "lz_decode", as_chunk(stream).substr(0, 500)), HasSubstr("passes the end"));
    EXPECT_THAT(complaint("dma3", "lz_decode", as_chunk(std::string(100, '\xFF'))), HasSubstr("corrupt"));
    EXPECT_THAT(complaint("dma3", "lz_decode", as_chunk(through_zlib(std::string(100'001, 'a'), 12, true))),
                HasSubstr("larger than the destination"));
}

TEST_F(Dma, Engine4DecodesJpegToYuv) {
    std::vector<unsigned char> red(64 * 32 * 3);
    for (std::size_t pixel = 0; pixel < red.size(); pixel += 3) {
        red[pixel] = 255;
    }
    const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
    std::string file(tjBufSize(64, 32, TJSAMP_420), '\0');
    auto* buffer = reinterpret_cast<unsigned char*>(file.data());
    unsigned long size = 0;
    ASSERT_EQ(tjCompress2(encoder.get(), red.data(), 64, 0, 32, TJPF_RGB, &buffer, &size, TJSAMP_420, 100,
                          TJFLAG_NOREALLOC),
              0);
    EXPECT_EQ(coding("dma4", "jpeg_decode", file)["esram.write_bytes"], 64 * 32 * 3 / 2);
    const std::string planes = read("out");
    // Red by ITU-R BT.601, at full range.
    for (const auto& [offset, value] : {std::pair{0U, 76}, std::pair{2048U, 85}, std::pair{2560U, 255}}) {
        EXPECT_NEAR(static_cast<unsigned char>(planes[offset]), value, 1);
    }
    EXPECT_THAT(complaint("dma4", "jpeg_decode", file.substr(0, size - 20)), HasSubstr("corrupt"));
    EXPECT_THAT(complaint("system", "jpeg_decode", "not a picture"), HasSubstr("corrupt"));
}

TEST_F(Dma, TheWrongEngineOrTooLargeAChunkIsBadInput) {
    const auto asking = [&](const std::string& stream) {
        return refusal("resources: {a: {size: 4 MiB}, b: {size: 4 MiB}}\nstreams: {" + stream + "}");
    };
    EXPECT_THAT(asking("dma1: [lz_decode: {from: a, to: b}]"),
                HasSubstr(":3: lz_decode: dma1 has no such codec; expected the step on dma3"));
    EXPECT_THAT(asking("dma3: [jpeg_decode: {from: a, to: b}]"), HasSubstr("expected the step on dma4"));
    EXPECT_THAT(asking("dma3: [lz_encode: {from: a, to: b}]"), HasSubstr("at most 4194272"));
}

} // namespace
} // namespace durango::test
