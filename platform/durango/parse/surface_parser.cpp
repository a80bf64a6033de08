#include <durango/parse/surface_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/resource_keys.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/surface_file_parser.hpp>
#include <durango/runtime/layers.hpp>

#include <cmath>

namespace durango::detail {

std::vector<Field> channels_of(const Field& field) {
    std::vector<Field> channels = field.items();
    if (channels.empty() || channels.size() > Color().size()) {
        field.fail("expected a list of red, green, blue and alpha");
    }
    return channels;
}

void read_surface(const Fields& fields, const SurfaceFiles& files, Resource& resource) {
    const auto count = [&](const std::string& key, unsigned otherwise) {
        return fields.find(key)
                   ? static_cast<unsigned>(read_constant(fields[key], 1, Surface::Description::largest_edge))
                   : otherwise;
    };
    Surface::Description& surface = resource.surface.emplace();
    const Picture plain{1, 1, &find_format("rgba8")};
    const Picture& given = files.first_picture() != nullptr ? *files.first_picture() : plain;
    surface.width = count("width", given.width);
    surface.height = count("height", given.height);
    surface.format = fields.find("format")
                         ? &fields["format"].parse(
                               [](const std::string& name) -> const Format& { return find_format(name); })
                         : given.format;
    surface.samples = count("samples", 1);
    surface.tiling = fields.choice("tiling", tilings());
    surface.mips = fields.find("mips") && fields["mips"].text() == "all"
                       ? surface.most_mips()
                       : count("mips", surface.samples > 1 ? 1
                                                           : std::min(files.default_mips(*surface.format),
                                                                      surface.most_mips()));
    surface.stored_samples = count("stored_samples", surface.samples);
    resource.layers = count("layers", given.layers);
    resource.size = at_place(resource.place + ": " + resource.name,
                             [&] { return size_with_layers(Surface(surface), resource.layers); });

    const bool may_compress = surface.tiling == Tiling::thin_2d && surface.format->block_shift() == 0;
    const std::optional<bool> compression = fields.parse("compression", parse_flag);
    resource.is_compressible = may_compress && compression.value_or(true);
    if (!resource.is_compressible && surface.samples > 1 && surface.format->use == Format::Use::color) {
        fields["compression"].fail("multisampled colour is always compressed");
    }
    resource.metadata = fields.choice("metadata", mapped_locations());
}

std::size_t find_surface(const Field& name, const Resources& resources) {
    const std::size_t index = find_resource(name, resources);
    if (!resources[index].surface) {
        name.fail(in_quotes(resources[index].name) +
                  " is a buffer; expected a surface, with 'width', 'height' and 'format'");
    }
    return index;
}

float read_real(const Field& field, double min, double max) {
    const double value = field.parse(parse_number);
    if (!(value >= min && value <= max)) {
        field.fail(in_quotes(field.text()) + " is out of range; expected " +
                   std::to_string(std::llround(min)) + " to " + std::to_string(std::llround(max)));
    }
    return static_cast<float>(value);
}

Color read_color(const Field& field) {
    Color color{0, 0, 0, 1};
    auto channel = color.begin();
    for (const Field& item : channels_of(field)) {
        // Rounded to fixed point, so that it equals the same colour exported by a kernel.
        *channel++ = from_fixed(to_fixed(read_real(item, INT16_MIN, INT16_MAX)));
    }
    return color;
}

Expression read_fixed(const Field& field, const Symbols& symbols) {
    if (field.is_map()) {
        return read_expression(field, symbols);
    }
    return field.parse([&](const std::string& text) {
        constexpr const char* numerals = "0123456789.";
        const bool is_alone = trimmed(text).find_first_not_of("-0123456789.") == std::string::npos;
        std::string converted;
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t end =
                std::max(at + 1, std::min(text.size(), text.find_first_of(" +-*/%(),<>=!&|^?:~", at)));
            const std::string word = text.substr(at, end - at);
            const bool is_real = word.find_first_not_of(numerals) == std::string::npos &&
                                 (is_alone || word.find('.') != std::string::npos);
            converted += is_real ? std::to_string(to_fixed(static_cast<float>(parse_number(word)))) : word;
            at = end;
        }
        return parse_expression(converted, symbols);
    });
}

ColorFill read_color_fill(const Field& field) {
    const Symbols symbols{{"x", ColorFill::x},
                          {"y", ColorFill::y},
                          {"layer", ColorFill::layer},
                          {"mip", ColorFill::mip},
                          {"one", ColorFill::one}};
    ColorFill fill;
    fill.channels[3] = Expression::constant(fixed_one);
    auto channel = fill.channels.begin();
    for (const Field& item : channels_of(field)) {
        *channel++ = read_fixed(item, symbols);
    }
    return fill;
}

} // namespace durango::detail
