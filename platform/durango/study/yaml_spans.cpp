#include <durango/study/yaml_spans.hpp>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <sstream>

namespace durango::detail {
namespace {

/// The parser says only where a node begins. This reads on from there to its end.
class SpanFinder final : public YAML::EventHandler {
public:
    explicit SpanFinder(const std::string& text) : text_(text) {}

    YamlSpan root() const { return open_.front().children.at(0); }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    /// A null that is left out has the mark of whatever follows it.
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const std::size_t begin = skip_blanks(position_, ":-");
        const std::size_t content = skip_anchor(begin, anchor);
        for (const std::string_view word : {"~", "null", "Null", "NULL"}) {
            if (offset_of(mark) == begin && text_.compare(content, word.size(), word) == 0 &&
                end_of_word(content) == content + word.size()) {
                add({Kind::null, begin, content + word.size(), anchor});
                return;
            }
        }
        const std::size_t next = skip_blanks(position_);
        const std::size_t end = anchor != 0                                ? end_of_word(begin)
                                : text_[next] == ':' || text_[next] == '-' ? next + 1
                                                                           : position_;
        add({Kind::null, end, end, anchor});
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        add({Kind::alias, offset_of(mark), end_of_word(offset_of(mark)), anchor});
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        const std::size_t content = skip_anchor(offset_of(mark), anchor);
        add({Kind::scalar, offset_of(mark), end_of_scalar(content, value), anchor, false, value});
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open({Kind::list, offset_of(mark), 0, anchor, style == YAML::EmitterStyle::Flow});
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open({Kind::map, offset_of(mark), 0, anchor, style == YAML::EmitterStyle::Flow});
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    using Kind = YamlSpan::Kind;

    static std::size_t offset_of(const YAML::Mark& mark) { return static_cast<std::size_t>(mark.pos); }
    static bool is_blank(char letter) { return std::isspace(static_cast<unsigned char>(letter)) != 0; }

    std::size_t end_of_word(std::size_t from) const {
        return std::min(text_.find_first_of(" \t\r\n,]}", from), text_.size());
    }

    /// Skips white space, comments and any of the `others`.
    std::size_t skip_blanks(std::size_t from, std::string_view others = "") const {
        while (from < text_.size()) {
            if (text_[from] == '#') {
                from = std::min(text_.find('\n', from), text_.size());
            } else if (is_blank(text_[from]) || others.find(text_[from]) != std::string_view::npos) {
                ++from;
            } else {
                break;
            }
        }
        return from;
    }

    std::size_t skip_anchor(std::size_t from, YAML::anchor_t anchor) const {
        return anchor != 0 ? skip_blanks(end_of_word(from)) : from;
    }

    std::size_t end_of_scalar(std::size_t from, const std::string& value) const {
        const char first = text_[from];
        if (first == '"' || first == '\'') {
            for (++from; from < text_.size(); ++from) {
                if (first == '"' ? text_[from] == '\\' : text_.compare(from, 2, "''") == 0) {
                    ++from;
                } else if (text_[from] == first) {
                    return from + 1;
                }
            }
            return text_.size();
        }
        // Any other scalar has the same characters as its value, but for white space.
        if (first == '|' || first == '>') {
            from = std::min(text_.find_first_of("\r\n", from), text_.size());
        }
        for (const char letter : value) {
            from = is_blank(letter) ? from : std::min(text_.find(letter, from), text_.size() - 1) + 1;
        }
        return from;
    }

    /// A single pair in a flow list has no braces.
    bool has_brackets(const YamlSpan& span) const {
        const char first = text_[skip_anchor(span.begin, span.anchor)];
        return span.is_flow && first == (span.kind == Kind::map ? '{' : '[');
    }

    void open(YamlSpan span) {
        position_ = skip_anchor(span.begin, span.anchor) + (has_brackets(span) ? 1 : 0);
        open_.push_back(std::move(span));
    }

    void close() {
        YamlSpan span = std::move(open_.back());
        open_.pop_back();
        span.end = has_brackets(span) ? skip_blanks(position_, ",") + 1 : position_;
        add(std::move(span));
    }

    void add(YamlSpan span) {
        position_ = span.end;
        open_.back().children.push_back(std::move(span));
    }

    const std::string& text_;
    std::size_t position_ = 0; // the end of what has been read
    std::vector<YamlSpan> open_{1};
};

} // namespace

YamlSpan spans_of(const std::string& text) {
    std::istringstream stream(text);
    SpanFinder finder(text);
    YAML::Parser(stream).HandleNextDocument(finder);
    return finder.root();
}

} // namespace durango::detail
