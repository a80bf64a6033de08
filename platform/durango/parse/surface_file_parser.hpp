/// A surface's `{file: PATH}`, which holds a picture, rows of texels, or the surface's bytes as they are
/// stored.
#pragma once

#include <durango/input/field.hpp>
#include <durango/picture/picture.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

class SurfaceFiles {
public:
    /// Decodes the pictures that a resource's `init` and `expect` name, unless it is a buffer.
    explicit SurfaceFiles(const Fields& resource);

    /// The picture from which the surface takes what its keys leave out; null if there is none.
    const Picture* first_picture() const { return init_ ? &*init_ : expected_ ? &*expected_ : nullptr; }
    /// The count for a surface of this `format` whose `mips` is left out.
    unsigned default_mips(const Format& format) const;

    /// `keys` are those of the fill. Call it at most once for each of the two.
    Fill read(const Fields& keys, Resource& resource, bool is_expected);

private:
    std::optional<Picture> init_;
    std::optional<Picture> expected_;
};

} // namespace durango::detail
