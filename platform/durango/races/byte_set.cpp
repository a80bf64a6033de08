#include <durango/races/byte_set.hpp>

#include <algorithm>
#include <utility>

namespace durango::detail {
namespace {

unsigned offset_in_page(std::uint64_t address, std::uint64_t page) {
    return static_cast<unsigned>(std::min(std::max(address, page * page_size) - page * page_size, page_size));
}

unsigned lines_up_to(unsigned end) {
    return (end + line_size - 1) / line_size;
}

} // namespace

PageBytes::PageBytes(AddressRange range, std::uint64_t page)
    : first_(offset_in_page(range.first, page)), end_(offset_in_page(range.end, page)) {}

ByteMask PageBytes::line(unsigned index) const {
    if (lines_.empty()) {
        return bytes_in_line(bounds(), std::uint64_t{index} * line_size);
    }
    return index - first_line_ < lines_.size() ? lines_[index - first_line_] : 0;
}

void PageBytes::use_bits(unsigned first_line, unsigned end_line) {
    std::vector<ByteMask> lines(end_line - first_line);
    full_lines_ = 0;
    for (unsigned index = first_ / line_size; index < lines_up_to(end_); ++index) {
        lines[index - first_line] = line(index);
        full_lines_ += lines[index - first_line] == whole_line ? 1U : 0U;
    }
    lines_ = std::move(lines);
    first_line_ = first_line;
}

void PageBytes::add(unsigned first, unsigned end) {
    if (empty()) {
        first_ = first;
        end_ = end;
        return;
    }
    if (lines_.empty() ? first > end_ || end < first_ : lines_.size() < lines_per_page) {
        use_bits(0, lines_per_page);
    }
    first_ = std::min(first_, first);
    end_ = std::max(end_, end);
    if (lines_.empty()) {
        return;
    }
    for (unsigned index = first / line_size; index < lines_up_to(end); ++index) {
        ByteMask& bits = lines_[index];
        const bool was_full = bits == whole_line;
        bits |= bytes_in_line({first, end}, std::uint64_t{index} * line_size);
        full_lines_ += !was_full && bits == whole_line ? 1U : 0U;
    }
    if (full_lines_ == lines_per_page) {
        lines_ = std::vector<ByteMask>();
    }
}

std::optional<unsigned> PageBytes::first_in(unsigned first, unsigned end) const {
    first = std::max(first, first_);
    end = std::min(end, end_);
    for (unsigned index = first / line_size; first < end && index < lines_up_to(end); ++index) {
        if (const ByteMask bits = line(index) & bytes_in_line({first, end}, std::uint64_t{index} * line_size);
            bits != 0) {
            return index * line_size + lowest_bit(bits);
        }
    }
    return std::nullopt;
}

PageBytes PageBytes::common_with(const PageBytes& other) const {
    PageBytes common({std::max(first_, other.first_), std::min(end_, other.end_)}, 0);
    if (common.empty() || (lines_.empty() && other.lines_.empty())) {
        return common;
    }
    common.first_line_ = common.first_ / line_size;
    common.lines_.resize(lines_up_to(common.end_) - common.first_line_);
    for (unsigned index = common.first_line_; index < lines_up_to(common.end_); ++index) {
        common.lines_[index - common.first_line_] = line(index) & other.line(index);
    }
    common.shrink();
    return common;
}

void PageBytes::remove(const PageBytes& other) {
    if (other.empty() || !bounds().overlaps(other.bounds())) {
        return;
    }
    if (other.lines_.empty() && other.first_ <= first_ && other.end_ >= end_) {
        *this = {};
    } else if (lines_.empty() && other.lines_.empty() && other.first_ <= first_) {
        first_ = other.end_;
    } else if (lines_.empty() && other.lines_.empty() && other.end_ >= end_) {
        end_ = other.first_;
    } else {
        use_bits(first_ / line_size, lines_up_to(end_));
        for (unsigned index = first_line_; index < lines_up_to(end_); ++index) {
            lines_[index - first_line_] &= ~other.line(index);
        }
        shrink();
    }
}

void PageBytes::shrink() {
    if (lines_.empty()) {
        return;
    }
    unsigned low = first_ / line_size;
    unsigned high = lines_up_to(end_);
    for (; low < high && line(low) == 0; ++low) {
    }
    for (; low < high && line(high - 1) == 0; --high) {
    }
    if (low == high) {
        *this = {};
        return;
    }
    first_ = low * line_size + lowest_bit(line(low));
    end_ = high * line_size - static_cast<unsigned>(__builtin_clzll(line(high - 1)));
    for (unsigned index = low; index < high; ++index) {
        if (line(index) != bytes_in_line(bounds(), std::uint64_t{index} * line_size)) {
            use_bits(low, high);
            return;
        }
    }
    lines_ = std::vector<ByteMask>();
}

void ByteSet::add(AddressRange range) {
    for (std::uint64_t page = range.first / page_size;
         range.first < range.end && page * page_size < range.end; ++page) {
        if (recent_ == nullptr || recent_->first != page) {
            recent_ = &*pages_.try_emplace(page).first;
        }
        recent_->second.add(offset_in_page(range.first, page), offset_in_page(range.end, page));
    }
}

std::optional<std::uint64_t> ByteSet::first_in(AddressRange range) {
    for (std::uint64_t page = range.first / page_size; page * page_size < range.end; ++page) {
        if (recent_ == nullptr || recent_->first != page) {
            const auto found = pages_.find(page);
            if (found == pages_.end()) {
                continue;
            }
            recent_ = &*found;
        }
        if (const std::optional<unsigned> offset = recent_->second.first_in(
                offset_in_page(range.first, page), offset_in_page(range.end, page))) {
            return page * page_size + *offset;
        }
    }
    return std::nullopt;
}

ByteSet::Pages ByteSet::take() {
    recent_ = nullptr;
    return std::exchange(pages_, {});
}

} // namespace durango::detail
