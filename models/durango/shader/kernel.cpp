#include <durango/shader/kernel.hpp>

namespace durango {
namespace {

constexpr std::uint64_t largest_code = std::uint64_t{1} << 40;

struct CodeSize {
    std::uint64_t operator()(const Instruction& instruction) const { return instruction.code_size(); }
    std::uint64_t operator()(const Kernel::Access& /*access*/) const { return Instruction::long_encoding; }
    std::uint64_t operator()(const Kernel::Let& /*let*/) const { return 0; }
    std::uint64_t operator()(const Kernel::Interpolate& /*interpolate*/) const {
        return Kernel::Interpolate::instructions * Instruction::short_encoding;
    }
    std::uint64_t operator()(const Kernel::Export& /*output*/) const { return Instruction::short_encoding; }
    std::uint64_t operator()(Kernel::Await /*await*/) const { return 0; }

    std::uint64_t operator()(Kernel::Loop& loop) const {
        const std::uint64_t body = measure_code(loop.body);
        if (!loop.unrolled) {
            return body + Instruction::short_encoding;
        }
        return body != 0 && *loop.unrolled > largest_code / body ? largest_code : body * *loop.unrolled;
    }

    std::uint64_t operator()(Kernel::If& choice) const {
        const unsigned branch =
            choice.style == Kernel::If::Style::predicated ? 0 : Instruction::short_encoding;
        return branch + measure_code(choice.then) + (choice.otherwise.empty() ? 0 : branch) +
               measure_code(choice.otherwise);
    }
};

} // namespace

std::uint64_t measure_code(Kernel::Code& code) {
    std::uint64_t size = 0;
    for (Kernel::Operation& operation : code) {
        operation.code_size = std::visit(CodeSize{}, operation.what);
        size = std::min(size + operation.code_size, largest_code);
    }
    return size;
}

} // namespace durango
