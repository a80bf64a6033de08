/// Operations across the 64 lanes of a wave. GFX7 has only `ds_swizzle`, within 32 lanes, and `v_readlane`
/// for them.
#include <durango/spirv/translation.hpp>

#include <fmt/core.h>

#include <cmath>

namespace durango::detail::spirv {
namespace {

constexpr unsigned half_wave = 32;

/// LLVM takes two operations with equal operands for one, even if different lanes are active in them.
Operand in_this_block(Operand value) {
    const Operand zero = opaque_zero(*value.writer);
    return for_each_word(value, [&](Operand word) { return binary("xor", word, zero); });
}

Operand read_lane(Operand value, Operand lane) {
    return for_each_word(value, [&](Operand word) {
        return word.writer->call(word.type, "amdgcn.readlane", {word, lane});
    });
}

Operand read_first_lane(Operand value) {
    return for_each_word(in_this_block(value), [](Operand word) {
        return word.writer->call(word.type, "amdgcn.readfirstlane", {word});
    });
}

Operand swizzle(Operand value, std::uint32_t pattern) {
    return for_each_word(value, [&](Operand word) {
        return word.writer->call(word.type, "amdgcn.ds.swizzle", {word, word.writer->word(pattern)});
    });
}

/// Each lane reads lane `((own & keep) | set) ^ flip` of its half of the wave.
Operand from_half_wave(Operand value, unsigned keep, unsigned set, unsigned flip) {
    return swizzle(value, keep % half_wave | set << 5 | flip << 10);
}

/// A loop serves one source lane at a time, until every lane has its value.
Operand shuffle_lanes(Operand value, Operand source) {
    IrWriter& ir = *value.writer;
    const IrType stored = value.type == IrType::i1 ? IrType::i32 : value.type;
    const Operand waiting = ir.scratch_array(2);
    const Operand result = ir.scratch_array(2);
    const Operand pinned = in_this_block(coerce(value, stored));
    const Label loop = ir.new_label();
    const Label end = ir.new_label();
    ir.store(ballot(ir.flag(true)), waiting);
    ir.store(pinned, result);
    ir.jump(loop);
    ir.start_block(loop);
    const Operand before = ir.load(IrType::i64, waiting);
    const Operand served =
        read_lane(source, convert(intrinsic("cttz", {before, ir.flag(true)}), IrType::i32));
    const Operand is_served = compare("eq", source, served);
    ir.store(select(is_served, read_lane(pinned, served & 63), ir.load(stored, result)), result);
    const Operand after = before & binary("xor", ballot(is_served), -1);
    ir.store(after, waiting);
    ir.branch(compare("ne", after, 0), loop, end);
    ir.start_block(end);
    return ir.load(stored, result);
}

struct Reduction {
    const char* name; ///< of an instruction, or of an intrinsic if it has "min" or "max" in it
    double identity;

    Operand combine(Operand a, Operand b) const {
        return std::isinf(identity) ? intrinsic(name, {a, b}) : binary(name, a, b);
    }

