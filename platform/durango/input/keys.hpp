/// Declares the keys of a YAML map, and the forms of their values. A parser takes the keys that it accepts
/// from such a declaration, and `durango schema` writes the same declaration as a JSON Schema.
#pragma once

#include <durango/core/names.hpp>

#include <functional>
#include <memory>

namespace durango::detail {

struct FormNode;
/// What a value may look like. It admits all that the parser accepts; the parser checks more.
using Form = std::shared_ptr<const FormNode>;

struct Key {
    enum Need { optional, required };

    Key(std::string_view key, Form value, std::string_view meaning, Need presence = optional);

    std::string name; ///< a `*` in it stands for any word
    Form form;
    std::string description;
    Need need;
};

using Keys = std::vector<Key>;

std::vector<std::string> key_names(const Keys& keys);
/// Those with these names, in this order.
Keys select_keys(const Keys& keys, std::initializer_list<std::string_view> names);
Keys operator+(Keys first, const Keys& second);

struct FormNode {
    enum class Kind { nothing, text, number, choice, list, map, tagged, either, named };

    Kind kind;
    std::vector<std::string> words = {}; ///< the choices, or the one name of a named form
    std::vector<Form> parts = {};        ///< the alternatives, or the one form of items or of other keys
    Keys keys = {};
    Keys beside = {};
    std::function<Form()> definition = {};
};

namespace form {

const Form& nothing();
/// Any single value.
const Form& text();
/// A number, with or without a unit, or an expression of numbers.
const Form& number();
const Form& flag();
Form one_of(std::vector<std::string> words);
template <class Value>
Form one_of(const Choices<Value>& choices) {
    return one_of(names_of(choices));
}

Form list(Form item);
/// A list, or a single item in its place.
Form one_or_list(const Form& item);
/// With `others`, the map may also have keys of the user's choosing.
Form map(Keys keys, const Form& others = {});
/// What `Field::tagged` reads.
Form tagged(Keys kinds, Keys beside = {});
Form either(std::vector<Form> alternatives);
/// For a form that is large or contains itself. It is defined only when a schema is written, and only once.
Form named(std::string name, std::function<Form()> definition);

} // namespace form
} // namespace durango::detail
