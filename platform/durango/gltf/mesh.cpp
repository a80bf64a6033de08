#include <durango/gltf/mesh.hpp>

#include <numeric>

namespace durango::detail {
namespace {

/// By glTF's mode. A loop is a strip that returns to its first vertex.
constexpr std::array topologies_of_modes{
    Topology::point_list,    Topology::line_list,      Topology::line_strip,  Topology::line_strip,
    Topology::triangle_list, Topology::triangle_strip, Topology::triangle_fan};

std::pair<unsigned, unsigned> components_allowed(const std::string& attribute) {
    for (const auto& [start, least, most] :
         {std::tuple{"POSITION", 3U, 3U}, std::tuple{"NORMAL", 3U, 3U}, std::tuple{"TANGENT", 4U, 4U},
          std::tuple{"TEXCOORD_", 2U, 2U}, std::tuple{"COLOR_", 3U, 4U}, std::tuple{"JOINTS_", 4U, 4U},
          std::tuple{"WEIGHTS_", 4U, 4U}}) {
        if (attribute.rfind(start, 0) == 0) {
            return {least, most};
        }
    }
    return {1, 4};
}

void check_count(const Elements& elements, const Elements& positions) {
    if (elements.count() != positions.count()) {
        throw InputError("it has " + std::to_string(elements.count()) + " elements, but POSITION has " +
                         std::to_string(positions.count()));
    }
}

void put_vector(float* place, const glm::dvec3& vector) {
    std::copy_n(glm::value_ptr(glm::vec3(vector)), 3, place);
}

glm::dvec3 unit_or(const glm::dvec3& vector, const glm::dvec3& otherwise) {
    return glm::length(vector) > 0 ? glm::normalize(vector) : otherwise;
}

} // namespace

Mesh::Mesh(const tinygltf::Primitive& primitive, Accessors& accessors) : accessors_(accessors) {
    if (static_cast<std::size_t>(primitive.mode) >= topologies_of_modes.size()) {
        throw InputError("glTF has no mode " + std::to_string(primitive.mode));
    }
    topology = topologies_of_modes[static_cast<std::size_t>(primitive.mode)];
    for (const auto& attribute : primitive.attributes) {
        attributes[attribute.first] = at_place(attribute.first, [&] {
            const auto [least, most] = components_allowed(attribute.first);
            return accessors.elements(attribute.second, least, most);
        });
    }
    const Elements& positions = *attributes.at("POSITION");
    for (const auto& attribute : attributes) {
        at_place(attribute.first, [&] { check_count(*attribute.second, positions); });
    }
    if (primitive.indices != no_index) {
        indices = at_place("indices", [&] { return accessors.indices(primitive.indices); });
        if (const auto most = std::max_element(indices->begin(), indices->end());
            most != indices->end() && *most >= positions.count()) {
            throw InputError(part_name("index", *most) + " is out of range; it has " +
                             std::to_string(positions.count()) + " vertices");
        }
    }
    if (primitive.mode == TINYGLTF_MODE_LINE_LOOP && count() > 0) {
        if (!indices) {
            accessors.reserve(positions.count());
            indices.emplace(positions.count());
            std::iota(indices->begin(), indices->end(), 0U);
        }
        indices->push_back(indices->front());
    }
}

Elements& Mesh::add(const std::string& attribute, unsigned components, std::size_t count) {
    accessors_.reserve(count * components);
    const auto added =
        std::make_shared<Elements>(Elements{components, std::vector<float>(count * components)});
    attributes[attribute] = added;
    return *added;
}

Elements& Mesh::change(const std::string& attribute) {
    const SharedElements before = attributes.at(attribute);
    Elements& copy = add(attribute, before->components, before->count());
    copy.numbers = before->numbers;
    return copy;
}

std::vector<std::uint32_t> Mesh::corners() const {
    std::vector<std::uint32_t> all;
    for (std::size_t at = 0; at + 2 < count(); at += topology == Topology::triangle_list ? 3 : 1) {
        const std::size_t swap = topology == Topology::triangle_strip ? at % 2 : 0;
        all.insert(all.end(), {vertex(topology == Topology::triangle_fan ? 0 : at), vertex(at + 1 + swap),
                               vertex(at + 2 - swap)});
    }
    return all;
}

void Mesh::morph(const tinygltf::Primitive& primitive, const std::vector<double>& weights) {
    if (!weights.empty() && weights.size() != primitive.targets.size()) {
        throw InputError("it has " + std::to_string(primitive.targets.size()) + " morph targets, but " +
                         std::to_string(weights.size()) + " weights");
    }
    for (std::size_t target = 0; target < weights.size(); ++target) {
        for (const auto& [name, accessor] : primitive.targets[target]) {
            if (weights[target] == 0 || !has(name)) {
                continue;
            }
            Elements& values = change(name);
            const SharedElements moves = accessors_.elements(accessor, 1, values.components);
            at_place(part_name("morph target", target), [&] { check_count(*moves, values); });
            for (std::size_t at = 0; at < moves->numbers.size(); ++at) {
                values[at / moves->components][at % moves->components] +=
                    static_cast<float>(weights[target]) * moves->numbers[at];
            }
        }
    }
}

void Mesh::skin(const std::vector<glm::dmat4>& joints) {
    std::vector<std::pair<SharedElements, SharedElements>> sets;
    for (std::string set = "_0"; has("JOINTS" + set) && has("WEIGHTS" + set);
         set = "_" + std::to_string(sets.size())) {
        sets.emplace_back(attributes["JOINTS" + set], attributes["WEIGHTS" + set]);
    }
    if (sets.empty()) {
        throw InputError("its node has a skin; expected JOINTS_0 and WEIGHTS_0");
    }
    const auto matrix_of = [&](std::size_t index) {
        glm::dmat4 sum(0);
        for (const auto& [numbers, weights] : sets) {
            for (unsigned part = 0; part < numbers->components; ++part) {
                const double joint = std::fmax(-1, std::fmin((*numbers)[index][part], INT32_MAX));
                const double weight = (*weights)[index][part];
                sum +=
                    weight == 0 ? glm::dmat4(0) : weight * part_at(joints, static_cast<int>(joint), "joint");
            }
        }
        return sum;
    };
    Elements& positions = change("POSITION");
    Elements* normals = has("NORMAL") ? &change("NORMAL") : nullptr;
    Elements* tangents = has("TANGENT") ? &change("TANGENT") : nullptr;
    for (std::size_t index = 0; index < positions.count(); ++index) {
        const glm::dmat4 matrix = matrix_of(index);
        put_vector(positions[index], matrix * glm::dvec4(vector_at(positions, index), 1));
        if (normals != nullptr) {
            const glm::dvec3 normal = vector_at(*normals, index);
            put_vector((*normals)[index], unit_or(normal * glm::inverse(glm::dmat3(matrix)), normal));
        }
        if (tangents != nullptr) {
            const glm::dvec3 tangent = vector_at(*tangents, index);
            put_vector((*tangents)[index], unit_or(glm::dmat3(matrix) * tangent, tangent));
        }
    }
}

void Mesh::add_flat_normals() {
    const std::vector<std::uint32_t> sources = corners();
    attributes.erase("TANGENT"); // as glTF demands
    for (const auto& [name, shared] : std::map(attributes)) {
        Elements& own = add(name, shared->components, sources.size());
        for (std::size_t corner = 0; corner < sources.size(); ++corner) {
            std::copy_n((*shared)[sources[corner]], own.components, own[corner]);
        }
    }
    topology = Topology::triangle_list;
    indices.reset();
    const Elements& positions = *attributes["POSITION"];
    Elements& normals = add("NORMAL", 3, sources.size());
    for (std::size_t corner = 0; corner < sources.size(); ++corner) {
        const std::size_t first = corner - corner % 3;
        const glm::dvec3 origin = vector_at(positions, first);
        put_vector(normals[corner], unit_or(glm::cross(vector_at(positions, first + 1) - origin,
                                                       vector_at(positions, first + 2) - origin),
                                            {0, 0, 1}));
    }
}

/// A tangent points along rising u. Its w makes cross(normal, tangent) point up in the picture, which is
/// along falling v.
void Mesh::add_tangents(const std::string& coordinates) {
    const Elements& positions = *attributes.at("POSITION");
    const Elements& uvs = *attributes.at(coordinates);
    Elements& tangents = add("TANGENT", 4, positions.count());
    std::vector<glm::dmat2x3> sums(positions.count(), glm::dmat2x3(0));
    const std::vector<std::uint32_t> all = corners();
    for (std::size_t first = 0; first < all.size(); first += 3) {
        glm::dmat2x3 edges;
        glm::dmat2 steps;
        for (const int edge : {0, 1}) {
            const std::uint32_t end = all[first + 1 + static_cast<unsigned>(edge)];
            edges[edge] = vector_at(positions, end) - vector_at(positions, all[first]);
            steps[edge] = glm::make_vec2(uvs[end]) - glm::make_vec2(uvs[all[first]]);
        }
        for (std::size_t corner = first; corner < first + 3 && glm::determinant(steps) != 0; ++corner) {
            sums[all[corner]] += edges * glm::inverse(steps) * std::abs(glm::determinant(steps));
        }
    }
    const Elements& normals = *attributes.at("NORMAL");
    for (std::size_t index = 0; index < sums.size(); ++index) {
        const glm::dvec3 normal = vector_at(normals, index);
        const glm::dvec3 along_u = sums[index][0];
        const glm::dvec3 tangent = unit_or(along_u - normal * glm::dot(normal, along_u), {1, 0, 0});
        put_vector(tangents[index], tangent);
        tangents[index][3] = glm::dot(glm::cross(normal, tangent), sums[index][1]) > 0 ? -1 : 1;
    }
}

} // namespace durango::detail
