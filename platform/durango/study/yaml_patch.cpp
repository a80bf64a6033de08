#include <durango/study/yaml_patch.hpp>

#include <durango/study/yaml_spans.hpp>

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>

namespace durango::detail {
namespace {

std::string flow_text(const YAML::Node& node) {
    if (!node.IsMap() && !node.IsSequence()) {
        YAML::Emitter list; // so that the scalar gets the quotes that it needs inside brackets
        list << YAML::Flow << YAML::BeginSeq << node << YAML::EndSeq;
        return {list.c_str() + 1, list.size() - 2};
    }
    std::string text;
    for (const auto& child : node) {
        text += text.empty() ? "" : ", ";
        text += node.IsMap() ? flow_text(child.first) + ": " + flow_text(child.second) : flow_text(child);
    }
    return node.IsMap() ? "{" + text + "}" : "[" + text + "]";
}

class YamlPatcher {
public:
    explicit YamlPatcher(std::string text)
        : text_(std::move(text)), newline_(text_.find("\r\n") != std::string::npos ? "\r\n" : "\n") {}

    std::string patched(const YAML::Node& wanted) {
        const bool is_utf8 = text_.find('\0') == std::string::npos;
        if (!is_utf8 || !patch(spans_of(text_), wanted)) {
            return flow_text(wanted) + newline_;
        }
        std::stable_sort(edits_.begin(), edits_.end(), [](const Edit& one, const Edit& other) {
            return std::pair{one.begin, one.end} < std::pair{other.begin, other.end};
        });
        std::string result;
        std::size_t copied = 0;
        for (const Edit& edit : edits_) {
            result += text_.substr(copied, std::max(edit.begin, copied) - copied) + edit.text;
            copied = std::max(copied, edit.end);
        }
        return result + text_.substr(copied);
    }

private:
    using Kind = YamlSpan::Kind;

    struct Edit {
        std::size_t begin;
        std::size_t end;
        std::string text;
    };

    /// Returns false, and edits nothing, if the node has to be replaced as a whole. Its anchors are then
    /// gone, so their aliases are replaced too.
    bool patch(const YamlSpan& span, const YAML::Node& wanted) {
        if (span.kind == Kind::alias) {
            return anchors_.count(span.anchor) > 0 &&
                   flow_text(anchors_.at(span.anchor)) == flow_text(wanted);
        }
        const bool is_kept = span.kind == Kind::null     ? wanted.IsNull()
                             : span.kind == Kind::scalar ? wanted.IsScalar() && wanted.Scalar() == span.text
                             : span.kind == Kind::list   ? wanted.IsSequence() && patch_list(span, wanted)
                                                         : wanted.IsMap() && patch_map(span, wanted);
        if (is_kept && span.anchor != 0) {
            anchors_.emplace(span.anchor, wanted);
        }
        return is_kept;
    }

    bool patch_list(const YamlSpan& list, const YAML::Node& wanted) {
        const auto is_old = [](const YAML::Node& item) { return item.Tag() != added_item; };
        const auto kept = static_cast<std::size_t>(std::count_if(wanted.begin(), wanted.end(), is_old));
        if (kept != list.children.size() || (kept == 0 && wanted.size() > 0)) {
            return false;
        }
        const std::size_t dash = list.is_flow ? 0 : text_.rfind('-', list.children.front().begin - 1);
        std::size_t next = 0;
        for (const YAML::Node& item : wanted) {
            if (is_old(item)) {
                if (const YamlSpan& old = list.children[next++]; !patch(old, item)) {
                    edits_.push_back({old.begin, old.end, flow_text(item)});
                }
                continue;
            }
            const std::string braced = flow_text(item);
            const std::string text =
                item.IsMap() && item.size() == 1 ? braced.substr(1, braced.size() - 2) : braced;
            if (next > 0) {
                insert_after(list.children[next - 1], list, dash, list.is_flow ? text : "- " + text);
            } else if (list.is_flow) {
                edits_.push_back({list.children[0].begin, list.children[0].begin, text + ", "});
            } else {
                edits_.push_back({dash, dash, "- " + text + line_break_like(dash)});
            }
        }
        return true;
    }

