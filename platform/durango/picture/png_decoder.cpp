/// libpng's simplified interface would apply the file's gamma, so this uses the full one.
#include <durango/core/input_error.hpp>
#include <durango/picture/decoders.hpp>

#include <png.h>

#include <cstring>

namespace durango::detail {
namespace {

class PngReader {
public:
    explicit PngReader(std::string_view file)
        : rest_(file), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                                   [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX,
                            PNG_UINT_31_MAX); // `Picture::check` gives a clearer message
    }
    PngReader(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Picture read() {
        attempt([this] { png_read_info(png_, info_); });
        Picture picture{png_get_image_width(png_, info_), png_get_image_height(png_, info_),
                        &find_format(png_get_bit_depth(png_, info_) == 16 ? "rgba16" : "rgba8")};
        picture.check(1);
        std::string& bytes = picture.mips.emplace_back(picture.bytes_with(1), '\0');
        std::vector<png_bytep> rows;
        for (std::size_t first = 0; first < bytes.size(); first += picture.row_bytes(0)) {
            rows.push_back(reinterpret_cast<png_bytep>(&bytes[first]));
        }
        attempt([&] {
            png_set_expand(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, UINT16_MAX, PNG_FILLER_AFTER);
            png_set_swap(png_);
            png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            png_read_image(png_, rows.data());
            png_read_end(png_, nullptr);
        });
        return picture;
    }

private:
    /// libpng reports an error by a long jump, so `calls` may have no variables with destructors.
    template <class Calls>
    void attempt(const Calls& calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw InputError("the PNG picture is damaged: " + error_);
        }
        calls();
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) {
            png_error(png, "it is cut short");
        }
        std::memcpy(bytes, rest.data(), count);
        rest.remove_prefix(count);
    }

    std::string_view rest_;
    std::string error_;
    png_structp png_;
    png_infop info_;
};

} // namespace

Picture decode_png(std::string_view file) {
    return PngReader(file).read();
}

} // namespace durango::detail
