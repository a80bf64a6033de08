#include <support/program.hpp>

#include <cstring>
#include <numeric>
#include <random>

namespace durango::test {
namespace {

using Words = std::vector<std::uint32_t>;

/// Runs `kernel` on `input`, which is random, and returns `output`.
class KernelData : public Program {
protected:
    static constexpr std::uint32_t count = 8192;

    KernelData() {
        std::generate(input.begin(), input.end(), std::mt19937(7));
        write("input.bin", std::string(reinterpret_cast<const char*>(input.data()), count * 4));
    }

    Words output_of(const std::string& kernel, const std::string& grid = "groups: 32, threads: 256",
                    const std::string& options = "") const {
        run("resources: {input: {size: 32 KiB, init: {file: input.bin}}, output: {size: 32 KiB}}\n"
            "streams: {compute0: [dispatch: {kernel: k, " +
                grid +
                "}]}\n"
                "kernels:\n k:" +
                kernel,
            "--dump output=output.bin " + options);
        Words words(count);
        std::memcpy(words.data(), read("output.bin").data(), count * 4);
        return words;
    }

    template <class Function>
    static Words each(Function word_at) {
        Words words(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            words[index] = word_at(index);
        }
        return words;
    }

    Words input = Words(count);
};

class AnyMachine : public KernelData, public testing::WithParamInterface<std::string> {};

TEST_P(AnyMachine, Copies) {
    EXPECT_EQ(output_of(R"(
  code:
  - load: {from: input, offset: thread * 16, size: 16, as: v}
  - store: {to: output, offset: thread * 16, size: 16, value: v})",
                        "groups: 32", GetParam()),
              input);
}

TEST_P(AnyMachine, Gathers) {
    EXPECT_EQ(output_of(R"(
  code:
  - load: {from: input, offset: thread * 4, as: index}
  - load: {from: input, offset: index % 8192 * 4, as: v}
  - store: {to: output, offset: thread * 4, value: v})",
                        "groups: 64, threads: 128", GetParam()),
              each([&](std::uint32_t index) { return input[input[index] % count]; }));
}

TEST_P(AnyMachine, MakesHistogramsInTheL2AndInLds) {
    Words expected(count);
    for (const std::uint32_t word : input) {
        ++expected[word % 256];
        ++expected[256 + (word >> 24)];
    }
    EXPECT_EQ(output_of(R"(
  lds: 1 KiB
  code:
  - load: {from: input, offset: thread * 4, as: v}
  - atomic: {to: output, offset: v % 256 * 4}
  - lds: {op: add, offset: (v >> 24) * 4}
  - barrier
  - lds: {op: load, offset: local * 4, as: sum}
  - atomic: {to: output, offset: 1024 + local * 4, value: sum})",
                        "groups: 32, threads: 256", GetParam()),
              expected);
}

INSTANTIATE_TEST_SUITE_P(
    Gpu, AnyMachine,
    testing::Values(
        "", "--set gpu.compute_units=1", "--set gpu.compute_units=14",
        "--set gpu.compute_units=40 --set dram.channels=3",
        "--set gpu.tcp.size=64 --set gpu.tcp.ways=1 --set gpu.tcp.write_limit=1 --set gpu.ta.queue_depth=1 "
        "--set gpu.tcr.queue_depth=1 --set gpu.tca.queue_depth=1 --set gpu.tcc.slice_size=512 "
        "--set gpu.tcc.miss_limit=1 --set gpu.tcc.waiting_limit=1 --set gpu.tcc.write_back_limit=1 "
        "--set gpu.cu.accesses_per_wave=1 --set gpu.cp.prefetched_packets=1"));

