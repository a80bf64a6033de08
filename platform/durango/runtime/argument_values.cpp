#include <durango/runtime/argument_values.hpp>

#include <durango/core/names.hpp>
#include <durango/runtime/image_arguments.hpp>

#include <fmt/format.h>

#include <cstring>
#include <limits>

namespace durango::detail {
namespace {

using isa::ScalarType;

template <class Type>
void put_number(long double number, std::uint8_t* place) {
    using Limits = std::numeric_limits<Type>;
    const auto least = static_cast<long double>(Limits::lowest());
    const auto greatest = static_cast<long double>(Limits::max());
    if (Limits::is_integer && !(number >= least && number <= greatest && number == std::floor(number))) {
        throw InputError(fmt::format("expected a whole number from {} to {}, got {}", +Limits::lowest(),
                                     +Limits::max(), static_cast<double>(number)));
    }
    if (std::isfinite(number) && std::isinf(static_cast<Type>(number))) {
        throw InputError("the number is too large for its type");
    }
    const auto typed = static_cast<Type>(number);
    std::memcpy(place, &typed, sizeof(typed));
}

void put_half(long double number, std::uint8_t* place) {
    constexpr long double rounds_to_infinity = 65520;
    if (std::isfinite(number) && std::fabs(number) >= rounds_to_infinity) {
        throw InputError("the number is too large for its type");
    }
    find_format("r16f").encode({static_cast<float>(number)}, place);
}

void put_boolean(long double number, std::uint8_t* place) {
    if (number != 0 && number != 1) {
        throw InputError("expected true or false");
    }
    put_number<std::uint32_t>(number, place);
}

struct NumberType {
    unsigned size;
    void (*put)(long double, std::uint8_t*);
};

/// By `ScalarType`.
constexpr std::array<NumberType, 12> number_types{{{1, put_number<std::int8_t>},
                                                   {1, put_number<std::uint8_t>},
                                                   {2, put_number<std::int16_t>},
                                                   {2, put_number<std::uint16_t>},
                                                   {4, put_number<std::int32_t>},
                                                   {4, put_number<std::uint32_t>},
                                                   {8, put_number<std::int64_t>},
                                                   {8, put_number<std::uint64_t>},
                                                   {2, put_half},
                                                   {4, put_number<float>},
                                                   {8, put_number<double>},
                                                   {4, put_boolean}}};

bool is_real(ScalarType type) {
    return type == ScalarType::f16 || type == ScalarType::f32 || type == ScalarType::f64;
}

const Format& default_format(const isa::Argument& argument) {
    constexpr std::array data_formats{4U, 11U, 13U, 14U}; // of one to four words
    constexpr unsigned unsigned_numbers = 4;
    constexpr unsigned signed_numbers = 5;
    constexpr unsigned real_numbers = 7;
    const unsigned channels = std::clamp(argument.shape.empty() ? 1U : argument.shape.back(), 1U, 4U);
    return *format_of(data_formats.at(channels - 1), is_real(argument.scalar)             ? real_numbers
                                                     : argument.scalar == ScalarType::i32 ? signed_numbers
                                                                                          : unsigned_numbers);
}

std::uint32_t hsa_channel_type(const Format& format) {
    constexpr std::uint32_t snorm_8 = 0, unorm_8 = 2, unorm_565 = 6, unorm_101010 = 7, signed_8 = 8,
                            unsigned_8 = 11, real_16 = 14;
    const unsigned bits = format.channels[0].bits;
    const unsigned wider = bits / 16; // the types of 8, 16 and 32 bits follow each other
    switch (format.encoding) {
    case Format::Encoding::snorm:
        return snorm_8 + wider;
    case Format::Encoding::signed_integer:
        return signed_8 + wider;
    case Format::Encoding::unsigned_integer:
        return unsigned_8 + wider;
    case Format::Encoding::real:
        return real_16 + bits / 32;
    default:
        return bits == 5 ? unorm_565 : bits == 10 ? unorm_101010 : unorm_8 + wider;
    }
}

std::uint32_t hsa_channel_order(const Format& format) {
    constexpr std::uint32_t r = 1, rg = 3, rgb = 6, rgba = 8, bgra = 9;
    const auto& [red, green, blue, alpha] = format.channels;
    return green.bits == 0 ? r : blue.bits == 0 ? rg : alpha.bits == 0 ? rgb : red.shift == 0 ? rgba : bgra;
}

} // namespace

/// OpenCL's image types do not say whether they hold integers.
void check_channels(const isa::Argument& argument, const Format& format) {
    if (argument.kind != isa::Argument::Kind::image_pointer &&
        is_real(argument.scalar) == has_integers(format)) {
        throw InputError(fmt::format("the shader takes {}, but the format {} has {}",
                                     has_integers(format) ? "real numbers" : "integers", format.name,
                                     has_integers(format) ? "integers" : "real numbers"));
    }
}

void encode_value(const isa::Argument& argument, const ArgumentValue& value, std::uint8_t* place) {
    if (const auto* bytes = std::get_if<ByteArgument>(&value)) {
        if (bytes->size() != argument.size) {
            throw InputError(fmt::format("expected {} bytes, got {}", argument.size, bytes->size()));
        }
        std::copy(bytes->begin(), bytes->end(), place);
        return;
    }
    const auto& numbers = value_as<NumberArgument>(value, "numbers");
    if (numbers.size() != argument.offsets.size()) {
        throw InputError(fmt::format("expected {} number{}, got {}", argument.offsets.size(),
                                     argument.offsets.size() == 1 ? "" : "s", numbers.size()));
    }
    const NumberType& type = number_types.at(static_cast<std::size_t>(argument.scalar));
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        if (std::uint64_t{argument.offsets[index]} + type.size > argument.size) {
            throw InputError("the code object gives it too few bytes for its type");
        }
        type.put(numbers[index], place + argument.offsets[index]);
    }
}

isa::BufferWords buffer_descriptor(const isa::Argument& argument, const MemoryArgument& memory) {
    const auto [first, end] = memory.addresses;
    if (first % word_size != 0 && memory.format == nullptr) {
        throw InputError("expected it to start at a multiple of 4 bytes");
    }
    if (argument.kind != isa::Argument::Kind::typed_buffer &&
        argument.kind != isa::Argument::Kind::image_pointer) {
        if (memory.format != nullptr) {
            throw InputError("a 'format' has no effect, since the shader does not declare a typed buffer");
        }
        return isa::encode_buffer(first, end - first, argument.stride);
    }
    const Format& format = memory.format != nullptr ? *memory.format : default_format(argument);
    check_channels(argument, format);
    return isa::encode_buffer(first, end - first, format.bytes, &format);
}

OpenClImage opencl_image(const isa::Argument& argument, const MemoryArgument& memory) {
    if (argument.dimensions == isa::Argument::Dimensions::buffer) {
        const Format& format = memory.format != nullptr ? *memory.format : default_format(argument);
        const isa::BufferWords words = buffer_descriptor(argument, memory);
        return {{words[0], words[1], words[2], words[3]},
                hsa_channel_type(format),
                hsa_channel_order(format),
                static_cast<std::uint32_t>((memory.addresses.end - memory.addresses.first) / format.bytes)};
    }
    const isa::ImageWords words = image_descriptor(argument, memory);
    if (memory.resource == 0) {
        return {};
    }
    const Format& format = memory.format != nullptr ? *memory.format : memory.surface->format();
    return {words, hsa_channel_type(format), hsa_channel_order(format),
            memory.surface->width(memory.mip.value_or(0))};
}

} // namespace durango::detail
