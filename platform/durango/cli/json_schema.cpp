#include <durango/cli/json_schema.hpp>

#include <nlohmann/json.hpp>

namespace durango::detail {
namespace {

using Schema = nlohmann::ordered_json;

constexpr const char* variable_pattern = R"(\$\{)";

/// The parsers take a choice in any letter case, and JSON Schema's patterns have no flag for that.
std::string caseless_pattern(const std::vector<std::string>& words) {
    std::vector<std::string> patterns;
    for (const std::string& word : words) {
        std::string& pattern = patterns.emplace_back();
        for (const char letter : word) {
            const auto lower = static_cast<char>(std::tolower(letter));
            const auto upper = static_cast<char>(std::toupper(letter));
            pattern += lower == upper ? std::string{letter} : std::string{'[', lower, upper, ']'};
        }
    }
    return "^(" + joined(patterns, "|") + ")$";
}

std::string wildcard_pattern(const std::string& name) {
    std::string pattern = "^";
    for (const char letter : name) {
        pattern += letter == '*' ? "[^.]+" : letter == '.' ? "[.]" : std::string{letter};
    }
    return pattern + "$";
}

std::vector<std::string> required_among(const Keys& keys) {
    std::vector<std::string> names;
    for (const Key& key : keys) {
        if (key.need == Key::required) {
            names.push_back(key.name);
        }
    }
    return names;
}

/// YAML reads `1` and `true` as a number and a truth value.
Schema enumeration_of(const std::vector<std::string>& words) {
    Schema values = Schema::array();
    for (const std::string& word : words) {
        const Schema typed = Schema::parse(word, nullptr, false);
        values.push_back(typed.is_discarded() ? Schema(word) : typed);
    }
    return {{"enum", values}};
}

class SchemaWriter {
public:
    explicit SchemaWriter(bool has_variables) : has_variables_(has_variables) {}

    const Schema& definitions() const { return definitions_; }

    /// The parsers take an empty value for an empty list or map.
    Schema schema_of(const Form& form) {
        using Kind = FormNode::Kind;
        switch (form->kind) {
        case Kind::nothing:
            return {{"type", "null"}};
        case Kind::text:
            return {{"type", {"string", "number", "boolean"}}};
        case Kind::number:
            return number();
        case Kind::choice:
            return choice_of(form->words);
        case Kind::list:
            return {{"type", {"array", "null"}}, {"items", schema_of(form->parts.front())}};
        case Kind::map:
            return map_of(form->keys, form->parts.empty() ? Schema(false) : schema_of(form->parts.front()));
        case Kind::tagged:
            return tagged_of(form->keys, form->beside);
        case Kind::either:
            return any_of(form->parts);
        case Kind::named:
            break;
        }
        return reference_to(form->words.front(), form->definition);
    }

private:
    /// Editors show `patternErrorMessage` in place of the pattern.
    Schema text_matching(const std::string& pattern, const std::string& expected) const {
        return {{"pattern", has_variables_ ? pattern + "|" + variable_pattern : pattern},
                {"patternErrorMessage", "Expected " + expected}};
    }

    Schema number() const {
        Schema schema = text_matching("[0-9]", "a number");
        schema["type"] = Schema::array({"number", "string"});
        return schema;
    }

    /// Editors offer the values of the `enum`.
    Schema choice_of(const std::vector<std::string>& words) const {
        Schema text = text_matching(caseless_pattern(words), "one of: " + joined(words));
        text["type"] = "string";
        return {{"anyOf", {enumeration_of(words), text}}};
    }

    Schema map_of(const Keys& keys, const Schema& others) {
        const std::vector<std::string> required = required_among(keys);
        Schema map{{"type", required.empty() ? Schema::array({"object", "null"}) : Schema("object")}};
        for (const Key& key : keys) {
            Schema value = schema_of(key.form);
            if (value.contains("$ref")) { // draft 7 ignores what stands beside a reference
                value = {{"allOf", Schema::array({value})}};
            }
            value["description"] = key.description;
            const bool is_pattern = key.name.find('*') != std::string::npos;
            (is_pattern ? map["patternProperties"][wildcard_pattern(key.name)]
                        : map["properties"][key.name]) = value;
        }
        if (has_variables_ && !others.is_object()) {
            map["patternProperties"][variable_pattern] = true;
        }
        map["additionalProperties"] = others;
        if (!required.empty()) {
            map["required"] = required;
        }
        return map;
    }

    /// A kind whose body may be empty can also stand alone, without a colon.
    Schema tagged_of(const Keys& kinds, const Keys& beside) {
        Schema map = map_of(kinds + beside, false);
        map["if"]["type"] = "object";
        map["if"]["propertyNames"]["not"]["pattern"] = variable_pattern;
        std::vector<std::string> bare;
        for (const Key& kind : kinds) {
            map["then"]["oneOf"].push_back({{"required", Schema::array({kind.name})}});
            if (kind.form->kind == FormNode::Kind::map && required_among(kind.form->keys).empty()) {
                bare.push_back(kind.name);
            }
        }
        map["type"] = bare.empty() ? Schema("object") : Schema::array({"object", "string"});
        if (!bare.empty()) {
            map.update(
                text_matching("^(" + joined(bare, "|") + ")$", "KIND: BODY, or one of: " + joined(bare)));
        }
        return map;
    }

    Schema any_of(const std::vector<Form>& alternatives) {
        Schema any;
        for (const Form& alternative : alternatives) {
            any["anyOf"].push_back(schema_of(alternative));
        }
        return any;
    }

    Schema reference_to(const std::string& name, const std::function<Form()>& definition) {
        if (!definitions_.contains(name)) {
            definitions_[name] = true; // its definition may refer to it
            const Schema schema = schema_of(definition());
            definitions_[name] = schema;
        }
        return {{"$ref", "#/definitions/" + name}};
    }

    bool has_variables_;
    Schema definitions_ = Schema::object();
};

} // namespace

std::string json_schema_of(const std::string& title, const Keys& keys, bool has_variables) {
    SchemaWriter writer(has_variables);
    Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
    schema.update(writer.schema_of(form::map(keys)));
    schema["definitions"] = writer.definitions();
    return schema.dump(1) + "\n";
}

} // namespace durango::detail
