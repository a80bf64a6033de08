/// Changes preprocessed HLSL token by token. Every line keeps its number.
#pragma once

#include <durango/spirv/hlsl_declarations.hpp>

#include <optional>

namespace durango::detail::spirv {

class HlslEditor {
public:
    explicit HlslEditor(std::string_view text);

    const std::vector<std::string_view>& tokens() const { return tokens_; }
    bool is(std::size_t at, std::string_view token) const {
        return at < tokens_.size() && tokens_[at] == token;
    }
    /// The bracket or brace that closes the one at `at`.
    std::optional<std::size_t> closing(std::size_t at) const;

    /// The text in place of a token. It starts as the token itself.
    std::string& replacement(std::size_t at) { return replacements_.emplace(at, tokens_[at]).first->second; }
    void erase(std::size_t first, std::size_t last);
    std::string result() const;

private:
    std::string_view text_;
    std::vector<std::string_view> tokens_;
    std::map<std::size_t, std::size_t> closing_;
    std::map<std::size_t, std::string> replacements_;
};

} // namespace durango::detail::spirv
