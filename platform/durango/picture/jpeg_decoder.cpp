#include <durango/core/input_error.hpp>
#include <durango/picture/decoders.hpp>

#include <turbojpeg.h>

#include <memory>

namespace durango::detail {

Picture decode_jpeg(std::string_view file) {
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    const auto check = [&](int status) {
        if (status != 0) {
            throw InputError(std::string("the JPEG picture is damaged or not supported: ") +
                             tjGetErrorStr2(decoder.get()));
        }
    };
    const auto* const bytes = reinterpret_cast<const unsigned char*>(file.data());
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int color_space = 0;
    check(
        tjDecompressHeader3(decoder.get(), bytes, file.size(), &width, &height, &subsampling, &color_space));
    if (color_space == TJCS_CMYK || color_space == TJCS_YCCK) {
        throw InputError("a JPEG picture in CMYK is not supported");
    }
    Picture picture{static_cast<unsigned>(width), static_cast<unsigned>(height), &find_format("rgba8")};
    picture.check(1);
    std::string& texels = picture.mips.emplace_back(picture.bytes_with(1), '\0');
    check(tjDecompress2(decoder.get(), bytes, file.size(), reinterpret_cast<unsigned char*>(texels.data()),
                        width, 0, height, TJPF_RGBA,
                        TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS));
    return picture;
}

} // namespace durango::detail
