#include <durango/compile/build_options.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/quantity.hpp>
#include <durango/input/input_file.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace durango::detail {
namespace {

/// Section 5.6.4 of the OpenCL 1.2 specification, with OpenCL 1.0's `-cl-strict-aliasing` and the common
/// `-g`.
constexpr std::array<std::string_view, 17> opencl_options{"-cl-single-precision-constant",
                                                          "-cl-denorms-are-zero",
                                                          "-cl-fp32-correctly-rounded-divide-sqrt",
                                                          "-cl-opt-disable",
                                                          "-cl-mad-enable",
                                                          "-cl-no-signed-zeros",
                                                          "-cl-unsafe-math-optimizations",
                                                          "-cl-finite-math-only",
                                                          "-cl-fast-relaxed-math",
                                                          "-cl-strict-aliasing",
                                                          "-cl-kernel-arg-info",
                                                          "-cl-std=CL1.0",
                                                          "-cl-std=CL1.1",
                                                          "-cl-std=CL1.2",
                                                          "-w",
                                                          "-Werror",
                                                          "-g"};

void add_define(BuildOptions& options, const std::string& name, const std::string& value) {
    const std::string identifier = name.substr(0, name.find('('));
    const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (identifier.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
        !std::all_of(identifier.begin(), identifier.end(), is_letter)) {
        throw InputError("'" + name + "' cannot be defined: it is not the name of a macro");
    }
    if ((name + value).find_first_of(std::string_view("\n\r\0", 3)) != std::string::npos) {
        throw InputError("the definition of " + identifier + " must be one line of text");
    }
    options.defines.push_back(name + "=" + value);
}

void add_option(BuildOptions& options, const std::string& option, bool is_opencl) {
    if (option.rfind("-I", 0) == 0) {
        options.include_folders.emplace_back(option.substr(2));
    } else if (option.rfind("-D", 0) == 0) {
        const std::size_t equals = std::min(option.find('='), option.size());
        add_define(options, option.substr(2, equals - 2),
                   equals < option.size() ? option.substr(equals + 1) : "1");
    } else if (option == "-O0" || option == "-O1" || option == "-O2" || option == "-O3") {
        options.optimisation = static_cast<unsigned>(option[2] - '0');
    } else if (!is_opencl || std::count(opencl_options.begin(), opencl_options.end(), option) == 0) {
        throw InputError(fmt::format("unknown option '{}'; expected -I, -D, -O0 to -O3{}", option,
                                     is_opencl ? fmt::format(", {}", fmt::join(opencl_options, ", ")) : ""));
    } else if (option == "-cl-opt-disable") {
        options.optimisation = 0;
    } else if (option != "-g") {
        options.opencl.push_back(option);
    }
}

} // namespace

std::string read_source_text(const ShaderSource& source) {
    std::string text = source.text ? *source.text : read_whole_file(source.file, largest_source);
    if (text.size() > largest_source.value) {
        throw InputError(source.file, "is larger than the limit of " + to_text(largest_source));
    }
    if (text.rfind("\xff\xfe", 0) == 0 || text.rfind("\xfe\xff", 0) == 0) {
        throw InputError(source.file, "is UTF-16; save it as UTF-8");
    }
    boost::replace_all(text, "\r\n", "\n");
    std::replace(text.begin(), text.end(), '\r', '\n');
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    return text.rfind(byte_order_mark, 0) == 0 ? text.substr(byte_order_mark.size()) : text;
}

std::string c_string_literal(const std::string& text) {
    std::string literal = "\"";
    for (const char c : text) {
        const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
        literal += is_plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return literal + "\"";
}

BuildOptions parse_build_options(const ShaderSource& source, bool is_opencl) {
    return at_place(source.file, [&] {
        BuildOptions options;
        for (const auto& [name, value] : source.defines) {
            add_define(options, name, value);
        }
        for (auto next = source.options.begin(); next != source.options.end();) {
            std::string option = *next++;
            if (option == "-I" || option == "-D") {
                if (next == source.options.end() || next->empty()) {
                    throw InputError("the option " + option + " needs a value");
                }
                option += *next++;
            }
            add_option(options, option, is_opencl);
        }
        return options;
    });
}

std::vector<std::filesystem::path> include_search_path(const ShaderSource& source,
                                                       const BuildOptions& options) {
    std::vector<std::filesystem::path> folders{source.file.has_parent_path() ? source.file.parent_path()
                                                                             : "."};
    folders.insert(folders.end(), options.include_folders.begin(), options.include_folders.end());
    return folders;
}

std::vector<std::string> split_build_options(const std::string& line) {
    try {
        return boost::program_options::split_unix(line, " \t\r\n");
    } catch (const std::runtime_error& error) {
        throw InputError("the options '" + line + "' cannot be read: " + error.what());
    }
}

} // namespace durango::detail
