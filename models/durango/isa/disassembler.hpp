/// Prints instructions in the syntax of LLVM's assembler.
#pragma once

#include <cstdint>
#include <string>

namespace durango::detail::isa {

struct Disassembly {
    unsigned size;    ///< in bytes; it is at least 1, unless no byte is available
    std::string text; ///< a `.long` or `.byte` directive if the instruction is not known
    bool is_known;
};

/// With `0x` in front.
std::string hexadecimal(std::uint64_t number);

/// The instruction at the start of `code`.
Disassembly disassemble(const std::uint8_t* code, std::size_t available);

/// As the assembler writes it. It is empty for a number that is no target.
std::string export_target_name(unsigned target);

} // namespace durango::detail::isa
