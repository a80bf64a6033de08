/// A verdict says which fitted and assumed parameters it rests on.

#include "support/program.hpp"

namespace durango::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string packets = R"(kernels: {k: {code: [alu: 1]}}
streams: {compute0: [repeat: {count: 1000, steps: [dispatch: {name: s, kernel: k, groups: 1}]}]})";
const std::string packet_note = "This rests on gpu.cp.packet_time, which is assumed: no source gives it.";

const std::string chain_of_loads = R"(resources: {data: {size: 64 KiB, memory: "${memory}"}}
vars: {memory: write_combined}
kernels: {k: {code: [loop: {var: i, count: 100, code: [load: {from: data, offset: i * 256}, wait: loads]}]}}
streams: {compute0: [dispatch: {kernel: k, groups: 1}]})";

class RestsOn : public Program {
protected:
    /// The text report, without its line breaks.
    std::string text_of(const std::string& arguments) const {
        return shell("durango " + arguments + " | tr -s '\\n ' ' '").out;
    }
};

TEST_F(RestsOn, NothingWhereTheDataSheetSetsTheLimit) {
    for (const auto& [memory, limit] :
         {std::pair{"write_combined", "dram data_bus"}, {"esram", "esram read_path"}}) {
        const Report result = run("resources: {data: {size: 4 MiB, memory: " + std::string(memory) +
                                      "}}\nstreams: {gen0: [traffic: {resource: data}]}",
                                  "--set dram.channels=2 --set esram.channels=2");
        EXPECT_EQ(result.bottleneck(), limit);
        EXPECT_EQ(result.json["verdict"]["rests_on"], nlohmann::json::object());
        EXPECT_TRUE(result.json["verdict"].at("note").is_null());
    }
}

TEST_F(RestsOn, AnAssumedParameterInEveryReport) {
    write("packets.yaml", "version: 1\n" + packets);
    EXPECT_THAT(text_of("run packets.yaml --json one.json"), HasSubstr(packet_note));
    const nlohmann::json results = nlohmann::json::parse(read("one.json"));
    for (const nlohmann::json& part : {results, results["steps"]["s"]}) {
        EXPECT_EQ(part["verdict"]["rests_on"], (nlohmann::json{{"gpu.cp.packet_time", "assumed"}}));
        EXPECT_EQ(part["verdict"]["note"], packet_note);
    }
    EXPECT_THAT(text_of("compare one.json one.json"),
                HasSubstr("In both, the limit of the run is cp packet_rate. " + packet_note));
    EXPECT_THAT(text_of("run packets.yaml --set gpu.cp.packet_time=20 --json two.json"),
                Not(HasSubstr("rests on")));
    EXPECT_THAT(text_of("compare one.json two.json"),
                AllOf(HasSubstr("Before, the limit of the run is cp packet_rate. " + packet_note),
                      Not(HasSubstr("After, "))));
    EXPECT_THAT(text_of("sensitivity packets.yaml"), HasSubstr(packet_note));
}

TEST_F(RestsOn, TheLatenciesOfThePathThatItsRequestsTook) {
    nlohmann::json by_garlic = run(chain_of_loads).json["verdict"];
    EXPECT_EQ(by_garlic["rests_on"]["garlic.latency"], "fitted");
    EXPECT_EQ(by_garlic["rests_on"]["gpu.td.latency"], "assumed");
    EXPECT_FALSE(by_garlic["rests_on"].contains("onion.latency"));
    EXPECT_THAT(
        by_garlic["note"],
        testing::StartsWith("This rests on garlic.latency, which is fitted to a measurement, and on "));

    const nlohmann::json by_onion = run(chain_of_loads, "--set vars.memory=cached_coherent").json["verdict"];
    EXPECT_TRUE(by_onion["rests_on"].contains("onion.latency"));
    EXPECT_FALSE(by_onion["rests_on"].contains("garlic.latency"));
}

const std::string scattered = R"(resources: {data: {size: 16 MiB}}
streams: {gen0: [traffic: {resource: data, bytes: 1 MiB, pattern: random}]})";

TEST_F(RestsOn, TheAddressMappingWhereRowsConflict) {
    nlohmann::json verdict = run(scattered).json["verdict"];
    EXPECT_EQ(verdict["cause"], "row_miss");
    EXPECT_EQ(verdict["rests_on"]["dram.read_tokens"], "fitted");
    EXPECT_EQ(verdict["rests_on"]["dram.bank_hash"], "assumed");
    // A board has no limit of tokens.
    verdict = run(scattered, "--preset r7-260x").json["verdict"];
    EXPECT_TRUE(verdict["rests_on"].contains("dram.bank_hash"));
    EXPECT_FALSE(verdict["rests_on"].contains("dram.read_tokens"));
}

TEST_F(RestsOn, APresetsValueButNotTheUsers) {
    const auto relies = [&](const std::string& options) {
        return run(scattered, options).json["verdict"]["rests_on"].contains("dram.queue_depth");
    };
    EXPECT_TRUE(relies("--preset ps4 --set dram.channels=2")); // whose queue holds 64
    EXPECT_FALSE(relies("--set dram.queue_depth=64"));
    EXPECT_TRUE(relies("--set dram.bank_hash=false"));
}

} // namespace
} // namespace durango::test
