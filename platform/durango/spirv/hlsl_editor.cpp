#include <durango/spirv/hlsl_editor.hpp>

namespace durango::detail::spirv {

HlslEditor::HlslEditor(std::string_view text) : text_(text), tokens_(hlsl_tokens(text)) {
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
        if (is(at, "[") || is(at, "(") || is(at, "{")) {
            open.push_back(at);
        } else if ((is(at, "]") || is(at, ")") || is(at, "}")) && !open.empty()) {
            closing_[open.back()] = at;
            open.pop_back();
        }
    }
}

std::optional<std::size_t> HlslEditor::closing(std::size_t at) const {
    const auto found = closing_.find(at);
    return found == closing_.end() ? std::nullopt : std::optional(found->second);
}

void HlslEditor::erase(std::size_t first, std::size_t last) {
    for (std::size_t at = first; at <= last; ++at) {
        replacement(at).clear();
    }
}

std::string HlslEditor::result() const {
    std::string result;
    const char* copied = text_.data();
    for (const auto& [at, replacement] : replacements_) {
        result.append(copied, tokens_[at].data()).append(replacement);
        copied = tokens_[at].data() + tokens_[at].size();
    }
    return result.append(copied, text_.data() + text_.size());
}

} // namespace durango::detail::spirv
