#include <durango/replay/trace_format.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <filesystem>

namespace durango::detail {
namespace {

// A hexadecimal digit's class is its value. The last two classes end a word.
constexpr std::uint8_t not_a_digit = 16;
constexpr std::uint8_t separator = 17;
constexpr std::uint8_t blank = 18;

constexpr std::array<std::uint8_t, 256> letter_classes = [] {
    std::array<std::uint8_t, 256> classes{};
    for (std::uint8_t& letter_class : classes) {
        letter_class = not_a_digit;
    }
    const auto set = [&classes](char letter, std::uint8_t value) {
        classes[static_cast<unsigned char>(letter)] = value;
    };
    for (std::uint8_t value = 0; value < 16; ++value) {
        set("0123456789abcdef"[value], value);
        set("0123456789ABCDEF"[value], value);
    }
    for (const char letter : {':', ')', '#'}) {
        set(letter, separator);
    }
    for (const char letter : {' ', '\t', '\r'}) {
        set(letter, blank);
    }
    return classes;
}();

constexpr std::uint8_t class_of(char letter) {
    return letter_classes[static_cast<unsigned char>(letter)];
}

struct TraceCommand {
    std::string_view name;
    bool write;
};

constexpr std::array<TraceCommand, 2> stl_commands{{{"read", false}, {"write", true}}};
constexpr std::array<TraceCommand, 2> ramulator2_commands{{{"LD", false}, {"ST", true}}};
constexpr std::array<TraceCommand, 2> ramulator1_commands{{{"R", false}, {"W", true}}};
constexpr std::array<TraceCommand, 9> dramsim3_commands{{{"READ", false},
                                                         {"WRITE", true},
                                                         {"P_MEM_RD", false},
                                                         {"P_MEM_WR", true},
                                                         {"P_FETCH", false},
                                                         {"IFETCH", false},
                                                         {"P_LOCK_RD", false},
                                                         {"P_LOCK_WR", false},
                                                         {"BOFF", true}}};

enum class Notation { decimal, hexadecimal, by_prefix };

[[gnu::noinline]] bool fits_64_bits(const char* digits, const char* end, int base) {
    std::uint64_t value = 0;
    return std::from_chars(digits, end, value, base).ec == std::errc{};
}

/// Reads the fields of one line. It keeps the first error, with what was expected at that position.
class Cursor {
public:
    explicit Cursor(std::string_view line) : next_(line.data()), end_(line.data() + line.size()) {}

    bool at_end() {
        while (next_ != end_ && is_blank(*next_)) {
            ++next_;
        }
        return next_ == end_ || *next_ == '#';
    }

    bool skip(char letter) {
        const bool found = !failed() && !at_end() && *next_ == letter;
        next_ += found ? 1 : 0;
        return found;
    }

    std::uint64_t number(Notation notation, const char* what) {
        const char* const start = start_of_word();
        const bool has_prefix = notation != Notation::decimal && skip_hex_prefix();
        return has_prefix || notation == Notation::hexadecimal ? digits<16>(what, start)
                                                               : digits<10>(what, start);
    }

    std::string_view hex_digits(const char* what) {
        const char* const start = start_of_word();
        skip_hex_prefix();
        const char* const first = next_;
        next_ = std::find_if(next_, end_, [](char letter) { return class_of(letter) >= not_a_digit; });
        require(next_ != first && at_word_end(), what, start);
        return {first, static_cast<std::size_t>(next_ - first)};
    }

    /// Returns whether it is a write. If there is a place for an `unknown` word, one that starts with a
    /// letter is a read.
    template <std::size_t Count>
    bool command(const std::array<TraceCommand, Count>& commands, const char* what,
                 std::string_view* unknown = nullptr) {
        const char* const start = start_of_word();
        while (!at_word_end()) {
            ++next_;
        }
        const std::string_view word(start, static_cast<std::size_t>(next_ - start));
        for (const TraceCommand& command : commands) {
            if (word.size() == command.name.size() &&
                (word == command.name || equal_ignoring_case(word, command.name))) {
                return command.write;
            }
        }
        if (unknown != nullptr && !word.empty() && std::isalpha(static_cast<unsigned char>(word[0])) != 0) {
            *unknown = word;
        } else {
            require(false, what, start);
        }
        return false;
    }

