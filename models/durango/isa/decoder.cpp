#include <durango/isa/decoder.hpp>

#include <durango/isa/disassembler.hpp>
#include <durango/links/stage_io.hpp>

namespace durango::detail::isa {
namespace {

/// The top bits of an instruction's first word, and where its opcode is. The first match counts.
struct EncodingLayout {
    Encoding encoding;
    u32 prefix;
    unsigned prefix_bits;
    unsigned opcode_shift;
    unsigned opcode_bits;
    unsigned size;
};

constexpr std::array<EncodingLayout, 17> encoding_layouts{{
    {Encoding::sop1, 0b101111101, 9, 8, 8, 4},
    {Encoding::sopc, 0b101111110, 9, 16, 7, 4},
    {Encoding::sopp, 0b101111111, 9, 16, 7, 4},
    {Encoding::sopk, 0b1011, 4, 23, 5, 4},
    {Encoding::sop2, 0b10, 2, 23, 7, 4},
    {Encoding::vop1, 0b0111111, 7, 9, 8, 4},
    {Encoding::vopc, 0b0111110, 7, 17, 8, 4},
    {Encoding::vop2, 0b0, 1, 25, 6, 4},
    {Encoding::smrd, 0b11000, 5, 22, 5, 4},
    {Encoding::vintrp, 0b110010, 6, 16, 2, 4},
    {Encoding::vop3, 0b110100, 6, 17, 9, 8},
    {Encoding::ds, 0b110110, 6, 18, 8, 8},
    {Encoding::flat, 0b110111, 6, 18, 7, 8},
    {Encoding::mubuf, 0b111000, 6, 18, 7, 8},
    {Encoding::mtbuf, 0b111010, 6, 16, 3, 8},
    {Encoding::mimg, 0b111100, 6, 18, 7, 8},
    {Encoding::exp, 0b111110, 6, 0, 0, 8},
}};

constexpr std::array<float, 8> inline_reals{0.5F, -0.5F, 1, -1, 2, -2, 4, -4};

/// Reads the fields of one instruction, whose opcode is known.
class FieldReader {
public:
    FieldReader(u64 bits, Decoded& decoded)
        : bits_(bits), out_(decoded), opcode_(*decoded.opcode), signature_(opcode_.signature) {}

    void read() {
        using Reader = void (FieldReader::*)();
        static constexpr std::array<Reader, encoding_layouts.size()> by_encoding{
            &FieldReader::scalar_alu, &FieldReader::scalar_alu,    &FieldReader::sopk,
            &FieldReader::scalar_alu, &FieldReader::sopp,          &FieldReader::smrd,
            &FieldReader::short_vop,  &FieldReader::short_vop,     &FieldReader::short_vop,
            &FieldReader::vop3,       &FieldReader::interpolation, &FieldReader::data_share,
            &FieldReader::buffer,     &FieldReader::buffer,        &FieldReader::flat,
            &FieldReader::image,      &FieldReader::export_data};
        (this->*by_encoding[static_cast<std::size_t>(out_.encoding)])();
    }

private:
    using Kind = Operand::Kind;

    u32 field(unsigned shift, unsigned bits) const { return bit_field(bits_, shift, bits); }
    void read_flag(unsigned bit, unsigned flag) { out_.flags |= field(bit, 1) != 0 ? flag : 0; }

    static Operand make(Kind kind, unsigned index, unsigned words, u64 value = 0) {
        Operand operand;
        operand.kind = words == 0 ? Kind::none : kind;
        operand.index = static_cast<std::uint16_t>(index);
        operand.words = static_cast<std::uint16_t>(words);
        operand.value = value;
        return operand;
    }

    Operand vgpr(unsigned index, unsigned words) {
        if (words != 0) {
            out_.vgprs = std::max(out_.vgprs, index + words);
            out_.has_bad_operand |= index + words > Registers::most_vgprs;
        }
        return make(Kind::vgpr, index, words);
    }

    Operand sgpr(unsigned code, unsigned words) {
        if (words == 0) {
            return {};
        }
        const bool is_general = code + words <= Registers::most_sgprs;
        const bool is_special = code == operand_code::m0 ? words == 1
                                                         : words <= 2 && (code < operand_code::vcc + 2 ||
                                                                          code / 2 == operand_code::exec / 2);
        out_.has_bad_operand |= (!is_general && !is_special) || code % std::min(words, 4U) != 0;
        out_.sgprs = is_general ? std::max(out_.sgprs, code + words) : out_.sgprs;
        return make(Kind::sgpr, code, words);
    }

