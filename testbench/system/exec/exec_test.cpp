/// `durango exec`, with the programs of testbench/opencl/.
#include <support/program.hpp>

#include <csignal>
#include <fstream>

namespace durango::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Exec : public Program {
protected:
    Report results_of(const std::string& arguments, int status = 0) {
        outcome = durango("exec --json exec.json " + arguments);
        EXPECT_EQ(outcome.status, status) << outcome.out << outcome.errors;
        return {nlohmann::json::parse(read("exec.json"))};
    }

    Outcome outcome;
};

TEST_F(Exec, RunsTheProgramOfTheManual) {
    const Report report = results_of("-- opencl_saxpy");
    EXPECT_EQ(outcome.out, "y[0] = 7\n");
    EXPECT_THAT(outcome.errors, HasSubstr("y[get_global_id(0)] += a"));
    EXPECT_GE(report.of("saxpy", "garlic.read_bytes"), 8 << 20);
}

TEST_F(Exec, GivesAKernelsStepItsProfiledTime) {
    const Report report = results_of("--check --html report.html -- opencl_guest profile");
    // Each of the six times is rounded to a nanosecond.
    EXPECT_NEAR(report.of("add", "time_ns"), std::stod(outcome.out), 3);
    EXPECT_EQ(report.json.at("kernels").at("add").at("lines").back().at("line"), 1);
    EXPECT_GT(report.of("host-to-device", "time_ns"), 0);
    EXPECT_GT(report.of("device-to-host", "time_ns"), 0);
    EXPECT_THAT(read("report.html"), HasSubstr("buffer0"));
}

TEST_F(Exec, TakesTheDevicesLimitsFromTheMachine) {
    EXPECT_EQ(durango("exec --set gpu.compute_units=6 -- opencl_guest describe").out, "6 compute units\n");
}

TEST_F(Exec, ChoosesMemoryByFlagsOrByTheCommandLine) {
    // The kernel's code and arguments also cross the buses.
    const auto has_the_buffer = between(4096 * 4, 4096 * 4 + 1024);
    EXPECT_THAT(results_of("-- opencl_guest for_host").of("add", "onion.read_bytes"), has_the_buffer);
    EXPECT_THAT(
        results_of("--memory all=write_combined -- opencl_guest for_host").of("add", "garlic.read_bytes"),
        has_the_buffer);
    const Report report =
        results_of("--memory buffer0=esram --memory buffer9=esram -- opencl_guest for_host");
    EXPECT_EQ(report.of("add", "esram.read_bytes"), 4096 * 4);
    EXPECT_THAT(outcome.errors, HasSubstr("--memory names buffer9"));
}

TEST_F(Exec, DumpsBuffers) {
    results_of("--timing off --dump buffer0=words -- opencl_guest for_host");
    EXPECT_EQ(read("words").size(), 4096U * 4);
    EXPECT_EQ(read("words").substr(400, 4), std::string("\1\0\0\0", 4));
}

TEST_F(Exec, ReportsWhatRanBeforeACrash) {
    const Report report = results_of("-- opencl_guest crash", 128 + SIGKILL);
    EXPECT_NEAR(report.of("add", "time_ns"), std::stod(outcome.out), 3);
    EXPECT_THAT(outcome.errors, HasSubstr("a signal ended the program"));
}

TEST_F(Exec, ReportsWhatRanBeforeAnInterruption) {
    outcome = shell("mkdir private; mkfifo said\n"
                    "TMPDIR=private durango exec --json exec.json -- opencl_guest never_end >said &\n"
                    "read line <said; kill $!; wait $!; status=$?; ls private; exit $status");
    EXPECT_EQ(outcome.status, 130) << outcome.errors;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(read("exec.json"), HasSubstr("\"interrupted\""));
}

TEST_F(Exec, StopsAKernelThatNeverEnds) {
    results_of("--set driver.instruction_limit=1000 -- opencl_guest never_end", 3);
    EXPECT_THAT(outcome.errors, testing::ContainsRegex("kernel 'spin', at .*\\.cl:2, in wave 0"));
    results_of("--max-time 50us -- opencl_guest never_end", 3);
    EXPECT_THAT(outcome.errors, HasSubstr("has not ended after 50 us"));
}

