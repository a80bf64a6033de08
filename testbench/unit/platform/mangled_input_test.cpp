/// For any input, a parser must return a result or throw `InputError`. A crash or a hang fails the test.

#include "support/program.hpp"
#include <durango/core/quantity.hpp>
#include <durango/core/random.hpp>
#include <durango/parse/expression_parser.hpp>
#include <durango/parse/scenario_parser.hpp>
#include <durango/replay/kernel_list.hpp>
#include <durango/replay/trace_source.hpp>

#include <fstream>

namespace durango::test {
namespace {

class Mangled : public Program {
protected:
    std::string mangle(std::string text) {
        static const std::vector<std::string> splinters{"{",
                                                        "}",
                                                        "[",
                                                        "]",
                                                        ":",
                                                        ",",
                                                        "- ",
                                                        "\n",
                                                        "\r\n",
                                                        "\t",
                                                        " ",
                                                        "&a ",
                                                        "*a",
                                                        "<<: ",
                                                        "${",
                                                        "!",
                                                        "?",
                                                        "#",
                                                        "'",
                                                        "\"",
                                                        "(",
                                                        ")",
                                                        "0",
                                                        "-1",
                                                        "/ 0",
                                                        "%",
                                                        "<< 99",
                                                        "1e999",
                                                        "0x",
                                                        "99999999999999999999",
                                                        "4294967296",
                                                        "65536",
                                                        ".",
                                                        "\xFF",
                                                        "\xEF\xBB\xBF",
                                                        std::string(1, '\0'),
                                                        "null",
                                                        "nan"};
        for (std::uint64_t edits = 1 + random_.below(3); edits > 0; --edits) {
            const std::size_t at = random_.below(text.size() + 1);
            const std::size_t length = random_.below(random_.chance(0.2) ? 60 : 4);
            text.replace(at, length,
                         random_.chance(0.7)
                             ? splinters[random_.below(splinters.size())]
                             : text.substr(random_.below(text.size() + 1), random_.below(40)));
        }
        return text;
    }

    /// Both outcomes must occur, or the mangling is too weak or too strong to show anything.
    void feed(const std::vector<std::string>& samples, unsigned rounds,
              const std::function<void(const std::string&)>& parse) {
        unsigned refused = 0;
        for (unsigned round = 0; round < rounds; ++round) {
            const std::string text = mangle(samples[round % samples.size()]);
            try {
                parse(text);
            } catch (const InputError&) {
                ++refused;
            } catch (const std::exception& error) {
                FAIL() << error.what() << " on:\n" << text;
            }
        }
        EXPECT_THAT(refused, between(1, rounds - 1));
    }

    std::string saved(const std::string& name, const std::string& text) const {
        write(name, text);
        return path_of(name);
    }

private:
    Random random_{1};
};

TEST_F(Mangled, Scenarios) {
    std::set<std::string> samples;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(DURANGO_ROOT "/scenarios")) {
        if (std::ifstream file(entry.path()); entry.path().extension() == ".yaml") {
            samples.emplace(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
        }
    }
    feed({samples.begin(), samples.end()}, 4000,
         [](const std::string& text) { detail::parse_scenario(text, "mangled.yaml"); });
}

TEST_F(Mangled, Expressions) {
    feed({"(1 + 2) * 3 / 4 % 5 - 2 KiB", "1 << 62 > 0 ? min(-7, abs(8)) : hash(9) >> 3",
          "~0x10 & !0 | 3 ^ 4 && 1 || 0", "(-9223372036854775807 - 1) / -1"},
         20'000, [](const std::string& text) { detail::value_of(detail::parse_expression(text, {})); });
}

TEST_F(Mangled, Quantities) {
    feed({"1.5 MiB", "0x100", "17179869183 GiB"}, 5000, parse_bytes);
    feed({"853MHz", "937.5 ps"}, 5000, parse_frequency);
    feed({"4 GB/s"}, 5000, parse_bandwidth);
    feed({"1.5 us", "1e3 ns"}, 5000, parse_duration);
    feed({"60%", "0.6"}, 5000, parse_share);
    feed({"18446744073709551615", "14"}, 5000, parse_count);
}

TEST_F(Mangled, RequestTraces) {
    feed({"0:\tread\t0x40\n# comment\n5:\t(32)\twrite\t0x80\n", "0x40 READ 10\n0x80 WRITE 20\n",
          "LD 0x40\nST 128\n", "0x40 R\n0x80 W\n"},
         3000, [this](const std::string& text) {
             detail::TraceSource trace(saved("trace", text), std::nullopt, Clock(Frequency{1e9}),
                                       Clock(Frequency{1e9}), mebibytes(1));
             for (Request request; trace.next(request);) {
             }
             trace.check();
         });
}

TEST_F(Mangled, KernelTraces) {
    feed(
        {"-kernel name = add\n-grid dim = (1,1,1)\n-block dim = (32,1,1)\n-shmem = 256\n-nregs = "
         "8\n-accelsim tracer version = 5\n#BEGIN_TB\nthread block = 0,0,0\nwarp = 0\ninsts = 3\n"
         "0000 00000005 1 R1 LDG.E 1 R0 4 0 0x7fb000000000 0x7fb000000040 0\n0010 0000000f 1 R2 LDG.E.64 1 "
         "R0 4 1 0x7fb000001000 64 0\n0020 0000000d 0 STG.E 2 R0 R1 4 2 0x7fb000002000 128 -96 0\n#END_TB\n"},
        3000, [this](const std::string& text) {
            const auto kernel = detail::KernelList(saved("kernel-1.traceg", text)).next(0);
            for (std::uint64_t block = 0; kernel && block < kernel->header().blocks; ++block) {
                kernel->next_block();
            }
        });
}

} // namespace
} // namespace durango::test
