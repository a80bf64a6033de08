#include <durango/parse/surface_file_parser.hpp>

#include <durango/parse/resource_keys.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/surface/hardware_format.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace durango::detail {
namespace {

bool has_extension(const Field& file, std::initializer_list<std::string_view> extensions) {
    const std::string own = std::filesystem::path(file.text()).extension().string();
    return std::any_of(extensions.begin(), extensions.end(),
                       [&](std::string_view one) { return equal_ignoring_case(own, one); });
}

/// Runs `action`, and puts the file's place and name in front of an input error.
template <class Action>
auto about_file(const Field& file, Action action) {
    return at_place(file.place() + ": " + file.text(), action);
}

std::optional<Picture> read_picture(const std::optional<Field>& fill) {
    if (!fill || !fill->is_map()) {
        return {};
    }
    const Fields keys(*fill, fill->entries());
    const std::optional<Field> file = keys.find("file");
    if (!file || keys.find("layout")) {
        return {};
    }
    if (has_extension(*file,
                      {".bmp", ".exr", ".gif", ".hdr", ".ktx", ".ktx2", ".tga", ".tif", ".tiff", ".webp"})) {
        file->fail("a picture like " + in_quotes(file->text()) +
                   " is not supported; expected PNG, JPEG or DDS");
    }
    if (!has_extension(*file, {".png", ".jpg", ".jpeg", ".dds"})) {
        return {};
    }
    const FileFill content = read_file_fill(*file, largest_picture, "a picture's limit of");
    return about_file(*file, [&] { return decode_picture(content.bytes); });
}

/// Gives the picture the surface's format and mips. An expected picture says nothing of the mips that it
/// lacks.
Fill fitted(Picture picture, const Field& file, const Resource& resource, bool is_expected) {
    const Surface::Description& surface = *resource.surface;
    about_file(file, [&] {
        if (picture.size_of(0) != std::array{surface.width, surface.height, resource.layers}) {
            throw InputError(fmt::format(
                "the picture's width, height and layers are {}x{}x{}; expected the surface's {}x{}x{}",
                picture.width, picture.height, picture.layers, surface.width, surface.height,
                resource.layers));
        }
        const unsigned given = std::min(static_cast<unsigned>(picture.mips.size()), surface.mips);
        set_mip_count(picture, given);
        convert_picture(picture, *surface.format);
        set_mip_count(picture, is_expected ? given : surface.mips);
    });
    return PictureFill{std::make_shared<const Picture>(std::move(picture)), file.path()};
}

bool stores_rows(const Surface::Description& surface, unsigned layers) {
    return surface.tiling == Tiling::linear && surface.mips == 1 && layers == 1 &&
           (surface.height == 1 || surface.width % macro_tile_edge == 0);
}

} // namespace

SurfaceFiles::SurfaceFiles(const Fields& resource) {
    if (!resource.find("size")) {
        init_ = read_picture(resource.find("init"));
        expected_ = read_picture(resource.find("expect"));
    }
}

unsigned SurfaceFiles::default_mips(const Format& format) const {
    if (init_ && init_->mips.size() == 1 && init_->format->block_shift() == 0 && !has_integers(format) &&
        format.use == Format::Use::color) {
        return init_->most_mips();
    }
    return first_picture() != nullptr ? static_cast<unsigned>(first_picture()->mips.size()) : 1;
}

Fill SurfaceFiles::read(const Fields& keys, Resource& resource, bool is_expected) {
    const Field file = keys["file"];
    if (std::optional<Picture>& picture = is_expected ? expected_ : init_) {
        return fitted(*std::exchange(picture, {}), file, resource, is_expected);
    }
    const Surface::Description& surface = *resource.surface;
    FileFill content = read_file_fill(file, resource.size);
    Picture rows{surface.width, surface.height, surface.format, resource.layers};
    const unsigned mips = content.bytes.size() == rows.bytes_with(1) ? 1 : surface.mips;
    const bool may_be_rows = content.bytes.size() == rows.bytes_with(mips);
    auto layout = keys.choice("layout", file_layouts());
    if (!keys.find("layout") && may_be_rows && !stores_rows(surface, resource.layers)) {
        layout = has_extension(file, {".rgba"}) ? FileLayout::rows : FileLayout::stored;
        resource.warnings.push_back(fmt::format(
            layout == FileLayout::rows ? "{}: {} is taken as rows of texels, and tiled; add 'layout: rows', "
                                         "or 'layout: stored' if --dump wrote it"
                                       : "{}: {} is taken as the surface's tiled bytes; add 'layout: "
                                         "stored', or 'layout: rows' if it has rows of texels",
            file.place(), in_quotes(file.text())));
    }
    if (layout == FileLayout::stored) {
        return content;
    }
    if (!may_be_rows) {
        file.fail(fmt::format("it has {} bytes; expected {} for the rows of the first mip{}",
                              content.bytes.size(), rows.bytes_with(1),
                              surface.mips > 1 ? fmt::format(", or {} for all", rows.bytes_with(surface.mips))
                                               : ""));
    }
    about_file(file, [&] { rows.take_rows(content.bytes, mips); });
    return fitted(std::move(rows), file, resource, is_expected);
}

} // namespace durango::detail
