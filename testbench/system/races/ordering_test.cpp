/// What orders two commands, and what does not.
#include "race_fixture.hpp"

namespace durango::test {
namespace {

class Ordering : public RaceFixture {
protected:
    Findings of_streams(const std::string& streams) const {
        return findings_of(R"(
platform: {set: {display.width: 32, display.height: 16, display.blank_lines: 2, display.refresh_rate: 100 kHz}}
resources:
  data: {size: 1 KiB, init: 1, usage: dynamic}
  flag: {size: 4, memory: cached_coherent}
  front: {width: 32, height: 16, compression: false}
  back: {width: 32, height: 16, compression: false}
  depth: {width: 32, height: 16, format: d32f}
  chain: {width: 32, height: 32, mips: 2}
  passing: {width: 32, height: 16, memory: esram, transient: true}
kernels:
  look: {code: [load: {from: data, offset: thread * 4}]}
  fill: {code: [store: {to: data, offset: thread * 4, value: 2}]}
  even: {code: [store: {to: data, offset: thread * 2, size: 1, value: 2}]}
  odd: {code: [store: {to: data, offset: thread * 2 + 1, size: 1, value: 2}]}
  count: {code: [atomic: {to: data, offset: 0}]}
  pixels: {code: [store: {to: data, offset: (pixel.y * 32 + pixel.x) * 2, size: 2, value: 2}]}
  first_mip: {code: [sample: {from: chain, uv: [0, 0], lod: 0}]}
  second_mip: {code: [sample: {from: chain, uv: [0, 0], lod: 1}]}
streams:
  )" + streams);
    }

