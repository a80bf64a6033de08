/// The commands that say why: the bottleneck report, `sensitivity`, `compare` and `place`.

#include "support/program.hpp"

namespace durango::test {
namespace {

using testing::HasSubstr;

struct Bound {
    std::string name;
    std::string scenario;
    std::string bottleneck;
    std::vector<std::string> remedies;
};

const std::vector<Bound> bounds{
    {"Alu",
     "kernels: {k: {code: [alu: 400]}}\nstreams: {graphics: [dispatch: {kernel: k, groups: 960}]}",
     "simd vector_alu",
     {"gpu.compute_units"}},
    {"TcpConflicts",
     R"(resources: {data: {size: 4 KiB}}
kernels: {k: {code: [loop: {var: i, count: 64, code: [load: {from: data, offset: "lane * 64 + i % 16 * 4"}]}]}}
streams: {graphics: [dispatch: {kernel: k, groups: 120}]})",
     "tcp read_conflict",
     {"gpu.compute_units"}},
    {"Onion",
     "resources: {data: {size: 1 MiB, memory: cached_coherent}}\nstreams: {gen0: [traffic: {resource: "
     "data}]}",
     "onion bandwidth",
     {"onion.channel_read_bandwidth", "onion.channels", "ONION bandwidth"}},
    {"Hub",
     "resources: {data: {size: 1 MiB}}\nstreams: {gen0: [traffic: {resource: data, via: hub}]}",
     "hub read_path",
     {"hub.width", "Hub width"}},
    {"Dram",
     "resources: {data: {size: 2 MiB}}\nstreams: {gen0: [traffic: {resource: data}]}",
     "dram data_bus",
     {"dram.channels"}}};

class BoundBy : public Program, public testing::WithParamInterface<std::size_t> {};

TEST_P(BoundBy, IsNamedAndItsRemedyRanksFirst) {
    const Bound& bound = bounds[GetParam()];
    EXPECT_EQ(run(bound.scenario).bottleneck(), bound.bottleneck);
    const auto best =
        nlohmann::json::parse(durango("sensitivity test.yaml --json -").out).at("changes").at(0);
    EXPECT_THAT(bound.remedies, testing::Contains(best.at("name")));
    EXPECT_GT(best.at("saved"), 0.1);
}

INSTANTIATE_TEST_SUITE_P(Causes, BoundBy, testing::Range<std::size_t>(0, bounds.size()),
                         [](const auto& index) { return bounds[index.param].name; });

using Studies = Program;

TEST_F(Studies, SramAndDramCommandsAreCountedAsACost) {
    const std::string reading =
        "resources: {data: {size: 64 KiB}}\nstreams: {gen0: [traffic: {resource: data}]}";
    const Report stock = run(reading);
    EXPECT_EQ(stock["dram.commands.access"], 1024);
    EXPECT_EQ(stock["dram.commands.activate"], 4 * 8); // a row in each bank of each channel
    EXPECT_EQ(run(reading, "--set gpu.tcc.slice_size=256KiB")["sram_bytes"] - stock["sram_bytes"],
              4 * 128 * 1024);
}

TEST_F(Studies, CompareNamesTheParameterTheStepAndTheCause) {
    write("two.yaml", R"(version: 1
resources: {plain: {size: 256 KiB}, shared: {size: 256 KiB, memory: cached_coherent}}
streams: {gen0: [traffic: {name: plain, resource: plain}, traffic: {name: shared, resource: shared}]})");
    durango("run two.yaml --json a.json");
    durango("run two.yaml --json b.json --set onion.channel_read_bandwidth=6GB/s");
    const auto found = nlohmann::json::parse(durango("compare a.json b.json --json -").out);
    EXPECT_EQ(found["inputs"], R"({"onion.channel_read_bandwidth": {"before": 12e9, "after": 6e9}})"_json);
    EXPECT_EQ(found["times"][1]["before_ns"], found["times"][1]["after_ns"]);
    EXPECT_THAT(found["times"][2]["after_ns"].get<double>(), within(0.05, 256 * 1024 / 12.0));
    EXPECT_EQ(found["explanations"][0]["cause"], "onion bandwidth");

    write("other.json", R"({"version": 1, "status": "passed", "metrics": {}, "steps": {}})");
    for (const std::string file : {"two.yaml", "other.json"}) {
        const Outcome outcome = durango("compare a.json " + file);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.errors, HasSubstr(file));
    }
}

TEST_F(Studies, PlaceSplitsAResourceSharesPagesOverTimeAndLeavesTheCpuItsOwn) {
    write("in/words.bin", "abcd");
    write("in/hot.yaml", R"(version: 1
resources:
  cold: {size: 512 KiB, init: {file: words.bin}}
  table: {size: 512 KiB}
  early: {size: 128 KiB, transient: true}
  late: {size: 128 KiB, transient: true}
  cpu_side: {size: 64 KiB}
kernels:
  fill_early: {code: [store: {to: early, offset: thread * 4, value: 1}]}
  fill_late: {code: [store: {to: late, offset: thread * 4, value: 1}]}
streams:
  cpu0: [read: {resource: cpu_side, bytes: 64}]
  gen0:
    - traffic: {resource: cold, bytes: 128 KiB}
    - traffic: {resource: table, offset: 256 KiB, range: 128 KiB, bytes: 4 MiB}
    - signal: go
  graphics:
    - wait: go
    - map_esram: {resource: early}
    - repeat: {count: 8, steps: [dispatch: {kernel: fill_early, groups: 512}, flush_gpu_caches]}
    - unmap_esram: {resource: early}
    - map_esram: {resource: late}
    - repeat: {count: 8, steps: [dispatch: {kernel: fill_late, groups: 512}, flush_gpu_caches]}
)");
    const auto advice = nlohmann::json::parse(
        durango("place in/hot.yaml --set esram.size=256KiB --out placed.yaml --json -").out);
    EXPECT_EQ(advice["pages"], R"({"table": 2, "early": 2, "late": 2})"_json);
    EXPECT_THAT(read("placed.yaml"), HasSubstr("esram: [4-5]"));
    EXPECT_EQ(report("run placed.yaml")["time_ns"], advice["best"]);
    EXPECT_EQ(report("run in/hot.yaml")["time_ns"], advice["baseline"]);
    EXPECT_LT(advice["best"], advice["candidates"]["First come, first served"]);
}

} // namespace
} // namespace durango::test