TEST_F(KernelData, BytesAndUnalignedWordsLandWhereTheyShould) {
    EXPECT_EQ(output_of(R"(
  code:
  - load: {from: input, offset: thread * 4 + 1, size: 2, as: middle}
  - store: {to: output, offset: thread * 4 + 3, size: 1, value: middle >> 8})"),
              each([&](std::uint32_t index) { return input[index] >> 16 << 24; }));
    EXPECT_EQ(output_of(R"(
  code:
  - load: {from: input, offset: thread * 4 + 2, as: v}
  - store: {to: output, offset: thread * 4, value: v})"),
              each([&](std::uint32_t index) {
                  return index + 1 < count ? input[index] >> 16 | input[index + 1] << 16 : 0;
              }));
}

TEST_F(KernelData, LanesTakeTheirOwnWaysThroughBranchesAndLoops) {
    for (const std::string mode : {"jump", "predicated", "skip"}) {
        EXPECT_EQ(output_of(R"(
  code:
  - load: {from: input, offset: thread * 4, as: v}
  - let: {sum: 0}
  - loop:
      var: i
      count: v % 5
      code:
      - if: {condition: v >> i & 1, then: [let: {sum: sum + i}], else: [let: {sum: sum + 100}], mode: )" +
                            mode + R"(}
  - store: {to: output, offset: thread * 4, value: sum})"),
                  each([&](std::uint32_t index) {
                      std::uint32_t sum = 0;
                      for (std::uint32_t bit = 0; bit < input[index] % 5; ++bit) {
                          sum += (input[index] >> bit & 1) != 0 ? bit : 100;
                      }
                      return sum;
                  }));
    }
}

TEST_F(KernelData, AThreadReadsItsOwnWriteAndItsGroupsAfterABarrier) {
    EXPECT_EQ(output_of(R"(
  code:
  - load: {from: output, offset: thread * 4}
  - store: {to: output, offset: thread * 4, value: thread}
  - barrier
  - load: {from: output, offset: (thread ^ 255) * 4, as: other}
  - barrier
  - store: {to: output, offset: thread * 4, value: other}
  - load: {from: output, offset: thread * 4, as: own}
  - store: {to: output, offset: thread * 4, value: own + 1})"),
              each([](std::uint32_t index) { return (index ^ 255) + 1; }));
}

TEST_F(KernelData, EveryWayToAConstantGivesTheSameValue) {
    for (const std::string via : {"preloaded", "scalar", "lds", "indexed"}) {
        EXPECT_EQ(output_of(R"(
  code:
  - constant: {from: input, offset: 32760, size: 8, as: c, via: )" +
                            via + R"(}
  - store: {to: output, offset: thread * 4, value: c.x ^ c.y})"),
                  Words(count, input[count - 2] ^ input[count - 1]))
            << via;
    }
}

TEST_F(KernelData, AppendGivesEachLaneAPlaceOfItsOwn) {
    Words output = output_of(R"(
  code:
  - load: {from: input, offset: thread * 4, as: v}
  - if:
      condition: v & 1
      then: [gds: {op: append, as: place}, store: {to: output, offset: place * 4, value: v}])");
    Words expected = each([&](std::uint32_t index) { return input[index] % 2 * input[index]; });
    std::sort(output.begin(), output.end());
    std::sort(expected.begin(), expected.end());
    EXPECT_EQ(output, expected);
}

TEST_F(KernelData, AGdsBarrierWaitsForTheWholeDispatch) {
    EXPECT_EQ(output_of(R"(
  code:
  - load: {from: input, offset: thread * 4, as: v}
  - gds: {op: add, value: v}
  - gds: {op: barrier}
  - gds: {op: load, as: total}
  - store: {to: output, offset: thread * 4, value: total})"),
              Words(count, std::accumulate(input.begin(), input.end(), 0U)));
}

TEST_F(KernelData, ExactlyOneLaneWinsACompareExchange) {
    const Words output = output_of(R"(
  code:
  - atomic: {to: output, op: compare_exchange, compare: 0, value: thread + 1, as: old}
  - atomic: {to: output, offset: 4, value: old == 0}
  - atomic: {to: output, offset: 8, op: max, value: thread})");
    EXPECT_NE(output[0], 0);
    EXPECT_EQ(output[1], 1);
    EXPECT_EQ(output[2], count - 1);
}

} // namespace
} // namespace durango::test