    const std::string look = "dispatch: {kernel: look, groups: 2}";
    const std::string fill = "dispatch: {kernel: fill, groups: 2}";
    const Findings none = {};
    const Findings needs_wait{"read_after_write data wait"};
};

TEST_F(Ordering, BytesThatDifferAndAtomicsDoNotRace) {
    EXPECT_EQ(of_streams("{compute0: [dispatch: {kernel: even, groups: 4}], compute1: [dispatch: {kernel: "
                         "odd, groups: 4}]}"),
              none);
    const std::string count = "dispatch: {kernel: count, groups: 4}";
    EXPECT_EQ(of_streams("{compute0: [" + count + ", " + count + "], compute1: [" + count + "]}"), none);
    EXPECT_EQ(of_streams("{compute0: [" + count + ", " + look + "]}"),
              Findings{"read_after_write data barrier"});
}

TEST_F(Ordering, ASignalCoversOnlyTheStepsBeforeItAndPassesOnWhatItsStreamKnows) {
    EXPECT_EQ(
        of_streams("{compute0: [signal: a, " + fill + "], compute1: [wait: a, delay: 50 us, " + look + "]}"),
        needs_wait);
    EXPECT_EQ(of_streams("{compute0: [" + fill +
                         ", signal: a], cpu0: [wait: a, signal: b], compute1: [wait: b, " + look + "]}"),
              none);
    EXPECT_EQ(of_streams("{compute0: [signal: a, " + fill +
                         ", signal: a], compute1: [delay: 50 us, wait: a, " + look + "]}"),
              needs_wait);
}

TEST_F(Ordering, AFenceOrdersOnlyUpToTheValueThatIsWaitedFor) {
    const auto with = [&](const std::string& second, const std::string& awaited) {
        return of_streams("{compute0: [fence: {resource: flag, value: 1}, " + fill +
                          ", fence: {resource: flag, value: " + second +
                          "}], compute1: [delay: 50 us, wait_fence: {resource: flag, value: " + awaited +
                          "}, " + look + "]}");
    };
    EXPECT_EQ(with("2", "2"), none);
    EXPECT_EQ(with("2", "1"), needs_wait);
    EXPECT_EQ(with("1", "1"), needs_wait);
}

TEST_F(Ordering, AFenceThatACoreResetsOrWritesOrdersAgain) {
    EXPECT_EQ(of_streams("{cpu0: [write: {resource: data}, write: {resource: flag, value: 1}], compute0: "
                         "[wait_fence: {resource: flag}, " +
                         look + "]}"),
              none);
    EXPECT_EQ(of_streams("{compute0: [fence: {resource: flag}, signal: a, wait: b, " + fill +
                         ", fence: {resource: flag}], "
                         "cpu0: [wait: a, write: {resource: flag, value: 0}, signal: b], compute1: [wait: b, "
                         "wait_fence: {resource: flag}, " +
                         look + "]}"),
              none);
}

TEST_F(Ordering, AMapWaitsOnlyForWorkThatIsSureToHaveBeenSubmitted) {
    const auto with = [&](const std::string& delay, const std::string& type) {
        return of_streams("{compute0: [" + delay + look +
                          "], cpu0: [delay: 50 us, map: {resource: data, type: " + type +
                          "}, write: {resource: data}]}");
    };
    EXPECT_EQ(with("", "write"), none);
    EXPECT_EQ(with("", "write_no_overwrite"), Findings{"write_after_read data wait"});
    EXPECT_EQ(with("delay: 1 us, ", "write"), Findings{"write_after_read data wait"});
}

TEST_F(Ordering, ABackgroundStepFollowsItselfButNothingElse) {
    const std::string background = "dispatch: {kernel: fill, groups: 2, background: true}";
    EXPECT_EQ(of_streams("{compute0: [" + background + ", delay: 20 us]}"), none);
    EXPECT_THAT(of_streams("{compute0: [" + background + ", barrier, " + look + "]}"),
                testing::Contains(testing::EndsWith("data wait")));
}

TEST_F(Ordering, TheDisplayReadsAnImageUntilTheNextFlip) {
    const auto with = [&](const std::string& step) {
        return of_streams("{graphics: [draw: {target: front}, flush_gpu_caches, signal: drawn, wait: shown, "
                          "draw: {target: front}], "
                          "display: [wait: drawn, flip: {resource: front}, " +
                          step + ", signal: shown]}");
    };
    EXPECT_EQ(with("flip: {resource: back}"), none);
    EXPECT_EQ(with("scan_out"), Findings{"write_after_read front wait"});
}

TEST_F(Ordering, AQueueOrdersItsTargetsButNotItsShaders) {
    const std::string draw = "draw: {target: front, depth: depth, blend: add}";
    EXPECT_EQ(of_streams("{graphics: [clear: {target: depth}, " + draw + ", " + draw + "]}"), none);
    EXPECT_EQ(of_streams("{graphics: [draw: {target: front}], graphics1: [draw: {target: front}]}"),
              Findings{"write_after_write front wait"});
    const std::string stores = "draw: {target: front, pixel_kernel: pixels}";
    EXPECT_EQ(of_streams("{graphics: [" + stores + "]}"), none);
    EXPECT_EQ(of_streams("{graphics: [" + stores + ", " + stores + "]}"),
              Findings{"write_after_write data barrier"});
}

/// The second draw lies outside the target, so it ends before the first.
TEST_F(Ordering, ADrawThatEndsEarlyHidesNoRace) {
    const auto with = [&](const std::string& between, const std::string& other_queue) {
        return of_streams(
            "{graphics: [delay: 20 us, draw: {target: front}, " + between +
            ", draw: {target: front, geometry: {rectangles: [[900, 0], [902, 2]]}}], graphics1: " +
            other_queue + "}");
    };
    const Findings race{"write_after_write front wait"};
    EXPECT_EQ(with("wait: cleared", "[clear: {target: front}, signal: cleared]"), race);
    EXPECT_EQ(with("signal: drawn", "[wait: drawn, clear: {target: front}]"), race);
}

TEST_F(Ordering, SamplingReadsOnlyTheMipsThatItUses) {
    const auto with = [&](const std::string& kernel) {
        return of_streams("{dma1: [fill: {resource: chain, mip: 1, color: [1, 1, 1, 1]}], compute0: "
                          "[dispatch: {groups: 1, kernel: " +
                          kernel + "}]}");
    };
    EXPECT_EQ(with("first_mip"), none);
    EXPECT_EQ(with("second_mip"), Findings{"read_after_write chain wait"});
}

TEST_F(Ordering, BlendingReadsATransientTarget) {
    const auto with = [&](const std::string& steps) {
        return of_streams("{graphics: [map_esram: {resource: passing}, " + steps +
                          "draw: {target: passing, blend: add}]}");
    };
    EXPECT_EQ(with("clear: {target: passing}, "), none);
    EXPECT_EQ(with(""), Findings{"never_written passing write_first"});
}

TEST_F(Ordering, ABarrierInTheGdsOrdersGroups) {
    const auto with = [&](const std::string& barrier) {
        return findings_of(R"(
resources: {data: {size: 1 KiB}}
kernels:
  rotate: {code: [store: {to: data, offset: thread * 4, value: 1}, )" +
                           barrier + R"(load: {from: data, offset: (thread + 64) % 256 * 4}]}
streams: {compute0: [dispatch: {kernel: rotate, groups: 4}]})");
    };
    EXPECT_EQ(with("gds: {op: barrier}, "), none);
    EXPECT_EQ(with(""), Findings{"read_after_write data split_work"});
}

/// An odd factor permutes the words, so each store has its own. A wave's 6,400 are enough to be merged.
TEST_F(Ordering, OneWordIsFoundAmongManyScatteredOnes) {
    const auto reading_word_of = [&](const std::string& thread) {
        return findings_of(R"(
resources: {data: {size: 256 KiB}}
kernels:
  scatter:
    code:
      - loop: {var: i, count: 100, code: [store: {to: data, offset: (i * 256 + thread) * 40503 % 65536 * 4, value: 1}]}
      - load: {from: data, offset: "(thread == 0 ? )" +
                           thread + R"( : thread) * 40503 % 65536 * 4"}
streams: {compute0: [dispatch: {kernel: scatter, groups: 2, threads: 128}]})");
    };
    EXPECT_EQ(reading_word_of("63"), none);
    EXPECT_THAT(reading_word_of("64"), testing::ElementsAre(testing::EndsWith("data group_barrier")));
    EXPECT_THAT(reading_word_of("128"), testing::ElementsAre(testing::EndsWith("data split_work")));
    EXPECT_EQ(reading_word_of("100 * 256"), none);
}

} // namespace
} // namespace durango::test
