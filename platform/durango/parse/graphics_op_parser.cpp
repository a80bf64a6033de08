#include <durango/parse/graphics_op_parser.hpp>

#include <durango/parse/kernel_keys.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/surface_parser.hpp>

namespace durango::detail {
namespace {

constexpr unsigned channels = 4;
/// A wave has at most 16 primitives, and each has three words of an attribute.
constexpr unsigned lds_per_attribute = 16 * 3 * word_size;

Expression input_of(WaveIo::Input input) {
    return Expression::variable(Kernel::first_input + static_cast<Register>(input));
}

} // namespace

bool GraphicsOpParser::read(const Field& body, Kernel::Code& code) {
    if (body.key() == "sample" || is_typed_access(body)) {
        code.push_back({read_image_access(body)});
    } else if (body.key() == "interpolate") {
        read_interpolate(body, code);
    } else if (body.key() == "export") {
        read_export(body, code);
    } else if (body.key() == "discard") {
        kernel_.shades_pixels = kernel_.decides_visibility = true;
        code.push_back(
            {Kernel::Export{WaveIo::Output::discard, 0, {read_expression(body, names_.symbols())}}});
    } else {
        return false;
    }
    return true;
}

bool GraphicsOpParser::is_typed_access(const Field& body) const {
    if (body.key() != "load" && body.key() != "store") {
        return false;
    }
    const Fields fields(body, body.entries());
    const std::optional<Field> name = fields.find(body.key() == "load" ? "from" : "to");
    return fields.find("at") ||
           (name && !fields.find("offset") && resources_[find_resource(*name, resources_)].surface);
}

Kernel::Access GraphicsOpParser::read_image_access(const Field& body) {
    using Filter = LaneAccess::Filter;
    const bool samples = body.key() == "sample";
    const bool stores = body.key() == "store";
    const Fields fields = samples  ? body.fields(operation_keys().sample)
                          : stores ? body.fields(operation_keys().image_store)
                                   : body.fields(operation_keys().image_load);
    const Field name = fields[stores ? "to" : "from"];
    Kernel::Access access;
    access.kind = stores ? LaneAccess::Kind::store : LaneAccess::Kind::load;
    access.size = channels * word_size;
    const std::size_t resource = find_surface(name, resources_);
    const Surface::Description& surface = *resources_[resource].surface;
    if (surface.samples > 1 || (stores && surface.format->block_shift() != 0)) {
        name.fail(surface.samples > 1
                      ? "a kernel cannot reach the samples of a surface; expected one that has been resolved"
                      : "a format of blocks can be stored to only with an 'offset'");
    }
    access.buffer = arguments_.slot_of(resource, stores);

    Kernel::ImagePosition position{Filter::none, input_of(samples ? WaveIo::Input::u : WaveIo::Input::x),
                                   input_of(samples ? WaveIo::Input::v : WaveIo::Input::y), std::nullopt};
    if (samples) {
        position.filter = fields.choice("filter", kernel_filters());
    }
    if (const auto where = fields.find(samples ? "uv" : "at")) {
        const std::vector<Expression> axes =
            samples ? read_reals(*where, 2, 2) : names_.read_words(*where, 2);
        position.u = axes.front();
        position.v = axes.size() > 1 ? axes[1] : Expression();
    }
    if (const auto lod = fields.find("lod")) {
        position.lod = read_fixed(*lod, names_.symbols());
    } else if (const auto mip = fields.find("mip")) {
        position.lod = mip->parse([&](const std::string& text) {
            return parse_expression("(" + text + ") * one", names_.symbols());
        });
    }
    access.image = position;
    if (stores) {
        access.words = read_channels(fields["value"]);
    }
    if (const auto result = fields.find("as")) {
        access.result = names_.define(*result, result->text(), channels);
    }
    if (const auto mapped = fields.find("mapped")) {
        access.mapped = names_.define(*mapped, mapped->text());
    }
    return access;
}

/// Each attribute is a read of its three words from the LDS, and arithmetic that waits for them.
void GraphicsOpParser::read_interpolate(const Field& body, Kernel::Code& code) {
    const Fields fields = body.fields(operation_keys().interpolate);
    const auto first = static_cast<unsigned>(
        fields.find("attribute") ? read_constant(fields["attribute"], 0, Vertex::most_attributes - 1) : 0);
    const auto count = static_cast<unsigned>(
        fields.find("count")
            ? read_constant(fields["count"], 1, std::min(channels, Vertex::most_attributes - first))
            : 1);
    const Register target = fields.find("as") ? names_.define(fields["as"], fields["as"].text(), count)
                                              : names_.unnamed(body, count);
    for (unsigned index = 0; index < count; ++index) {
        const auto [offset, is_new] = attribute_offsets_.try_emplace(
            first + index, divide_up(kernel_.needs.lds.value, word_size) * word_size);
        kernel_.needs.lds = is_new ? Bytes{offset->second + lds_per_attribute} : kernel_.needs.lds;
        Kernel::Access access;
        access.unit = Instruction::Kind::lds;
        access.offset = Expression::constant(static_cast<std::int64_t>(offset->second));
        access.result = target + index;
        code.push_back({access});
    }
    for (unsigned index = 0; index < count; ++index) {
        code.push_back({Kernel::Interpolate{target + index, first + index}});
    }
}

void GraphicsOpParser::read_export(const Field& body, Kernel::Code& code) {
    using Output = WaveIo::Output;
    const Fields fields = body.fields(operation_keys().export_values);
    const std::size_t before = code.size();
    if (fields.find("color") || fields.find("target")) {
        const auto target = static_cast<unsigned>(
            fields.find("target") ? read_constant(fields["target"], 0, RenderState::most_targets - 1) : 0);
        code.push_back({Kernel::Export{Output::color, target * channels, read_channels(fields["color"])}});
    }
    if (const auto depth = fields.find("depth")) {
        kernel_.decides_visibility = true;
        code.push_back({Kernel::Export{Output::depth, 0, read_reals(*depth, 1, 1)}});
    }
    kernel_.shades_pixels = kernel_.shades_pixels || code.size() > before;
    if (const auto position = fields.find("position")) {
        code.push_back({Kernel::Export{Output::position, 0, read_reals(*position, 2, 3)}});
    }
    if (const auto attributes = fields.find("attributes")) {
        code.push_back(
            {Kernel::Export{Output::attribute, 0, read_reals(*attributes, 1, Vertex::most_attributes)}});
    }
    kernel_.shades_vertices = kernel_.shades_vertices || fields.find("position") || fields.find("attributes");
    if (code.size() == before) {
        body.fail("expected 'color' or 'depth' for a pixel, or 'position' or 'attributes' for a vertex");
    }
}

/// A list, or the name of a value of several words.
std::vector<Expression> GraphicsOpParser::read_reals(const Field& field, unsigned least,
                                                     unsigned most) const {
    std::vector<Expression> values;
    if (!field.is_list() && !field.is_map() && is_identifier(trimmed(field.text()))) {
        values = names_.read_words(field, most);
    } else {
        for (const Field& item : field.items()) {
            values.push_back(read_fixed(item, names_.symbols()));
        }
    }
    if (values.size() < least || values.size() > most) {
        field.fail("expected " + std::to_string(least) + (most > least ? " to " + std::to_string(most) : "") +
                   " values");
    }
    return values;
}

std::vector<Expression> GraphicsOpParser::read_channels(const Field& field) const {
    std::vector<Expression> values = read_reals(field, 1, channels);
    values.resize(std::max<std::size_t>(values.size(), channels - 1));
    values.resize(channels, Expression::constant(fixed_one));
    return values;
}

} // namespace durango::detail
