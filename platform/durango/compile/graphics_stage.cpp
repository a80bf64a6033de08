#include <durango/compile/graphics_stage.hpp>

#include <durango/compile/assembly.hpp>
#include <durango/compile/code_image.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <cstring>

namespace durango::detail {
namespace {

enum ConfigRegister : std::uint32_t {
    spi_shader_pgm_rsrc1_ps = 0xb028,
    spi_shader_pgm_rsrc1_vs = 0xb128,
    spi_ps_input_addr = 0x286d0,
    spi_tmpring_size = 0x286e8,
};

/// LLVM gives only the register counts of RSRC1. These bits keep the denormals of doubles, and clamp a NaN to
/// 0.
constexpr std::uint32_t graphics_float_modes = 0xc0U << 12 | 1U << 21;

std::map<std::uint32_t, std::uint32_t> config_registers(const ElfFile& elf) {
    const std::string_view config = elf.find_section(".AMDGPU.config").value_or("");
    std::map<std::uint32_t, std::uint32_t> registers;
    for (std::size_t at = 0; at + 8 <= config.size(); at += 8) {
        std::array<std::uint32_t, 2> pair{};
        std::memcpy(pair.data(), &config[at], sizeof pair);
        registers[pair[0]] = pair[1];
    }
    return registers;
}

} // namespace

std::string link_graphics_stage(WorkFolder& folder, std::string assembly) {
    // Two instructions expect a loader to write the scratch memory's address into them. Here the first user
    // SGPRs hold it. LLVM may reuse those even earlier, so the address waits in a register that it never
    // uses.
    if (assembly.find(", SCRATCH_RSRC_DWORD0\n") != std::string::npos) {
        const std::string label = "\n" + std::string(spirv::function_symbol) + ":";
        boost::replace_first(assembly, label, label + " s_mov_b64 flat_scratch, s[0:1]");
        boost::replace_first(assembly, ", SCRATCH_RSRC_DWORD0\n", ", flat_scratch_lo\n");
        boost::replace_first(assembly, ", SCRATCH_RSRC_DWORD1\n", ", flat_scratch_hi\n");
    }
    // LLVM compiles no graphics stage for HSA, but lld reads only the relocations of an object for HSA.
    boost::replace_last(assembly, "\t.amd_amdgpu_isa ", "; ");
    folder.run(llvm_mc, {"--triple=amdgcn-amd-amdhsa", "--mcpu=bonaire", "--filetype=obj",
                         folder.write("stage.s", assembly), "-o", folder.path("stage.o")});
    return link_object(folder, "stage.o");
}

isa::CodeObject read_graphics_stage(const std::string& bytes, const std::string& name,
                                    spirv::TranslatedShader shader) {
    const ElfFile elf(bytes, name);
    std::map<std::uint32_t, std::uint32_t> registers = config_registers(elf);
    isa::EntryPoint& entry = shader.entry;
    const auto function = elf.find_symbol(spirv::function_symbol);
    const auto rsrc1 =
        registers.find(entry.stage == isa::Stage::pixel ? spi_shader_pgm_rsrc1_ps : spi_shader_pgm_rsrc1_vs);
    if (!function || rsrc1 == registers.end()) {
        elf.refuse_as_damaged("it lacks the shader or its registers");
    }
    entry.code_offset = function->address;
    entry.code_size = function->size;
    entry.rsrc1 = rsrc1->second | graphics_float_modes | shader.extra_rsrc1;
    entry.vgprs = ((entry.rsrc1 & 63) + 1) * 4;
    entry.sgprs = ((entry.rsrc1 >> 6 & 15) + 1) * 8;
    entry.scratch = (registers[spi_tmpring_size] >> 12) * 1024 / 64; // it counts KiB for a wave
    std::uint32_t user_sgprs = 0;
    for (const isa::UserData what : entry.user_data) {
        user_sgprs += what == isa::UserData::scratch_descriptor ? 4
                      : what == isa::UserData::instanced_inputs ? 1
                                                                : 2;
    }
    entry.rsrc2 = user_sgprs << 1 | (entry.scratch > 0 ? 1 : 0);
    entry.pixel_inputs = registers[spi_ps_input_addr];
    isa::CodeObject code = load_code_image(elf);
    code.entry_points.push_back(std::move(entry));
    return code;
}

} // namespace durango::detail