    Operand identity_for(Operand value) const {
        IrWriter& ir = *value.writer;
        if (value.type.is_float() || !std::isinf(identity)) {
            return ir.number(value.type, identity);
        }
        const Operand extreme = ir.number(value.type, identity > 0 ? -1 : 0);
        const std::uint64_t sign = std::uint64_t{1} << (std::max(value.type.bits(), 1U) - 1);
        return name[0] == 's' ? ir.constant(value.type, extreme.value ^ sign) : extreme;
    }
};

/// In the order of their opcodes, from OpGroupNonUniformIAdd on.
constexpr std::array<Reduction, 16> reductions{{{"add", 0},
                                                {"fadd", -0.0},
                                                {"mul", 1},
                                                {"fmul", 1},
                                                {"smin", HUGE_VAL},
                                                {"umin", HUGE_VAL},
                                                {"minnum", HUGE_VAL},
                                                {"smax", -HUGE_VAL},
                                                {"umax", -HUGE_VAL},
                                                {"maxnum", -HUGE_VAL},
                                                {"and", -1},
                                                {"or", 0},
                                                {"xor", 0},
                                                {"and", -1},
                                                {"or", 0},
                                                {"xor", 0}}};

/// All 64 lanes take part, and the inactive ones hold the identity.
Operand reduce_lanes(const Reduction& reduction, Operand value, std::uint32_t operation, unsigned cluster) {
    IrWriter& ir = *value.writer;
    const Operand identity = reduction.identity_for(value);
    const IrType wide = value.type.bits() == 64 ? IrType::i64 : IrType::i32;
    const auto to_bits = [&](Operand x) { return convert(reinterpret(x, x.type.as_integer()), wide); };
    const auto from_bits = [&](Operand x) {
        return reinterpret(convert(x, value.type.as_integer()), value.type);
    };
    Operand total =
        from_bits(intrinsic("amdgcn.set.inactive", {to_bits(in_this_block(value)), to_bits(identity)}));
    if (operation == spv::GroupOperationReduce || operation == spv::GroupOperationClusteredReduce) {
        for (unsigned step = 1; step < std::min(cluster, half_wave); step *= 2) {
            total = reduction.combine(total, from_half_wave(total, half_wave - 1, 0, step));
        }
        if (cluster > half_wave) {
            total = reduction.combine(read_lane(total, ir.word(0)), read_lane(total, ir.word(half_wave)));
        }
        return from_bits(intrinsic("amdgcn.strict.wwm", {to_bits(total)}));
    }
    // At each step, the upper half of every block takes in the total of its lower half.
    const Operand lane = lane_number(ir);
    Operand before = identity;
    for (unsigned step = 1; step <= half_wave; step *= 2) {
        const Operand lower = step < half_wave ? from_half_wave(total, ~(2 * step - 1), step - 1, 0)
                                               : read_lane(total, ir.word(half_wave - 1));
        const Operand taken = select(compare("ne", lane & step, 0), lower, identity);
        total = reduction.combine(taken, total);
        before = reduction.combine(taken, before);
    }
    return from_bits(intrinsic("amdgcn.strict.wwm",
                               {to_bits(operation == spv::GroupOperationInclusiveScan ? total : before)}));
}

Operand mask_of(const Operands& words) {
    return coerce(join(slice(words, 0, 2)), IrType::i64);
}

Operand count_lanes(Operand mask, std::uint32_t operation) {
    IrWriter& ir = *mask.writer;
    if (operation == spv::GroupOperationReduce) {
        return convert(intrinsic("ctpop", {mask}), IrType::i32);
    }
    const Operands halves = split(reinterpret(mask, {IrType::i32, 2}));
    const Operand below =
        ir.call(IrType::i32, "amdgcn.mbcnt.hi",
                {halves[1], ir.call(IrType::i32, "amdgcn.mbcnt.lo", {halves[0], ir.word(0)})});
    return operation == spv::GroupOperationExclusiveScan
               ? below
               : below + convert(mask >> convert(lane_number(ir), IrType::i64) & 1, IrType::i32);
}

Operand all_lanes_equal(IrWriter& ir, const Operands& parts) {
    Operand differs = ir.flag(false);
    for (const Operand& part : parts) {
        differs = differs | compare(part.type.is_float() ? "une" : "ne", part, read_first_lane(part));
    }
    return compare("eq", ballot(differs), 0);
}

std::optional<Operands> vote_result(Translation& t, const Instruction& instruction) {
    IrWriter& ir = t.ir;
    const auto flag = [&] { return coerce(t.scalar(instruction.at(1)), IrType::i1); };
    const auto mask = [&] { return mask_of(t.parts(instruction.at(1))); };
    const auto bit_at = [&](Operand lane) {
        return Operands{convert(mask() >> (convert(lane, IrType::i64) & 63), IrType::i1)};
    };
    switch (instruction.op) {
    case spv::OpGroupNonUniformElect:
        return Operands{compare("eq", lane_number(ir), read_first_lane(lane_number(ir)))};
    case spv::OpGroupNonUniformAll:
        return Operands{compare("eq", ballot(binary("xor", flag(), 1)), 0)};
    case spv::OpGroupNonUniformAny:
        return Operands{compare("ne", ballot(flag()), 0)};
    case spv::OpGroupNonUniformAllEqual:
        return Operands{all_lanes_equal(ir, t.parts(instruction.at(1)))};
    case spv::OpGroupNonUniformBallot:
        return mask_as_words(ballot(flag()));
    case spv::OpGroupNonUniformInverseBallot:
        return bit_at(lane_number(ir));
    case spv::OpGroupNonUniformBallotBitExtract:
        return bit_at(t.scalar(instruction.at(2)));
    case spv::OpGroupNonUniformBallotBitCount:
        return Operands{count_lanes(mask_of(t.parts(instruction.at(2))), instruction.at(1))};
    case spv::OpGroupNonUniformBallotFindLSB:
        return Operands{convert(intrinsic("cttz", {mask(), ir.flag(false)}), IrType::i32)};
    case spv::OpGroupNonUniformBallotFindMSB:
        return Operands{63 - convert(intrinsic("ctlz", {mask(), ir.flag(false)}), IrType::i32)};
    default:
        return {};
    }
}

Operand exchange_lanes(spv::Op op, const Parts& x) {
    if (op == spv::OpGroupNonUniformBroadcastFirst) {
        return read_first_lane(x[0]);
    }
    const Operand index = convert(x[1], IrType::i32);
    const Operand lane = lane_number(*index.writer);
    const auto fixed = static_cast<unsigned>(index.form == Operand::constant ? index.value : UINT32_MAX);
    switch (op) {
    case spv::OpGroupNonUniformBroadcast:
    case spv::OpGroupNonUniformShuffle:
        return fixed < 2 * half_wave ? read_lane(in_this_block(x[0]), index) : shuffle_lanes(x[0], index);
    case spv::OpGroupNonUniformShuffleXor:
        return fixed < half_wave ? from_half_wave(in_this_block(x[0]), half_wave - 1, 0, fixed)
                                 : shuffle_lanes(x[0], binary("xor", lane, index));
    case spv::OpGroupNonUniformShuffleUp:
        return shuffle_lanes(x[0], lane - index);
    case spv::OpGroupNonUniformShuffleDown:
        return shuffle_lanes(x[0], lane + index);
    case spv::OpGroupNonUniformQuadBroadcast:
        return fixed < 4 ? from_quad(in_this_block(x[0]), {fixed, fixed, fixed, fixed})
                         : shuffle_lanes(x[0], (lane & 60) | index);
    default:
        const unsigned flip = fixed % 3 + 1;
        return from_quad(in_this_block(x[0]), {flip, 1 ^ flip, 2 ^ flip, 3 ^ flip});
    }
}

} // namespace

Operand ballot(Operand flag) {
    IrWriter& ir = *flag.writer;
    return ir.call(IrType::i64, "amdgcn.ballot.i64",
                   {compare("ne", in_this_block(convert(flag, IrType::i32)), 0)});
}

Operand lanes_below(Operand mask) {
    return count_lanes(mask, spv::GroupOperationExclusiveScan);
}

Operand lane_number(IrWriter& ir) {
    return lanes_below(ir.constant(IrType::i64, UINT64_MAX));
}

Operands mask_as_words(Operand mask) {
    Operands words = split(reinterpret(mask, {IrType::i32, 2}));
    words.resize(4, mask.writer->word(0));
    return words;
}

Operand from_quad(Operand value, const std::array<unsigned, 4>& lanes) {
    return swizzle(value, 0x8000 | lanes[0] | lanes[1] << 2 | lanes[2] << 4 | lanes[3] << 6);
}

bool translate_subgroup(Translation& t, const Instruction& instruction) {
    const spv::Op op = instruction.op;
    if (op < spv::OpGroupNonUniformElect || op > spv::OpGroupNonUniformQuadSwap) {
        return false;
    }
    if (std::optional<Operands> parts = vote_result(t, instruction)) {
        t.define(instruction, std::move(*parts));
    } else if (op >= spv::OpGroupNonUniformIAdd && op <= spv::OpGroupNonUniformLogicalXor) {
        const std::uint32_t operation = instruction.at(1);
        if (operation > spv::GroupOperationClusteredReduce) {
            refuse("the group operation " + enumerant_name("GroupOperation", operation));
        }
        const bool is_clustered = operation == spv::GroupOperationClusteredReduce;
        const unsigned cluster =
            is_clustered ? t.module.literal(instruction.at(3)).value_or(1) : 2 * half_wave;
        t.for_each_part(instruction, 2, [&](const Parts& x) {
            return reduce_lanes(reductions[op - spv::OpGroupNonUniformIAdd], x[0], operation, cluster);
        });
    } else {
        const bool needs_helpers =
            op >= spv::OpGroupNonUniformQuadBroadcast && t.entry.stage == isa::Stage::pixel;
        t.for_each_part(instruction, 1, [&](const Parts& x) {
            const Operand result = exchange_lanes(op, x);
            return needs_helpers ? in_whole_quads(result) : result;
        });
    }
    return true;
}

Operand in_whole_quads(Operand value) {
    return for_each_word(value, [](Operand word) { return intrinsic("amdgcn.wqm", {word}); });
}

} // namespace durango::detail::spirv
