#pragma once

#include <string>
#include <vector>

namespace durango::detail {

/// Text in columns that are as wide as they need to be.
class Table {
public:
    /// `alignment` has a `<` or a `>` for each column.
    Table(std::string alignment, std::vector<std::string> headings)
        : alignment_(std::move(alignment)), rows_{std::move(headings)} {}

    void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }

    /// Empty if there are no rows.
    std::string text() const;

private:
    std::string alignment_;
    std::vector<std::vector<std::string>> rows_;
};

} // namespace durango::detail
