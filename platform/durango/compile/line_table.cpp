#include <durango/compile/line_table.hpp>

#include <durango/core/quantity.hpp>

#include <elfutils/libdw.h>

#include <algorithm>
#include <map>

namespace durango::detail {
namespace {

constexpr Bytes largest_line_table = mebibytes(8);

class LineTableReader {
public:
    LineTableReader(const ElfFile& elf, isa::CodeObject& code) : elf_(elf), code_(code) {}

    void read_unit(Dwarf_Lines* rows, std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            Dwarf_Line* row = dwarf_onesrcline(rows, index);
            Dwarf_Addr address = 0;
            int line = 0;
            bool is_end = false;
            const char* file = dwarf_linesrc(row, nullptr, nullptr);
            if (file == nullptr || dwarf_lineaddr(row, &address) != 0 || dwarf_lineno(row, &line) != 0 ||
                dwarf_lineendsequence(row, &is_end) != 0 || line < 0 || address > code_.image.size()) {
                elf_.refuse_as_damaged("a row of its line table is invalid");
            }
            Row& known = by_offset_[address];
            known.is_in_sequence |= !is_end;
            if (!is_end && line > 0) {
                known.file = file_index(file);
                known.line = static_cast<unsigned>(line);
            }
        }
    }

    /// Inlined library code has the line of its call, except where the optimiser has moved or merged it. So
    /// code without a line, between two pieces of one line, counts for that line.
    void finish() {
        std::vector<isa::SourceLine>& lines = code_.lines;
        bool is_unbroken = false; // no sequence has ended since the last row with a line
        for (const auto& entry : by_offset_) {
            const Row& row = entry.second;
            const auto repeats = [&](std::size_t distance) {
                return lines.size() >= distance && lines[lines.size() - distance].file == row.file &&
                       lines[lines.size() - distance].line == row.line;
            };
            if (is_unbroken && lines.back().line == 0 && repeats(2)) {
                lines.pop_back();
            } else if (!repeats(1)) {
                lines.push_back({entry.first, row.file, row.line});
            }
            is_unbroken = row.line > 0 || (is_unbroken && row.is_in_sequence);
        }
        if (code_.files.empty()) {
            code_.lines.clear();
        }
    }

private:
    struct Row {
        unsigned file = 0;
        unsigned line = 0;
        bool is_in_sequence = false;
    };

    unsigned file_index(std::string_view name) {
        while (name.rfind("./", 0) == 0) {
            name.remove_prefix(2);
        }
        const auto [found, is_new] = indices_.try_emplace(name, static_cast<unsigned>(code_.files.size()));
        if (is_new) {
            code_.files.emplace_back(name);
        }
        return found->second;
    }

    const ElfFile& elf_;
    isa::CodeObject& code_;
    std::map<std::uint64_t, Row> by_offset_;
    std::map<std::string_view, unsigned> indices_;
};

} // namespace

void read_line_table(const ElfFile& elf, isa::CodeObject& code) {
    const auto table = elf.find_section(".debug_line");
    if (!table || table->empty()) {
        return;
    }
    if (table->size() > largest_line_table.value) {
        elf.refuse("its line table is larger than the limit of " + to_text(largest_line_table));
    }
    const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(dwarf_begin_elf(elf.handle(), DWARF_C_READ, nullptr),
                                                        dwarf_end);
    LineTableReader reader(elf, code);
    Dwarf_CU* unit = nullptr;
    Dwarf_Lines* rows = nullptr;
    std::size_t count = 0;
    int status = 0;
    for (Dwarf_Off at = 0;
         (status = dwarf_next_lines(dwarf.get(), at, &at, &unit, nullptr, nullptr, &rows, &count)) == 0;) {
        reader.read_unit(rows, count);
    }
    if (status < 0) {
        elf.refuse_as_damaged(std::string("its line table cannot be read: ") + dwarf_errmsg(-1));
    }
    reader.finish();
}

} // namespace durango::detail