    void require(bool holds, const char* what, const char* where = nullptr) {
        if (!holds && !failed()) {
            expected_ = what;
            failure_ = where != nullptr ? where : next_;
        }
    }

    bool failed() const { return expected_ != nullptr; }

    std::string message() const {
        const std::string_view word(
            failure_, static_cast<std::size_t>(std::find_if(failure_, end_, is_blank) - failure_));
        return "expected " + std::string(expected_) + ", got " +
               (word.empty() ? "the end of the line" : in_quotes(word));
    }

private:
    static bool is_blank(char letter) { return class_of(letter) == blank; }

    bool at_word_end() const { return next_ == end_ || class_of(*next_) >= separator; }

    template <unsigned Base>
    std::uint64_t digits(const char* what, const char* start) {
        constexpr std::ptrdiff_t always_fit = 16;
        const char* const first = next_;
        std::uint64_t value = 0;
        for (; next_ != end_ && class_of(*next_) < Base; ++next_) {
            value = value * Base + class_of(*next_);
        }
        const bool overflows = next_ - first > always_fit && !fits_64_bits(first, next_, Base);
        require(next_ != first && !overflows && at_word_end(), what, start);
        return value;
    }

    const char* start_of_word() {
        at_end();
        return next_;
    }

    bool skip_hex_prefix() {
        const bool found = end_ - next_ >= 2 && next_[0] == '0' && (next_[1] == 'x' || next_[1] == 'X');
        next_ += found ? 2 : 0;
        return found;
    }

