/// The verdict names the limit, its parameter helps, and every report and study uses it.

#include "support/program.hpp"

namespace durango::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct KnownLimit {
    std::string name;
    std::string scenario;
    std::string limit;
    std::string relief;
};

std::string dispatching(const std::string& kernel, const std::string& steps, const std::string& rest = "") {
    return rest + "\nkernels: {k: " + kernel + "}\nstreams: {compute0: [" + steps + "]}\n";
}

const std::string source = "resources: {source: {size: 2 MiB}}";

const std::vector<KnownLimit> known_limits{
    // 48 waves with a SIMD each, in which a turn of the loop is 20 clocks of branch and 8 of arithmetic.
    {"Branches",
     dispatching("{vgprs: 256, code: [loop: {var: i, count: 2000, unroll: false, code: [alu: 1]}]}",
                 "dispatch: {name: s, kernel: k, groups: 48}"),
     "simd taken_branch", "gpu.cu.taken_branch=10"},
    {"CommandProcessor",
     dispatching("{code: [alu: 1]}",
                 "repeat: {count: 4000, steps: [dispatch: {name: s, kernel: k, groups: 1}]}"),
     "cp packet_rate", "gpu.cp.packet_time=8"},
    {"WaveLaunch", dispatching("{code: [alu: 1]}", "dispatch: {name: s, kernel: k, groups: 50000}"),
     "cp wave_launch", "gpu.cp.wave_interval=1"},
    {"ScalarIssue",
     dispatching("{code: [scalar: 1000, alu: 50]}", "dispatch: {name: s, kernel: k, groups: 960}"),
     "simd scalar_alu", "gpu.compute_units=24"},
    {"Occupancy",
     dispatching("{vgprs: 256, code: [load: {from: source, offset: thread * 4}]}",
                 "dispatch: {name: s, kernel: k, groups: 2000}", source),
     "shader occupancy", "gpu.cu.vgprs=512"},
    {"Latency",
     dispatching(
         "{code: [loop: {var: i, count: 100, code: [load: {from: source, offset: i * 256}, wait: loads]}]}",
         "dispatch: {name: s, kernel: k, groups: 1}", source),
     "simd memory_latency", "garlic.latency=45"},
    {"Barriers", dispatching("{code: [alu: 1]}", "repeat: {name: s, count: 200, steps: [barrier]}"),
     "cp barrier", "gpu.cp.cache_command_latency=25"},
    {"Flush", "streams: {compute0: [flush_gpu_caches: {name: s}]}", "tcc flush", "gpu.tcc.flush_rate=2"},
    // Only a few reads are in a controller at a time. The others wait in GARLIC, which uses up its credits.
    {"RowMisses",
     "resources: {all: {size: 16 MiB}}\nstreams: {gen0: [traffic: {name: s, resource: all, bytes: 256 KiB, "
     "pattern: random}]}",
     "dram row_miss", "dram.channels=8"},
    {"PageWalks",
     "resources: {all: {size: 2 GiB}}\nstreams: {gen0: [traffic: {name: s, resource: all, bytes: 128 KiB, "
     "pattern: random}]}",
     "mcd tlb_miss", "mcd.tlb_miss_latency=32"},
    {"Indices",
     R"(resources: {out: {width: 8, height: 8}, order: {size: 240000, init: (index / 3 % 30) * 0x10001 + 0x10000}}
kernels: {v: {source: nothing.hlsl}}
streams: {graphics: [draw: {name: s, target: out, vertex_kernel: v, indices: order, index_size: 2, geometry: {count: 120000}}]}
platform: {set: {gpu.raster.index_lines: 16}})",
     "raster index_fetch", "gpu.raster.index_lines=32"},
    {"FillRate", R"(resources: {color: {width: 512, height: 256, memory: esram}}
kernels: {shade: {code: [alu: 30, export: {color: [1, 0, 0]}]}}
streams: {graphics: [draw: {name: s, target: color, pixel_kernel: shade}]})",
     "cb quad_rate", "gpu.render_backends=8"},
    {"AStepsOwnWindow",
     source + "\nstreams: {gen0: [traffic: {name: s, resource: source, bytes: 64 KiB, outstanding: 4}]}",
     "gen0 outstanding", "garlic.latency=45"},
    // Two groups fill a CU's registers and its LDS alike, so more of either alone changes nothing.
    {"TwoLimitersOfOccupancy",
     dispatching("{vgprs: 128, lds: 32 KiB, code: [loop: {var: i, count: 8, code: [lds: {op: load, offset: "
                 "lane * 4}, wait: all]}]}",
                 "dispatch: {name: s, kernel: k, groups: 480, threads: 256}"),
     "shader occupancy", "gpu.lds.latency=32"},
    // 48 credits for a round trip of about 350 clocks leave ONION a third of its bandwidth unused.
    {"AWindowThatIsSeldomSeenFull", R"(resources: {shared: {size: 512 KiB, memory: cached_coherent}}
streams: {gen0: [traffic: {name: s, resource: shared}]}
platform: {set: {onion.credits: 48}})",
     "onion credits", "onion.credits=96"}};

