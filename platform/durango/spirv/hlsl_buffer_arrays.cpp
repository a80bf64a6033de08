#include <durango/spirv/hlsl_buffer_arrays.hpp>

#include <durango/spirv/hlsl_editor.hpp>

#include <algorithm>

namespace durango::detail::spirv {
namespace {

/// `bracket` closes the array's length.
void rewrite_array_declaration(HlslEditor& editor, std::size_t name, std::size_t bracket) {
    const std::vector<std::string_view>& tokens = editor.tokens();
    std::string length = " static uint " + std::string(length_variable_prefix).append(tokens[name]);
    std::size_t at = name + 1;
    for (; at <= bracket; ++at) {
        length += tokens[at];
    }
    editor.erase(name + 1, bracket);
    while (at + 1 < tokens.size() && !editor.is(at, ";")) {
        ++at;
    }
    editor.replacement(std::min(at, tokens.size() - 1)) += length + ";";
}

/// `bracket` closes the index that chooses the buffer.
void rewrite_array_use(HlslEditor& editor, std::size_t name, std::size_t bracket) {
    const std::size_t second =
        editor.is(bracket + 1, ".") && editor.is(bracket + 2, "Load") ? bracket + 3 : bracket + 1;
    if (const std::optional<std::size_t> end = editor.closing(second)) {
        editor.replacement(name + 1) = "[" + std::string(element_function);
        editor.erase(bracket, second);
        editor.replacement(second) = ",";
        editor.replacement(*end) = ")]";
    }
}

} // namespace

std::string rewrite_buffer_arrays(std::string_view text, const HlslDeclarations& declarations) {
    HlslEditor editor(text);
    for (std::size_t at = 0; at < editor.tokens().size(); ++at) {
        const auto found = declarations.resources.find(std::string(editor.tokens()[at]));
        const std::optional<std::size_t> bracket = editor.closing(at + 1);
        if (found != declarations.resources.end() && found->second.is_buffer_array &&
            editor.is(at + 1, "[") && bracket && !editor.is(at - 1, ".")) {
            (at == found->second.token ? rewrite_array_declaration : rewrite_array_use)(editor, at, *bracket);
        }
    }
    return "uint " + std::string(element_function) +
           "uint choice, uint element) { return element; } \n#line 1\n" + editor.result();
}

} // namespace durango::detail::spirv
