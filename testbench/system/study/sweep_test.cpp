#include "support/program.hpp"

namespace durango::test {
namespace {

using testing::HasSubstr;

class Sweep : public Program {
protected:
    Sweep() {
        write("a study/read.yaml", R"(version: 1
vars: {size: 64 KiB, outstanding: 512}
resources: {data: {size: "${size}", init: {file: données.bin}}}
streams: {gen0: [traffic: {name: "=read", resource: data, pattern: random, outstanding: "${outstanding}"}]})");
        write("a study/données.bin", "1234");
    }

    Outcome sweep(const std::string& options) const {
        return durango("sweep 'a study/read.yaml' --out out " + options);
    }
    /// Columns of results.csv, by their numbers.
    std::string columns(const std::string& numbers) const {
        return shell("cut -d, -f" + numbers + " out/results.csv | tr '\\n' ' '").out;
    }
};

TEST_F(Sweep, CrossesListsAndRangesAndMovesKeysTogether) {
    EXPECT_EQ(sweep("--vary vars.size:vars.outstanding=1KiB..2KiB:4..8*2 --vary gpu.clock=800..900+100MHz "
                    "--vary preset=ps4")
                  .status,
              0);
    EXPECT_EQ(columns("1-5"), "vars.size,vars.outstanding,gpu.clock,preset,status 1KiB,4,800MHz,ps4,passed "
                              "1KiB,4,900MHz,ps4,passed 2KiB,8,800MHz,ps4,passed 2KiB,8,900MHz,ps4,passed ");
    EXPECT_EQ(columns("9"), "dram.read_bytes 1024 1024 2048 2048 ");
}

TEST_F(Sweep, RecordsAFailedPointAndGoesOn) {
    const Outcome outcome = sweep("--vary 'dram.channels==1+1,2'");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr("Reproduce it with"));
    EXPECT_EQ(columns("1,2"), "dram.channels,status '=1+1,bad input 2,passed ");
}

TEST_F(Sweep, RunsAgainOnlyWhatIsMissingOrHasChanged) {
    sweep("--vary seed=1,2");
    EXPECT_THAT(sweep("--vary seed=0..2").errors, HasSubstr("Running 1 of 3 points\n"));
    shell("truncate --size 9 $(ls out/points/*.json | head -1)");
    EXPECT_THAT(sweep("--vary seed=0..2").errors, HasSubstr("Running 1 of 3 points;"));
    for (const std::string input : {"a study/read.yaml", "a study/données.bin"}) {
        write(input, read(input) + "\n#");
        EXPECT_THAT(sweep("--vary seed=0..2").errors,
                    HasSubstr("for 3 of them, the scenario, the program or the results have changed"));
    }
    const Outcome rebuilt = shell("cp $(which durango) other && echo >>other && ./other sweep 'a "
                                  "study/read.yaml' --out out --vary seed=0..2");
    EXPECT_THAT(rebuilt.errors, HasSubstr("for 3 of them"));
}

TEST_F(Sweep, KilledHalfWayAndRunAgainGivesTheSameCsv) {
    const std::string command = "durango sweep 'a study/read.yaml' --set vars.size=2MiB --vary seed=1..6 "
                                "--vary dram.channels=1..4 --jobs 2 --out ";
    shell(command + "whole");
    shell(command + "killed & while [ $(ls killed/points | grep -c 'done$') -lt 12 ] && kill -0 $!; do sleep "
                    "0.01; done; kill -9 $!; wait");
    EXPECT_FALSE(exists("killed/results.csv"));
    EXPECT_THAT(shell(command + "killed").errors, testing::ContainsRegex("Running ([1-9]|1[0-2]) of 24"));
    EXPECT_EQ(read("killed/results.csv"), read("whole/results.csv"));
    EXPECT_EQ(shell("grep -c ,passed, whole/results.csv").out, "24\n");
}

TEST_F(Sweep, RefusesABadPlanBeforeItRunsAnything) {
    for (const auto& [options, cause] :
         std::map<std::string, std::string>{{"gpu.clok=1GHz", "gpu.clock"},
                                            {"'gpu.clock=1,75 GHz'", "ambiguous"},
                                            {"seed=1..1000 --vary dram.rows=1..101", "limit of 100000"},
                                            {"seed=1..99999999999", "limit of 100000"},
                                            {"seed=9..1", "rise"},
                                            {"seed:preset=1,2", "as many values"},
                                            {"seed=1 --vary seed=2", "twice"},
                                            {"seed=1,,2", "empty"}}) {
        const Outcome outcome = sweep("--vary " + options);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.errors, HasSubstr(cause));
    }
    EXPECT_FALSE(exists("out"));
}

} // namespace
} // namespace durango::test