    /// A 64-bit integer extends the word, and a double has it as its upper half.
    Operand literal(OperandType type) {
        out_.has_bad_operand |= out_.encoding == Encoding::vop3 || out_.encoding > Encoding::vintrp;
        out_.size = Decoded::longest;
        const u32 word = field(32, 32);
        const u64 value = type == OperandType::f64   ? join_words(0, word)
                          : type == OperandType::i64 ? static_cast<u64>(static_cast<i32>(word))
                                                     : word;
        return make(Kind::constant, operand_code::literal, words_in(type), value);
    }

    Operand source(unsigned code, OperandType type) {
        const unsigned words = words_in(type);
        if (words == 0 || code < operand_code::zero) {
            return sgpr(code, words);
        }
        out_.has_bad_operand |= code >= operand_code::first_vgpr ? type == OperandType::mask : words > 2;
        if (code >= operand_code::first_vgpr) {
            return vgpr(code - operand_code::first_vgpr, words);
        }
        if (code <= operand_code::last_integer) {
            const u64 value = code < operand_code::minus_one ? code - operand_code::zero
                                                             : ~u64{code - operand_code::minus_one};
            return make(Kind::constant, code, words, words == 1 ? static_cast<u32>(value) : value);
        }
        if (code >= operand_code::first_real && code <= operand_code::last_real) {
            const float real = inline_reals[code - operand_code::first_real];
            return make(Kind::constant, code, words,
                        words == 1 ? bit_cast<u32>(real) : bit_cast<u64>(double{real}));
        }
        if (code == operand_code::literal) {
            return literal(type);
        }
        out_.has_bad_operand |= code < operand_code::vccz || code > operand_code::scc;
        return make(Kind::condition, code, words);
    }

    /// `codes` are those of the sources in the syntax, and `own` is the destination's.
    void read_sources(const std::array<unsigned, 4>& codes, unsigned own) {
        for (std::size_t index = 0; index < codes.size(); ++index) {
            const bool is_last = index + 1 == codes.size() || words_in(signature_.sources[index + 1]) == 0;
            const bool is_own = is_last && opcode_.has(trait::accumulates);
            out_.sources[index] = source(is_own ? own : codes[index], signature_.sources[index]);
            out_.sources[index].is_implied = is_own || index == 3;
        }
    }

    void scalar_alu() {
        out_.destination = sgpr(field(16, 7), words_in(signature_.result));
        read_sources({field(0, 8), field(8, 8)}, field(16, 7));
    }

    Operand immediate() const {
        const bool is_signed = signature_.sources[0] == OperandType::i32;
        return make(Kind::immediate, 0, 1,
                    is_signed ? static_cast<u32>(static_cast<std::int16_t>(field(0, 16))) : field(0, 16));
    }

    void sopk() {
        out_.destination = sgpr(field(16, 7), words_in(signature_.result));
        out_.sources[0] = immediate();
        out_.sources[1] = source(opcode_.has(trait::literal_second) ? operand_code::literal : field(16, 7),
                                 signature_.sources[1]);
    }

    void sopp() { out_.sources[0] = opcode_.has(trait::has_immediate) ? immediate() : Operand{}; }

    void smrd() {
        out_.destination = sgpr(field(15, 7), opcode_.memory.words());
        if (!opcode_.is_supported() || opcode_.memory.size == 0) {
            return;
        }
        out_.sources[2] = sgpr(field(9, 6) * 2, opcode_.has(trait::uses_descriptor) ? 4 : 2);
        out_.sources[3] = field(8, 1) != 0                       ? make(Kind::immediate, 0, 1, field(0, 8))
                          : field(0, 8) == operand_code::literal ? literal(OperandType::u32)
                                                                 : sgpr(field(0, 8), 1);
    }

    void vector_destination(unsigned index, unsigned mask_code) {
        const unsigned words = words_in(signature_.result);
        out_.destination = opcode_.has(trait::scalar_result) ? sgpr(index, words) : vgpr(index, words);
        out_.mask_destination = sgpr(mask_code, signature_.writes_mask ? 2 : 0);
    }

