#include "trace_cases.hpp"

#include <fmt/format.h>
#include <zdict.h>
#include <zstd.h>

namespace durango::test {
namespace {

using testing::HasSubstr;

class KernelTraces : public TraceCases {
protected:
    using Bytes = std::pair<double, double>; // read, and written

    Report play(const std::string& trace) const { return report("replay " + trace + " --into gpu"); }
    static Bytes moved(const Report& result) {
        return {result["shader.read_bytes"], result["shader.write_bytes"]};
    }

    static std::string header(const std::string& name = "k", int stream = 0) {
        return fmt::format("-kernel name = {}\n-grid dim = (1,1,1)\n-block dim = (32,1,1)\n-nregs = 16\n"
                           "-cuda stream id = {}\n-accelsim tracer version = 6\n",
                           name, stream);
    }

    static std::string one_warp(const std::vector<std::string>& rows) {
        return fmt::format("#BEGIN_TB\nthread block = 0,0,0\nwarp = 0\ninsts = {}\n{}\n#END_TB\n",
                           rows.size(), fmt::join(rows, "\n"));
    }

    Report play_rows(const std::vector<std::string>& rows) const {
        write("k.traceg", header() + one_warp(rows));
        return play("k.traceg");
    }

    /// Loads from new lines, each of which needs the one before.
    static std::vector<std::string> chain(int loads, int base) {
        std::vector<std::string> rows;
        rows.reserve(static_cast<std::size_t>(loads));
        for (int index = 0; index < loads; ++index) {
            rows.push_back(fmt::format("0010 00000001 1 R2 LDG.E 1 R2 4 2 {:#x} 0", base + index * 64));
        }
        return rows;
    }
};

TEST_F(KernelTraces, BlocksMayBeInClusters) {
    const Report result = play("clusters.traceg");
    EXPECT_EQ(moved(result), Bytes(256, 256));
    EXPECT_EQ(result["shader.groups"], 2);
}

TEST_F(KernelTraces, APackedTraceGivesTheResultsOfItsText) {
    const nlohmann::json expected = play("clusters.traceg").json["metrics"];
    EXPECT_EQ(play("container").json["metrics"], expected);
    EXPECT_EQ(play("container/kernel-1.tracez").json["metrics"], expected);
    EXPECT_THAT(complaint("cat container/*.tracez | durango replay - --into gpu"), HasSubstr("no pipe"));
}

TEST_F(KernelTraces, APackedTraceMayHaveADictionary) {
    const std::vector<std::string> rows = chain(400, 0x10000);
    const std::string samples = fmt::format("{}", fmt::join(rows, ""));
    const std::vector<std::size_t> sizes(rows.size(), rows[0].size());
    std::string dictionary(1024, '\0');
    dictionary.resize(
        ZDICT_trainFromBuffer(dictionary.data(), dictionary.size(), samples.data(), sizes.data(), 400));
    const std::string text = fmt::format("{}", fmt::join(rows, "\n"));
    std::string frame(text.size(), '\0');
    ZSTD_CCtx* const encoder = ZSTD_createCCtx();
    frame.resize(ZSTD_compress_usingDict(encoder, frame.data(), frame.size(), text.data(), text.size(),
                                         dictionary.data(), dictionary.size(), 3));
    ZSTD_freeCCtx(encoder);
    const auto words = [](std::initializer_list<std::size_t> numbers) {
        std::string bytes;
        for (const std::size_t number : numbers) {
            bytes.append(reinterpret_cast<const char*>(&number), 4);
        }
        return bytes;
    };
    const std::string start = header() + '\0' + words({dictionary.size(), 2048}) + dictionary;
    const std::string warp = words({400, 1, frame.size()}) + frame;
    const std::string index = words({1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 400, 1, start.size(), 0, 400});
    write("k.tracez", start + warp + index + words({start.size() + warp.size(), 0}));
    EXPECT_EQ(play("k.tracez").json["metrics"], play_rows(rows).json["metrics"]);
}

TEST_F(KernelTraces, ADamagedPackedTraceIsRefused) {
    const std::string whole = read("container/kernel-1.tracez");
    for (std::size_t size = whole.find('\0') + 1; size < whole.size(); size += 41) {
        write("cut.tracez", whole.substr(0, size));
        EXPECT_THAT(complaint("durango replay cut.tracez --into gpu"),
                    HasSubstr("cut.tracez: it is damaged or cut short"))
            << size;
    }
}

TEST_F(KernelTraces, AMissingBlockIsAWarningAndHalfABlockAnError) {
    const Report result = play("missing_block.traceg");
    EXPECT_EQ(moved(result), Bytes(256, 256));
    EXPECT_THAT(warnings(result), HasSubstr("lacks 1 of the 3 thread blocks"));
    EXPECT_THAT(complaint("head -n -1 missing_block.traceg | durango replay - --into gpu"),
                HasSubstr("got the end of the file"));
    EXPECT_THAT(complaint("sed s/3,1,1/65535,65535,9/ missing_block.traceg | durango replay - --into gpu"),
                HasSubstr("may be left out"));
}

TEST_F(KernelTraces, AWarpgroupsCommitFlagIsNoWidth) {
    EXPECT_EQ(moved(play("warpgroup_mma.traceg")), Bytes(0, 128));
}

TEST_F(KernelTraces, TheOpcodeGivesTheWidth) {
    const Report wide = play("wide_256.traceg");
    EXPECT_EQ(moved(wide), Bytes(1024, 1024));
    EXPECT_EQ(wide["tcp.misses"], 1024 / 64);
    EXPECT_EQ(moved(play("wide_atomic.traceg")), Bytes(256, 256));
    EXPECT_EQ(moved(play_rows({"0000 0000000f 1 R4 ATOMG.E.CAS.128 1 R2 16 1 0x1000 16 0",
                               "0010 00000001 1 R8 ATOMG.E.ADD.F64.RN 1 R2 8 2 0x2000 0"})),
              Bytes(72, 72));
}

TEST_F(KernelTraces, BulkCopiesMoveTheirElements) {
    const Report result = play("bulk_copy.traceg");
    EXPECT_EQ(moved(result), Bytes(64, 0));
    EXPECT_THAT(warnings(result), HasSubstr("TMA"));
    // Multicast, with one of four elements out of bounds; a list of addresses; no lane; within shared memory.
    EXPECT_EQ(
        moved(play_rows({"0000 00000001 0 UTMALDG.2D 1 UR8 2 0x400 1 0x0003 8 2 4 0x5002 4 2 2 0 0 NoVal",
                         "0010 00000001 0 UBLKCP.G.S 1 UR8 16 0x0 0 32 0 3 2 0x6000 0x7000 0 0 NoVal",
                         "0020 00000000 0 UTMASTG.2D 1 UR8 0 0x0 0 0 0 4 0x0 0 0 0 NoVal",
                         "0030 00000001 0 UBLKCP.S.S 1 UR8 16 0x400 0 32 0 4 0x0 2 0 0 NoVal"})),
        Bytes(6, 32));
}

TEST_F(KernelTraces, AsynchronousCopiesTakeAsLongAsLoads) {
    const Report copies = play("async_copy.traceg");
    const Report loads = play("async_copy_as_loads.traceg");
    EXPECT_EQ(copies["shader.read_bytes"], 2048);
    EXPECT_EQ(loads["shader.read_bytes"], 2048);
    EXPECT_THAT(copies["time_ns"], within(0.1, loads["time_ns"]));
}

TEST_F(KernelTraces, AWaitLeavesTheNewestGroupsInFlight) {
    const auto trips = [&](int groups_left) {
        std::vector<std::string> rows;
        for (int group = 0; group < 12; ++group) {
            rows.insert(rows.end(),
                        {fmt::format("0000 00000001 0 LDGSTS.E 1 R1 4 2 {:#x} 0", 0x10000 + 64 * group),
                         "0010 ffffffff 0 LDGDEPBAR 0 0 0",
                         fmt::format("0020 ffffffff 0 DEPBAR.LE 0 0 {}", groups_left),
                         "0030 ffffffff 0 BAR.SYNC 0 0 0"});
        }
        const Report result = play_rows(rows);
        const double latency = result["shader.read_latency_ns.mean"];
        return (result["time_ns"] - play_rows({"0000 ffffffff 0 EXIT 0 0 0"})["time_ns"]) / latency;
    };
    EXPECT_NEAR(trips(0), 12, 1);
    EXPECT_NEAR(trips(1), 6, 1);
    EXPECT_NEAR(trips(3), 3, 1);
}

TEST_F(KernelTraces, StreamsOverlapAndEachKeepsItsOrder) {
    const auto play_on = [&](int stream) {
        write("app/kernel-1.traceg", header("a", 7) + one_warp(chain(20, 0x10000)));
        write("app/kernel-2.traceg", header("b", stream) + one_warp(chain(20, 0x20000)));
        write("app/kernelslist.g", "kernel-1.traceg\nkernel-2.traceg\n");
        return play("app");
    };
    const Report serial = play_on(7);
    EXPECT_GE(serial.json["steps"]["b"]["start_ns"], serial.of("a", "time_ns"));
    EXPECT_THAT(play_on(9)["time_ns"], within(0.1, serial["time_ns"] / 2));
}

TEST_F(KernelTraces, StreamsBeyondTheQueuesShareThem) {
    std::string list;
    for (int stream = 0; stream < 18; ++stream) {
        list += fmt::format("kernel-{}.traceg\n", stream);
        write(fmt::format("app/kernel-{}.traceg", stream), header("k", stream) + one_warp(chain(1, 0x10000)));
    }
    write("app/kernelslist.g", list);
    const Report result = play("app");
    EXPECT_EQ(result.of("k", "shader.read_bytes"), 18 * 4);
    EXPECT_THAT(warnings(result), HasSubstr("18 streams share 16 queues"));
}

TEST_F(KernelTraces, EachInstructionAddressHasItsStatistics) {
    const Report result = play_rows(
        {"0000 ffffffff 1 R2 LDG.E 1 R0 4 1 0x10000 4 0", "0010 ffffffff 1 R3 LDG.E 1 R0 4 1 0x20000 128 0",
         "0020 ffffffff 1 R4 FADD 2 R2 R3 0 0", "0000 0000ffff 1 R2 LDG.E 1 R0 4 1 0x30000 4 0",
         "0030 ffffffff 0 STG.E.256 1 R8 32 1 0x40000 32 0"});
    const nlohmann::json lines = result.json["kernels"]["k"]["lines"];
    nlohmann::json counts;
    for (const nlohmann::json& line : lines) {
        counts.push_back(
            {line["address"], line["opcode"], line["instructions"], line["bytes"], line["cache_lines"]});
    }
    EXPECT_EQ(
        counts,
        nlohmann::json::parse(
            R"([[0, "LDG.E", 2, 192, 3], [16, "LDG.E", 1, 128, 32], [32, "FADD", 1, 0, 0], [48, "STG.E.256", 1, 1024, 32]])"));
    // The wait for a load counts for the instruction that uses it.
    EXPECT_EQ(lines[1]["stalls"]["vector_memory"], 0);
    EXPECT_GT(lines[2]["stalls"]["vector_memory"], 0.853 * 400);
    EXPECT_THAT(durango("replay k.traceg --into gpu").out, HasSubstr("LDG.E, 128 B in 32 cache lines"));
}

TEST_F(KernelTraces, RawOutputOfTheTracerIsRecognised) {
    write("raw/kernel-1.trace",
          header() + "\n#traces format = PC mask\n\n0 0 0 0 0000 ffffffff 0 EXIT 0 0 0\n");
    write("raw/kernelslist", "kernel-1.trace.gz\n");
    shell("gzip -k raw/kernel-1.trace");
    for (const std::string trace : {"raw", "raw/kernelslist", "raw/kernel-1.trace"}) {
        EXPECT_THAT(complaint("durango replay " + trace + " --into gpu"),
                    HasSubstr("post-traces-processing"));
    }
}

TEST_F(KernelTraces, LinesMayEndInALoneCr) {
    shell(
        R"(mkdir app; tr '\n' '\r' < clusters.traceg > app/kernel-1.traceg; printf 'MemcpyHtoD,0x0,1\rkernel-1.traceg\r' > app/kernelslist.g)");
    EXPECT_EQ(play("app").json["metrics"], play("clusters.traceg").json["metrics"]);
}

} // namespace
} // namespace durango::test
