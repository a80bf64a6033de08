#include <durango/study/scenario_editor.hpp>

#include <durango/input/field.hpp>
#include <durango/input/input_file.hpp>
#include <durango/input/machine_file.hpp>
#include <durango/study/yaml_patch.hpp>

#include <yaml-cpp/yaml.h>

#include <set>

namespace durango::detail {
namespace {

YAML::Node editable(const YamlNode& node) {
    using Kind = YamlNode::Kind;
    if (node.kind == Kind::scalar || node.kind == Kind::null) {
        return node.kind == Kind::scalar ? YAML::Node(node.text) : YAML::Node(YAML::NodeType::Null);
    }
    YAML::Node copy(node.kind == Kind::map ? YAML::NodeType::Map : YAML::NodeType::Sequence);
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        if (node.kind == Kind::map) {
            copy.force_insert(node.keys[index]->text, editable(*node.items[index]));
        } else {
            copy.push_back(editable(*node.items[index]));
        }
    }
    return copy;
}

YAML::Node page_ranges(const std::vector<bool>& pages) {
    YAML::Node ranges(YAML::NodeType::Sequence);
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

void place(YAML::Node resource, const Fields& written, const std::vector<bool>& pages) {
    const std::optional<Field> memory = written.find("memory");
    if (memory && !memory->is_list() && equal_ignoring_case(trimmed(memory->text()), "esram")) {
        resource["memory"] = "write_combined";
    }
    resource.remove("metadata");
    resource.remove("esram");
    if (const YAML::Node ranges = page_ranges(pages); ranges.size() > 0) {
        resource["esram"] = ranges;
    }
}

/// The list of steps at `path`, with those that map and unmap the resources.
YAML::Node with_mappings(const YAML::Node& steps, const StepPath& path, const Lifetimes& lifetimes,
                         const Resources& resources) {
    YAML::Node list(YAML::NodeType::Sequence);
    const auto add = [&](const char* kind, std::size_t resource) {
        YAML::Node step;
        step[kind]["resource"] = resources[resource].name;
        step.SetTag(added_item);
        list.push_back(step);
    };
    for (std::size_t index = 0; index < steps.size(); ++index) {
        StepPath here = path;
        here.push_back(index);
        YAML::Node step = steps[index];
        if (step.IsMap() && std::as_const(step)["repeat"]) {
            if (YAML::Node body = step["repeat"]["steps"]; body.IsSequence()) {
                body = with_mappings(body, here, lifetimes, resources);
            }
        }
        for (const auto& [resource, lifetime] : lifetimes.resources) {
            if (lifetime.first == here) {
                add("map_esram", resource);
            }
        }
        list.push_back(step);
        for (const auto& [resource, lifetime] : lifetimes.resources) {
            if (lifetime.last == here && lifetime.needs_flush) {
                add("flush_gpu_caches", resource);
            }
            if (lifetime.last == here) {
                add("unmap_esram", resource);
            }
        }
    }
    return list;
}

void move_fills(YAML::Node resource, const Field& written, const std::filesystem::path& folder) {
    for (const Field& entry : written.entries()) {
        if (const auto file = entry.is_map() ? Fields(entry, entry.entries()).find("file") : std::nullopt) {
            resource[entry.key()]["file"] = seen_from(folder, file->path());
        }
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
void move_scenes(const YAML::Node& node, const std::string& key, const std::filesystem::path& folder,
                 const Variables& variables) {
    const std::string file_key = key == "geometry"                            ? "file"
                                 : key == "camera" || key == "inverse_camera" ? "scene"
                                                                              : "";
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

void add_settings(YAML::Node root, const RunRequest& request, const ScenarioData& scenario,
                  const std::filesystem::path& folder) {
    if (!std::as_const(root)["name"].IsDefined() || root["name"].IsNull()) {
        root["name"] = scenario.name;
    }
    for (const Setting& variable : request.variables) {
        root["vars"][variable.name] = variable.value;
    }
    const std::optional<Setting> preset = request.preset ? request.preset : scenario.preset;
    if (preset && (request.preset || names_file(preset->value))) {
        root["platform"]["preset"] =
            names_file(preset->value) ? "./" + seen_from(folder, preset->value) : preset->value;
    }
    for (const Setting& setting : request.settings) {
        root["platform"]["set"][setting.name] = setting.value;
    }
    if (request.goal) {
        root["goal"] = request.goal->value;
    }
}

} // namespace

ScenarioEditor::ScenarioEditor(const RunRequest& request, const ScenarioData& scenario)
    : request_(request), scenario_(scenario), text_(read_whole_file(request.path, largest_yaml_file)),
      root_(parse_yaml(text_, request.path)) {}

std::string ScenarioEditor::text(const EsramPlan& plan, const std::filesystem::path& folder) const {
    YAML::Node root = editable(*root_);
    add_settings(root, request_, scenario_, folder);
    const Scope scope{request_.path, scenario_.variables};
    const Field top(*root_, scope, "", 1);
    const std::vector<Field> written = Fields(top, top.entries()).entries("resources");
    const std::string origin = seen_from(folder, std::filesystem::path(request_.path).parent_path() / ".");
    std::set<std::size_t> placed;
    for (auto resource : std::as_const(root)["resources"]) {
        const Field& entry = written[placed.size()];
        const std::size_t index = *scenario_.resources.index_of(entry.key());
        placed.insert(index);
        if (!plan.pages.empty()) {
            place(resource.second, Fields(entry, entry.entries()), plan.pages[index]);
        }
        if (plan.lifetimes.resources.count(index) > 0) {
            resource.second["transient"] = true;
        }
        if (origin != ".") {
            move_fills(resource.second, entry, folder);
        }
    }
    for (std::size_t index = 0; index < plan.pages.size(); ++index) {
        if (const YAML::Node ranges = page_ranges(plan.pages[index]);
            ranges.size() > 0 && placed.count(index) == 0) {
            root["resources"][scenario_.resources[index].name]["esram"] = ranges; // a scene's
        }
    }
    if (!plan.lifetimes.resources.empty()) {
        YAML::Node steps =
            std::next(root["streams"].begin(), static_cast<std::ptrdiff_t>(plan.lifetimes.stream))->second;
        steps = with_mappings(steps, {}, plan.lifetimes, scenario_.resources);
    }
    if (origin != ".") {
        std::size_t index = 0;
        for (auto kernel : std::as_const(root)["kernels"]) {
            if (const auto& source = scenario_.kernels[index++].source) {
                move_source(kernel.second, *source, folder);
            }
        }
        move_scenes(root["streams"], "", origin, scenario_.variables);
    }
    return patched_yaml(text_, root);
}

} // namespace durango::detail
