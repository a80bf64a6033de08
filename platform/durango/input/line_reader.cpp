#include <durango/input/line_reader.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/quantity.hpp>

#include <cstring>

namespace durango::detail {
namespace {

constexpr Bytes longest_line = mebibytes(1);
constexpr std::size_t refill_size = std::size_t{128} * 1024;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

} // namespace

LineReader::LineReader(const std::string& path, const std::string& hint) : file_(path), buffer_(refill_size) {
    unread_ = std::string_view(buffer_.data(), buffer_.size()).substr(0, 0);
    refill();
    if (unread_.substr(0, byte_order_mark.size()) == byte_order_mark) {
        unread_.remove_prefix(byte_order_mark.size());
    }
    if (unread_.find('\0') != std::string_view::npos) {
        throw InputError(name() + ":1",
                         "this is not UTF-8 text; expected it plain, or compressed as by gzip or xz" + hint);
    }
}

void LineReader::refill() {
    const std::size_t kept = unread_.size();
    std::memmove(buffer_.data(), unread_.data(), kept);
    buffer_.resize(std::max(buffer_.size(), kept + refill_size));
    const std::size_t count = file_.read(&buffer_[kept], refill_size);
    unread_ = {buffer_.data(), kept + count};
    at_end_ = count == 0;
    // A lone CR becomes LF. One at the end of the buffer waits for the byte after it.
    for (std::size_t at = unread_.find('\r'); at != std::string_view::npos && at + 1 < unread_.size();
         at = unread_.find('\r', at + 1)) {
        buffer_[at] = buffer_[at + 1] == '\n' ? '\r' : '\n';
    }
}

std::optional<std::string_view> LineReader::next() {
    std::size_t end = unread_.find('\n');
    while (end == std::string_view::npos && !at_end_ && unread_.size() <= longest_line.value) {
        refill();
        end = unread_.find('\n');
    }
    if (unread_.empty()) {
        return std::nullopt;
    }
    ++line_number_;
    std::string_view line = unread_.substr(0, end);
    if (line.size() > longest_line.value) {
        throw InputError(place(), "the line is longer than the limit of " + to_text(longest_line));
    }
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    if (!line.empty() && line.back() == '\r') {
        line.remove_suffix(1);
    }
    return line;
}

std::string_view LineReader::preview() const {
    return unread_.size() < refill_size - byte_order_mark.size() ? unread_
                                                                 : unread_.substr(0, unread_.rfind('\n'));
}

} // namespace durango::detail
