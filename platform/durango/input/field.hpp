/// Typed reading of a YAML tree. Every error names the file, the line and the key.
#pragma once

#include <durango/input/keys.hpp>
#include <durango/input/yaml_tree.hpp>

#include <filesystem>
#include <map>
#include <optional>

namespace durango::detail {

using Variables = std::map<std::string, std::string>;

struct Scope {
    std::string file;
    Variables variables;
};

class Fields;

/// A node, with `${name}` replaced wherever text is read. It refers to its tree and its scope.
class Field {
public:
    Field(const YamlNode& node, const Scope& scope, std::string key, int line)
        : node_(&node), scope_(&scope), key_(std::move(key)), line_(line) {}

    const std::string& key() const { return key_; }
    const Scope& scope() const { return *scope_; }
    std::size_t nodes() const { return node_->size; }
    bool is_map() const { return node_->kind == YamlNode::Kind::map; }
    bool is_list() const { return node_->kind == YamlNode::Kind::list; }
    bool is_null() const { return node_->kind == YamlNode::Kind::null; }

    /// FILE:LINE
    std::string place() const;
    [[noreturn]] void fail(const std::string& cause) const;

    Field in(const Scope& scope) const { return {*node_, scope, key_, line_}; }

    std::string text() const;

    /// The text as a path, which counts from the folder of its file.
    std::filesystem::path path() const { return std::filesystem::path(scope_->file).parent_path() / text(); }

    /// The text with `${name}` left as it is written.
    const std::string& raw_text() const;

    /// A list's items. A null value counts as an empty list, and a single value as a list of one.
    std::vector<Field> items() const;

    /// Like `items`, but a single value is an error. Its message calls the items `things`.
    std::vector<Field> list_items(const std::string& things) const;
    /// A map's entries, in order. A null value counts as an empty map.
    std::vector<Field> entries() const;

    /// A map whose keys must be among `allowed`.
    Fields fields(const Keys& allowed) const;
    /// Reads `KIND: BODY`, or a bare `KIND`, with the keys that may stand `beside` it.
    /// Returns the body, whose key is the kind, and all the keys.
    std::pair<Field, Fields> tagged(const std::string& thing, const Keys& kinds,
                                    const Keys& beside = {}) const;

    /// Applies a parser from <durango/core/quantity.hpp>, or any like it.
    template <class Parser>
    decltype(auto) parse(Parser parser) const {
        const std::string written = text();
        return at_place(place() + ": " + key_,
                        [&]() -> decltype(parser(written)) { return parser(written); });
    }

    template <class Value>
    Value choice(const Choices<Value>& choices) const {
        return parse([&](const std::string& written) { return choose("value", written, choices); });
    }

    std::uint64_t count(std::uint64_t min, std::uint64_t max) const;

    /// A 32-bit word, which may be written as a negative number.
    std::uint32_t word() const;

private:
    Fields fields_among(const Keys& some, const Keys& others) const;

    const YamlNode* node_;
    const Scope* scope_;
    std::string key_;
    int line_;
};

class Fields {
public:
    Fields(Field map, std::vector<Field> entries) : map_(std::move(map)), entries_(std::move(entries)) {}

    std::optional<Field> find(const std::string& key) const;

    /// Fails if the key is missing.
    Field operator[](const std::string& key) const;

    [[noreturn]] void fail(const std::string& cause) const { map_.fail(cause); }
    /// Fails for this `reason` if any of the keys is there.
    void refuse(const std::vector<std::string>& keys, const std::string& reason) const;

    /// The parsed value, if the key is there.
    template <class Parser>
    auto parse(const std::string& key, Parser parser) const -> std::optional<decltype(parser(key))> {
        const std::optional<Field> field = find(key);
        return field ? std::optional(field->parse(parser)) : std::nullopt;
    }

    template <class Value>
    Value choice(const std::string& key, const Choices<Value>& choices) const {
        const std::optional<Field> field = find(key);
        return field ? field->choice(choices) : choices.front().second;
    }

    std::vector<Field> items(const std::string& key) const;
    std::vector<Field> entries(const std::string& key) const;

private:
    Field map_;
    std::vector<Field> entries_;
};

} // namespace durango::detail