    /// What the map's `<<` still gives it. Null if that has to be spelt out.
    YAML::Node inherited_by(const YamlSpan& map, const YAML::Node& wanted) const {
        for (std::size_t index = 0; index < map.children.size(); index += 2) {
            const YamlSpan& value = map.children[index + 1];
            if (map.children[index].text == "<<" && value.kind == Kind::alias &&
                anchors_.count(value.anchor) > 0) {
                const YAML::Node& source = anchors_.at(value.anchor);
                const auto is_wanted = [&](const auto& entry) {
                    return wanted[entry.first.Scalar()].IsDefined();
                };
                return std::all_of(source.begin(), source.end(), is_wanted) ? source : YAML::Node();
            }
        }
        return {};
    }

    bool patch_map(const YamlSpan& map, const YAML::Node& wanted) {
        const YAML::Node inherited = inherited_by(map, wanted);
        std::map<std::string, YAML::Node> missing;
        for (const auto& entry : wanted) {
            missing.emplace(entry.first.Scalar(), entry.second);
        }
        const auto stays = [&](std::size_t index) {
            const std::string& key = map.children[index].text;
            return key == "<<" ? inherited.IsMap() : missing.count(key) > 0;
        };
        std::size_t first = 0;
        while (first < map.children.size() && !stays(first)) {
            first += 2;
        }
        if (first == map.children.size()) {
            return first == 0 && missing.empty();
        }
        for (std::size_t index = 0; index < first; index += 2) {
            const std::size_t end = map.children[index + 1].end;
            const std::size_t next = map.children[index + 2].begin;
            edits_.push_back(
                {map.children[index].begin, !map.is_flow && text_.find('#', end) < next ? end : next, ""});
        }
        std::size_t last = first;
        for (std::size_t index = first; index < map.children.size(); index += 2) {
            const YamlSpan& key = map.children[index];
            const YamlSpan& value = map.children[index + 1];
            if (!stays(index)) {
                const std::size_t before = map.children[index - 1].end;
                edits_.push_back({map.is_flow ? before : end_of_line(before), value.end, ""});
                continue;
            }
            last = index;
            if (const auto entry = missing.extract(key.text); entry && !patch(value, entry.mapped())) {
                edits_.push_back({key.end, value.end, ": " + flow_text(entry.mapped())});
            }
        }
        for (const auto& entry : wanted) {
            const std::string& key = entry.first.Scalar();
            if (missing.count(key) > 0 && !(inherited.IsMap() && inherited[key] &&
                                            flow_text(inherited[key]) == flow_text(entry.second))) {
                insert_after(map.children[last + 1], map, map.children[0].begin,
                             flow_text(entry.first) + ": " + flow_text(entry.second));
            }
        }
        return true;
    }

    /// In a block, it gets a line of its own, and starts in the same column as `model`.
    void insert_after(const YamlSpan& child, const YamlSpan& parent, std::size_t model,
                      const std::string& text) {
        const std::size_t at = parent.is_flow ? child.end : end_of_line(child.end);
        edits_.push_back({at, at, (parent.is_flow ? ", " : line_break_like(model)) + text});
    }

    std::size_t end_of_line(std::size_t from) const {
        return std::min(text_.find_first_of("\r\n", from), text_.size());
    }
    std::string line_break_like(std::size_t model) const {
        return newline_ + std::string(model - (text_.rfind('\n', model) + 1), ' ');
    }

    std::string text_;
    std::string newline_;
    std::vector<Edit> edits_;
    std::map<std::size_t, YAML::Node> anchors_; // those that stay, with their new content
};

} // namespace

std::string patched_yaml(const std::string& text, const YAML::Node& wanted) {
    const std::string byte_order_mark = "\xEF\xBB\xBF";
    std::string plain = text.substr(text.rfind(byte_order_mark, 0) == 0 ? byte_order_mark.size() : 0);
    if (plain.find('\n') == std::string::npos) {
        std::replace(plain.begin(), plain.end(), '\r', '\n');
    }
    return YamlPatcher(std::move(plain)).patched(wanted);
}

} // namespace durango::detail
