/// The emulator's faster paths give the same bits as its general ones.
#include "isa_bench.hpp"

#include <durango/isa/vector_alu.hpp>
#include <durango/shader/data_share.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace durango::test {
namespace {

/// As floats, many of the words are zeros, denormals, infinities, NaNs or whole numbers.
isa::Register random_register(std::mt19937& random) {
    isa::Register words;
    for (std::uint32_t& word : words) {
        const auto bits = static_cast<std::uint32_t>(random());
        word = std::array{bits,
                          bits & 0x807FFFFF,
                          bits | 0x7F800000,
                          bits & 0xFF800000,
                          bits & 0x80000000,
                          (bits & 0x87FF0000) | 0x40000000}[random() % 6];
    }
    return words;
}

/// Which NaN a loop gives does not matter, unless the opcode says so.
bool is_any_nan(const isa::Opcode& opcode, const isa::Register* values, unsigned lane) {
    return !opcode.has(isa::trait::own_nans) && ((opcode.signature.result == isa::OperandType::f32 &&
                                                  std::isnan(isa::lane_value<float>(values, lane))) ||
                                                 (opcode.signature.result == isa::OperandType::f64 &&
                                                  std::isnan(isa::lane_value<double>(values, lane))));
}

void compare_lane_loops(const isa::Opcode& opcode, std::mt19937& random) {
    std::array<isa::Register, 7> sources;
    std::generate(sources.begin(), sources.end(), [&] { return random_register(random); });
    const isa::VectorInput input{{sources.data(), &sources[2], &sources[4], &sources[6]},
                                 {static_cast<std::uint32_t>(random())},
                                 opcode.number};
    std::array<isa::Register, 3> fast{}; // two of values, and the flags
    std::array<isa::Register, 3> portable{};
    opcode.lane_loop(input, fast.data(), &fast[2]);
    opcode.portable_lane_loop(input, portable.data(), &portable[2]);
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        if (!is_any_nan(opcode, fast.data(), lane) || !is_any_nan(opcode, portable.data(), lane)) {
            ASSERT_EQ(isa::lane_value<std::uint64_t>(fast.data(), lane),
                      isa::lane_value<std::uint64_t>(portable.data(), lane))
                << opcode.name;
        }
    }
    ASSERT_EQ(fast[2], portable[2]) << opcode.name;
}

TEST(FastPaths, TheHostsLaneLoopsAgreeWithThePortableOnes) {
    std::mt19937 random(1);
    unsigned compared = 0;
    for (const isa::Opcode& opcode : isa::OpcodeTable::instance().rows()) {
        for (unsigned trial = 0; trial < 20 && opcode.lane_loop != opcode.portable_lane_loop; ++trial) {
            compare_lane_loops(opcode, random);
            ++compared;
        }
    }
    if (compared == 0) {
        GTEST_SKIP() << "this host has only the portable loops";
    }
}

/// Runs one DS instruction, whose addresses are in v0.
struct LdsTrial {
    LdsTrial(const MachineCode& code, const isa::Register& addresses, LaneMask lanes, bool is_untimed)
        : bench(code) {
        isa::Wave& wave = bench.wave();
        std::mt19937 random(1);
        std::generate(lds.begin(), lds.end(), [&] { return static_cast<std::uint8_t>(random()); });
        std::generate_n(wave.vgprs.begin(), registers.size(), [&] { return random_register(random); });
        wave.vgprs[0] = addresses;
        wave.set_pair(isa::operand_code::exec, lanes);
        detail::UntimedSteps steps;
        steps.lds = &lds;
        do {
            steps.count = 0;
            is_untimed ? wave.run(steps) : steps.add(wave.next());
            if (steps.last().kind == Instruction::Kind::lds) {
                LaneAccess access;
                wave.describe(access);
                detail::access_share(access, lds);
                wave.deliver(access);
                was_described = true;
            }
        } while (steps.last().kind != Instruction::Kind::end);
        std::copy_n(wave.vgprs.begin(), registers.size(), registers.begin());
    }

    IsaBench bench;
    std::vector<std::uint8_t> lds = std::vector<std::uint8_t>(4096);
    std::array<isa::Register, 8> registers{};
    bool was_described = false;
};

/// The same, consecutive, overlapping, unaligned, descending, below 0, and past the end.
std::vector<isa::Register> lds_address_patterns() {
    std::vector<isa::Register> patterns;
    for (const auto& [first, step] :
         {std::pair{64, 0}, {0, 4}, {8, 8}, {3, 1}, {2, 20}, {1024, -4}, {-8, 4}, {3840, 4}}) {
        isa::Register& addresses = patterns.emplace_back();
        for (unsigned lane = 0; lane < wave_size; ++lane) {
            addresses[lane] = static_cast<std::uint32_t>(first + step * static_cast<int>(lane));
        }
    }
    return patterns;
}

TEST(FastPaths, AWaveThatMovesItsOwnWordsInTheLdsAgreesWithTheDataShare) {
    const std::vector<std::string> texts{"ds_read_b32 v0, v0 offset:8; s_endpgm",
                                         "ds_read_b64 v[1:2], v0; s_endpgm",
                                         "ds_read_b96 v[1:3], v0 offset:4; s_endpgm",
                                         "ds_read2_b32 v[0:1], v0 offset0:9 offset1:2; s_endpgm",
                                         "ds_read2st64_b64 v[1:4], v0 offset1:1; s_endpgm",
                                         "ds_write_b32 v0, v1; s_endpgm",
                                         "ds_write_b128 v0, v[1:4] offset:16; s_endpgm",
                                         "ds_write2_b32 v0, v1, v2 offset0:3 offset1:2; s_endpgm",
                                         "ds_write2_b64 v0, v[1:2], v[3:4] offset1:1; s_endpgm"};
    const std::vector<MachineCode> codes = assemble(texts).pieces;
    ASSERT_EQ(codes.size(), texts.size());
    for (std::size_t index = 0; index < codes.size(); ++index) {
        unsigned direct = 0;
        for (const isa::Register& addresses : lds_address_patterns()) {
            for (const LaneMask lanes : {isa::all_lanes, LaneMask{0x0F0F'FF00'1234'FFFC}}) {
                const LdsTrial general(codes[index], addresses, lanes, false);
                const LdsTrial untimed(codes[index], addresses, lanes, true);
                EXPECT_TRUE(untimed.registers == general.registers && untimed.lds == general.lds)
                    << texts[index] << " from " << addresses[0];
                direct += untimed.was_described ? 0 : 1;
            }
        }
        EXPECT_GE(direct, 12U) << texts[index];
    }
}

} // namespace
} // namespace durango::test
