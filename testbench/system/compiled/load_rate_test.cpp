/// Loads that hit the L1. The expected clocks of a wave's load are perftest's, on an R9 390X.
#include <support/program.hpp>

#include <sstream>

namespace durango::test {
namespace {

class LoadRate : public Program {
protected:
    /// The clocks for a load in the slower of the TCP and the TD. `vars` are separated by spaces.
    double clocks(const std::string& vars, std::string options = "") const {
        std::istringstream list(vars);
        for (std::string one; list >> one;) {
            options += " --set vars." + one;
        }
        const Report result = report("run '" DURANGO_ROOT "/testbench/validation/boards/perftest.yaml' " +
                                     options + " --set vars.groups=1");
        const double loads = 4 * 256;
        EXPECT_EQ(result["ta.instructions"], loads) << vars;
        return std::max(result["tcp.busy_cycles.lookup"] + result["tcp.stall_cycles.read_conflict"],
                        result["td.busy_cycles.return_path"]) /
               loads;
    }

    /// The measurements include the launch, and the uneven shares of the CUs.
    static auto measured(double clocks) { return within(0.04, clocks); }
};

TEST_F(LoadRate, OnlyOneChannelOfABufferCoalesces) {
    EXPECT_THAT(clocks("entry=typed pattern=linear channels=1 format=r8"), measured(4.16));
    EXPECT_THAT(clocks("entry=typed pattern=uniform channels=1 format=r32f"), measured(4.09));
    EXPECT_THAT(clocks("entry=typed pattern=random channels=1 format=r32f"), measured(16.18));
    EXPECT_THAT(clocks("entry=typed pattern=uniform channels=4 format=rgba8"), measured(16.21));
    EXPECT_THAT(clocks("entry=textured pattern=uniform channels=1 format=r32f"), measured(16.25));
}

TEST_F(LoadRate, TwoChannelsTakeLongerWhateverTheirBytes) {
    EXPECT_THAT(clocks("entry=typed pattern=linear channels=2 format=rg8"), measured(18.30));
    EXPECT_THAT(clocks("entry=raw pattern=linear channels=2"), measured(18.22));
    EXPECT_THAT(clocks("entry=textured pattern=linear channels=2 format=rg16f"), measured(18.23));
    EXPECT_THAT(clocks("entry=typed pattern=linear channels=4 format=rgba16f"), measured(16.41));
    EXPECT_THAT(clocks("entry=raw pattern=linear channels=2", "--set gpu.td.two_channel_clocks=5"),
                within(0.001, 16 + 5));
}

TEST_F(LoadRate, ABuffersLinesConflictInTagBanksAndInDataBanks) {
    const std::string in_tags = "entry=raw pattern=random channels=4 offset=4";
    const std::string in_data = "entry=raw pattern=random channels=3";
    EXPECT_THAT(clocks(in_tags), measured(20.00));
    EXPECT_THAT(clocks(in_data), measured(32.38));
    // Four lanes' lines lie within 320 bytes, so eight tag banks keep them apart.
    EXPECT_THAT(clocks(in_tags, "--set gpu.tcp.tag_banks=8"), within(0.01, 16));
    EXPECT_THAT(clocks(in_data, "--set gpu.tcp.data_banks=0"), within(0.01, 16));
}

TEST_F(LoadRate, AnImagesLinesConflictToo) {
    const std::string in_tags = "entry=textured pattern=linear channels=4 format=rgba32f";
    const std::string in_data = "entry=textured pattern=random channels=4 format=rgba16f";
    EXPECT_THAT(clocks(in_tags), measured(24.29));
    EXPECT_THAT(clocks(in_data), measured(32.36));
    EXPECT_THAT(clocks("entry=textured pattern=random channels=1 format=r32f"), measured(16.19));
    EXPECT_THAT(clocks("entry=textured pattern=random channels=2 format=rg32f"), measured(32.35));
    // The texels at x and x + 4 are 256 bytes apart in the first, and 128 in the second.
    EXPECT_THAT(clocks(in_tags, "--set gpu.tcp.tag_banks=16"), testing::Lt(20));
    EXPECT_THAT(clocks(in_data, "--set gpu.tcp.data_banks=0"), within(0.01, 16));
}

TEST_F(LoadRate, ALoadThatCrossesTheBuffersEndIsOneInstruction) {
    EXPECT_THAT(clocks("entry=raw pattern=linear channels=4 offset=4"), measured(16.19));
    EXPECT_THAT(clocks("entry=raw pattern=linear channels=3"), measured(16.21));
}

TEST_F(LoadRate, LanesThatCrossTheEndKeepTheirWordsInRange) {
    write("k.hlsl", R"(ByteAddressBuffer from; RWByteAddressBuffer loaded, stored;
        [numthreads(64, 1, 1)] void main(uint lane : SV_GroupIndex) {
            loaded.Store4(16 * lane, from.Load4(4 * lane));
            stored.Store4(4 * lane, lane + uint4(1, 2, 3, 4));
        })");
    const std::string scenario = R"(resources:
  from: {size: 1 KiB, init: index + 1}
  loaded: {size: 1 KiB, init: 7, expect: "index / 4 + index % 4 < 10 ? index / 4 + index % 4 + 1 : 0"}
  stored: {size: 1 KiB, expect: "index < 10 ? index + 1 : 0"}
kernels: {k: {source: k.hlsl}}
streams:
  compute0:
    - dispatch: {kernel: k, groups: 1, args: {from: {resource: from, bytes: 40}, loaded: loaded,
                                              stored: {resource: stored, bytes: 40}}})";
    EXPECT_EQ(run(scenario, "--timing off").json["expectations"].size(), 2U);
    const Report result = run(scenario);
    EXPECT_EQ(result["ta.instructions"], 3);
    EXPECT_EQ(result["shader.out_of_range"], 2 * (64 - 7));
}

TEST_F(LoadRate, BanksComeInPowersOfTwo) {
    for (const std::string name : {"gpu.tcp.tag_banks", "gpu.tcp.data_banks"}) {
        EXPECT_THAT(refusal("streams: {gen0: [delay: 1 us]}", "--set " + name + "=6"),
                    testing::HasSubstr(name + " is 6; expected a power of two"));
    }
}

} // namespace
} // namespace durango::test
