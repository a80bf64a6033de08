#include <durango/gltf/scene.hpp>

#include <durango/gltf/materials.hpp>
#include <durango/gltf/node_tree.hpp>
#include <durango/gltf/shape_packer.hpp>

namespace durango::detail {
namespace {

constexpr std::size_t most_scene_primitives = 100'000;
constexpr WorldBox empty_box{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};

void grow(WorldBox& box, const WorldPoint& point) {
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
        if (!(std::abs(point[axis]) <= std::numeric_limits<float>::max())) {
            throw InputError("a position in the world is not a finite float");
        }
        box.min[axis] = std::min(box.min[axis], point[axis]);
        box.max[axis] = std::max(box.max[axis], point[axis]);
    }
}

/// The inverse transpose. A matrix that flattens its mesh has none, and gets its cofactors.
glm::dmat4 normal_matrix_of(const glm::dmat3& matrix) {
    const glm::dmat3 cofactors(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                               glm::cross(matrix[0], matrix[1]));
    const double determinant = glm::determinant(matrix);
    return determinant != 0 ? cofactors / determinant : cofactors;
}

class SceneReader {
public:
    SceneReader(const GltfFile& file, Scene& scene)
        : model_(file.model), scene_(scene), nodes_(file.model), accessors_(file),
          packer_(file, accessors_, scene) {
        read_materials(file, scene);
    }

    void add_nodes() {
        scene_.bounds = empty_box;
        for (const std::size_t node : nodes_.shown) {
            if (model_.nodes[node].mesh != no_index) {
                at_place(part_name("node", node), [&] { add_node(model_.nodes[node], nodes_.worlds[node]); });
            }
        }
        if (scene_.primitives.empty()) {
            throw InputError("its scene has nothing to draw");
        }
    }

private:
    /// A primitive of a mesh, which the nodes that give it the same pose share.
    struct Posed {
        std::size_t shape;
        WorldBox bounds; ///< before the node's matrix
    };

    void add_node(const tinygltf::Node& node, const glm::dmat4& matrix) {
        const tinygltf::Mesh& mesh = part_at(model_.meshes, node.mesh, "mesh");
        const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
        const auto [known, is_new] = posed_.try_emplace({node.mesh, node.skin, weights});
        const std::vector<glm::dmat4> joints = is_new ? joints_of(node.skin) : std::vector<glm::dmat4>{};
        for (std::size_t index = 0; is_new && index < mesh.primitives.size(); ++index) {
            at_place(part_name("mesh", node.mesh) + ", " + part_name("primitive", index),
                     [&, &all = known->second] { add_shape(mesh.primitives[index], weights, joints, all); });
        }
        for (const Posed& posed : known->second) {
            add_primitive(posed, node.skin == no_index ? matrix : glm::dmat4(1));
        }
    }

    std::vector<glm::dmat4> joints_of(int skin) {
        if (skin == no_index) {
            return {};
        }
        const tinygltf::Skin& part = part_at(model_.skins, skin, "skin");
        return at_place(part_name("skin", skin), [&] {
            const SharedElements inverses = part.inverseBindMatrices == no_index
                                                ? nullptr
                                                : accessors_.elements(part.inverseBindMatrices, 16, 16);
            if (part.joints.empty() || (inverses && inverses->count() < part.joints.size())) {
                throw InputError("expected joints, and an inverse bind matrix for each");
            }
            std::vector<glm::dmat4> joints;
            for (const int joint : part.joints) {
                joints.push_back(
                    part_at(nodes_.worlds, joint, "node") *
                    (inverses ? glm::dmat4(glm::make_mat4((*inverses)[joints.size()])) : glm::dmat4(1)));
            }
            return joints;
        });
    }

    void add_shape(const tinygltf::Primitive& primitive, const std::vector<double>& weights,
                   const std::vector<glm::dmat4>& joints, std::vector<Posed>& all) {
        if (primitive.attributes.count("POSITION") == 0) {
            return;
        }
        const std::size_t material = primitive.material == no_index
                                         ? model_.materials.size()
                                         : checked_index(model_.materials, primitive.material, "material");
        Mesh mesh(primitive, accessors_);
        mesh.morph(primitive, weights);
        if (!joints.empty()) {
            mesh.skin(joints);
        }
        complete(mesh, scene_.materials[material]);
        if (mesh.count() == 0) {
            return;
        }
        all.push_back({scene_.shapes.size(), bounds_of(mesh)});
        const bool has_wide_indices =
            primitive.indices != no_index &&
            part_at(model_.accessors, primitive.indices, "accessor").componentType ==
                TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        scene_.shapes.push_back(packer_.pack(mesh, has_wide_indices));
        scene_.shapes.back().material = material;
    }

    static void complete(Mesh& mesh, const Scene::Material& material) {
        if (mesh.has_triangles() && !mesh.has("NORMAL")) {
            mesh.add_flat_normals();
        }
        for (std::size_t role = 0; role < texture_roles.size(); ++role) {
            const Scene::Texture& texture = material.textures[role];
            const std::string coordinates = "TEXCOORD_" + std::to_string(texture.tex_coord);
            if (texture_roles[role].has_normals && texture.image && mesh.has_triangles() &&
                mesh.has(coordinates) && !mesh.has("TANGENT")) {
                mesh.add_tangents(coordinates);
            }
        }
    }

    WorldBox bounds_of(const Mesh& mesh) {
        accessors_.reserve(mesh.indices ? 0 : mesh.count());
        WorldBox box = empty_box;
        const Elements& positions = *mesh.attributes.at("POSITION");
        for (std::size_t at = 0; at < mesh.count(); ++at) {
            grow(box, point_of(vector_at(positions, mesh.vertex(at))));
        }
        return box;
    }

    void add_primitive(const Posed& posed, const glm::dmat4& world) {
        if (scene_.primitives.size() == most_scene_primitives) {
            throw InputError("with it, the scene has more primitives than the limit of " +
                             std::to_string(most_scene_primitives));
        }
        Scene::Primitive primitive{posed.shape, rows_of(world), rows_of(normal_matrix_of(world)),
                                   glm::determinant(glm::dmat3(world)) < 0, empty_box};
        for (const glm::dvec4& corner : corners_of(posed.bounds)) {
            grow(primitive.bounds, point_of(world * corner));
            grow(scene_.bounds, point_of(world * corner));
        }
        scene_.primitives.push_back(primitive);
    }

    const tinygltf::Model& model_;
    Scene& scene_;
    NodeTree nodes_;
    Accessors accessors_;
    ShapePacker packer_;
    std::map<std::tuple<int, int, std::vector<double>>, std::vector<Posed>>
        posed_; ///< by mesh, skin and weights
};

} // namespace

Scene read_scene(const std::filesystem::path& file) {
    const GltfFile parsed(file);
    Scene scene;
    scene.files = parsed.files;
    scene.ignored_extensions = parsed.ignored_extensions;
    at_place(file, [&] { SceneReader(parsed, scene).add_nodes(); });
    return scene;
}

} // namespace durango::detail
