#include "support/program.hpp"

namespace durango::test {
namespace {

using testing::HasSubstr;

class Presets : public Program {
protected:
    const std::string reading = R"(
vars: {memory: write_combined}
resources: {data: {size: 4 MiB, memory: "${memory}"}}
streams: {gen0: [traffic: {resource: data}]})";
    const std::string saturating =
        " --set generator.requests_per_clock=8 --set generator.outstanding=4096 --set dram.read_tokens=0";
};

TEST_F(Presets, ReachMostOfThePublishedPeaks) {
    EXPECT_THAT(run(reading, "--preset ps4" + saturating)["dram.gb_per_s"], between(0.85 * 176, 176));
    EXPECT_THAT(run(reading, "--preset xbox-one-x" + saturating)["dram.gb_per_s"],
                between(0.85 * 326.4, 326.4));
    EXPECT_THAT(run(reading, "--preset xbox-one-s --set vars.memory=esram")["esram.gb_per_s"],
                within(0.01, 4 * 32 * 0.914));
}

TEST_F(Presets, AStreamInOneBankGroupLosesAClockInThree) {
    const Report result = run(reading, "--preset ps4 --set dram.bank_groups=1" + saturating);
    EXPECT_THAT(result["dram.gb_per_s"], between(0.9 * 176 * 2 / 3, 176.0 * 2 / 3));
}

TEST_F(Presets, WithoutEsramAScenarioRunsFromDramAndSaysSo) {
    const Report result = run(reading, "--preset ps4 --set vars.memory=esram");
    EXPECT_EQ(result["garlic.read_bytes"], 4 << 20);
    EXPECT_THAT(result.json["warnings"].dump(), HasSubstr("run from DRAM: data"));
}

TEST_F(Presets, TheFrameRunsOnEach) {
    for (const std::string preset : {"xbox-one-s", "xbox-one-x", "ps4"}) {
        const Report frame = report("run frame/deferred_1080p --set vars.width=128 --set vars.height=72 "
                                    "--set display.refresh_rate=1kHz --preset " +
                                    preset);
        EXPECT_EQ(frame["display.frames"], 1);
    }
}

TEST_F(Presets, AUsersFileLiesBesideTheScenarioAndBelowItsSettings) {
    write("mine/machine.yaml", "name: slim\npreset: PS4\nset: {gpu: {clock: 1 GHz}, gpu.compute_units: 20}");
    write("mine/run.yaml",
          "version: 1\nplatform: {preset: machine.yaml, set: {gpu.compute_units: 24}}" + reading);
    const nlohmann::json result = report("run mine/run.yaml").json;
    EXPECT_EQ(result["preset"], "slim");
    EXPECT_EQ(result["config"]["dram.channels"], 8);
    EXPECT_EQ(result["config"]["gpu.clock"], 1e9);
    EXPECT_EQ(result["config"]["gpu.compute_units"], 24);

    write("mine/machine.yaml", "\nset: {gpu.clok: 1 GHz}");
    EXPECT_THAT(durango("run mine/run.yaml").errors, HasSubstr("machine.yaml:2"));
}

TEST_F(Presets, TheDumpedConfigReproducesARun) {
    const Report first = run("platform: {set: {mcd.latency: 30}}" + reading,
                             "--seed 7 --set mcd.latency=40 --set gpu.clock=1.1234567891ns --set "
                             "vars.memory=cached_coherent --dump-config all.yaml");
    EXPECT_TRUE(report("run test.yaml --config all.yaml").json == first.json);
}

} // namespace
} // namespace durango::test