class Limited : public Program, public testing::WithParamInterface<std::size_t> {};

TEST_P(Limited, IsNamedOnceAndItsParameterHelps) {
    const KnownLimit& known = known_limits[GetParam()];
    write("nothing.hlsl", "float4 main() : SV_Position { return 0; }");
    write("limited.yaml", "version: 1\n" + known.scenario);
    const Outcome outcome = durango("run limited.yaml --json results.json");
    const Report before{nlohmann::json::parse(read("results.json"))};
    for (const nlohmann::json& part : {before.json, before.json["steps"]["s"]}) {
        const nlohmann::json& verdict = part["verdict"];
        EXPECT_EQ(Report{part}.bottleneck(), known.limit);
        EXPECT_EQ(verdict["parameter"], known.relief.substr(0, known.relief.find('=')));
        EXPECT_THAT(verdict["message"], HasSubstr("--set " + known.relief));
        EXPECT_EQ(part["bottlenecks"][0]["cause"], verdict["cause"]);
        EXPECT_THAT(part.value("diagnosis", verdict["message"]), testing::StartsWith(verdict["message"]));
    }
    EXPECT_THAT(outcome.out, HasSubstr("The limit of the run is " + known.limit));
    const Report after{nlohmann::json::parse(durango("run limited.yaml --json - --set " + known.relief).out)};
    EXPECT_LT(after["time_ns"], 0.9 * before["time_ns"]);
}

INSTANTIATE_TEST_SUITE_P(Verdict, Limited, testing::Range<std::size_t>(0, known_limits.size()),
                         [](const auto& index) { return known_limits[index.param].name; });

using Verdict = Program;

TEST_F(Verdict, WaitsAreNamedWithoutAParameter) {
    const Report result = run(R"(resources: {word: {size: 4}}
streams:
  compute0: [wait_fence: {name: poll, resource: word, value: 1}]
  compute1: [{delay: 50 us, name: sleep}, fence: {resource: word, value: 1}])");
    for (const auto& [step, limit] : {std::pair{"poll", "cp fence"}, {"sleep", "none waiting"}}) {
        EXPECT_EQ(result.bottleneck(step), limit);
        EXPECT_TRUE(result.json["steps"][step]["verdict"]["parameter"].is_null()) << step;
    }
}

TEST_F(Verdict, IsThatOfTheAgentThatEndsLast) {
    // The generator saturates ESRAM, but ends long before the chain of loads does.
    const std::string scenario = R"(resources: {fast: {size: 1 MiB, memory: esram}, word: {size: 256}}
kernels: {k: {code: [loop: {var: i, count: 100, code: [load: {from: word, offset: lane * 4}, wait: loads]}]}}
streams: {gen0: [traffic: {resource: fast}], compute0: [dispatch: {kernel: k, groups: 1}]})";
    const Report before = run(scenario);
    EXPECT_EQ(before.json["verdict"]["parameter"], "gpu.td.latency");
    EXPECT_LT(run(scenario, "--set gpu.td.latency=50")["time_ns"], 0.9 * before["time_ns"]);
}

TEST_F(Verdict, NamesNoParameterWhereTwoLimitsAreEqual) {
    // The DMA engines' path is as wide as the hub behind it.
    const std::string scenario = R"(resources: {a: {size: 512 KiB}}
streams: {dma1: [fill: {resource: a, value: 1}]})";
    const Report before = run(scenario);
    EXPECT_TRUE(before.json["verdict"]["parameter"].is_null());
    EXPECT_THAT(before.json["verdict"]["message"],
                AllOf(HasSubstr("is close"), HasSubstr("No one parameter")));
    EXPECT_GT(run(scenario, "--set dma.width=64B")["time_ns"], 0.96 * before["time_ns"]);
}

