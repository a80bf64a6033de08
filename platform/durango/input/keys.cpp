#include <durango/input/keys.hpp>

#include <algorithm>

namespace durango::detail {

Key::Key(std::string_view key, Form value, std::string_view meaning, Need presence)
    : name(key), form(std::move(value)), description(meaning), need(presence) {}

std::vector<std::string> key_names(const Keys& keys) {
    std::vector<std::string> names(keys.size());
    std::transform(keys.begin(), keys.end(), names.begin(), [](const Key& key) { return key.name; });
    return names;
}

Keys select_keys(const Keys& keys, std::initializer_list<std::string_view> names) {
    Keys selected;
    for (const std::string_view name : names) {
        const auto key =
            std::find_if(keys.begin(), keys.end(), [name](const Key& one) { return one.name == name; });
        if (key == keys.end()) {
            throw std::logic_error("no key is called " + in_quotes(name));
        }
        selected.push_back(*key);
    }
    return selected;
}

Keys operator+(Keys first, const Keys& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

namespace form {
namespace {

using Kind = FormNode::Kind;

Form shared(FormNode node) {
    return std::make_shared<const FormNode>(std::move(node));
}

} // namespace

const Form& nothing() {
    static const Form form = shared({Kind::nothing});
    return form;
}

const Form& text() {
    static const Form form = shared({Kind::text});
    return form;
}

const Form& number() {
    static const Form form = shared({Kind::number});
    return form;
}

const Form& flag() {
    static const Form form = named("flag", [] {
        return one_of({"true", "false", "yes", "no", "on", "off", "1", "0"});
    });
    return form;
}

Form one_of(std::vector<std::string> words) {
    return shared({Kind::choice, std::move(words)});
}

Form list(Form item) {
    return shared({Kind::list, {}, {std::move(item)}});
}

Form one_or_list(const Form& item) {
    return either({item, list(item)});
}

Form map(Keys keys, const Form& others) {
    return shared({Kind::map, {}, others ? std::vector{others} : std::vector<Form>{}, std::move(keys)});
}

Form tagged(Keys kinds, Keys beside) {
    return shared({Kind::tagged, {}, {}, std::move(kinds), std::move(beside)});
}

Form either(std::vector<Form> alternatives) {
    return shared({Kind::either, {}, std::move(alternatives)});
}

Form named(std::string name, std::function<Form()> definition) {
    return shared({Kind::named, {std::move(name)}, {}, {}, {}, std::move(definition)});
}

} // namespace form
} // namespace durango::detail
