/// The MIMG opcodes.
#include <durango/isa/memory_atomics.hpp>
#include <durango/isa/transfer.hpp>

namespace durango::detail::isa {
namespace {

using ImageLevel = ImageOperands::Level;

constexpr unsigned texel_words = 4;

ImageOperands image_operands_of(Wave& wave, const Decoded& instruction) {
    ImageOperands operands = instruction.opcode->image;
    operands.is_unnormalised = instruction.has(flag::unorm);
    operands.has_layer = instruction.has(flag::da);
    operands.dmask = instruction.channels;
    operands.image = &wave.sgprs[instruction.resource().index];
    operands.sampler = instruction.sampler().exists() ? &wave.sgprs[instruction.sampler().index] : nullptr;
    operands.address = &wave.vgprs[instruction.vector_address().index];
    operands.address_count = wave.execution().setup().vgprs - instruction.vector_address().index;
    return operands;
}

/// Calls `visit` with each channel in DMASK and its position among the registers. A gather has all four.
template <class Visitor>
void for_each_channel(const Decoded& instruction, Visitor visit) {
    const bool gathers = instruction.opcode->image.operation == ImageRequest::Operation::gather;
    unsigned position = 0;
    for_each_lane(gathers ? 15 : std::max(instruction.channels, 1U),
                  [&](unsigned channel) { visit(channel, position++); });
}

void write_channels(Registers& registers, const Delivery& delivery, const LaneAccess& access) {
    alignas(64) std::array<Register, texel_words> values;
    unpack_words(access, texel_words, values.data());
    for_each_channel(*delivery.instruction, [&](unsigned channel, unsigned position) {
        for_each_lane(delivery.lanes & ~access.active, [&](unsigned lane) { values[channel][lane] = 0; });
        copy_lanes(values[channel], delivery.lanes, registers.vgprs[delivery.first + position]);
    });
    if (delivery.instruction->has(flag::tfe)) {
        Register failed{};
        for_each_lane(access.unmapped, [&](unsigned lane) { failed[lane] = 1; });
        copy_lanes(failed, delivery.lanes, registers.vgprs[delivery.first + delivery.words - 1]);
    }
}

void describe_texels(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const MemoryOperation& memory = instruction.opcode->memory;
    if (memory.kind == LaneAccess::Kind::atomic) {
        const unsigned words = instruction.data().words / (memory.compares() ? 2U : 1U);
        transfer(wave, instruction, {0, words * word_size}, wave.exec(), 0, access);
    } else {
        begin_access(instruction, texel_words * word_size, wave.exec(), 0, access);
    }
    if (memory.kind == LaneAccess::Kind::load) {
        wave.expect_result(access, wave.exec(), write_channels);
        access.channels = static_cast<std::uint8_t>(count_lanes(std::max(instruction.channels, 1U)));
    } else if (memory.kind == LaneAccess::Kind::store) {
        alignas(64) std::array<Register, texel_words> values{};
        for_each_channel(instruction, [&](unsigned channel, unsigned position) {
            values[channel] = wave.vgprs[instruction.data().index + position];
        });
        pack_registers(values.data(), texel_words, 0, access);
    }
    describe_image_access(image_operands_of(wave, instruction), wave.execution().surfaces(),
                          wave.take_image_request(), access);
    if (access.request != nullptr) {
        access.resource = wave.execution().region_at(access.request->view.base).resource;
    }
}

void describe_size_query(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const ImageOperands operands = image_operands_of(wave, instruction);
    Delivery& delivery = deliver_later(wave, instruction, access);
    for_each_lane(wave.exec(), [&](unsigned lane) {
        const std::array<u32, 4> size = image_size(operands.image, (*operands.address)[lane]);
        for_each_channel(instruction, [&](unsigned channel, unsigned position) {
            delivery.values[position][lane] = size[channel];
        });
    });
}

void describe_level_query(Wave& wave, const Decoded& instruction, LaneAccess& access) {
    const auto levels = levels_of_detail(image_operands_of(wave, instruction), wave.execution().surfaces());
    Delivery& delivery = deliver_later(wave, instruction, access);
    for_each_channel(instruction, [&](unsigned channel, unsigned position) {
        delivery.values[position] =
            channel < levels.size() ? bit_cast<Register>(levels[channel]) : Register{};
    });
}

Opcode& add_image_row(OpcodeTable& table, unsigned number, const std::string& name, Opcode::Describe describe,
                      const MemoryOperation& memory = {}, ImageLevel level = ImageLevel::zero) {
    Opcode& row = table.add(Encoding::mimg, number, "image_" + name);
    row.describe = describe;
    row.memory = memory;
    row.image.level = level;
    row.image.can_report_residency = describe == describe_texels && memory.kind == LaneAccess::Kind::load;
    return row;
}

/// Where a sample's level of detail comes from.
struct LevelVariant {
    const char* suffix;
    ImageLevel level;
    bool has_bias;
    bool has_clamp;
};

/// By the lowest three bits of the opcode's number.
constexpr std::array<LevelVariant, 8> level_variants{{
    {"", ImageLevel::quad, false, false},
    {"_cl", ImageLevel::quad, false, true},
    {"_d", ImageLevel::derivatives, false, false},
    {"_d_cl", ImageLevel::derivatives, false, true},
    {"_l", ImageLevel::given, false, false},
    {"_b", ImageLevel::quad, true, false},
    {"_b_cl", ImageLevel::quad, true, true},
    {"_lz", ImageLevel::zero, false, false},
}};

/// Adds a variant four times: plain, with a comparison, with offsets, and with both.
void add_sampling(OpcodeTable& table, unsigned first, unsigned step, ImageRequest::Operation operation,
                  const LevelVariant& variant) {
    for (unsigned options = 0; options < 4; ++options) {
        const bool compares = options % 2 != 0;
        const bool has_offset = options >= 2;
        const std::string name =
            std::string(operation == ImageRequest::Operation::gather ? "gather4" : "sample") +
            (compares ? "_c" : "") + variant.suffix + (has_offset ? "_o" : "");
        Opcode& row = add_image_row(table, first + options * step, name, describe_texels);
        row.traits = trait::has_sampler;
        row.image = {operation, variant.level,     has_offset, variant.has_bias,
                     compares,  variant.has_clamp, true};
    }
}

} // namespace

void add_image_opcodes(OpcodeTable& table) {
    constexpr MemoryOperation store{LaneAccess::Kind::store};
    add_image_row(table, 0, "load", describe_texels);
    add_image_row(table, 1, "load_mip", describe_texels, {}, ImageLevel::given);
    add_image_row(table, 2, "load_pck", nullptr);
    add_image_row(table, 3, "load_pck_sgn", nullptr);
    add_image_row(table, 4, "load_mip_pck", nullptr, {}, ImageLevel::given);
    add_image_row(table, 5, "load_mip_pck_sgn", nullptr, {}, ImageLevel::given);
    add_image_row(table, 8, "store", describe_texels, store);
    add_image_row(table, 9, "store_mip", describe_texels, store, ImageLevel::given);
    add_image_row(table, 10, "store_pck", nullptr, store);
    add_image_row(table, 11, "store_mip_pck", nullptr, store, ImageLevel::given);
    add_image_row(table, 14, "get_resinfo", describe_size_query);
    add_image_row(table, 96, "get_lod", describe_level_query, {}, ImageLevel::quad).traits =
        trait::has_sampler;
    for_each_memory_atomic([&](unsigned index, const std::string& name, AtomicOperation operation) {
        add_image_row(table, 15 + index, name, describe_texels, {LaneAccess::Kind::atomic, 0, operation});
    });

    using Operation = ImageRequest::Operation;
    for (unsigned index = 0; index < level_variants.size(); ++index) {
        add_sampling(table, 32 + index, 8, Operation::sample, level_variants[index]);
        if (level_variants[index].level != ImageLevel::derivatives) {
            add_sampling(table, 64 + index, 8, Operation::gather, level_variants[index]);
        }
    }
    add_sampling(table, 104, 2, Operation::sample, {"_cd", ImageLevel::coarse_derivatives, false, false});
    add_sampling(table, 105, 2, Operation::sample, {"_cd_cl", ImageLevel::coarse_derivatives, false, true});
}

} // namespace durango::detail::isa
