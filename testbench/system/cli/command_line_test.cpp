#include <support/program.hpp>

namespace durango::test {
namespace {

using CommandLine = Program;

TEST_F(CommandLine, SetOverridesTheScenarioWhichOverridesThePreset) {
    const nlohmann::json config = run(R"(
platform: {preset: reference-dct, set: {dram.channels: 2, gpu: {clock: 800 MHz}}}
streams: {gen0: [delay: 1 ns]})",
                                      "--set gpu.clock=914MHz")
                                      .json["config"];
    EXPECT_EQ(config["dram.write_policy"], "unified");
    EXPECT_EQ(config["dram.channels"], 2);
    EXPECT_EQ(config["gpu.clock"], 914'000'000);
}

TEST_F(CommandLine, ScenariosAsPeopleSaveThemGiveTheSameResults) {
    const Report clean = run(R"(
resources: {a: {size: 4096, memory: esram}, b: {size: 8192, memory: esram}}
streams: {gen0: [traffic: {resource: b, op: write}]})");
    write("my scénario.yaml",
          "\xEF\xBB\xBF---\r\nversion: 1\r\nresources:\r\n  a: &base {size: 4kb, memory: ESRAM}\r\n"
          "  b: {<<: *base, size: 0x2000}\r\nstreams:\r\n  gen0:\r\n  - traffic: {resource: b, op: Write}");
    EXPECT_EQ(report("run 'my scénario.yaml'").json["metrics"], clean.json["metrics"]);
}

TEST_F(CommandLine, TheReportFitsOneScreen) {
    const Outcome outcome = durango("run " + shipped("showcase.yaml"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_LE(std::count(outcome.out.begin(), outcome.out.end(), '\n'), 40);
    for (const char* part : {"GARLIC", "of peak", "p99", "refresh", "Bottleneck"}) {
        EXPECT_THAT(outcome.out, testing::HasSubstr(part));
    }
}

TEST_F(CommandLine, AStepThatOthersHoldBackNamesTheirWrites) {
    EXPECT_EQ(report("run " + shipped("showcase.yaml")).bottleneck("esram_held_back"),
              "mcd behind_onion_writes");
}

TEST_F(CommandLine, ListingsHaveTheContractsNames) {
    const std::string parameters = durango("params").out;
    for (const char* name :
         {"gpu.clock", "dram.channels", "dram.queue_depth", "esram.size", "qos.AGENT.priority"}) {
        EXPECT_THAT(parameters, testing::HasSubstr(name));
    }
    const std::string metrics = durango("metrics").out;
    for (const char* name :
         {"time_ns", "hub.gb_per_s", "agents.NAME.read_latency_ns.p99", "dram.read_latency_ns.max"}) {
        EXPECT_THAT(metrics, testing::HasSubstr(name));
    }
    EXPECT_THAT(durango("presets").out, testing::HasSubstr("reference-dct"));
}

TEST_F(CommandLine, ADryRunOnlyValidates) {
    write("stuck.yaml", "version: 1\nstreams: {gen0: [wait: never]}");
    EXPECT_EQ(durango("run stuck.yaml --dry-run").status, 0);
    EXPECT_EQ(durango("run stuck.yaml").status, 3);
}

std::vector<std::string> shipped_scenarios() {
    const std::filesystem::path folder = DURANGO_ROOT "/scenarios";
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".yaml") {
            files.insert(entry.path().lexically_relative(folder));
        }
    }
    return {files.begin(), files.end()};
}

class Shipped : public Program, public testing::WithParamInterface<std::string> {};

TEST_P(Shipped, MeetsItsOwnExpectations) {
    const Report result =
        report("run " + shipped(GetParam()) +
               (GetParam().find("1080p") != std::string::npos
                    ? " --set vars.width=320 --set vars.height=184 --set display.refresh_rate=1kHz"
                    : ""));
    EXPECT_GT(result.json["expectations"].size() + result.json["hazards"].size(), 0U);
    EXPECT_EQ(result.json["requests"]["issued"], result.json["requests"]["completed"]);
}

INSTANTIATE_TEST_SUITE_P(Scenarios, Shipped, testing::ValuesIn(shipped_scenarios()), [](const auto& test) {
    const std::filesystem::path file = test.param;
    return (file.has_parent_path() ? file.parent_path().string() + "_" : "") + file.stem().string();
});

} // namespace
} // namespace durango::test
