#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Replay : public Program {
protected:
    nlohmann::json metrics(const std::string& file, const std::string& trace,
                           const std::string& options = "") {
        write(file, trace);
        return report("replay '" + file + "' --into dct " + options).json["metrics"];
    }

    std::string complaint(const std::string& trace) {
        write("bad.stl", trace);
        const Outcome outcome = durango("replay bad.stl --into dct --json results.json");
        EXPECT_EQ(outcome.status, 2);
        EXPECT_FALSE(exists("results.json"));
        return outcome.errors;
    }

    const std::string timed = "0: read 0x1000\n100: write 0x20000\n250: read 0x20040\n";
};

TEST_F(Replay, TimedFormatsAgree) {
    const nlohmann::json expected = metrics("a.stl", timed);
    EXPECT_EQ(expected["dram.read_bytes"], 128);
    EXPECT_EQ(expected["dram.write_bytes"], 64);
    EXPECT_DOUBLE_EQ(expected["time_ns"], (250 + 19) * 0.9375);
    EXPECT_EQ(metrics("a.rstl", "0: read 0x1000\n100: write 0x20000\n150: read 0x20040\n"), expected);
    EXPECT_EQ(metrics("a.trace", "0x1000 READ 0\n0x20000 P_MEM_WR 100\n0x20040 IFETCH 250\n"), expected);
}

TEST_F(Replay, UntimedFormatsAgree) {
    const nlohmann::json expected = metrics("a.stl", "0: read 0x1000\n0: write 0x20000\n");
    EXPECT_EQ(metrics("ramulator2", "LD 4096\nST 0x20000\n"), expected);
    EXPECT_EQ(metrics("ramulator1", "0x1000 R\n20000 W\n"), expected);
}

TEST_F(Replay, TakesTracesAsPeopleSaveThem) {
    EXPECT_EQ(
        metrics("my träce.stl",
                "\xEF\xBB\xBF  # a comment\r\n0 READ 1000\r\n\r\n100:\tWrite\t0X20000 \r\n250: read 0x20040"),
        metrics("a.stl", timed));
}

TEST_F(Replay, TakesCompressedFilesAndPipes) {
    const nlohmann::json expected = metrics("a.stl", timed);
    ASSERT_EQ(shell("gzip -k a.stl").status, 0);
    EXPECT_EQ(report("replay a.stl.gz --into dct").json["metrics"], expected);
    const Outcome piped = shell("cat a.stl.gz | durango replay - --into dct --json -");
    EXPECT_EQ(nlohmann::json::parse(piped.out)["metrics"], expected);
    EXPECT_EQ(shell("head -c 30 a.stl.gz | durango replay - --into dct").status, 2);
}

TEST_F(Replay, TimesMayCountAnotherClock) {
    const double time = metrics("a.stl", "1500: read 0\n", "--trace-clock 1GHz")["time_ns"];
    EXPECT_DOUBLE_EQ(time, 1500 + 33 * 0.9375);
}

TEST_F(Replay, ReachesEachBus) {
    write("a.stl", timed);
    for (const std::string bus : {"garlic", "onion", "esram"}) {
        const Report result = report("replay a.stl --into " + bus);
        EXPECT_EQ(result[bus + ".read_bytes"], 128);
        EXPECT_EQ(result["garlic.write_bytes"] + result["onion.write_bytes"] + result["esram.write_bytes"],
                  64);
    }
}

TEST_F(Replay, HonoursLengthsAndWarnsOnceOfEachOddity) {
    write("a.stl", "0: (2) write 0x10 0xAABBCC\n0: (2) write 0x10 0xAABBCC\n0: (200) read 0x80000030\n0: "
                   "read 0x90000000\n");
    const Report result = report("replay a.stl --into dct");
    EXPECT_EQ(result["dram.write_bytes"], 4);
    EXPECT_EQ(result["dram.read_bytes"], 264);
    EXPECT_THAT(result.json["warnings"].get<std::vector<std::string>>(),
                testing::ElementsAre(HasSubstr("a.stl:3: addresses beyond"),
                                     HasSubstr("a.stl:1: there is more data")));
}

TEST_F(Replay, NamesTheBadLine) {
    EXPECT_THAT(complaint(timed + "300: raed 0x0\n"),
                AllOf(HasSubstr("bad.stl:4"), HasSubstr("'read' or 'write'")));
    EXPECT_THAT(complaint(timed + "300: read\n"), AllOf(HasSubstr("bad.stl:4"), HasSubstr("address")));
    EXPECT_THAT(complaint("0: (0) read 0\n"), AllOf(HasSubstr("bad.stl:1"), HasSubstr("length")));
    EXPECT_THAT(complaint("# nothing\n"), HasSubstr("empty"));
    EXPECT_THAT(complaint(timed + std::string(2 << 20, '1')), HasSubstr("limit of 1 MiB"));
}

} // namespace
} // namespace durango::test
