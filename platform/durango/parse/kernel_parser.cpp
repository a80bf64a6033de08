#include <durango/parse/kernel_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/access_parser.hpp>
#include <durango/parse/graphics_op_parser.hpp>
#include <durango/parse/kernel_keys.hpp>
#include <durango/parse/resource_parser.hpp>

namespace durango::detail {
namespace {

constexpr Bytes largest_kernel = mebibytes(256);
/// Some operations take no simulated time, so `--max-time` cannot limit them.
constexpr std::uint64_t most_operations = 20'000'000;

/// Reads a kernel's arithmetic and control flow, and passes the other operations to their parsers.
class KernelParser {
public:
    KernelParser(NamedKernel& named, const Resources& resources)
        : kernel_(named.kernel), arguments_(named), accesses_(kernel_, names_, arguments_, resources),
          graphics_(kernel_, names_, arguments_, resources) {}

    void read(const Field& list) {
        const Kernel::Code own = read_code(list, 1);
        kernel_.code = accesses_.prologue();
        kernel_.code.insert(kernel_.code.end(), own.begin(), own.end());
        kernel_.registers = names_.registers();
        kernel_.needs.code_size = measure_code(kernel_.code) + Instruction::short_encoding;
        if (kernel_.needs.code_size > largest_kernel.value) {
            list.fail("it is larger than the limit of " + to_text(largest_kernel) +
                      "; expected a loop with 'unroll: false'");
        }
    }

private:
    /// `copies` is how often the loops around it repeat the code.
    Kernel::Code read_code(const Field& list, std::uint64_t copies) {
        operations_ += copies * std::max<std::size_t>(list.list_items("operations").size(), 1);
        if (operations_ > most_operations) {
            list.fail("unrolled, it passes the limit of " + std::to_string(most_operations) +
                      " operations; expected a loop with 'unroll: false'");
        }
        Kernel::Code code;
        for (const Field& item : list.items()) {
            read_operation(item.tagged("operation", operation_kinds()).first, code, copies);
        }
        return code;
    }

    void read_operation(const Field& body, Kernel::Code& code, std::uint64_t copies) {
        const std::string& kind = body.key();
        if (kind == "alu" || kind == "scalar") {
            read_arithmetic(body, code);
        } else if (kind == "let") {
            for (const Field& entry : body.entries()) {
                const Expression value = read_expression(entry, names_.symbols());
                code.push_back({Kernel::Let{names_.define(entry, entry.key()), value}});
            }
        } else if (kind == "wait") {
            code.push_back({body.choice(awaited_accesses())});
        } else if (kind == "barrier") {
            body.fields({});
            code.push_back({Instruction{Instruction::Kind::barrier}});
        } else if (kind == "loop") {
            code.push_back({read_loop(body, copies)});
        } else if (kind == "if") {
            code.push_back({read_if(body, copies)});
        } else if (!graphics_.read(body, code)) {
            accesses_.read(body, code);
        }
    }

    static void read_arithmetic(const Field& body, Kernel::Code& code) {
        const bool is_vector = body.key() == "alu";
        Instruction run{is_vector ? Instruction::Kind::vector_alu : Instruction::Kind::scalar_alu};
        const std::uint64_t most = largest_kernel.value / Instruction::short_encoding;
        if (is_vector && body.is_map()) {
            const Fields fields = body.fields(operation_keys().alu);
            run.count = read_constant(fields["count"], 0, most);
            run.slowdown = fields.choice("rate", alu_slowdowns());
        } else {
            run.count = read_constant(body, 0, most);
        }
        if (run.count > 0) {
            code.push_back({run});
        }
    }

    Kernel::Loop read_loop(const Field& body, std::uint64_t copies) {
        const Fields fields = body.fields(operation_keys().loop);
        const Expression count = read_expression(fields["count"], names_.symbols());
        std::optional<std::uint64_t> unrolled;
        if (fields.parse("unroll", parse_flag).value_or(count.variables().empty())) {
            unrolled = read_constant(fields["count"], 0, most_operations);
        }
        const std::optional<Field> name = fields.find("var");
        Kernel::Loop loop{name ? names_.define_fixed(*name) : names_.unnamed(body),
                          names_.unnamed(body),
                          count,
                          unrolled,
                          {}};
        loop.body = read_code(fields["code"], copies * unrolled.value_or(1));
        if (name) {
            names_.forget(name->text());
        }
        return loop;
    }

    Kernel::If read_if(const Field& body, std::uint64_t copies) {
        const Fields fields = body.fields(operation_keys().branch);
        Kernel::If choice{read_expression(fields["condition"], names_.symbols()),
                          fields.choice("mode", branch_styles()),
                          read_code(fields["then"], copies),
                          {}};
        if (const auto otherwise = fields.find("else")) {
            choice.otherwise = read_code(*otherwise, copies);
        }
        return choice;
    }

    Kernel& kernel_;
    KernelNames names_;
    KernelArguments arguments_;
    AccessParser accesses_;
    GraphicsOpParser graphics_;
    std::uint64_t operations_ = 0;
};

} // namespace

NamedKernel read_kernel(const Field& entry, const Resources& resources) {
    const Fields fields = entry.fields(coded_kernel_keys());
    NamedKernel named{entry.key(), entry.place(), {}, {}};
    Shader::Needs& needs = named.kernel.needs;
    for (const auto& [key, count] : {std::pair{"vgprs", &needs.vgprs}, std::pair{"sgprs", &needs.sgprs}}) {
        if (const auto field = fields.find(key)) {
            *count = static_cast<unsigned>(read_constant(*field, 1, 8192));
        }
    }
    if (const auto lds = fields.find("lds")) {
        needs.lds = read_size(*lds, Bytes{0}, mebibytes(16));
    }
    KernelParser(named, resources).read(fields["code"]);
    return named;
}

} // namespace durango::detail
