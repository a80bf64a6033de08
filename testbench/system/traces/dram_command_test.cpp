#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

class DramCommands : public Program {
protected:
    /// In one bank: a write, a read of the same row, and a read of another row after a refresh.
    std::string commands(const std::string& options) const {
        write("a.stl", "0: (8) write 0x48 0x0807060504030201\n100: read 0x40\n9000: read 0x10000\n");
        report("replay a.stl --into dct --preset reference-dct --dram-commands c.csv " + options);
        return read("c.csv");
    }

    double count(const std::string& command) const {
        return std::stod(shell("cat c.?.csv | grep -c -E ',(" + command + "),'").out);
    }
};

TEST_F(DramCommands, HaveTheirCyclesPlacesAndData) {
    // A clock in the controller, then tRCD of 14. The refresh is due at 8,320, after tRP; a read ends
    // after 18.
    const std::string data = "0x" + std::string(16, '0') + "0102030405060708" + std::string(96, '0');
    EXPECT_EQ(commands(""),
              "1,ACT,0,0,0,0,0\n15,WR,0,0,0,0,8," + data + "\n101,RD,0,0,0,0,8," + data +
                  "\n8320,PREA,0,0,0,0,0\n8334,REFA,0,0,0,0,0\n9001,ACT,0,0,0,1,0\n9015,RD,0,0,0,1,0,0x" +
                  std::string(128, '0') + "\n9033,END,0,0,0,0,0\n");
    EXPECT_EQ(commands("--dram-format drampower4"),
              "1,ACT,0\n15,WR,0\n101,RD,0\n8320,PREA,0\n8334,REF,0\n9001,ACT,0\n9015,RD,0\n9033,END,0\n");
    EXPECT_THAT(commands("--dram-format drampower4 --set dram.page_policy=closed"),
                testing::StartsWith("1,ACT,0\n15,WRA,0\n101,ACT,0\n115,RDA,0\n8320,REF,0\n"));
}

TEST_F(DramCommands, EachChannelHasAFileThatAgreesWithTheMetrics) {
    const Report result = run(R"(
resources: {data: {size: 1 MiB}}
streams: {gen0: [traffic: {resource: data, bytes: 64 KiB, pattern: random, op: mixed, write_share: 40%}, delay: 35 us]})",
                              "--dram-commands c.csv");
    EXPECT_TRUE(exists("c.3.csv"));
    EXPECT_EQ(count("ACT"), result["dram.commands.activate"]);
    EXPECT_EQ(count("PRE"), result["dram.commands.precharge"]);
    EXPECT_EQ(count("RD"), result["dram.read_bytes"] / 64);
    EXPECT_EQ(count("WR"), result["dram.write_bytes"] / 64);
    EXPECT_EQ(count("REFA"), 4 * 4); // one in 7.8 us, also while a channel is idle
    EXPECT_EQ(count("END"), 4);
}

TEST_F(DramCommands, UselessOptionsAreRefused) {
    const std::string scenario =
        "resources: {data: {size: 64}}\nstreams: {gen0: [traffic: {resource: data}]}";
    EXPECT_THAT(refusal(scenario, "--dram-commands -"), HasSubstr("4 channels"));
    EXPECT_THAT(refusal(scenario, "--dram-commands c.csv --timing off"), HasSubstr("--timing off"));
    EXPECT_THAT(refusal(scenario, "--dram-format drampower4"), HasSubstr("without --dram-commands"));
}

} // namespace
} // namespace durango::test
