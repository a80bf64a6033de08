/// What other tools give Durango, or take from it: Slurm's answers, XML, and editors' line ends.
#include "trace_cases.hpp"

namespace durango::test {
namespace {

using testing::HasSubstr;

/// `slurm/bin/sbatch` imitates Slurm's four commands, and logs their calls.
class ImitatedSlurm : public TraceCases {
protected:
    /// Returns how many arrays it took.
    int sweep(const std::string& environment, const std::string& options) const {
        shell("for name in scancel scontrol squeue; do ln -s sbatch slurm/bin/$name; done");
        const Outcome outcome = shell(environment +
                                      " PATH=$PWD/slurm/bin:$PATH FAKE_STATE=$PWD/state durango sweep "
                                      "slurm/point.yaml --vary seed=1..5 --out out --slurm " +
                                      options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_EQ(shell("grep -c ,passed, out/results.csv").out, "5\n");
        return std::stoi(shell("grep -c ^sbatch state/calls.log").out);
    }
};

TEST_F(ImitatedSlurm, ASweepWaitsForTheClusterThatHasItsJobs) {
    EXPECT_EQ(sweep("", "--sbatch=--clusters=far"), 1);
}

TEST_F(ImitatedSlurm, MaxArrayTasksLimitsAnArray) {
    EXPECT_EQ(sweep("FAKE_MAX_ARRAY_TASKS=2", ""), 3);
}

TEST_F(ImitatedSlurm, TheLimitIsThatOfTheClusterThatRunsTheJobs) {
    EXPECT_EQ(sweep("FAKE_FAR_ARRAY_SIZE=2", "--sbatch=--clusters=far"), 3);
}

using SavedText = TraceCases;

TEST_F(SavedText, JunitIsWellFormedForLatin1) {
    EXPECT_THAT(complaint("durango regress latin1_key.yaml --junit key.xml 1>&2"), HasSubstr("unknown key"));
    write("gr\xF6\xDF"
          "e.yaml",
          read("slurm/point.yaml"));
    EXPECT_EQ(durango("regress gr*.yaml --junit name.xml").status, 0);
    EXPECT_EQ(shell("xmllint --noout key.xml name.xml").status, 0);
}

TEST_F(SavedText, AShaderWithLoneCrsHasTheSameListing) {
    write("a.hlsl", "RWStructuredBuffer<float> b; // data\n[numthreads(64, 1, 1)]\nvoid main(uint3 i : "
                    "SV_DispatchThreadID) {\n  b[i.x] *= 2;\n}\n");
    write("a.comp", "#version 450\nlayout(local_size_x = 64) in;\nbuffer B { float v[]; } b;\nvoid main() "
                    "{\n  b.v[gl_LocalInvocationIndex] *= 2;\n}\n");
    for (const std::string file : {"a.hlsl", "a.comp"}) {
        const std::string clean = durango("compile " + file).out;
        EXPECT_THAT(clean, HasSubstr("*= 2;\n"));
        std::string text = read(file);
        std::replace(text.begin(), text.end(), '\n', '\r');
        write(file, text);
        EXPECT_EQ(durango("compile " + file).out, clean);
    }
}

TEST_F(SavedText, EveryGlslLinkErrorNamesItsFile) {
    write("empty.comp", "");
    EXPECT_THAT(complaint("durango compile empty.comp"),
                HasSubstr("empty.comp: error: Linking compute stage: Missing entry point"));
    write("bare.comp", "#version 450\nvoid lacking(int i);\nvoid main() { lacking(1); }\n");
    EXPECT_THAT(complaint("durango compile bare.comp"),
                testing::ContainsRegex("bare.comp: error: .*found: lacking\n"));
}

} // namespace
} // namespace durango::test
