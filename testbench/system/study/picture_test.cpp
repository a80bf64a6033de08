/// The timeline, the waveforms and the request log. `testbench/pages` tests the pages.

#include "support/program.hpp"

namespace durango::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Pictures : public Program {
protected:
    Pictures() {
        write("names.yaml", R"(version: 1
name: </script><img src=x onerror=alert(1)>
resources: {"<b>fast</b>": {size: 64 KiB, memory: esram}, "=slow": {size: 256 KiB}}
streams:
  gen0:
    - traffic: {name: "<i>first</i>", resource: "<b>fast</b>", op: write, bytes: 6400}
    - traffic: {name: "second, too", resource: "=slow"})");
    }
};

TEST_F(Pictures, RecordingChangesNoResult) {
    const std::string frame = "run frame/deferred_1080p --set vars.width=128 --set vars.height=72 --set "
                              "display.refresh_rate=1kHz --json -";
    const std::string plain = durango(frame).out;
    EXPECT_THAT(plain, HasSubstr("\"passed\""));
    EXPECT_TRUE(durango(frame + " --html a --timeline b --vcd c --requests d --window 0..20us").out == plain);
}

TEST_F(Pictures, TheRequestLogHasARowForEachRequestOnTheChosenLinks) {
    durango("run names.yaml --requests all.csv --links gen0");
    EXPECT_EQ(shell("grep -c ',gen0,<i>first</i>,<b>fast</b>,write,0x[0-9a-f]*,64,ok' all.csv").out, "100\n");
    EXPECT_EQ(shell("grep -c \",\\\"second, too\\\",'=slow,read,\" all.csv").out, "4096\n");
    EXPECT_EQ(shell("wc -l <all.csv").out, "4197\n");
}

TEST_F(Pictures, TheTimelineHasTheStepsTheBytesAndTheRequestsOfItsWindow) {
    const Report result = report("run names.yaml --timeline t.json --window 1us..1.1us");
    double garlic_bytes = 0;
    std::pair<double, double> garlic; // since when, and how fast
    std::map<std::string, unsigned> phases;
    const auto timeline = nlohmann::json::parse(read("t.json"));
    for (const auto& event : timeline.at("traceEvents")) {
        ++phases[event.at("ph")];
        if (event["name"] == "second, too") {
            EXPECT_DOUBLE_EQ(event["dur"].get<double>() * 1e3, result.of("second, too", "time_ns"));
        } else if (event["name"] == "garlic reads") {
            garlic_bytes += (event["ts"].get<double>() - garlic.first) * 1e3 * garlic.second;
            garlic = {event["ts"], event["args"]["value"]};
        }
        EXPECT_TRUE((event["ph"] != "b" || event["ts"] <= 1.1) && (event["ph"] != "e" || event["ts"] >= 1));
    }
    EXPECT_THAT(garlic_bytes, within(0.02, 256 * 1024));
    EXPECT_EQ(phases["X"], 2U);
    EXPECT_GT(phases["b"], 100U);
    EXPECT_EQ(phases["b"], phases["e"]);
}

TEST_F(Pictures, GtkWaveTakesTheWaveformsWhoseDepthReachesTheLimitOnRequests) {
    durango("run names.yaml --vcd waves.vcd --links gen0 --set generator.outstanding=5");
    const std::string waves = shell("vcd2fst waves.vcd waves.fst && fst2vcd waves.fst").out;
    EXPECT_THAT(waves, HasSubstr(" depth "));
    EXPECT_THAT(waves, HasSubstr("0101 !"));
    EXPECT_THAT(waves, Not(HasSubstr("0110 !")));
}

TEST_F(Pictures, ABadOutputIsFoundBeforeTheRun) {
    for (const char* options : {"--html absent/a.html", "--vcd names.yaml", "--html a --timeline ./a",
                                "--vcd a --links nowhere", "--window 0..1us"}) {
        const Outcome outcome = durango(std::string("run names.yaml ") + options);
        EXPECT_EQ(outcome.status, 2) << options;
        EXPECT_EQ(outcome.out, "");
    }
}

} // namespace
} // namespace durango::test