    const char* next_;
    const char* end_;
    const char* expected_ = nullptr;
    const char* failure_ = nullptr;
};

constexpr const char* a_cycle = "a decimal cycle number";
constexpr const char* a_hex_address = "a hexadecimal address of at most 64 bits";
constexpr const char* an_address = "an address: decimal, or hexadecimal with 0x";

void read_stl(Cursor& cursor, TraceLine& line) {
    line.cycle = cursor.number(Notation::decimal, a_cycle);
    cursor.skip(':');
    if (cursor.skip('(')) {
        line.length = cursor.number(Notation::decimal, "a length in bytes");
        cursor.require(cursor.skip(')'), "')' after the length");
    }
    line.write = cursor.command(stl_commands, "'read' or 'write'");
    line.address = cursor.number(Notation::hexadecimal, a_hex_address);
    if (!cursor.at_end()) {
        line.data = cursor.hex_digits("hexadecimal data");
    }
}

void read_line(Cursor& cursor, TraceFormat format, TraceLine& line) {
    line.reset(false, 0);
    if (format == TraceFormat::stl || format == TraceFormat::rstl) {
        read_stl(cursor, line);
    } else if (format == TraceFormat::dramsim3) {
        line.address = cursor.number(Notation::hexadecimal, a_hex_address);
        line.write = cursor.command(dramsim3_commands, "'READ' or 'WRITE'", &line.unknown_command);
        line.cycle = cursor.number(Notation::decimal, a_cycle);
    } else if (format == TraceFormat::ramulator2) {
        line.write = cursor.command(ramulator2_commands, "'LD' or 'ST'");
        line.address = cursor.number(Notation::by_prefix, an_address);
    } else if (format == TraceFormat::ramulator_cpu) {
        line.cycle = cursor.number(Notation::decimal, "a decimal count of instructions");
        line.address = cursor.number(Notation::by_prefix, an_address);
        if (!cursor.at_end()) {
            line.written_back = cursor.number(Notation::by_prefix, an_address);
        }
    } else {
        line.address = cursor.number(Notation::hexadecimal, a_hex_address);
        line.write = !cursor.at_end() && cursor.command(ramulator1_commands, "'R' or 'W'");
    }
    cursor.require(cursor.at_end(), "the end of the line");
}

/// In a file that is named as DRAMSys's, an unknown command is a mistake and no sign of another format.
bool fits(std::string_view text, TraceFormat format, bool named_stl) {
    Cursor cursor(text);
    TraceLine line;
    read_line(cursor, format, line);
    return !cursor.failed() && (line.unknown_command.empty() || !named_stl);
}

bool has_extension(const std::string& file, std::string_view extension) {
    const std::filesystem::path path(file);
    return equal_ignoring_case(path.extension().string(), extension) ||
           equal_ignoring_case(path.stem().extension().string(), extension);
}

const char* syntax_of(TraceFormat format) {
    switch (format) {
    case TraceFormat::dramsim3:
        return "ADDRESS READ|WRITE CYCLE";
    case TraceFormat::ramulator2:
        return "LD|ST ADDRESS";
    case TraceFormat::ramulator1:
        return "ADDRESS [R|W]";
    case TraceFormat::ramulator_cpu:
        return "INSTRUCTIONS ADDRESS [WRITTEN_ADDRESS]";
    default:
        return "CYCLE: [(LENGTH)] read|write ADDRESS [DATA]";
    }
}

[[noreturn, gnu::noinline]] void reject_line(Cursor cursor, TraceFormat format) {
    throw InputError(cursor.message() + "; a line of this " + name_of(format, trace_formats()) +
                     " trace reads " + syntax_of(format));
}

} // namespace

const Choices<TraceFormat>& trace_formats() {
    static const Choices<TraceFormat> formats{{"stl", TraceFormat::stl},
                                              {"rstl", TraceFormat::rstl},
                                              {"dramsim3", TraceFormat::dramsim3},
                                              {"ramulator2", TraceFormat::ramulator2},
                                              {"ramulator1", TraceFormat::ramulator1},
                                              {"ramulator_cpu", TraceFormat::ramulator_cpu}};
    return formats;
}

// With all its calls inlined, the cursor stays in registers.
[[gnu::flatten, gnu::noinline]] bool parse_trace_line(std::string_view text, TraceFormat format,
                                                      TraceLine& line) {
    Cursor cursor(text);
    if (cursor.at_end()) {
        return false;
    }
    read_line(cursor, format, line);
    if (cursor.failed()) {
        reject_line(cursor, format);
    }
    return true;
}

TraceFormat detect_trace_format(std::string_view first_lines, const std::string& file) {
    const std::vector<TraceFormat> all{TraceFormat::stl, TraceFormat::dramsim3, TraceFormat::ramulator2,
                                       TraceFormat::ramulator1, TraceFormat::ramulator_cpu};
    const bool is_relative = has_extension(file, ".rstl");
    const bool named_stl = is_relative || has_extension(file, ".stl");
    std::vector<TraceFormat> possible = all;
    std::string place = file;
    for (std::size_t number = 1; !first_lines.empty() && possible.size() > 1; ++number) {
        const std::string_view line = first_lines.substr(0, first_lines.find('\n'));
        first_lines.remove_prefix(std::min(line.size() + 1, first_lines.size()));
        if (Cursor(line).at_end()) {
            continue;
        }
        place = file + ":" + std::to_string(number);
        std::vector<TraceFormat> fitting;
        std::copy_if(possible.begin(), possible.end(), std::back_inserter(fitting),
                     [&](TraceFormat format) { return fits(line, format, named_stl); });
        if (fitting.empty() && !named_stl) {
            std::vector<std::string> syntaxes;
            std::transform(all.begin(), all.end(), std::back_inserter(syntaxes), syntax_of);
            throw InputError(place, in_quotes(trimmed(line)) + " is not a request; expected '" +
                                        joined(syntaxes, "' or '") + "'");
        }
        possible = fitting.empty() ? std::vector{TraceFormat::stl} : fitting;
    }
    if (possible.size() > 1 && possible != all && !named_stl) {
        throw InputError(place, "the lines fit both 'CYCLE read ADDRESS' and 'ADDRESS READ CYCLE'; say which "
                                "with --format stl or --format dramsim3");
    }
    return possible.front() == TraceFormat::stl && is_relative ? TraceFormat::rstl : possible.front();
}

bool decode_trace_data(std::string_view digits, std::vector<std::uint8_t>& bytes) {
    std::fill(bytes.begin(), bytes.end(), 0);
    for (std::size_t place = 0; place < std::min(digits.size(), bytes.size() * 2); ++place) {
        const int value = class_of(digits[digits.size() - 1 - place]) << (place % 2 * 4);
        bytes[place / 2] = static_cast<std::uint8_t>(bytes[place / 2] | value);
    }
    return digits.size() <= bytes.size() * 2;
}

} // namespace durango::detail
