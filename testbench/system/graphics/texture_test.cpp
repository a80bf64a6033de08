#include <support/program.hpp>

namespace durango::test {
namespace {

class Textures : public Program {
protected:
    /// One group of 8x8 threads fetches, and stores what it gets.
    void expect_fetch(const std::string& fetch, const std::string& expected,
                      const std::string& tiling = "2d") const {
        run("resources:\n  image: {width: 16, height: 16, mips: 3, format: rgba16f, tiling: " + tiling +
            R"(, init: {color: [x * one, y * one, mip * one]}}
  seen: {width: 8, height: 8, format: rgba32f, expect: {color: [)" +
            expected + R"(]}}
kernels:
  k: {code: [let: {x: lane % 8, y: lane / 8}, )" +
            fetch + R"(, store: {to: seen, at: [x, y], value: c}]}
streams: {compute0: [dispatch: {kernel: k, groups: 1}]})");
    }

    Report fetching(const std::string& format, const std::string& fetch, unsigned count = 100) const {
        return run("resources: {image: {width: 16, height: 16, mips: 2, format: " + format +
                   "}}\nkernels: {k: {code: [loop: {count: " + std::to_string(count) + ", code: [" + fetch +
                   "]}]}}\nstreams: {compute0: [dispatch: {kernel: k, groups: 1}]}");
    }
};

TEST_F(Textures, GiveWhatTheirFiltersDefine) {
    const std::string at =
        "sample: {from: image, as: c, uv: [(x * 4 + 3) * one / 64, (y * 4 + 2) * one / 64], filter: ";
    for (const char* tiling : {"2d", "1d", "linear", "display"}) {
        expect_fetch(at + "bilinear}", "x * one + 0.25, y * one, 0", tiling);
    }
    expect_fetch(at + "point}", "x * one, y * one, 0");
    expect_fetch(at + "gather}", "x * one, x * one + one, x * one + one, x * one");
    expect_fetch("load: {from: image, at: [x, 1], mip: 1, as: c}", "x * one, 1, 1");
    expect_fetch("sample: {from: image, as: c, uv: [0.5, 0.5], lod: 0.25, filter: trilinear}",
                 "6.5, 6.5, 0.25");
    expect_fetch("sample: {from: image, as: c, uv: [0, 1.03125]}", "7.5, 0, 0"); // it wraps
}

TEST_F(Textures, ChooseTheirMipFromAQuadsSpread) {
    run(R"(
resources:
  image: {width: 256, height: 256, mips: all, format: r16f, init: {color: [mip * one]}}
  target: {width: 64, height: 64, format: r16f, expect: {color: [2]}}
kernels: {k: {code: [sample: {from: image, filter: trilinear, as: c}, export: {color: c}]}}
streams: {graphics: [draw: {target: target, pixel_kernel: k}]})");
}

TEST_F(Textures, FilterThirtyTwoBitsALaneInAClockAndNeverCoalesce) {
    const auto clocks = [&](const std::string& format, const std::string& fetch) {
        const Report result = fetching(format, fetch);
        EXPECT_EQ(result["ta.coalesced"], 0);
        return result["tcp.busy_cycles.lookup"] / 100;
    };
    EXPECT_EQ(clocks("r32f", "load: {from: image}"), 16);
    EXPECT_EQ(clocks("rgba32f", "load: {from: image}"), 16);
    EXPECT_EQ(clocks("rgba8", "sample: {from: image}"), 16);
    EXPECT_EQ(clocks("bc7", "sample: {from: image}"), 16);
    EXPECT_EQ(clocks("rgba8", "sample: {from: image, filter: trilinear}"), 32);
    EXPECT_EQ(clocks("rgba32f", "sample: {from: image}"), 64);
}

TEST_F(Textures, ALoadIsCheaperThanASample) {
    const auto latency = [&](const std::string& fetch) {
        return fetching("rgba8", fetch + ", wait: loads")["shader.read_latency_ns.p50"];
    };
    EXPECT_LT(latency("load: {from: image}"), latency("sample: {from: image, filter: point}"));
}

} // namespace
} // namespace durango::test
