#include <durango/input/npy_file.hpp>

#include <durango/core/quantity.hpp>
#include <durango/input/field.hpp>
#include <durango/input/input_file.hpp>

#include <algorithm>
#include <cstring>
#include <ostream>

namespace durango::detail {
namespace {

constexpr Bytes largest_npy_file = gibibytes(8);
constexpr std::string_view npy_magic = "\x93NUMPY";
/// The magic string and two bytes of version come before it.
constexpr std::size_t header_length_at = 8;

const Choices<std::string>& number_types() {
    static const Choices<std::string> all{
        {"bool", "b1"},    {"int8", "i1"},    {"int16", "i2"},     {"int32", "i4"},      {"int64", "i8"},
        {"uint8", "u1"},   {"uint16", "u2"},  {"uint32", "u4"},    {"uint64", "u8"},     {"float16", "f2"},
        {"float32", "f4"}, {"float64", "f8"}, {"complex64", "c8"}, {"complex128", "c16"}};
    return all;
}

/// Returns the header, and leaves only the data in `file`.
std::string take_npy_header(std::string& file) {
    if (file.rfind(npy_magic, 0) != 0) {
        throw InputError("it does not start as a .npy file does; expected one that numpy.save wrote");
    }
    const std::size_t length_size = file[npy_magic.size()] == 1 ? 2 : 4;
    const std::size_t start = header_length_at + length_size;
    std::size_t length = 0;
    if (file.size() >= start) {
        std::memcpy(&length, &file[header_length_at], length_size);
    }
    if (file.size() < start + length) {
        throw InputError("it is cut short");
    }
    std::string header = file.substr(start, length);
    file.erase(0, start + length);
    return header;
}

/// The header is a Python dictionary, which is also YAML once its tuples have brackets.
NumberArray read_npy_header(std::string header) {
    std::replace(header.begin(), header.end(), '(', '[');
    std::replace(header.begin(), header.end(), ')', ']');
    const Scope scope{"its header", {}};
    const YamlNode::Pointer root = parse_yaml(header, scope.file);
    const Field map(*root, scope, "", root->line);
    const Fields fields(map, map.entries());
    const std::string type = fields["descr"].is_list() ? "" : fields["descr"].raw_text();
    if (std::none_of(number_types().begin(), number_types().end(),
                     [&](const auto& one) { return type == "<" + one.second || type == "|" + one.second; })) {
        throw InputError("its type is not supported; expected little-endian numbers, or a view as uint8");
    }
    if (fields["fortran_order"].parse(parse_flag)) {
        throw InputError("it is in Fortran's order; expected C's, which numpy.ascontiguousarray gives");
    }
    NumberArray array{type.substr(1), {}, {}};
    for (const Field& length : fields["shape"].items()) {
        array.shape.push_back(length.parse(parse_count));
    }
    return array;
}

} // namespace

std::string NumberArray::type_name() const {
    return name_of(type, number_types());
}

std::string NumberArray::shape_text() const {
    std::vector<std::string> lengths(shape.size());
    std::transform(shape.begin(), shape.end(), lengths.begin(),
                   [](std::uint64_t one) { return std::to_string(one); });
    return "(" + joined(lengths) + (shape.size() == 1 ? ",)" : ")");
}

NumberArray read_npy(const std::string& path) {
    std::string file = read_whole_file(path, largest_npy_file);
    return at_place(path, [&] {
        NumberArray array = read_npy_header(take_npy_header(file));
        double size = std::stod(array.type.substr(1)); // a double cannot overflow
        for (const std::uint64_t length : array.shape) {
            size *= static_cast<double>(length);
        }
        if (size != static_cast<double>(file.size())) {
            throw InputError("its " + std::to_string(file.size()) + " bytes of data are no array of " +
                             array.type_name() + " with the shape " + array.shape_text());
        }
        array.bytes = std::move(file);
        return array;
    });
}

void write_npy(const NumberArray& array, std::ostream& file) {
    constexpr std::size_t data_at = 128;
    constexpr std::size_t header_length = data_at - header_length_at - 2;
    std::string header =
        "{'descr': '<" + array.type + "', 'fortran_order': False, 'shape': " + array.shape_text() + "}";
    header.resize(header_length - 1, ' ');
    file << npy_magic << '\1' << '\0' << static_cast<char>(header_length) << '\0' << header << '\n'
         << array.bytes;
}

} // namespace durango::detail
