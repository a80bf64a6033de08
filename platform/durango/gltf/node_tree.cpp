#include <durango/gltf/node_tree.hpp>

#include <optional>

namespace durango::detail {
namespace {

using Parents = std::vector<std::optional<std::size_t>>;

/// Whether the node gives this property.
bool has_numbers(const std::vector<double>& numbers, std::size_t count, const std::string& property) {
    if (!numbers.empty() && numbers.size() != count) {
        throw InputError("expected " + std::to_string(count) + " numbers in its " + property);
    }
    return !numbers.empty();
}

glm::dmat4 local_matrix(const tinygltf::Node& node) {
    glm::dmat4 matrix =
        has_numbers(node.matrix, 16, "matrix") ? glm::make_mat4(node.matrix.data()) : glm::dmat4(1);
    if (has_numbers(node.translation, 3, "translation")) {
        matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    }
    if (const std::vector<double>& turn = node.rotation; has_numbers(turn, 4, "rotation")) {
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(turn[3], turn[0], turn[1], turn[2])));
    }
    return has_numbers(node.scale, 3, "scale") ? glm::scale(matrix, glm::make_vec3(node.scale.data()))
                                               : matrix;
}

Parents parents_of(const std::vector<tinygltf::Node>& nodes) {
    Parents parents(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const int child : nodes[node].children) {
            at_place(part_name("node", node), [&] {
                if (std::exchange(parents[checked_index(nodes, child, "node")], node)) {
                    throw InputError(part_name("node", child) +
                                     " is a child twice; expected trees, without a cycle or a shared node");
                }
            });
        }
    }
    return parents;
}

/// The roots and all that are below them, each before its children.
std::vector<std::size_t> in_tree_order(const std::vector<tinygltf::Node>& nodes,
                                       const std::vector<std::size_t>& roots) {
    std::vector<std::size_t> order;
    std::vector<std::size_t> waiting(roots.rbegin(), roots.rend());
    while (!waiting.empty()) {
        order.push_back(waiting.back());
        waiting.pop_back();
        const std::vector<int>& children = nodes[order.back()].children;
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return order;
}

std::vector<std::size_t> roots_of_scene(const tinygltf::Model& model, const Parents& parents) {
    const int scene = model.defaultScene == no_index ? 0 : model.defaultScene;
    const std::vector<int>& listed = part_at(model.scenes, scene, "scene").nodes;
    return at_place(part_name("scene", scene), [&] {
        std::vector<std::size_t> roots;
        std::vector<bool> is_listed(model.nodes.size());
        for (const int node : listed) {
            roots.push_back(checked_index(model.nodes, node, "node"));
            if (parents[roots.back()] || is_listed[roots.back()]) {
                throw InputError("it would show " + part_name("node", node) +
                                 " as a child or twice; expected roots, each of them once");
            }
            is_listed[roots.back()] = true;
        }
        return roots;
    });
}

} // namespace

NodeTree::NodeTree(const tinygltf::Model& model) : worlds(model.nodes.size()) {
    const Parents parents = parents_of(model.nodes);
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < parents.size(); ++node) {
        if (!parents[node]) {
            roots.push_back(node);
        }
    }
    shown = in_tree_order(model.nodes, roots);
    std::vector<bool> is_reached(parents.size());
    for (const std::size_t node : shown) {
        const glm::dmat4 local =
            at_place(part_name("node", node), [&] { return local_matrix(model.nodes[node]); });
        worlds[node] = parents[node] ? worlds[*parents[node]] * local : local;
        is_reached[node] = true;
    }
    if (const auto lost = std::find(is_reached.begin(), is_reached.end(), false); lost != is_reached.end()) {
        throw InputError(part_name("node", lost - is_reached.begin()) + " is in or below a cycle of nodes");
    }
    if (!model.scenes.empty() || model.defaultScene != no_index) {
        shown = in_tree_order(model.nodes, roots_of_scene(model, parents));
    }
}

} // namespace durango::detail
