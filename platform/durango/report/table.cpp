#include <durango/report/table.hpp>

#include <fmt/core.h>

namespace durango::detail {

std::string Table::text() const {
    if (rows_.size() == 1) {
        return "";
    }
    std::vector<std::size_t> widths(alignment_.size());
    for (const auto& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string text;
    for (const auto& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += alignment_[column] == '<' ? fmt::format("{:<{}}  ", row[column], widths[column])
                                              : fmt::format("{:>{}}  ", row[column], widths[column]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

} // namespace durango::detail
