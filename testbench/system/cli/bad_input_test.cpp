#include <support/program.hpp>

namespace durango::test {
namespace {

using BadInput = Program;

auto says(const std::string& place, const std::string& cause) {
    return testing::AllOf(testing::HasSubstr(place + ":"), testing::HasSubstr(cause));
}

const std::string idle_stream = "\nstreams: {gen0: [delay: 1 ns]}";

TEST_F(BadInput, UnknownNamesGetTheNearestValidOne) {
    EXPECT_THAT(refusal("\nresources:\n  a: {sise: 1}" + idle_stream),
                says("test.yaml:3", "did you mean 'size'"));
    EXPECT_THAT(refusal("\nresources:\n  a: {size: 1, memory: esrem}" + idle_stream),
                says("test.yaml:3", "'esram'"));
    EXPECT_THAT(refusal("\nstreams:\n  gne0: []"), says("test.yaml:3", "'gen0'"));
    EXPECT_THAT(refusal("\nplatform:\n  set: {gpu.clok: 1 GHz}" + idle_stream),
                says("test.yaml:3", "'gpu.clock'"));
    EXPECT_THAT(refusal(idle_stream + "\nexpect: {time_sn: 1}"), says("test.yaml:3", "'time_ns'"));
    EXPECT_THAT(refusal("\nresources: {buffer: {size: 1}}\nstreams: {gen0: [traffic: {resource: bufer}]}"),
                says("test.yaml:3", "'buffer'"));
    EXPECT_THAT(refusal(idle_stream, "--preset xbox"), says("--preset", "'xbox-one'"));
    EXPECT_THAT(refusal(idle_stream, "--chek"), testing::HasSubstr("'--check'"));
}

TEST_F(BadInput, WrongUnitsAndRangesSayWhatWasExpected) {
    EXPECT_THAT(refusal("\nresources:\n  a: {size: 2 MHz}" + idle_stream), says("test.yaml:3", "wrong unit"));
    EXPECT_THAT(refusal(idle_stream, "--set dram.channels=0"), says("--set", "expected 1 to 32"));
    EXPECT_THAT(refusal(idle_stream, "--set dram.trefi=100"), says("--set", "dram.trefi"));
    EXPECT_THAT(refusal("\nplatform: {set: {gpu.clock: 1,75 GHz}}" + idle_stream),
                says("test.yaml:2", "comma"));
}

TEST_F(BadInput, TooMuchEsramNamesTheResource) {
    EXPECT_THAT(
        refusal("\nresources:\n  a: {size: 20 MiB, memory: esram}\n  b: {size: 20 MiB, memory: esram}" +
                idle_stream),
        says("test.yaml:4: b", "12 MiB that is left of 32 MiB"));
}

TEST_F(BadInput, AShaderInPlaceOfAScenarioIsRecognised) {
    write("Glow.HLSL", "[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {}");
    const Outcome outcome = durango("run Glow.HLSL");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, says("Glow.HLSL", "it is a shader"));
}

TEST_F(BadInput, YamlTrapsAreExplained) {
    EXPECT_THAT(refusal("\nname: a\nname: b" + idle_stream), says("test.yaml:3", "already stands in line 2"));
    EXPECT_THAT(refusal("\nname: !x" + idle_stream), says("test.yaml:2", "quotes"));
    EXPECT_THAT(refusal("\nvars: {n: 1}\nresources: {a: {size: ${n}}}" + idle_stream),
                says("test.yaml:3", "quotes"));
}

TEST_F(BadInput, LimitsAreNamed) {
    EXPECT_THAT(refusal("\nname: " + std::string(100, '[') + std::string(100, ']')),
                testing::HasSubstr("limit of 64"));
    EXPECT_THAT(refusal("\n#" + std::string(16 << 20, 'x')), testing::HasSubstr("limit of 16 MiB"));
    std::string bomb = "\na0: &a0 [x, x]";
    for (int level = 1; level < 40; ++level) {
        const std::string name = "a" + std::to_string(level);
        const std::string alias = "*a" + std::to_string(level - 1);
        bomb.append("\n")
            .append(name)
            .append(": &")
            .append(name)
            .append(" [")
            .append(alias)
            .append(", ")
            .append(alias)
            .append("]");
    }
    EXPECT_THAT(refusal(bomb), testing::HasSubstr("limit of 1000000"));
}

TEST_F(BadInput, NoOutputReplacesAnInputOrAnotherOutput) {
    write("in/words.bin", "abcd");
    write("in/machine.yaml", "preset: xbox-one");
    write("in/run.yaml", "version: 1\nplatform: {preset: machine.yaml}\nresources: {data: {size: 64, init: "
                         "{file: words.bin}}}\nstreams: {gen0: [traffic: {resource: data}]}");
    const std::string before = shell("cat in/*").out;
    for (const char* command :
         {"run in/run.yaml --html in/words.bin", "regress in --junit in/run.yaml",
          "place in/run.yaml --out in/machine.yaml", "sensitivity in/run.yaml --json in/words.bin",
          "place in/run.yaml --out z --json z",
          "sweep in/run.yaml --vary seed=1 --out k --json k/results.csv"}) {
        EXPECT_EQ(durango(command).status, 2) << command;
    }
    EXPECT_EQ(shell("cat in/*").out, before);
}

TEST_F(BadInput, InvisibleCharactersAreTakenOrNamed) {
    write("mac.yaml", "version: 1\rstreams:\r  gen0: [delay: 5 ns]\r");
    EXPECT_EQ(report("run mac.yaml")["time_ns"], 5);
    EXPECT_THAT(refusal("name:\xC2\xA0x\nstreams: {}"), testing::HasSubstr("no-break space"));
}

TEST_F(BadInput, FilesThatCannotBeUsedAreFoundBeforeTheRun) {
    EXPECT_THAT(durango("run absent.yaml").errors, says("absent.yaml", "cannot be read"));
    EXPECT_THAT(refusal(idle_stream, "--json absent/results.json"),
                says("absent/results.json", "cannot be written"));
    EXPECT_THAT(refusal(idle_stream, "--json test.yaml"), says("--json", "is the input"));
}

} // namespace
} // namespace durango::test
