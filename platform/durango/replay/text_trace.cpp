/// A kernel trace as text: a header, then each thread block between `#BEGIN_TB` and `#END_TB`.
#include <durango/replay/kernel_trace.hpp>

#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>

namespace durango::detail {
namespace {

constexpr std::string_view block_begins = "#BEGIN_TB";
constexpr std::string_view block_ends = "#END_TB";

class TextTrace final : public KernelTrace {
public:
    explicit TextTrace(std::unique_ptr<LineReader> lines)
        : KernelTrace(lines->name()), lines_(std::move(lines)) {
        while (advance() && line_.front() == '-') {
            at_place(lines_->place(), [this] { read_header_line(line_); });
        }
        check_header(lines_->place());
        if (line_.find_first_of("0123456789") == 0) {
            throw InputError(lines_->place(), raw_trace_advice);
        }
    }

private:
    bool has_more() const override { return !line_.empty(); }

    void read_block(std::vector<WarpTrace>& warps) override {
        if (line_ != block_begins) {
            fail("'#BEGIN_TB'");
        }
        if (!advance() || split_setting(line_).first != "thread block") {
            fail("'thread block = x,y,z'");
        }
        while (advance() && line_.rfind("cluster ", 0) == 0) { // this GPU has no clusters
        }
        while (line_ != block_ends) {
            read_warp(warps[read_setting("warp", warps.size())]);
        }
        advance();
    }

    void read_warp(WarpTrace& warp) {
        for (std::uint64_t left = read_setting("insts", ~std::uint64_t{0}); left > 0; --left, advance()) {
            if (line_.empty() || line_.front() == '#' || line_.front() == 'w') {
                fail(std::to_string(left) + " more instructions of this warp");
            }
            try {
                parse_trace_row(line_, header(), warp);
            } catch (const InputError& error) {
                throw InputError(lines_->place(), error.what());
            }
        }
    }

    std::uint64_t read_setting(const std::string& key, std::uint64_t limit) {
        const std::pair<std::string_view, std::string_view> setting = split_setting(line_);
        if (setting.first != key) {
            fail("'" + key + " = N'");
        }
        const std::uint64_t value = at_place(lines_->place(), [&] { return parse_count(setting.second); });
        if (value >= limit) {
            fail("a " + key + " below " + std::to_string(limit));
        }
        advance();
        return value;
    }

    bool advance() {
        while (const std::optional<std::string_view> line = lines_->next()) {
            line_ = trimmed(*line);
            if (!line_.empty() && (line_.front() != '#' || line_ == block_begins || line_ == block_ends)) {
                return true;
            }
        }
        line_ = {};
        return false;
    }

    [[noreturn]] void fail(const std::string& expected) const override {
        throw InputError(lines_->place(), "expected " + expected + ", got " +
                                              (line_.empty() ? "the end of the file" : in_quotes(line_)));
    }

    std::unique_ptr<LineReader> lines_;
    std::string_view line_; // the next that is neither blank nor a comment; empty at the end
};

} // namespace

std::unique_ptr<KernelTrace> open_text_trace(std::unique_ptr<LineReader> lines) {
    return std::make_unique<TextTrace>(std::move(lines));
}

} // namespace durango::detail
