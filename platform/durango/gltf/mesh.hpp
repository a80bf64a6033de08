/// One primitive of a glTF mesh in the host's memory, and what glTF asks a reader to compute for it.
#pragma once

#include <durango/gltf/accessors.hpp>
#include <durango/gltf/glm_space.hpp>
#include <durango/links/pipeline_state.hpp>

namespace durango::detail {

struct Mesh {
    /// Checks the counts and the indices. The primitive must have positions.
    Mesh(const tinygltf::Primitive& primitive, Accessors& accessors);

    void morph(const tinygltf::Primitive& primitive, const std::vector<double>& weights);
    /// Each matrix takes a vertex that is bound to its joint into the world.
    void skin(const std::vector<glm::dmat4>& joints);
    /// Gives each triangle vertices of its own.
    void add_flat_normals();
    /// From the attribute `coordinates`.
    void add_tangents(const std::string& coordinates);

    bool has(const std::string& attribute) const { return attributes.count(attribute) > 0; }
    bool has_triangles() const { return topology >= Topology::triangle_list; }
    /// Of the indices, or without them of the vertices.
    std::size_t count() const { return indices ? indices->size() : attributes.at("POSITION")->count(); }
    std::uint32_t vertex(std::size_t at) const {
        return indices ? (*indices)[at] : static_cast<std::uint32_t>(at);
    }

    Topology topology = Topology::triangle_list;
    std::map<std::string, SharedElements> attributes;
    std::optional<std::vector<std::uint32_t>> indices;

private:
    /// Three vertices for each triangle, in the order that keeps its winding.
    std::vector<std::uint32_t> corners() const;
    /// Puts a copy in the attribute's place, which other meshes do not share.
    Elements& change(const std::string& attribute);
    Elements& add(const std::string& attribute, unsigned components, std::size_t count);

    Accessors& accessors_;
};

inline glm::dvec3 vector_at(const Elements& elements, std::size_t index) {
    return glm::make_vec3(elements[index]);
}

} // namespace durango::detail
