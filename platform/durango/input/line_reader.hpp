#pragma once

#include <durango/input/input_file.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace durango::detail {

/// The lines of a text file of any length, in constant memory. A line ends in LF, CR LF or CR.
class LineReader {
public:
    /// `hint` ends the message for a file that is not text.
    explicit LineReader(const std::string& path, const std::string& hint = "");

    /// Without its line ending. Valid until the next call.
    std::optional<std::string_view> next();

    /// The whole lines that are in the buffer, without consuming them.
    std::string_view preview() const;

    const std::string& name() const { return file_.name(); }
    double progress() const { return file_.progress(); }

    /// FILE:LINE of the line last returned.
    std::string place() const { return name() + ":" + std::to_string(line_number_); }

private:
    void refill();

    InputFile file_;
    std::vector<char> buffer_;
    std::string_view unread_;
    std::uint64_t line_number_ = 0;
    bool at_end_ = false;
};

} // namespace durango::detail
