#include <durango/spirv/hlsl_stages.hpp>

#include <durango/core/names.hpp>
#include <durango/links/geometry_message.hpp>
#include <durango/spirv/hlsl_editor.hpp>
#include <durango/spirv/module.hpp>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>

namespace durango::detail::spirv {
namespace {

/// From one token to another, both included.
struct TokenSpan {
    std::size_t first;
    std::size_t last;
};

struct HlslFunction {
    TokenSpan whole;
    std::size_t name;
    std::vector<TokenSpan> parameters;
    std::map<std::string, TokenSpan> attributes; ///< by their names in lower case, from the name to the `)`
};

class StageRewriter {
public:
    explicit StageRewriter(std::string_view text) : editor_(text), tokens_(editor_.tokens()) {
        find_functions();
    }

    HlslStage rewrite(const std::string& entry_name, isa::Stage stage, isa::Stage next_stage) {
        if (stage == isa::Stage::hull || stage == isa::Stage::domain || stage == isa::Stage::geometry ||
            (stage == isa::Stage::vertex && next_stage != isa::Stage::pixel)) {
            hide_distances();
        }
        if (const HlslFunction* const entry = function_named(entry_name)) {
            for (const auto& [name, span] : entry->attributes) {
                editor_.replacement(span.first) = name;
            }
            if (stage == isa::Stage::hull) {
                rewrite_hull(*entry);
            } else if (stage == isa::Stage::domain) {
                tessellation_.entry_patches = take_patches(*entry);
            } else if (stage == isa::Stage::geometry) {
                rewrite_streams(*entry);
            }
        }
        remove_other_stages(entry_name);
        return {editor_.result(), tessellation_};
    }

private:
    std::size_t end_of(std::size_t at) const { return editor_.closing(at).value_or(at); }

    void find_functions() {
        HlslFunction found{};
        for (std::size_t at = 0; at < tokens_.size(); at = end_of(at) + 1) {
            if (editor_.is(at, "[") && editor_.is(at + 2, "(") && found.name == 0) {
                found.attributes[boost::to_lower_copy(std::string(tokens_[at + 1]))] = {at + 1,
                                                                                        end_of(at + 2)};
            } else if (editor_.is(at, "(") && found.name == 0 && at > 0 && !editor_.is(at - 2, ":")) {
                found.name = at - 1;
                found.parameters = split_list(at);
            } else if (editor_.is(at, "{") || editor_.is(at, ";")) {
                found.whole.last = end_of(at);
                if (editor_.is(at, "{") && found.name != 0) {
                    functions_.push_back(found);
                }
                found = {{end_of(at) + 1, 0}, 0, {}, {}};
            }
        }
    }

    std::vector<TokenSpan> split_list(std::size_t opening) const {
        std::vector<TokenSpan> items;
        int angles = 0;
        std::size_t first = opening + 1;
        for (std::size_t at = first; at <= end_of(opening); at = end_of(at) + 1) {
            angles += editor_.is(at, "<") ? 1 : editor_.is(at, ">") ? -1 : 0;
            if (at > first && (at == end_of(opening) || (editor_.is(at, ",") && angles == 0))) {
                items.push_back({first, at - 1});
                first = at + 1;
            }
        }
        return items;
    }

    const HlslFunction* function_named(std::string_view name) const {
        const auto found = std::find_if(functions_.begin(), functions_.end(),
                                        [&](const HlslFunction& each) { return tokens_[each.name] == name; });
        return found == functions_.end() ? nullptr : &*found;
    }

    std::optional<std::size_t> find_in(TokenSpan span, std::initializer_list<std::string_view> words) const {
        const auto* const end = tokens_.data() + span.last + 1;
        const auto* const found = std::find_first_of(&tokens_[span.first], end, words.begin(), words.end());
        return found == end ? std::nullopt : std::optional<std::size_t>(found - tokens_.data());
    }

    std::optional<std::size_t> stream_type_in(TokenSpan span) const {
        return find_in(span, {"PointStream", "LineStream", "TriangleStream"});
    }

    std::string text_of(TokenSpan span) const {
        std::string text;
        for (std::size_t at = span.first; at <= span.last; ++at) {
            text += tokens_[at];
        }
        return text;
    }

    /// A function is declared before its callers, so one pass from the end finds those that are not called.
    void remove_other_stages(const std::string& entry) {
        std::set<std::string_view> used{entry};
        for (auto function = functions_.rbegin(); function != functions_.rend(); ++function) {
            const auto [first, last] = function->whole;
            if (used.count(tokens_[function->name]) == 0 &&
                (function->attributes.count("domain") != 0 || stream_type_in(function->whole))) {
                editor_.erase(first, last);
            } else {
                used.insert(&tokens_[first], &tokens_[last]);
            }
        }
    }

