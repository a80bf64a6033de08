#include <durango/isa/code.hpp>

#include <durango/isa/disassembler.hpp>
#include <durango/isa/vector_alu.hpp>
#include <durango/isa/wave.hpp>

namespace durango::detail::isa {
namespace {

/// Why the instruction cannot be executed. It is empty if it can.
std::string refusal_of(const Decoded& decoded, const std::uint8_t* code) {
    if (decoded.opcode == nullptr) {
        u32 word = 0;
        std::memcpy(&word, code, word_size);
        return "the instruction " + hexadecimal(word) + " is unknown, or is cut off by unmapped memory";
    }
    const Opcode& opcode = *decoded.opcode;
    if (!opcode.is_supported()) {
        return opcode.name + " is not supported";
    }
    const unsigned unsupported_flags =
        flag::r128 | flag::lds | flag::lwe | (opcode.image.can_report_residency ? 0U : unsigned{flag::tfe});
    if (decoded.has(unsupported_flags)) {
        return opcode.name + " with" + flag_names(decoded.flags & unsupported_flags) + " is not supported";
    }
    return decoded.has_bad_operand ? opcode.name + " has an operand that is invalid or not supported" : "";
}

RateClass rate_class_of(const Opcode& opcode) {
    return opcode.cost >= eighth_rate                      ? RateClass::doubles
           : (opcode.traits & trait::integer_product) != 0 ? RateClass::integer_product
                                                           : RateClass::fixed;
}

bool continues_run(const Opcode& first, const Opcode& next) {
    return (first.kind == Instruction::Kind::vector_alu || first.kind == Instruction::Kind::scalar_alu) &&
           next.kind == first.kind && next.cost == first.cost && rate_class_of(next) == rate_class_of(first);
}

void append_to_run(Run& run, const Decoded& decoded) {
    run.instructions.push_back(decoded);
    run.instructions.back().address = run.end;
    run.instructions.back().execute = decoded.opcode->execute;
    run.end += decoded.size;
    run.sgprs = std::max(run.sgprs, decoded.sgprs);
    run.vgprs = std::max(run.vgprs, decoded.vgprs);
    run.summary.kind = decoded.has(flag::gds) ? Instruction::Kind::gds : decoded.opcode->kind;
    run.summary.count = run.instructions.size();
    run.summary.slowdown = decoded.opcode->cost;
    run.summary.rate_class = rate_class_of(*decoded.opcode);
    run.summary.bytes = static_cast<unsigned>(run.end - run.address);
}

} // namespace

Code::Code(Reader read) : read_(std::move(read)) {}

Code::~Code() = default;

void Code::break_runs_at(std::vector<std::uint64_t> addresses) {
    breaks_ = std::move(addresses);
    std::sort(breaks_.begin(), breaks_.end());
    runs_.clear();
}

Run* Code::find(std::uint64_t address) {
    const auto found = runs_.find(address);
    return found != runs_.end() ? found->second.get() : nullptr;
}

Run& Code::decode_run(std::uint64_t address, std::uint64_t end) {
    // The last instruction may reach into the next line.
    std::array<std::uint8_t, line_size + Decoded::longest> bytes{};
    const u64 in_line = line_size - offset_in_line(address);
    const u64 available = std::min(end - address, in_line + word_size);
    read_(address, bytes.data(), available);
    const auto next_break = std::upper_bound(breaks_.begin(), breaks_.end(), address);
    const u64 length = next_break != breaks_.end() ? std::min(in_line, *next_break - address) : in_line;

    Run& run = *(runs_[address] = std::make_unique<Run>());
    run.address = run.end = address;
    for (u64 at = 0; at < length; at = run.end - address) {
        const Decoded decoded = decode(&bytes[at], available - at);
        std::string refusal = refusal_of(decoded, &bytes[at]);
        if (!refusal.empty()) {
            run.refusal = at == 0 ? std::move(refusal) : "";
            break;
        }
        if (at != 0 && !continues_run(*run.instructions.front().opcode, *decoded.opcode)) {
            break;
        }
        append_to_run(run, decoded);
    }
    mark_flushed_sources(run.instructions);
    return run;
}

Wave& Code::take_wave() {
    if (free_waves_.empty()) {
        return *waves_.emplace_back(std::make_unique<Wave>());
    }
    Wave& wave = *free_waves_.back();
    free_waves_.pop_back();
    return wave;
}

void Code::give_back(Wave& wave) {
    free_waves_.push_back(&wave);
}

} // namespace durango::detail::isa
