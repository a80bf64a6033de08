#include <durango/gltf/json_check.hpp>

#include <durango/core/names.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include <cmath>

namespace durango::detail {
namespace {

using GltfJson = nlohmann::json;

constexpr unsigned deepest_json = 64;

enum class PropertyType {
    other,
    whole,
    wholes,
    attributes,
    targets,
    number,
    numbers,
    flag,
    uri,
    object,
    objects
};

/// By glTF's name. Three names have another type in one place, where `parent` tells them apart.
PropertyType type_of_property(const std::string& key, const std::string& parent) {
    using Type = PropertyType;
    static const std::vector<std::pair<Type, std::vector<std::string>>> table{
        {Type::whole, {"buffer",        "bufferView", "byteLength", "byteOffset", "byteStride",
                       "componentType", "count",      "index",      "indices",    "inverseBindMatrices",
                       "magFilter",     "material",   "mesh",       "minFilter",  "mode",
                       "sampler",       "scene",      "skin",       "source",     "texCoord",
                       "wrapS",         "wrapT"}},
        {Type::wholes, {"children", "joints", "scenes.nodes"}},
        {Type::attributes, {"attributes"}},
        {Type::targets, {"targets"}},
        {Type::number,
         {"alphaCutoff", "metallicFactor", "normalTexture.scale", "roughnessFactor", "strength"}},
        {Type::numbers,
         {"baseColorFactor", "emissiveFactor", "matrix", "rotation", "scale", "translation", "weights"}},
        {Type::flag, {"doubleSided", "normalized"}},
        {Type::uri, {"uri"}},
        {Type::object,
         {"baseColorTexture", "emissiveTexture", "metallicRoughnessTexture", "normalTexture",
          "occlusionTexture", "pbrMetallicRoughness", "sparse", "sparse.indices", "values"}},
        {Type::objects,
         {"accessors", "bufferViews", "buffers", "images", "materials", "meshes", "nodes", "primitives",
          "samplers", "scenes", "skins", "textures"}}};
    static const std::map<std::string, Type> types = [] {
        std::map<std::string, Type> all;
        for (const auto& [type, names] : table) {
            for (const std::string& name : names) {
                all[name] = type;
            }
        }
        return all;
    }();
    const auto special = types.find(parent + "." + key);
    const auto found = special != types.end() ? special : types.find(key);
    return found != types.end() ? found->second : Type::other;
}

void expect_json(bool holds, const std::string& path, const std::string& expected) {
    if (!holds) {
        throw InputError(path, "expected " + expected);
    }
}

/// glTF allows 1.0 and 1e2 for a whole number.
void check_whole(GltfJson& value, const std::string& path) {
    const double number = value.is_number() ? value.get<double>() : 0.5;
    expect_json(number == std::floor(number), path, "a whole number");
    if (number < 0 || number > INT32_MAX) {
        throw InputError(path, value.dump() + " is out of range");
    }
    value = static_cast<unsigned>(number);
}

/// tinygltf takes a plus for a space, and knows only some media types.
std::string uri_for_tinygltf(const std::string& uri) {
    const std::size_t data = uri.rfind("data:", 0) == 0 ? uri.find(";base64,") : std::string::npos;
    return data != std::string::npos ? "data:application/octet-stream" + uri.substr(data)
                                     : boost::replace_all_copy(uri, "+", "%2B");
}

void check_object(GltfJson& object, const std::string& key, const std::string& path, unsigned depth);

void check_property(GltfJson& value, PropertyType type, const std::string& key, const std::string& path,
                    unsigned depth) {
    using Type = PropertyType;
    const auto check_items = [&](Type item_type) {
        expect_json(value.is_array(), path, "a list");
        for (std::size_t index = 0; index < value.size(); ++index) {
            check_property(value[index], item_type, key, path + "[" + std::to_string(index) + "]", depth + 1);
        }
    };
    if (depth > deepest_json) {
        throw InputError("its JSON is nested deeper than the limit of " + std::to_string(deepest_json));
    }
    switch (type) {
    case Type::whole:
        return check_whole(value, path);
    case Type::number:
        return expect_json(value.is_number(), path, "a number");
    case Type::flag:
        return expect_json(value.is_boolean(), path, "true or false");
    case Type::uri:
        expect_json(value.is_string(), path, "a string");
        value = uri_for_tinygltf(value);
        return;
    case Type::wholes:
        return check_items(Type::whole);
    case Type::numbers:
        return check_items(Type::number);
    case Type::targets:
        return check_items(Type::attributes);
    case Type::objects:
        return check_items(Type::object);
    case Type::attributes:
    case Type::object:
        return check_object(value, type == Type::attributes ? "attributes" : key, path, depth);
    case Type::other:
        if (value.is_structured()) {
            value.is_array() ? check_items(Type::other) : check_object(value, key, path, depth);
        }
    }
}

void check_object(GltfJson& object, const std::string& key, const std::string& path, unsigned depth) {
    expect_json(object.is_object(), path.empty() ? "its JSON" : path, "an object");
    for (const char* unused : {"animations", "cameras", "extensions", "extras"}) {
        object.erase(unused);
    }
    for (const auto& member : object.items()) {
        check_property(member.value(),
                       key == "attributes" ? PropertyType::whole : type_of_property(member.key(), key),
                       member.key(), path + (path.empty() ? "" : ".") + member.key(), depth + 1);
    }
    if (key == "skins") {
        object.emplace("inverseBindMatrices", -1); // which tinygltf demands
    }
}

} // namespace

std::string checked_json(std::string_view text) {
    try {
        GltfJson root = GltfJson::parse(text);
        check_object(root, "", "", 1);
        return root.dump();
    } catch (const GltfJson::exception& error) {
        const std::string cause = error.what(); // after the library's own number for it
        throw InputError("it is not valid glTF: " +
                         cause.substr(cause.find("] ") + 2, longest_library_message));
    }
}

} // namespace durango::detail