    void hide_distances() {
        for (std::size_t at = 1; at < tokens_.size(); ++at) {
            if (editor_.is(at - 1, ":") && (boost::istarts_with(tokens_[at], "SV_ClipDistance") ||
                                            boost::istarts_with(tokens_[at], "SV_CullDistance"))) {
                editor_.replacement(at).insert(0, hidden_semantic);
            }
        }
    }

    void rewrite_hull(const HlslFunction& entry) {
        for (const auto& [name, span] : entry.attributes) {
            const std::string value = text_of({span.first + 2, span.last - 1});
            if (name == "partitioning" && equal_ignoring_case(value, "\"pow2\"")) {
                tessellation_.rounds_to_power_of_two = true;
                editor_.replacement(span.first + 2) = "\"integer\"";
            } else if (name == "maxtessfactor") {
                tessellation_.largest_factor = largest_factor_in(value);
                editor_.erase(span.first - 1, span.last + 1);
            } else if (name == "patchconstantfunc" && value.size() > 2) {
                tessellation_.patch_function = value.substr(1, value.size() - 2);
            }
        }
        for (const std::string_view word : tokens_) {
            if (boost::starts_with(word, "Process") && boost::contains(word, "TessFactors") &&
                function_named(word) == nullptr) {
                refuse("the function " + std::string(word));
            }
        }
        tessellation_.entry_patches = take_patches(entry);
        if (const HlslFunction* const function = function_named(tessellation_.patch_function)) {
            tessellation_.function_patches = take_patches(*function);
        }
    }

    static float largest_factor_in(const std::string& value) {
        char* end = nullptr;
        const float factor =
            std::strtof(value.c_str() + std::min(value.find_first_not_of('('), value.size()), &end);
        if (std::string_view(end).find_first_not_of("fF)") != std::string_view::npos ||
            !(factor >= 1 && factor <= 64)) {
            throw InputError("maxtessfactor is " + in_quotes(value) + "; expected a number from 1 to 64");
        }
        return factor;
    }

    /// glslang passes a patch by a pointer unless it is `const`.
    HlslTessellation::Patches take_patches(const HlslFunction& function) {
        HlslTessellation::Patches patches;
        for (std::size_t index = 0; index < function.parameters.size(); ++index) {
            if (const auto type = find_in(function.parameters[index], {"InputPatch", "OutputPatch"})) {
                patches[index] = editor_.is(*type, "InputPatch");
                if (const auto qualifier = find_in(function.parameters[index], {"const"})) {
                    editor_.erase(*qualifier, *qualifier);
                }
            }
        }
        return patches;
    }

    /// glslang would append every vertex to one stream.
    void rewrite_streams(const HlslFunction& entry) {
        unsigned streams = 0;
        for (const TokenSpan& parameter : entry.parameters) {
            if (find_in(parameter, {"InputPatch"})) {
                refuse("a geometry shader whose input is a patch");
            }
            const std::optional<std::size_t> type = stream_type_in(parameter);
            if (!type || streams++ == 0) {
                continue;
            }
            if (streams > GeometryMessage::streams || !editor_.is(*type, "PointStream")) {
                throw InputError(
                    "a geometry shader may have several streams if they are at most 4 PointStreams");
            }
            const std::string function = std::string(append_function) + std::to_string(streams - 1);
            editor_.replacement(entry.whole.first)
                .insert(0, "void " + function + "(" + text_of({*type + 2, parameter.last - 2}) + " v) {} ");
            editor_.erase(parameter.first - 1, parameter.last);
            rewrite_stream_uses({end_of(entry.name + 1), entry.whole.last}, tokens_[parameter.last],
                                function);
        }
    }

    void rewrite_stream_uses(TokenSpan body, std::string_view stream, const std::string& function) {
        for (std::size_t at = body.first; at < body.last; ++at) {
            if (!editor_.is(at, stream) || editor_.is(at - 1, ".")) {
                continue;
            }
            if (editor_.is(at + 1, ".") && editor_.is(at + 2, "Append")) {
                editor_.erase(at, at + 1);
                editor_.replacement(at + 2) = function;
            } else if (editor_.is(at + 1, ".") && editor_.is(at + 2, "RestartStrip")) {
                editor_.erase(at, end_of(at + 3));
            } else {
                refuse("passing " + in_quotes(stream) + ", which is not the first stream, to a function");
            }
        }
    }

    HlslEditor editor_;
    const std::vector<std::string_view>& tokens_;
    std::vector<HlslFunction> functions_;
    HlslTessellation tessellation_;
};

} // namespace

HlslStage rewrite_for_stage(std::string_view text, const std::string& entry, isa::Stage stage,
                            isa::Stage next_stage) {
    return StageRewriter(text).rewrite(entry, stage, next_stage);
}

} // namespace durango::detail::spirv
