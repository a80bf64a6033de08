#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

class KernelReplay : public Program {
protected:
    /// A kernel of one warp.
    static std::string kernel(const std::vector<std::string>& rows, const std::string& version = "5") {
        std::string text =
            "-kernel name = add\n-grid dim = (1,1,1)\n-block dim = (32,1,1)\n-shmem = 256\n-nregs = 8\n"
            "-shmem base_addr = 0x7f0002000000\n-local mem base_addr = 0x7f0001000000\n"
            "-accelsim tracer version = " +
            version +
            "\n\n#traces format = anything\n\n"
            "#BEGIN_TB\nthread block = 0,0,0\nwarp = 0\ninsts = " +
            std::to_string(rows.size()) + "\n";
        for (const std::string& row : rows) {
            text += row + " \n";
        }
        return text + "\n#END_TB\n";
    }

    Report play(const std::string& text) const {
        write("kernel-1.traceg", text);
        return report("replay kernel-1.traceg --into gpu");
    }

    std::string refused(const std::string& text, const std::string& options = "") const {
        write("kernel-1.traceg", text);
        const Outcome outcome = durango("replay kernel-1.traceg --into gpu " + options);
        EXPECT_EQ(outcome.status, 2);
        return outcome.errors;
    }
};

TEST_F(KernelReplay, DecodesTheThreeAddressModesAndTheWidths) {
    const Report result = play(kernel({"0000 00000005 1 R1 LDG.E 1 R0 4 0 0x7fb000000000 0x7fb000000040 0",
                                       "0010 0000000f 1 R2 LDG.E.64 1 R0 4 1 0x7fb000001000 64 0",
                                       "0020 0000000d 1 R4 LDG.E.U8 1 R0 4 2 0x7fb000002000 128 -96 -7",
                                       "0030 00000000 1 R5 LDG.E 1 R0 4 1 0x0 0 0",
                                       "0040 80000000 0 STG.E.128 2 R0 R1 16 2 0x7fc000000000 0"}));
    EXPECT_EQ(result["shader.read_bytes"], 2 * 4 + 4 * 8 + 3);
    EXPECT_EQ(result["shader.write_bytes"], 16);
    EXPECT_EQ(result["tcp.misses"], 2 + 4 + 2);
    EXPECT_EQ(result["ta.instructions"], 4);
}

TEST_F(KernelReplay, SortsGenericAccessesByTheHeadersWindows) {
    const Report result = play(kernel({"0 0 0 0 0000 ffffffff 1 R1 LD.E 1 R0 4 1 0x7f0002000000 4",
                                       "0 0 0 0 0010 ffffffff 1 R2 LD.E 1 R0 4 1 0x7f0001000010 0"},
                                      "2"));
    EXPECT_EQ(result["lds.instructions"], 1);
    EXPECT_EQ(result["tcp.misses"], 2); // each of 32 threads has its own word
}

TEST_F(KernelReplay, ALoadWaitsOnlyForTheRegistersThatItNames) {
    const auto time_with = [&](const std::string& source) {
        return play(kernel({"0000 00000001 1 R2 LDG.E.64 1 R0 8 2 0x1000",
                            "0010 00000001 1 R6 LDG.E 1 " + source + " 4 2 0x2000"}))["time_ns"];
    };
    EXPECT_THAT(time_with("R3") - time_with("R4"), between(400, 600)); // one trip to DRAM
}

TEST_F(KernelReplay, AFolderItsListAndACompressedKernelAgree) {
    const double alone = play(kernel({"0000 ffffffff 1 R1 LDG.E 1 R0 4 1 0x1000 4 0"}))["shader.read_bytes"];
    shell("mkdir app && gzip -c kernel-1.traceg > app/kernel-1.traceg.gz");
    write("app/kernelslist.g", "MemcpyHtoD,0x1000,128\r\nkernel-1.traceg.gz\r\n\r\nkernel-1.traceg.gz");
    EXPECT_EQ(report("replay app --into gpu").of("add", "shader.read_bytes"), 2 * alone);
    EXPECT_EQ(report("replay app/kernelslist.g --into gpu")["shader.read_bytes"], 2 * alone);
}

TEST_F(KernelReplay, AWarpMayRunCodeThatNoEarlierWarpReached) {
    std::string text = kernel({"0000 ffffffff 0 EXIT 0 0 0"});
    text.replace(text.find("(32,"), 4, "(64,");
    text.insert(text.find("#END_TB"), "warp = 1\ninsts = 3\n0010 ffffffff 0 NOP 0 0 0\n0090 ffffffff 0 NOP 0 "
                                      "0 0\n0110 ffffffff 0 NOP 0 0 0\n");
    EXPECT_EQ(play(text)["instruction_cache.misses"], 3);
}

TEST_F(KernelReplay, ABadTraceIsRefusedWithItsLine) {
    const std::string bad_address = kernel({"0000 00000003 1 R1 LDG.E 1 R0 4 0 0x1000 zzz"});
    EXPECT_THAT(refused(bad_address),
                HasSubstr("kernel-1.traceg:16: expected a hexadecimal address, got 'zzz'"));
    EXPECT_THAT(refused(bad_address, "--dry-run"), HasSubstr("kernel-1.traceg:16:"));
    const std::string good = kernel({"0000 ffffffff 0 EXIT 0 0 0"});
    EXPECT_THAT(refused(good.substr(0, good.find("0000 fff"))), HasSubstr("got the end of the file"));
    EXPECT_THAT(refused(good + "#BEGIN_TB\n"), HasSubstr("after the last thread block"));
    EXPECT_THAT(refused("0x1000 READ 5\n"), HasSubstr("expected an Accel-Sim trace"));
}

} // namespace
} // namespace durango::test
