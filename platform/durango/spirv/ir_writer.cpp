#include <durango/spirv/ir_writer.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/spirv/module.hpp>

#include <fmt/core.h>

#include <array>

namespace durango::detail::spirv {
namespace {

constexpr std::uint64_t most_steps = 4'000'000;

struct BaseType {
    const char* name;
    unsigned bits;
};

constexpr std::array<BaseType, 14> base_types{{{"void", 0},
                                               {"i1", 1},
                                               {"i8", 8},
                                               {"i16", 16},
                                               {"i32", 32},
                                               {"i64", 64},
                                               {"half", 16},
                                               {"float", 32},
                                               {"double", 64},
                                               {"ptr addrspace(1)", 64},
                                               {"ptr addrspace(3)", 32},
                                               {"ptr addrspace(4)", 64},
                                               {"ptr addrspace(5)", 32},
                                               {"ptr addrspace(2)", 32}}};

std::string escaped(const std::string& text) {
    std::string result;
    for (const char letter : text) {
        const bool is_plain =
            letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '!';
        result += is_plain ? std::string(1, letter) : fmt::format("\\{:02X}", letter & 0xff);
    }
    return result;
}

} // namespace

unsigned IrType::bits() const {
    return base_types[base].bits;
}

IrType IrType::as_integer() const {
    return {is_float() ? static_cast<Base>(base - f16 + i16) : base, count};
}

std::string IrType::name() const {
    return count == 1 ? base_types[base].name : fmt::format("<{} x {}>", count, base_types[base].name);
}

std::string IrType::suffix() const {
    return fmt::format(count == 1 ? ".{1}{2}" : ".v{0}{1}{2}", count, is_float() ? 'f' : 'i', bits());
}

std::string Operand::text() const {
    if (form == constant) {
        return type.is_float() ? fmt::format("bitcast (i{} {} to {})", type.bits(), value, type.name())
                               : std::to_string(value);
    }
    return form == undefined ? "undef" : fmt::format(form == local ? "%v{}" : "@g{}", value);
}

IrWriter::IrWriter() {
    metadata("distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)");
    metadata(R"(!DIFile(filename: "shader", directory: "."))");
    metadata(R"(distinct !DISubprogram(name: "shader", file: !1, type: !DISubroutineType(types: !{}), )"
             "spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)");
}

Operand IrWriter::number(IrType type, double value) {
    switch (type.base) {
    case IrType::f16:
        return emit(type, "fptrunc " + number(IrType::f32, value).with_type() + " to half");
    case IrType::f32:
        return constant(type, bit_cast<std::uint32_t>(static_cast<float>(value)));
    case IrType::f64:
        return constant(type, bit_cast<std::uint64_t>(value));
    default:
        const std::uint64_t mask = type.bits() < 64 ? (std::uint64_t{1} << type.bits()) - 1 : UINT64_MAX;
        return constant(type, static_cast<std::uint64_t>(static_cast<std::int64_t>(value)) & mask);
    }
}

Operand IrWriter::parameter(IrType type) {
    return {this, type, Operand::local, next_name_++};
}

Operand IrWriter::scratch_array(unsigned words) {
    const Prologue prologue(*this);
    return emit(IrType::scratch, fmt::format("alloca [{} x i32], align 4, addrspace(5)", words));
}

Operand IrWriter::lds_array(unsigned words) {
    globals_ +=
        fmt::format("@g{} = internal addrspace(3) global [{} x i32] undef, align {}\n", next_name_, words,
                    words % 4 == 0   ? 16
                    : words % 2 == 0 ? 8
                                     : 4);
    return {this, IrType::lds, Operand::global, next_name_++};
}

Operand IrWriter::constant_array(const std::vector<std::uint32_t>& words) {
    const auto [entry, is_new] =
        constants_.emplace(words, Operand{this, IrType::constant, Operand::global, next_name_});
    if (is_new) {
        globals_ += fmt::format("@g{} = internal unnamed_addr addrspace(4) constant [{} x i32] [",
                                next_name_++, words.size());
        for (std::size_t index = 0; index < words.size(); ++index) {
            globals_ += fmt::format(index == 0 ? "i32 {}" : ", i32 {}", words[index]);
        }
        globals_ += "], align 16\n";
    }
    return entry->second;
}

Operand IrWriter::emit(IrType result, std::string_view instruction) {
    spend(4);
    const Operand operand = parameter(result);
    std::string& text = prologue_depth_ > 0 ? prologue_ : body_;
    text += result == IrType::none ? "  " : "  " + operand.text() + " = ";
    text += instruction;
    text += prologue_depth_ > 0 ? "\n" : location_ + "\n";
    return operand;
}

/// It also declares the intrinsic.
std::string IrWriter::call_text(const std::string& result, std::string_view name, const Operands& arguments) {
    std::string types;
    std::string values;
    for (const Operand& argument : arguments) {
        const char* const comma = types.empty() ? "" : ", ";
        types += comma + argument.type.name();
        values += comma + argument.with_type();
    }
    declarations_.insert(fmt::format("declare {} @llvm.{}({})\n", result, name, types));
    return fmt::format("call {} @llvm.{}({})", result, name, values);
}

Operand IrWriter::call(IrType result, std::string_view name, const Operands& arguments,
                       std::string_view attachment) {
    return emit(result, call_text(result.name(), name, arguments).append(attachment));
}

std::pair<Operand, Operand> IrWriter::call_with_status(IrType result, std::string_view name,
                                                       const Operands& arguments,
                                                       std::string_view attachment) {
    const std::string structure = "{" + result.name() + ", i32}";
    const Operand both = emit(result, call_text(structure, name, arguments).append(attachment));
    const auto member = [&](IrType type, unsigned index) {
        return emit(type, fmt::format("extractvalue {} {}, {}", structure, both.text(), index));
    };
    return {member(result, 0), member(IrType::i32, 1)};
}

Operand IrWriter::load(IrType type, Operand address, std::string_view attachment) {
    return emit(type, fmt::format("load {}, {}, align {}{}", type.name(), address.with_type(),
                                  std::min(type.bytes(), 4U), attachment));
}

void IrWriter::store(Operand value, Operand address) {
    emit({}, fmt::format("store {}, {}, align {}", value.with_type(), address.with_type(),
                         std::min(value.type.bytes(), 4U)));
}

void IrWriter::start_block(Label label) {
    body_ += fmt::format("b{}:\n", label);
}

void IrWriter::jump(Label target, std::string_view attachment) {
    emit({}, fmt::format("br label %b{}{}", target, attachment));
}

void IrWriter::branch(Operand condition, Label if_true, Label if_false, std::string_view attachment) {
    emit({}, fmt::format("br {}, label %b{}, label %b{}{}", condition.with_type(), if_true, if_false,
                         attachment));
}

std::string IrWriter::metadata(std::string content) {
    std::string name = fmt::format("!{}", metadata_.size());
    if (const std::size_t self = content.find("!self"); self != std::string::npos) {
        content.replace(self, 5, name);
    }
    metadata_.push_back(std::move(content));
    return name;
}

void IrWriter::set_line(const std::string& file, unsigned line) {
    std::string& scope = scopes_[file];
    if (scope.empty()) {
        scope = metadata(fmt::format(
            R"(!DILexicalBlockFile(scope: !2, file: !DIFile(filename: "{}", directory: "."), discriminator: 0))",
            escaped(file)));
    }
    location_ = line == 0 ? "" : fmt::format(", !dbg !DILocation(line: {}, scope: {})", line, scope);
}

std::string IrWriter::finish(std::string_view signature) const {
    std::string text =
        globals_ + fmt::format("define {} !dbg !2 {{\n", signature) + prologue_ + body_ + "}\n";
    for (const std::string& declaration : declarations_) {
        text += declaration;
    }
    text += fmt::format("!llvm.dbg.cu = !{{!0}}\n!llvm.module.flags = !{{!{0}}}\n"
                        "!{0} = !{{i32 2, !\"Debug Info Version\", i32 3}}\n",
                        metadata_.size());
    for (std::size_t index = 0; index < metadata_.size(); ++index) {
        text += fmt::format("!{} = {}\n", index, metadata_[index]);
    }
    return text;
}

void IrWriter::spend(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ > most_steps) {
        throw InputError(
            "the shader is too large: with its functions inlined and its vectors split, it may have "
            "about 500,000 operations");
    }
}

} // namespace durango::detail::spirv
