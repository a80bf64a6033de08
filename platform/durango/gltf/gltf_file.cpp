#include <durango/gltf/gltf_file.hpp>

#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>
#include <durango/input/input_file.hpp>

#include <algorithm>
#include <cstring>

namespace durango::detail {
namespace {

constexpr Bytes largest_scene = mebibytes(512);
constexpr int deepest_json = 64;
constexpr std::size_t longest_library_message = 300;
constexpr std::string_view known_extension = "KHR_mesh_quantization";

/// Gives tinygltf the files of a scene.
struct SceneFiles {
    std::vector<std::string>& paths;
    Bytes total = {};

    std::string read(const std::string& path) {
        std::string bytes = read_whole_file(path, largest_scene);
        total += Bytes{bytes.size()};
        if (total > largest_scene) {
            throw InputError(path, "with it, the scene is larger than the limit of " + to_text(largest_scene));
        }
        paths.push_back(path);
        return bytes;
    }

    /// tinygltf takes a plus in a URI for a space, as if it were a web form's.
    std::string read_named(const std::string& path) {
        std::filesystem::path with_plus = path;
        std::string name = with_plus.filename();
        std::replace(name.begin(), name.end(), ' ', '+');
        with_plus.replace_filename(name);
        std::error_code ignored;
        const bool has_plus =
            !std::filesystem::exists(path, ignored) && std::filesystem::exists(with_plus, ignored);
        return read(has_plus ? with_plus.string() : path);
    }

    /// Every file is said to exist, or tinygltf would look for it in the current folder too.
    tinygltf::FsCallbacks callbacks() {
        return {[](const std::string& /*path*/, void* /*files*/) { return true; },
                [](const std::string& path, void* /*files*/) { return path; },
                [](std::vector<unsigned char>* into, std::string* /*error*/, const std::string& path,
                   void* files) {
                    const std::string bytes = static_cast<SceneFiles*>(files)->read_named(path);
                    into->assign(bytes.begin(), bytes.end());
                    return true;
                },
                nullptr, this};
    }
};

/// tinygltf has not checked the range of a picture in a buffer view, so that is left where it is.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView == no_index) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

/// tinygltf recurses for each level. It looks no further than the end of the first value.
void check_nesting(std::string_view json) {
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        if (json[at] == '"') {
            is_in_string = !is_in_string;
        } else if (is_in_string) {
            at += json[at] == '\\' ? 1U : 0U;
        } else if ((json[at] == '[' || json[at] == '{') && ++depth > deepest_json) {
            throw InputError("its JSON is nested deeper than the limit of " + std::to_string(deepest_json));
        } else if ((json[at] == ']' || json[at] == '}') && --depth == 0) {
            return;
        }
    }
}

/// After its 12 bytes of header, each chunk has its length and its type. tinygltf lets the second one pass
/// the file's end. Returns the rest of the file from the JSON on.
std::string_view check_chunks(std::string_view file) {
    constexpr std::size_t first_chunk = 12;
    constexpr std::size_t chunk_header = 8;
    std::size_t at = first_chunk;
    for (unsigned chunk = 0; chunk < 2 && at + chunk_header <= file.size(); ++chunk) {
        std::uint32_t length = 0;
        std::memcpy(&length, &file[at], sizeof(length));
        at += chunk_header + length;
    }
    if (at > file.size() || at == first_chunk) {
        throw InputError("it is cut short: a chunk passes its end");
    }
    return file.substr(first_chunk + chunk_header);
}

/// The errors that tinygltf reports and then goes on from, without those for what glTF allows.
std::string first_real_error(const std::string& errors) {
    for (std::size_t at = 0; at < errors.size();) {
        const std::string line = errors.substr(at, errors.find('\n', at) - at);
        if (line.find("inverseBindMatrices") == std::string::npos) {
            return line;
        }
        at += line.size() + 1;
    }
    return "";
}

} // namespace

GltfFile::GltfFile(const std::filesystem::path& file) {
    SceneFiles reader{files};
    const std::string bytes = reader.read(file);
    at_place(file, [&] {
        const bool is_binary = bytes.rfind("glTF", 0) == 0;
        check_nesting(is_binary ? check_chunks(bytes) : bytes);
        tinygltf::TinyGLTF parser;
        parser.SetFsCallbacks(reader.callbacks());
        parser.SetImageLoader(keep_image, nullptr);
        std::string errors;
        std::string warnings;
        const auto size = static_cast<unsigned>(bytes.size());
        bool is_parsed = false;
        try {
            is_parsed = is_binary
                            ? parser.LoadBinaryFromMemory(&model, &errors, &warnings,
                                                          reinterpret_cast<const unsigned char*>(bytes.data()),
                                                          size, file.parent_path())
                            : parser.LoadASCIIFromString(&model, &errors, &warnings, bytes.data(), size,
                                                         file.parent_path());
        } catch (const std::out_of_range&) {
            errors = "a buffer is empty";
        }
        for (const std::string& extension : model.extensionsRequired) {
            if (extension != known_extension) {
                throw InputError("it requires the extension " + in_quotes(extension) +
                                 ", which is not supported");
            }
        }
        if (const std::string error = first_real_error(errors); !is_parsed || !error.empty()) {
            throw InputError("it is not valid glTF: " + error.substr(0, longest_library_message));
        }
        if (model.asset.version.rfind("2.", 0) != 0) {
            throw InputError("its version is " + in_quotes(model.asset.version) + "; expected glTF 2");
        }
    });
    std::copy_if(model.extensionsUsed.begin(), model.extensionsUsed.end(),
                 std::back_inserter(ignored_extensions),
                 [](const std::string& extension) { return extension != known_extension; });
}

std::string_view GltfFile::bytes_of_view(int view) const {
    const tinygltf::BufferView& range = part_at(model.bufferViews, view, "buffer view");
    return at_place(part_name("buffer view", view), [&] {
        const std::vector<unsigned char>& buffer = part_at(model.buffers, range.buffer, "buffer").data;
        if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset) {
            throw InputError("it passes the end of its buffer, which has " + to_text(Bytes{buffer.size()}));
        }
        return std::string_view(reinterpret_cast<const char*>(buffer.data()) + range.byteOffset,
                                range.byteLength);
    });
}

std::string_view GltfFile::bytes_of(const tinygltf::Image& image) const {
    if (image.bufferView != no_index) {
        return bytes_of_view(image.bufferView);
    }
    return {reinterpret_cast<const char*>(image.image.data()), image.image.size()};
}

} // namespace durango::detail
