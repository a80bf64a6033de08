#include <durango/isa/disassembler.hpp>

#include <durango/isa/decoder.hpp>
#include <durango/links/stage_io.hpp>

#include <charconv>
#include <utility>

namespace durango::detail::isa {
namespace {

std::string register_text(char letter, unsigned first, unsigned words) {
    const std::string number = std::to_string(first);
    return letter + (words == 1 ? number : '[' + number + ':' + std::to_string(first + words - 1) + ']');
}

std::string sgpr_text(unsigned code, unsigned words) {
    if (code < Registers::most_sgprs || code == operand_code::m0) {
        return code == operand_code::m0 ? "m0" : register_text('s', code, words);
    }
    const std::string name = code < operand_code::vcc  ? "flat_scratch"
                             : code < operand_code::m0 ? "vcc"
                                                       : "exec";
    return words == 2 ? name : name + (code % 2 == 0 ? "_lo" : "_hi");
}

std::string constant_text(const Operand& operand) {
    static constexpr std::array reals{"0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0"};
    if (operand.index == operand_code::literal) {
        const auto low = static_cast<u32>(operand.value);
        return hexadecimal(low != 0 ? low : operand.value >> 32);
    }
    return operand.index >= operand_code::first_real ? reals.at(operand.index - operand_code::first_real)
                                                     : std::to_string(static_cast<i32>(operand.value));
}

std::string operand_text(const Operand& operand) {
    static constexpr std::array conditions{"src_vccz", "src_execz", "src_scc"};
    std::string text = "off";
    if (operand.kind == Operand::Kind::vgpr) {
        text = register_text('v', operand.index, operand.words);
    } else if (operand.kind == Operand::Kind::sgpr) {
        text = sgpr_text(operand.index, operand.words);
    } else if (operand.kind == Operand::Kind::constant) {
        text = constant_text(operand);
    } else if (operand.kind == Operand::Kind::condition) {
        text = conditions.at(operand.index - operand_code::vccz);
    } else if (operand.kind == Operand::Kind::immediate) {
        text = hexadecimal(operand.value & 0xFFFF);
    }
    if (operand.is_absolute) {
        text = '|' + text + '|';
    }
    // A minus sign before a constant would be read as part of the number.
    return !operand.is_negated                       ? text
           : operand.kind == Operand::Kind::constant ? "neg(" + text + ')'
                                                     : '-' + text;
}

/// Builds the text of one instruction.
class InstructionPrinter {
public:
    explicit InstructionPrinter(const Decoded& decoded) : decoded_(decoded), opcode_(*decoded.opcode) {}

    std::string print() {
        text_ = opcode_.name;
        const Encoding encoding = decoded_.encoding;
        if (encoding == Encoding::sopk) {
            sopk();
        } else if (encoding == Encoding::sopp) {
            sopp();
        } else if (encoding >= Encoding::vop1 && encoding <= Encoding::vop3) {
            vector_alu();
        } else if (encoding == Encoding::vintrp) {
            interpolation();
        } else if (encoding == Encoding::mubuf || encoding == Encoding::mtbuf) {
            buffer();
        } else if (encoding == Encoding::mimg) {
            image();
        } else if (encoding == Encoding::exp) {
            export_data();
        } else {
            operands_in_order();
            const bool is_pair = opcode_.memory.pair_stride != 0;
            add_number(is_pair ? "offset0" : "offset", decoded_.offset);
            add_number("offset1", decoded_.second_offset);
            text_ += flag_names(decoded_.flags);
        }
        return text_;
    }

private:
    void add(const std::string& operand) {
        text_ += std::exchange(separator_, ", ");
        text_ += operand;
    }

    void add(const Operand& operand) {
        if (operand.exists() && !operand.is_implied) {
            add(operand_text(operand));
        }
    }

    void add_number(const char* name, unsigned value) {
        if (value != 0) {
            text_ += std::string(" ") + name + ':' + std::to_string(value);
        }
    }

    void operands_in_order() {
        add(decoded_.destination);
        add(decoded_.mask_destination);
        for (const Operand& source : decoded_.sources) {
            add(source);
        }
    }

