#include <durango/input/field.hpp>

#include <durango/core/quantity.hpp>

#include <algorithm>
#include <set>

namespace durango::detail {
namespace {

constexpr std::size_t longest_value = 1 << 20;

bool has_key(const Keys& keys, const std::string& name) {
    return std::any_of(keys.begin(), keys.end(), [&](const Key& key) { return key.name == name; });
}

} // namespace

std::string Field::place() const {
    return scope_->file + ":" + std::to_string(line_);
}

void Field::fail(const std::string& cause) const {
    throw InputError(place(), key_.empty() ? cause : key_ + ": " + cause);
}

const std::string& Field::raw_text() const {
    if (node_->kind != YamlNode::Kind::scalar) {
        fail(is_null() ? "the value is missing" : "expected a single value, not a list or a map");
    }
    return node_->text;
}

std::string Field::text() const {
    const std::string& raw = raw_text();
    std::string text;
    std::size_t done = 0;
    for (std::size_t open = raw.find("${"); open != std::string::npos; open = raw.find("${", done)) {
        const std::size_t close = raw.find('}', open);
        if (close == std::string::npos) {
            fail("'${' has no '}'; inside braces, put the value in quotes");
        }
        const std::string name(trimmed(std::string_view(raw).substr(open + 2, close - open - 2)));
        const auto variable = scope_->variables.find(name);
        if (variable == scope_->variables.end()) {
            fail(unknown_name("variable", name, names_of(scope_->variables)));
        }
        text.append(raw, done, open - done).append(variable->second);
        if (text.size() > longest_value) {
            fail("the value is longer than the limit of 1 MiB");
        }
        done = close + 1;
    }
    return text.append(raw, done);
}

std::vector<Field> Field::items() const {
    if (!is_list()) {
        return is_null() ? std::vector<Field>{} : std::vector{*this};
    }
    std::vector<Field> items;
    items.reserve(node_->items.size());
    for (const YamlNode::Pointer& item : node_->items) {
        items.emplace_back(*item, *scope_, key_, item->line);
    }
    return items;
}

std::vector<Field> Field::list_items(const std::string& things) const {
    if (!is_list() && !is_null()) {
        fail("expected a list of " + things + ", each starting with '- '");
    }
    return items();
}

std::vector<Field> Field::entries() const {
    if (!is_map() && !is_null()) {
        fail("expected a map of 'key: value' pairs");
    }
    std::vector<Field> entries;
    std::set<std::string> keys;
    for (std::size_t index = 0; index < node_->keys.size(); ++index) {
        const YamlNode& key = *node_->keys[index];
        entries.emplace_back(*node_->items[index], *scope_, Field(key, *scope_, key_, key.line).text(),
                             key.line);
        if (!keys.insert(entries.back().key()).second) {
            entries.back().fail("this key stands twice once its variables are replaced");
        }
    }
    return entries;
}

Fields Field::fields(const Keys& allowed) const {
    return fields_among(allowed, {});
}

Fields Field::fields_among(const Keys& some, const Keys& others) const {
    std::vector<Field> all = entries();
    for (const Field& entry : all) {
        if (has_key(some, entry.key()) || has_key(others, entry.key())) {
            continue;
        }
        // In braces, YAML ends a value at a comma and takes the rest for a key.
        const bool follows_comma = entry.is_null() && entry.key().find_first_of("0123456789") == 0;
        if (entry.is_null() && entry.key().find(')') != std::string::npos) {
            throw InputError(entry.place(), "the comma before " + in_quotes(entry.key()) +
                                                " ends the value; put the expression in quotes");
        }
        if (has_key(some, "groups") && (entry.key() == "global_size" || entry.key() == "local_size")) {
            entry.fail("expected 'threads' for OpenCL's local size, and 'groups' for its global size divided "
                       "by that");
        }
        throw InputError(entry.place(), follows_comma
                                            ? "a comma before " + in_quotes(entry.key()) +
                                                  " is ambiguous; write a point for decimals and "
                                                  "nothing between thousands"
                                            : unknown_name("key", entry.key(), key_names(some + others)));
    }
    return {*this, std::move(all)};
}

std::pair<Field, Fields> Field::tagged(const std::string& thing, const Keys& kinds,
                                       const Keys& beside) const {
    if (node_->kind == YamlNode::Kind::scalar) {
        if (!has_key(kinds, text())) {
            throw InputError(place(), unknown_name(thing, text(), key_names(kinds)));
        }
        static const YamlNode nothing;
        return {Field(nothing, *scope_, text(), line_), Fields(*this, {})};
    }
    const Fields all = fields_among(kinds, beside);
    std::vector<Field> bodies;
    for (const Key& kind : kinds) {
        if (const auto body = all.find(kind.name)) {
            bodies.push_back(*body);
        }
    }
    if (bodies.size() != 1) {
        fail("expected exactly one of " + joined(key_names(kinds)) + " in each " + thing);
    }
    return {bodies.front(), all};
}

std::uint64_t Field::count(std::uint64_t min, std::uint64_t max) const {
    const std::uint64_t value = parse(parse_count);
    if (value < min || value > max) {
        fail(in_quotes(text()) + " is out of range; expected " + std::to_string(min) + " to " +
             std::to_string(max));
    }
    return value;
}

std::uint32_t Field::word() const {
    const double value = parse(parse_number);
    if (value < INT32_MIN || value > UINT32_MAX ||
        value != static_cast<double>(static_cast<std::int64_t>(value))) {
        fail("expected a whole number that fits 32 bits, got " + in_quotes(text()));
    }
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

std::optional<Field> Fields::find(const std::string& key) const {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const Field& entry) { return entry.key() == key; });
    return found == entries_.end() ? std::nullopt : std::optional(*found);
}

Field Fields::operator[](const std::string& key) const {
    const std::optional<Field> field = find(key);
    if (!field) {
        map_.fail("expected the key '" + key + "'");
    }
    return *field;
}

void Fields::refuse(const std::vector<std::string>& keys, const std::string& reason) const {
    for (const std::string& key : keys) {
        if (const auto field = find(key)) {
            field->fail(reason);
        }
    }
}

std::vector<Field> Fields::items(const std::string& key) const {
    const std::optional<Field> field = find(key);
    return field ? field->items() : std::vector<Field>{};
}

std::vector<Field> Fields::entries(const std::string& key) const {
    const std::optional<Field> field = find(key);
    return field ? field->entries() : std::vector<Field>{};
}

} // namespace durango::detail