    void short_vop() {
        vector_destination(field(17, 8), operand_code::vcc);
        const unsigned second =
            field(9, 8) + (opcode_.has(trait::selects_lane) ? 0 : operand_code::first_vgpr);
        std::array<unsigned, 4> codes{field(0, 9), second, operand_code::vcc};
        if (opcode_.has(trait::literal_second)) {
            codes = {codes[0], operand_code::literal, second};
        } else if (opcode_.has(trait::literal_third)) {
            codes[2] = operand_code::literal;
        }
        read_sources(codes, operand_code::first_vgpr + field(17, 8));
    }

    void vop3() {
        // An SGPR for a carry takes the place of the bits for ABS and CLAMP.
        const bool has_carry = signature_.writes_mask && signature_.result != OperandType::none;
        vector_destination(field(0, 8), has_carry ? field(8, 7) : field(0, 8));
        read_sources({field(32, 9), field(41, 9), field(50, 9), operand_code::vcc},
                     operand_code::first_vgpr + field(0, 8));
        for (unsigned index = 0; index < 3; ++index) {
            Operand& operand = out_.sources[index];
            const bool takes_modifiers = operand.exists() && signature_.sources[index] < OperandType::mask;
            operand.is_absolute = takes_modifiers && !has_carry && field(8 + index, 1) != 0;
            operand.is_negated = takes_modifiers && field(61 + index, 1) != 0;
        }
        out_.clamps = !has_carry && field(11, 1) != 0;
        out_.output_modifier = field(59, 2);
    }

    void interpolation() {
        out_.destination = vgpr(field(18, 8), 1);
        const bool has_coordinate = signature_.sources[0] != OperandType::none;
        out_.sources[0] = has_coordinate ? vgpr(field(0, 8), 1) : make(Kind::immediate, 0, 1, field(0, 8));
        out_.has_bad_operand |= !has_coordinate && field(0, 8) > 2;
        out_.channels = field(8, 2);
        out_.target = field(10, 6);
    }

    void data_share() {
        const MemoryOperation& memory = opcode_.memory;
        const bool is_pair = memory.pair_stride != 0;
        const bool has_data =
            memory.kind == LaneAccess::Kind::store || memory.kind == LaneAccess::Kind::atomic;
        read_flag(17, flag::gds);
        out_.has_bad_operand = opcode_.has(trait::needs_gds) && !out_.has(flag::gds);
        out_.offset = field(0, is_pair ? 8 : 16);
        out_.second_offset = is_pair ? field(8, 8) : 0;
        out_.destination =
            vgpr(field(56, 8), opcode_.has(trait::returns) ? memory.words() << as_bit(is_pair) : 0);
        out_.sources[0] = vgpr(field(32, 8), opcode_.has(trait::no_address) ? 0 : 1);
        out_.sources[1] = vgpr(field(40, 8), has_data ? memory.words() : 0);
        out_.sources[2] = vgpr(field(48, 8), has_data && (is_pair || memory.compares()) ? memory.words() : 0);
    }

    /// An atomic returns the old value only with GLC.
    void memory_data(unsigned data, unsigned destination, unsigned words) {
        const MemoryOperation& memory = opcode_.memory;
        const bool loads = memory.kind == LaneAccess::Kind::load;
        const bool returns = loads || (memory.kind == LaneAccess::Kind::atomic && out_.has(flag::glc));
        out_.destination = vgpr(destination, returns ? words : 0);
        out_.sources[1] = vgpr(data, loads ? 0 : memory.compares() ? 2 * words : words);
    }

    void buffer() {
        if (opcode_.memory.kind == LaneAccess::Kind::invalidate) {
            return;
        }
        out_.offset = field(0, 12);
        read_flag(12, flag::offen);
        read_flag(13, flag::idxen);
        read_flag(14, flag::glc);
        read_flag(15, flag::addr64);
        read_flag(54, flag::slc);
        read_flag(55, flag::tfe);
        if (out_.encoding == Encoding::mubuf) {
            read_flag(16, flag::lds);
        } else {
            out_.data_format = field(19, 4);
            out_.number_format = field(23, 3);
        }
        out_.has_bad_operand |= out_.has(flag::addr64) && out_.has(flag::offen | flag::idxen);
        out_.sources[0] = vgpr(field(32, 8), out_.has(flag::addr64) ? 2 : field(12, 1) + field(13, 1));
        memory_data(field(40, 8), field(40, 8), out_.has(flag::lds) ? 0 : opcode_.memory.words());
        out_.sources[2] = sgpr(field(48, 5) * 4, 4);
        out_.sources[3] = source(field(56, 8), OperandType::u32);
    }

