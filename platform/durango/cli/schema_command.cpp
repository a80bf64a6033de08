/// `durango schema`.
#include <durango/cli/commands.hpp>

#include <durango/cli/json_schema.hpp>
#include <durango/cli/option_values.hpp>
#include <durango/input/machine_keys.hpp>
#include <durango/parse/scenario_keys.hpp>
#include <durango/report/output_file.hpp>

namespace durango::detail {

ExitStatus write_schema(const Options& options) {
    const bool is_machine =
        !options.operands.empty() && choose("schema", options.operands.front(), schema_kinds());
    OutputFile(options.json ? options.json->value : "-")
        .write(is_machine ? json_schema_of("A Durango machine", machine_keys(), false)
                          : json_schema_of("A Durango scenario", scenario_keys(), true));
    return success;
}

} // namespace durango::detail