TEST_F(Exec, SumsTheProcessesOfAScriptAndKeepsItsStreamsAndStatus) {
    outcome = shell("echo in | durango exec --json exec.json -- "
                    "sh -c 'cd /; opencl_guest profile & opencl_guest profile; wait; cat; exit 9'");
    EXPECT_EQ(outcome.status, 9);
    double first = 0;
    double second = 0;
    std::string last;
    std::istringstream(outcome.out) >> first >> second >> last;
    EXPECT_EQ(last, "in");
    EXPECT_NEAR(Report{nlohmann::json::parse(read("exec.json"))}.of("add", "time_ns"), first + second, 6);
}

TEST_F(Exec, SaysWhenAProgramDoesNotUseOpenCl) {
    outcome = durango("exec -- echo --json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "--json\n");
    EXPECT_EQ(outcome.errors, "warning: 'echo' did not use OpenCL, so nothing was simulated\n");
}

TEST_F(Exec, RefusesBadInputBeforeItRunsTheProgram) {
    write("notes.txt", "mine");
    for (const auto& [arguments, message] : {std::pair{"-- ./missing", "./missing: cannot be run"},
                                             {"--memory x=esram -- echo", "expected buffer0"},
                                             {"--memory all=sram -- echo", "esram"},
                                             {"--record . -- echo", "it is not empty"}}) {
        outcome = durango(std::string("exec ") + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.errors, HasSubstr(message));
    }
}

TEST_F(Exec, NeedsNoMoreMemoryForMoreLaunches) {
    // The program's parent is durango.
    const auto peak_kibibytes = [this](const std::string& launches) {
        outcome = shell("LAUNCHES=" + launches +
                        " ASAN_OPTIONS=quarantine_size_mb=1 durango exec -- "
                        "sh -c 'opencl_guest often && grep VmHWM /proc/$PPID/status'");
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return std::stod(outcome.out.substr(outcome.out.find(':') + 1));
    };
    EXPECT_LT(peak_kibibytes("10000"), peak_kibibytes("2000") + 2048);
}

using Recording = Exec;

TEST_F(Recording, ReplaysInTheSameTimeOnTheSameMachine) {
    const Report live = results_of("--record 'my run' --set gpu.compute_units=6 -- opencl_guest profile");
    const Report replayed = report("run 'my run/scenario.yaml'");
    EXPECT_THAT(replayed["time_ns"], within(0.01, live["time_ns"]));
    EXPECT_THAT(replayed.of("add", "time_ns"), within(0.01, live.of("add", "time_ns")));
    EXPECT_EQ(replayed["resources.downloads.wrong_words"], 0);

    ASSERT_EQ(shell("sed -i 's/+= n/-= n/' 'my run/program0.cl'").status, 0);
    EXPECT_EQ(report("run 'my run/scenario.yaml'", 1)["resources.downloads.wrong_words"], 1 << 15);
}

TEST_F(Recording, CanBePlacedInEsram) {
    const Report live = results_of("--record run -- opencl_guest profile");
    outcome = durango("place run/scenario.yaml --out placed.yaml");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_LT(report("run placed.yaml")["time_ns"], live["time_ns"]);
}

TEST_F(Recording, HasEveryKindOfCommandAndArgument) {
    const Report live =
        results_of("--record run -- opencl_tests --gtest_filter='Buffers.*:Images.*:Programs.*:Kernels.*'");
    EXPECT_THAT(outcome.errors, Not(HasSubstr("Hazard")));
    outcome = durango("run run/scenario.yaml --json -");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(Report{nlohmann::json::parse(outcome.out)}["time_ns"], within(0.01, live["time_ns"]));
}

TEST_F(Recording, IsTheSameWithTimingOff) {
    const std::string tests =
        " -- opencl_tests --gtest_filter='Buffers.*:Images.Are*:Kernels.Take*-*Staging*'";
    results_of("--record timed" + tests);
    results_of("--record untimed --timing off" + tests);
    EXPECT_EQ(shell("diff -r timed untimed").out, "");
}

} // namespace
} // namespace durango::test