    void flat() {
        read_flag(16, flag::glc);
        read_flag(17, flag::slc);
        read_flag(55, flag::tfe);
        out_.sources[0] = vgpr(field(32, 8), 2);
        memory_data(field(40, 8), field(56, 8), opcode_.memory.words());
    }

    void image() {
        const ImageOperands& image = opcode_.image;
        out_.channels = field(8, 4);
        read_flag(12, flag::unorm);
        read_flag(13, flag::glc);
        read_flag(14, flag::da);
        read_flag(15, flag::r128);
        read_flag(16, flag::tfe);
        read_flag(17, flag::lwe);
        read_flag(25, flag::slc);
        unsigned words = std::max(count_lanes(out_.channels), 1U);
        if (image.operation == ImageRequest::Operation::gather) {
            words = 4;
        } else if (opcode_.memory.kind == LaneAccess::Kind::atomic) {
            const unsigned operands = opcode_.memory.compares() ? 2 : 1;
            out_.has_bad_operand |=
                out_.channels != first_lanes(operands) && out_.channels != first_lanes(2 * operands);
            words /= operands;
        }
        words += out_.has(flag::tfe) ? 1U : 0U;
        memory_data(field(40, 8), field(40, 8), words);
        // The descriptor decides how many coordinates there are. This counts those of a line of texels.
        const unsigned level_words = image.level >= ImageOperands::Level::derivatives ? 2
                                     : image.level == ImageOperands::Level::given     ? 1
                                                                                      : 0;
        out_.sources[0] =
            vgpr(field(32, 8), 1 + level_words + as_bit(image.has_offset) + as_bit(image.has_bias) +
                                   as_bit(image.compares) + as_bit(image.has_clamp));
        out_.sources[2] = sgpr(field(48, 5) * 4, 8);
        out_.sources[3] = sgpr(field(53, 5) * 4, opcode_.has(trait::has_sampler) ? 4 : 0);
    }

    /// A compressed export has two channels in each of two registers, and bits 0 and 2 of EN enable them.
    void export_data() {
        out_.channels = field(0, 4);
        out_.target = field(4, 6);
        out_.has_bad_operand = export_target_name(out_.target).empty();
        read_flag(10, flag::compr);
        read_flag(11, flag::done);
        read_flag(12, flag::vm);
        out_.channels = out_.has(flag::compr) ? (out_.channels & 0b0101) * 3 : out_.channels;
        for (unsigned channel = 0; channel < 4; ++channel) {
            const unsigned position = out_.has(flag::compr) ? channel / 2 : channel;
            out_.sources[channel] = vgpr(field(32 + 8 * position, 8), bit_field(out_.channels, channel, 1));
        }
    }

    u64 bits_;
    Decoded& out_;
    const Opcode& opcode_;
    const Signature& signature_;
};

} // namespace

std::string flag_names(unsigned flags) {
    static constexpr std::array names{"idxen", "offen", "addr64", "unorm", "glc",  "slc",   "r128", "lds",
                                      "tfe",   "lwe",   "da",     "gds",   "done", "compr", "vm"};
    std::string text;
    for_each_lane(flags, [&](unsigned bit) { (text += ' ') += names.at(bit); });
    return text;
}

Decoded decode(const std::uint8_t* code, std::size_t available) {
    u64 bits = 0;
    std::memcpy(&bits, code, std::min<std::size_t>(available, Decoded::longest));
    Decoded decoded;
    const auto* const layout =
        std::find_if(encoding_layouts.begin(), encoding_layouts.end(), [&](const EncodingLayout& each) {
            return bit_field(bits, 32 - each.prefix_bits, each.prefix_bits) == each.prefix;
        });
    if (layout == encoding_layouts.end()) {
        return decoded;
    }
    decoded.encoding = layout->encoding;
    decoded.opcode = OpcodeTable::instance().find(layout->encoding,
                                                  bit_field(bits, layout->opcode_shift, layout->opcode_bits));
    if (decoded.opcode != nullptr) {
        decoded.size = layout->size;
        FieldReader(bits, decoded).read();
    }
    return decoded.size <= available ? decoded : Decoded{};
}

} // namespace durango::detail::isa
