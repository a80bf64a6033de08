#include <durango/study/scenario_editor.hpp>

#include <durango/input/field.hpp>
#include <durango/input/input_file.hpp>
#include <durango/input/machine_file.hpp>

#include <yaml-cpp/yaml.h>

namespace durango::detail {
namespace {

constexpr std::size_t most_nodes_in_a_line = 24;

YAML::Node editable(const YamlNode& node, std::size_t depth = 0) {
    using Kind = YamlNode::Kind;
    if (node.kind == Kind::scalar || node.kind == Kind::null) {
        return node.kind == Kind::scalar ? YAML::Node(node.text) : YAML::Node(YAML::NodeType::Null);
    }
    YAML::Node copy(node.kind == Kind::map ? YAML::NodeType::Map : YAML::NodeType::Sequence);
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        if (node.kind == Kind::map) {
            copy.force_insert(node.keys[index]->text, editable(*node.items[index], depth + 1));
        } else {
            copy.push_back(editable(*node.items[index], depth + 1));
        }
    }
    copy.SetStyle(depth >= 2 && node.size <= most_nodes_in_a_line ? YAML::EmitterStyle::Flow
                                                                  : YAML::EmitterStyle::Block);
    return copy;
}

YAML::Node page_ranges(const std::vector<bool>& pages) {
    YAML::Node ranges(YAML::NodeType::Sequence);
    ranges.SetStyle(YAML::EmitterStyle::Flow);
    for (auto first = std::find(pages.begin(), pages.end(), true); first != pages.end();) {
        const auto end = std::find(first, pages.end(), false);
        ranges.push_back(std::to_string(first - pages.begin()) +
                         (end - first > 1 ? "-" + std::to_string(end - pages.begin() - 1) : ""));
        first = std::find(end, pages.end(), true);
    }
    return ranges;
}

std::string seen_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
    return std::filesystem::proximate(std::filesystem::absolute(file),
                                      std::filesystem::absolute(folder / "."));
}

void place(YAML::Node resource, const Field& written, const std::vector<bool>& pages,
           const std::filesystem::path& folder) {
    for (const Field& entry : written.entries()) {
        if (entry.key() == "memory" && !entry.is_list() &&
            equal_ignoring_case(trimmed(entry.text()), "esram")) {
            resource["memory"] = "write_combined";
        } else if (entry.key() == "esram" || entry.key() == "metadata") {
            resource.remove(entry.key());
        } else if (const auto file =
                       entry.is_map() ? Fields(entry, entry.entries()).find("file") : std::nullopt) {
            resource[entry.key()]["file"] =
                seen_from(folder, std::filesystem::path(written.scope().file).parent_path() / file->text());
        }
    }
    if (const YAML::Node ranges = page_ranges(pages); ranges.size() > 0) {
        resource["esram"] = ranges;
    }
}

/// Makes a kernel's source and include folders count from `folder`.
void move_source(YAML::Node kernel, const ShaderSource& source, const std::filesystem::path& folder) {
    kernel["source"] = seen_from(folder, source.file);
    kernel.remove("options");
    bool follows_flag = false;
    for (const std::string& option : source.options) {
        const bool has_folder = option.size() > 2 && option.rfind("-I", 0) == 0;
        kernel["options"].push_back(follows_flag ? seen_from(folder, option)
                                    : has_folder ? "-I" + seen_from(folder, option.substr(2))
                                                 : option);
        follows_flag = option == "-I";
    }
}

/// A variable that only a `repeat` gives is taken to hold a relative path.
bool is_absolute(const std::string& path, const Variables& variables) {
    const auto variable = path.rfind("${", 0) == 0
                              ? variables.find(std::string(trimmed(path.substr(2, path.find('}') - 2))))
                              : variables.end();
    return std::filesystem::path(variable != variables.end() ? variable->second : path).is_absolute();
}

/// Puts `folder` before the scene files of the geometries and cameras in `node`, whose key is `key`.
void move_scenes(YAML::Node node, const std::string& key, const std::filesystem::path& folder,
                 const Variables& variables) {
    const std::string file_key = key == "geometry" ? "file" : key == "camera" || key == "inverse_camera" ? "scene" : "";
    for (auto child : node) {
        if (node.IsSequence()) {
            move_scenes(child, "", folder, variables);
        } else if (child.first.Scalar() != file_key || !child.second.IsScalar()) {
            move_scenes(child.second, child.first.Scalar(), folder, variables);
        } else if (!is_absolute(child.second.Scalar(), variables)) {
            child.second = (folder / child.second.Scalar()).string();
        }
    }
}

} // namespace

ScenarioEditor::ScenarioEditor(const RunRequest& request, const ScenarioData& scenario)
    : request_(request), scenario_(scenario),
      root_(parse_yaml(read_whole_file(request.path, largest_yaml_file), request.path)) {}

std::string ScenarioEditor::text(const Placement& placement, const std::filesystem::path& folder) const {
    YAML::Node root = editable(*root_);
    root["name"] = scenario_.name;
    for (const Setting& variable : request_.variables) {
        root["vars"][variable.name] = variable.value;
    }
    if (const std::optional<Setting> preset = request_.preset ? request_.preset : scenario_.preset) {
        root["platform"]["preset"] =
            names_file(preset->value) ? "./" + seen_from(folder, preset->value) : preset->value;
    }
    if (!request_.settings.empty()) {
        root["platform"]["set"] = YAML::Node(YAML::NodeType::Map);
        for (const std::vector<Setting>* settings : {&scenario_.settings, &request_.settings}) {
            for (const Setting& setting : *settings) {
                root["platform"]["set"][setting.name] = setting.value;
            }
        }
    }
    if (request_.goal) {
        root["goal"] = request_.goal->value;
    }
    const Scope scope{request_.path, scenario_.variables};
    const Field top(*root_, scope, "", 1);
    const std::vector<Field> written = Fields(top, top.entries()).entries("resources");
    std::size_t index = 0;
    for (auto resource : std::as_const(root)["resources"]) {
        place(resource.second, written[index], placement[*scenario_.resources.index_of(written[index].key())], folder);
        ++index;
    }
    for (index = 0; index < placement.size(); ++index) {
        const std::string& name = scenario_.resources[index].name;
        if (const YAML::Node ranges = page_ranges(placement[index]);
            ranges.size() > 0 && !Fields(top, written).find(name)) {
            root["resources"][name]["esram"] = ranges; // a scene's
        }
    }
    index = 0;
    for (auto kernel : std::as_const(root)["kernels"]) {
        if (const auto& source = scenario_.kernels[index++].source) {
            move_source(kernel.second, *source, folder);
        }
    }
    move_scenes(root["streams"], "", seen_from(folder, std::filesystem::path(request_.path).parent_path() / "."), scenario_.variables);
    return YAML::Dump(root) + "\n";
}

} // namespace durango::detail