    void sopk() {
        const u64 bits = decoded_.sources[0].value;
        if (!opcode_.has(trait::names_register)) {
            add(decoded_.destination.exists() ? decoded_.destination : decoded_.sources[1]);
            add(decoded_.sources[0]);
            return;
        }
        add(decoded_.destination);
        add("hwreg(" + std::to_string(bit_field(bits, 0, 6)) + ", " + std::to_string(bit_field(bits, 6, 5)) +
            ", " + std::to_string(bit_field(bits, 11, 5) + 1) + ')');
        add(decoded_.sources[1]);
    }

    void sopp() {
        const u64 bits = decoded_.sources[0].value;
        if (opcode_.kind == Instruction::Kind::wait && (bits & ~u64{0xF7F}) == 0 && bits != 0xF7F) {
            const auto counter = [&](const char* name, unsigned shift, unsigned width) {
                if (const u32 count = bit_field(bits, shift, width); count + 1 != 1U << width) {
                    text_ += std::string(" ") + name + '(' + std::to_string(count) + ')';
                }
            };
            counter("vmcnt", 0, 4);
            counter("expcnt", 4, 3);
            counter("lgkmcnt", 8, 4);
        } else if (decoded_.sources[0].exists()) {
            add(std::to_string(static_cast<i32>(bits)));
        }
    }

    void vector_alu() {
        static constexpr std::array output_modifiers{"", " mul:2", " mul:4", " div:2"};
        const bool has_two_forms = opcode_.encoding != Encoding::vop3 && decoded_.sources[0].exists() &&
                                   !opcode_.has(trait::literal_second | trait::literal_third |
                                                trait::scalar_result | trait::selects_lane);
        text_ += decoded_.encoding != opcode_.encoding ? "_e64" : has_two_forms ? "_e32" : "";
        operands_in_order();
        text_ += decoded_.clamps ? " clamp" : "";
        text_ += output_modifiers.at(decoded_.output_modifier);
    }

    void interpolation() {
        static constexpr std::array parameters{"p10", "p20", "p0"};
        const Operand& source = decoded_.sources[0];
        add(decoded_.destination);
        add(source.kind == Operand::Kind::vgpr ? operand_text(source) : parameters.at(source.value));
        add("attr" + std::to_string(decoded_.target) + '.' + "xyzw"[decoded_.channels]);
    }

    void data_address_and_descriptors() {
        add(decoded_.data().exists() ? decoded_.data() : decoded_.destination);
        add(operand_text(decoded_.vector_address()));
        add(decoded_.resource());
        add(decoded_.sources[3]);
    }

    void buffer() {
        if (!decoded_.resource().exists()) {
            return;
        }
        constexpr unsigned addressing = flag::idxen | flag::offen | flag::addr64;
        data_address_and_descriptors();
        if (decoded_.encoding == Encoding::mtbuf) {
            text_ += " format:" + std::to_string(decoded_.number_format << 4 | decoded_.data_format);
        }
        text_ += flag_names(decoded_.flags & addressing);
        add_number("offset", decoded_.offset);
        text_ += flag_names(decoded_.flags & ~addressing);
    }

    void image() {
        data_address_and_descriptors();
        text_ += " dmask:" + hexadecimal(decoded_.channels) + flag_names(decoded_.flags);
    }

    void export_data() {
        text_ += ' ' + export_target_name(decoded_.target);
        for (const Operand& source : decoded_.sources) {
            add(operand_text(source));
        }
        text_ += flag_names(decoded_.flags);
    }

    const Decoded& decoded_;
    const Opcode& opcode_;
    std::string text_;
    const char* separator_ = " ";
};

} // namespace

std::string hexadecimal(std::uint64_t number) {
    std::array<char, 16> digits{};
    return "0x" + std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), number, 16).ptr);
}

Disassembly disassemble(const std::uint8_t* code, std::size_t available) {
    if (available < word_size) {
        return available == 0 ? Disassembly{0, "", false}
                              : Disassembly{1, ".byte " + hexadecimal(*code), false};
    }
    const Decoded decoded = decode(code, available);
    if (decoded.opcode != nullptr && !decoded.has_bad_operand) {
        return {decoded.size, InstructionPrinter(decoded).print(), true};
    }
    u32 word = 0;
    std::memcpy(&word, code, word_size);
    return {word_size, ".long " + hexadecimal(word), false};
}

} // namespace durango::detail::isa