TEST_F(Verdict, ThoseOfADeferredFrameHoldWhenActedOn) {
    const std::string frame = "run " + shipped("frame/deferred_1080p.yaml") +
                              " --no-hazards --json - --set vars.width=320 --set vars.height=184";
    const nlohmann::json steps = nlohmann::json::parse(durango(frame).out)["steps"];
    for (const char* step : {"frame", "lighting"}) {
        const std::string message = steps[step]["verdict"]["message"];
        const std::string setting = message.substr(message.find("--set "));
        const Report after{
            nlohmann::json::parse(durango(frame + " " + setting.substr(0, setting.size() - 1)).out)};
        EXPECT_LT(after.of(step, "time_ns"), 0.9 * steps[step]["metrics"]["time_ns"].get<double>()) << step;
    }
}

TEST_F(Verdict, NamesTheL2WhereAStrideLoadsOneSliceAtATime) {
    const auto by_columns = [&](unsigned pitch) {
        return run(dispatching("{code: [load: {from: source, offset: thread % 512 * " +
                                   std::to_string(pitch) + " + thread / 512 * 4}]}",
                               "dispatch: {kernel: k, groups: 1024}", source));
    };
    const Report conflicting = by_columns(2048);
    EXPECT_EQ(conflicting.bottleneck(), "tcc slice_conflict");
    const Report padded = by_columns(2048 + 256);
    EXPECT_THAT(padded.json["bottlenecks"].dump(), Not(HasSubstr("slice_conflict")));
    EXPECT_LT(padded["time_ns"], 0.5 * conflicting["time_ns"]);
}

TEST_F(Verdict, OnlyLoadsThatCouldCoalesceAreSaidNotTo) {
    const auto diagnosis = [&](const std::string& code) -> std::string {
        return run(dispatching("{code: [" + code + ", store: {to: out, offset: thread * 4, value: 1}]}",
                               "dispatch: {kernel: k, groups: 16}",
                               "resources: {in: {size: 64 KiB}, out: {size: 4 KiB}}"))
            .json["diagnosis"];
    };
    const std::string dense = "load: {from: in, offset: thread * 4}";
    const std::string strided = "load: {from: in, offset: thread * 16}";
    EXPECT_THAT(diagnosis(dense), HasSubstr("100% of the loads coalesced"));
    EXPECT_THAT(diagnosis(dense + ", " + strided), HasSubstr("50% of the loads coalesced"));
    EXPECT_THAT(diagnosis(strided), HasSubstr("No load coalesced"));
    EXPECT_THAT(diagnosis("load: {from: in, offset: thread * 16, size: 16}"), Not(HasSubstr("coalesced")));
}

TEST_F(Verdict, TheDiagnosisNamesBankConflicts) {
    const auto diagnosis = [&](const std::string& stride) -> std::string {
        return run(dispatching("{lds: 8 KiB, code: [loop: {var: i, count: 100, code: [lds: {op: load, "
                               "offset: lane * " +
                                   stride + "}]}]}",
                               "dispatch: {kernel: k, groups: 48}"))
            .json["diagnosis"];
    };
    EXPECT_THAT(diagnosis("128"), HasSubstr("of the time to bank conflicts"));
    EXPECT_THAT(diagnosis("4"), Not(HasSubstr("bank conflicts")));
}

TEST_F(Verdict, SaysWhenNoLimitDominates) {
    const Report result =
        run(R"(resources: {plain: {size: 1 MiB}, shared: {size: 384 KiB, memory: cached_coherent}}
streams: {gen0: [traffic: {resource: plain, via: hub, bytes: 448 KiB}, traffic: {resource: shared}, delay: 16 us]})");
    EXPECT_THAT(result.json["verdict"]["message"], HasSubstr("No limit dominates"));
}

TEST_F(Verdict, CloseLimitsAreBothNamedAndNeitherVanishesFromAComparison) {
    write(
        "stream.yaml",
        "version: 1\nvars: {alu: 150}\n" +
            dispatching(
                R"({code: [load: {from: source, offset: thread * 16, size: 16}, wait: loads, alu: "${alu}"]})",
                "dispatch: {name: stream, kernel: k, groups: 2048}", source));
    durango("run stream.yaml --json a.json");
    durango("run stream.yaml --json b.json --set vars.alu=160");
    const Report after{nlohmann::json::parse(read("b.json"))};
    EXPECT_EQ(after.bottleneck(), "dram data_bus");
    EXPECT_THAT(after.json["verdict"]["message"], HasSubstr("is close: simd vector_alu"));
    const auto found = nlohmann::json::parse(durango("compare a.json b.json --json -").out);
    EXPECT_EQ(found["times"][0]["verdict_after"], after.json["verdict"]);
    EXPECT_THAT(found["explanations"].dump(),
                AllOf(HasSubstr("simd vector_alu"), Not(HasSubstr("data_bus"))));
}

