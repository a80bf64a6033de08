#pragma once

#include <boost/algorithm/string/replace.hpp>

#include <string>

namespace durango::detail {

/// A cell of text. What a spreadsheet would take for a formula gets an apostrophe in front.
inline std::string csv_text(std::string text) {
    const bool is_negative_number = text.size() > 1 && text.rfind('-') == 0 &&
                                    text.find_first_not_of("0123456789.", 1) == std::string::npos;
    if (text.find_first_of("=+-@\t\r") == 0 && !is_negative_number) {
        text.insert(0, "'");
    }
    return text.find_first_of(",\"\r\n") == std::string::npos
               ? text
               : '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

} // namespace durango::detail
