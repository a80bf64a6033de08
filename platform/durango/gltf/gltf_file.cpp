#include <durango/gltf/gltf_file.hpp>

#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>
#include <durango/gltf/json_check.hpp>
#include <durango/input/input_file.hpp>

#include <algorithm>
#include <cstring>

namespace durango::detail {
namespace {

constexpr Bytes largest_scene = mebibytes(512);
constexpr std::string_view known_extension = "KHR_mesh_quantization";

/// Gives tinygltf the files of a scene.
struct SceneFiles {
    std::vector<std::string>& paths;
    Bytes total = {};

    std::string read(const std::string& path) {
        std::string bytes = read_whole_file(path, largest_scene);
        total += Bytes{bytes.size()};
        if (total > largest_scene) {
            throw InputError(path,
                             "with it, the scene is larger than the limit of " + to_text(largest_scene));
        }
        paths.push_back(path);
        return bytes;
    }

    /// Every file is said to exist, or tinygltf would look for it in the current folder too.
    tinygltf::FsCallbacks callbacks() {
        return {[](const std::string& /*path*/, void* /*files*/) { return true; },
                [](const std::string& path, void* /*files*/) { return path; },
                [](std::vector<unsigned char>* into, std::string* /*error*/, const std::string& path,
                   void* files) {
                    const std::string bytes = static_cast<SceneFiles*>(files)->read(path);
                    into->assign(bytes.begin(), bytes.end());
                    return true;
                },
                nullptr, this};
    }
};

/// tinygltf has not checked the range of a picture in a buffer view, so that is left where it is. A
/// URI is replaced by the path that it names.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* files) {
    if (!image->uri.empty()) {
        image->uri = static_cast<SceneFiles*>(files)->paths.back();
    }
    if (image->bufferView == no_index) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

/// A binary file has a magic word, its version and its length. Then each chunk has its length and its type,
/// and the first holds the JSON.
std::string with_checked_json(std::string file) {
    constexpr std::size_t length_at = 8;
    constexpr std::size_t first_chunk = 12;
    constexpr std::size_t chunk_header = 8;
    const auto length_of = [&](std::size_t chunk) {
        std::uint32_t length = 0;
        file.copy(reinterpret_cast<char*>(&length), sizeof(length), std::min(chunk, file.size()));
        if (chunk + chunk_header + length > file.size()) {
            throw InputError("it is cut short: a chunk passes its end");
        }
        return length;
    };
    const auto put = [&](std::size_t at, std::size_t length) {
        const auto word = static_cast<std::uint32_t>(length);
        std::memcpy(&file[at], &word, sizeof(word));
    };
    const std::size_t text = first_chunk + chunk_header;
    const std::size_t length = length_of(first_chunk);
    if (text + length < file.size()) {
        length_of(text + length);
    }
    std::string json = checked_json(std::string_view(file).substr(text, length));
    json.resize(divide_up(json.size(), sizeof(std::uint32_t)) * sizeof(std::uint32_t), ' ');
    file.replace(text, length, json);
    put(first_chunk, json.size());
    put(length_at, file.size());
    return file;
}

} // namespace

GltfFile::GltfFile(const std::filesystem::path& file) {
    SceneFiles reader{files};
    std::string bytes = reader.read(file);
    at_place(file, [&] {
        const bool is_binary = bytes.rfind("glTF", 0) == 0;
        bytes = is_binary ? with_checked_json(std::move(bytes)) : checked_json(bytes);
        tinygltf::TinyGLTF parser;
        parser.SetFsCallbacks(reader.callbacks());
        parser.SetImageLoader(keep_image, &reader);
        std::string errors;
        std::string warnings;
        const auto size = static_cast<unsigned>(bytes.size());
        bool is_parsed = false;
        try {
            is_parsed =
                is_binary ? parser.LoadBinaryFromMemory(&model, &errors, &warnings,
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
        if (!is_parsed || !errors.empty()) {
            throw InputError("it is not valid glTF: " +
                             errors.substr(0, std::min(errors.find('\n'), longest_library_message)));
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