TEST_F(Verdict, TablesCoverTheGoalsStep) {
    write("tail.yaml", R"(version: 1
platform: {set: {display.width: 256, display.height: 256}}
resources: {source: {size: 2 MiB}, screen: {width: 256, height: 256, tiling: display}}
kernels: {stream: {code: [load: {from: source, offset: thread * 16, size: 16}]}}
streams:
  graphics: [dispatch: {name: frame, kernel: stream, groups: 2048}, signal: finished]
  display: [wait: finished, flip: {resource: screen}, scan_out]
goal: steps.frame.time_ns)");
    const std::string text = durango("run tail.yaml --json results.json").out;
    const Report result{nlohmann::json::parse(read("results.json"))};
    const std::string rate =
        std::to_string(std::round(result.of("frame", "dram.gb_per_s") * 10) / 10).substr(0, 4);
    EXPECT_THAT(text, AllOf(testing::ContainsRegex("DRAM [^\n]* " + rate + " "), Not(HasSubstr("idle 100%")),
                            HasSubstr("Bottleneck, in frame"), HasSubstr("The limit of frame is")));
    EXPECT_EQ(result.bottleneck(), "display scan_out");
}

TEST_F(Verdict, TheTallyCountsADmaTransfer) {
    const Report result =
        run("resources: {a: {size: 4 KiB}, b: {size: 4 KiB}}\nstreams: {dma1: [copy: {from: a, to: b}]}");
    EXPECT_EQ(result.json["requests"], R"({"issued": 1, "completed": 1})"_json);
}

TEST_F(Verdict, SensitivityTriesItsParameterAndRanksNothingWithinTheNoise) {
    write("noisy.yaml", R"(version: 1
resources: {source: {size: 16 MiB}}
kernels: {gather: {code: [load: {from: source, offset: hash(thread) % 262144 * 64}]}}
streams:
  compute0: [dispatch: {name: gather, kernel: gather, groups: 128}]
  gen0: [traffic: {resource: source, pattern: random, rate: 10 GB/s, background: true}])");
    const std::string text = durango("sensitivity noisy.yaml --jobs 1 --json found.json").out;
    const auto found = nlohmann::json::parse(read("found.json"));
    EXPECT_GT(found["noise"], 0.005);
    EXPECT_EQ(found["changes"][0]["name"], found["verdict"]["parameter"]);
    for (const nlohmann::json& change : found["changes"]) {
        const std::string name = change["name"];
        const bool is_noise = std::abs(change["saved"].get<double>()) <= found["noise"];
        EXPECT_EQ(change["within_noise"], is_noise) << name;
        EXPECT_EQ(text.find("\n" + name + "  ") == std::string::npos, is_noise) << name;
        EXPECT_TRUE(is_noise || (name != "TCC size" && name != "TCP size")) << name; // no line is read twice
    }
}

TEST_F(Verdict, ASweepExcusesTimingOnOtherMachinesButNotWrongData) {
    write("work.yaml", R"(version: 1
vars: {word: 0}
resources: {data: {size: 4, expect: "${word}"}}
kernels: {work: {code: [alu: 1000]}}
streams: {compute0: [dispatch: {name: work, kernel: work, groups: 480}]}
expect: {steps.work.time_ns: {min: 46 us, max: 49 us}})");
    const std::string sweep = "sweep work.yaml --jobs 1 --out points --vary gpu.compute_units=";
    const Outcome others = durango(sweep + "8,12,20");
    EXPECT_EQ(others.status, 0) << others.errors;
    EXPECT_THAT(others.out, testing::ContainsRegex("steps.work.time_ns\\s+at\\s+2\\s+of\\s+3\\s+points"));
    EXPECT_EQ(durango(sweep + "8 --set vars.word=1").status, 1);
    shell("sed -i 's/max: 49/max: 46/' work.yaml");
    EXPECT_EQ(durango(sweep + "12").status, 1); // its own machine
}

} // namespace
} // namespace durango::test
