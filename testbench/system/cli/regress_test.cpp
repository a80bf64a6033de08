#include "support/program.hpp"

namespace durango::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Regress : public Program {
protected:
    Regress() {
        const std::string reading =
            "version: 1\nresources: {data: {size: 4 KiB}}\nstreams: {gen0: [traffic: {resource: data}]}\n";
        write("suite/good.yaml", reading);
        write("suite/deeper/a <wrong> one.yaml", reading + "expect: {garlic.read_bytes: 1}");
    }
};

TEST_F(Regress, NamesEachFailureWithTheCommandThatReproducesIt) {
    const Outcome outcome = durango("regress suite --seed 4 --seeds 2 --junit junit.xml");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("2 of 4 runs passed"));
    const std::string command = "durango run 'suite/deeper/a <wrong> one.yaml' --seed 5 --check";
    EXPECT_THAT(outcome.out, HasSubstr(command));
    EXPECT_EQ(shell(command).status, 1);
    EXPECT_EQ(shell("xmllint --xpath 'count(//testcase/failure)' junit.xml").out, "2\n");
}

TEST_F(Regress, ExitsWithItsWorstRun) {
    write("suite/stuck.yaml", "version: 1\nstreams: {gen0: [wait: nobody]}");
    EXPECT_EQ(durango("regress suite").status, 3);
}

TEST_F(Regress, AnInterruptStopsItsRunsAndCountsThemAsErrors) {
    write("long.yaml", "version: 1\nresources: {data: {size: 1 MiB}}\nstreams: {gen0: [traffic: {resource: "
                       "data, bytes: 64 GiB}]}");
    EXPECT_EQ(shell("timeout --foreground --preserve-status -s INT 1 durango regress long.yaml --seeds 3 "
                    "--junit junit.xml")
                  .status,
              130);
    EXPECT_EQ(shell("xmllint --xpath 'count(//testcase/error)' junit.xml").out, "3\n");
}

TEST_F(Regress, MergesCoverageAndListsItsHoles) {
    write("esram.yaml", "version: 1\nresources: {data: {size: 4 KiB, memory: esram}}\nstreams: {gen0: "
                        "[traffic: {resource: data}]}");
    const auto holes =
        nlohmann::json::parse(durango("regress suite/good.yaml esram.yaml --json -").out)["holes"];
    EXPECT_THAT(holes, Contains("onion.read_bytes"));
    EXPECT_THAT(holes, Not(Contains("garlic.read_bytes")));
    EXPECT_THAT(holes, Not(Contains("esram.read_bytes")));
}

TEST_F(Regress, PerturbingChangesTheMachineAndSkipsExpectationsOnMetrics) {
    const Report perturbed = report("run suite/deeper/*.yaml --perturb");
    EXPECT_NE(perturbed["time_ns"], report("run suite/good.yaml")["time_ns"]);
    EXPECT_EQ(perturbed["garlic.read_bytes"], 4096);
}

TEST_F(Regress, EveryKindOfLinkTakesRandomStallsAndShrunkenQueues) {
    const Outcome frame =
        durango("regress frame --set vars.width=128 --set vars.height=72 --perturb --seeds 3");
    EXPECT_EQ(frame.status, 0) << frame.out;
    const Outcome others =
        durango("regress shaders/histogram sharing/memory_types sharing/ring_depth --perturb --seeds 2");
    EXPECT_EQ(others.status, 0) << others.out;
}

} // namespace
} // namespace durango::test
