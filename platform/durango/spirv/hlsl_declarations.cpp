#include <durango/spirv/hlsl_declarations.hpp>

#include <durango/core/names.hpp>

#include <algorithm>

namespace durango::detail::spirv {
namespace {

using Tokens = std::vector<std::string_view>;

bool is_word(std::string_view token) {
    return !token.empty() && (std::isalnum(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_');
}

bool is_resource_type(std::string_view word) {
    static const std::set<std::string_view> types{"AppendStructuredBuffer",
                                                  "Buffer",
                                                  "ByteAddressBuffer",
                                                  "ConstantBuffer",
                                                  "ConsumeStructuredBuffer",
                                                  "SamplerComparisonState",
                                                  "SamplerState",
                                                  "StructuredBuffer",
                                                  "Texture1D",
                                                  "Texture1DArray",
                                                  "Texture2D",
                                                  "Texture2DArray",
                                                  "Texture2DMS",
                                                  "Texture2DMSArray",
                                                  "Texture3D",
                                                  "TextureBuffer",
                                                  "TextureCube",
                                                  "TextureCubeArray"};
    return types.count(word.substr(word.substr(0, 2) == "RW" ? 2 : 0)) != 0;
}

class HlslScanner {
public:
    explicit HlslScanner(std::string_view text) : tokens_(hlsl_tokens(text)) {}

    HlslDeclarations scan() {
        for (; at_ < tokens_.size(); ++at_) {
            const std::string_view token = peek(0);
            if (token == ";" || token == "{" || token == "}") {
                braces_ += token == "{" ? 1 : token == "}" ? -1 : 0;
                declared_ = {};
                is_typedef_ = false;
                attribute_ = {};
            } else if (token == "(" || token == "[") {
                ++brackets_;
            } else if (token == ")" || token == "]") {
                --brackets_;
            } else if (peek(-1) == "[" && peek(1) == "(") {
                take_attribute(std::string(token));
            } else if (brackets_ == 0 && is_word(token)) {
                take_word(std::string(token));
                previous_word_ = token;
            }
        }
        return found_;
    }

private:
    std::string_view peek(std::ptrdiff_t distance) const {
        const std::size_t index = at_ + static_cast<std::size_t>(distance);
        return index < tokens_.size() ? tokens_[index] : std::string_view();
    }

    void take_word(const std::string& word) {
        if (word == "typedef") {
            is_typedef_ = true;
        } else if (word == "globallycoherent" || word == "volatile") {
            declared_.is_coherent = true;
        } else if (const auto alias = aliases_.find(word); alias != aliases_.end()) {
            declared_ = {alias->second.type, declared_.is_coherent || alias->second.is_coherent};
        } else if (is_resource_type(word)) {
            take_type();
        } else if (peek(-1) == ":") {
            if (word == "packoffset" || word == "register") {
                found_.placed.emplace(previous_word_);
            }
        } else if (peek(1) == "(") {
            take_function(word);
        } else if (!declared_.type.empty()) {
            declared_.is_buffer_array =
                peek(1) == "[" && declared_.type.find("StructuredBuffer") != std::string::npos;
            declared_.token = at_;
            (is_typedef_ ? aliases_ : found_.resources).emplace(word, declared_);
        }
    }

    void take_attribute(const std::string& spelling) {
        for (const std::string_view attribute :
             {"numthreads", "maxvertexcount", "patchconstantfunc", "domain"}) {
            if (equal_ignoring_case(spelling, attribute) && attribute_ != "patchconstantfunc") {
                attribute_ = attribute;
            }
        }
        if (equal_ignoring_case(spelling, "numthreads")) {
            found_.spellings_of_numthreads.insert(spelling);
        }
    }

    void take_function(const std::string& name) {
        const std::string_view before = peek(-1);
        if (braces_ == 0 && (is_word(before) || before == ">")) {
            found_.functions[name] = attribute_;
        } else if (is_word(before) && before != "return" && before != "else" && before != "do") {
            found_.functions.emplace(name, "member");
        }
    }

    void take_type() {
        declared_.type = peek(0);
        for (int open = 0; at_ + 1 < tokens_.size() && (open > 0 || peek(1) == "<");) {
            ++at_;
            open += peek(0) == "<" ? 1 : peek(0) == ">" ? -1 : 0;
            declared_.type += is_word(peek(-1)) && is_word(peek(0)) ? " " : "";
            declared_.type += peek(0);
        }
    }

    Tokens tokens_;
    std::size_t at_ = 0;
    int braces_ = 0;
    int brackets_ = 0; ///< round and square
    std::string_view previous_word_;
    HlslDeclarations::Resource declared_; ///< by the current statement
    bool is_typedef_ = false;
    std::string_view attribute_;
    std::map<std::string, HlslDeclarations::Resource> aliases_;
    HlslDeclarations found_;
};

} // namespace

Tokens hlsl_tokens(std::string_view text) {
    Tokens tokens;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        std::size_t end = at + 1;
        if (letter == '#' || letter == '"') {
            end = std::min(text.find(letter == '#' ? '\n' : '"', end), text.size() - 1) + 1;
            if (letter == '"') {
                tokens.push_back(text.substr(at, end - at));
            }
        } else if (std::isspace(static_cast<unsigned char>(letter)) == 0) {
            while (is_word(text.substr(at)) && is_word(text.substr(end))) {
                ++end;
            }
            tokens.push_back(text.substr(at, end - at));
        }
        at = end;
    }
    return tokens;
}

HlslDeclarations scan_hlsl(std::string_view text) {
    return HlslScanner(text).scan();
}

} // namespace durango::detail::spirv
