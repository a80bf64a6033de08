#include <durango/parse/geometry_parser.hpp>

#include <durango/parse/draw_keys.hpp>
#include <durango/parse/surface_parser.hpp>
#include <durango/render/geometry.hpp>

namespace durango::detail {
namespace {

constexpr std::uint64_t most_primitives = 1'000'000'000;
constexpr double farthest_corner = 32767;

/// x, y, z and then the attributes. A position in percent is a share of the target.
Vertex read_vertex(const Field& field, unsigned width, unsigned height) {
    const std::vector<Field> numbers = field.items();
    if (numbers.size() < 2 || numbers.size() > 3 + Vertex::most_attributes) {
        field.fail("expected a vertex: [x, y], then z and at most " +
                   std::to_string(Vertex::most_attributes) + " attributes");
    }
    Vertex vertex;
    for (const unsigned axis : {0U, 1U}) {
        const auto size = static_cast<float>(axis == 0 ? width : height);
        const std::string text(trimmed(numbers[axis].text()));
        vertex.position[axis] =
            !text.empty() && text.back() == '%' ? size * numbers[axis].parse([](const std::string& share) {
                return static_cast<float>(parse_number(share.substr(0, share.rfind('%'))) / 100);
            })
                                                : read_real(numbers[axis], -farthest_corner, farthest_corner);
        vertex.attributes[axis] = vertex.position[axis] / size;
    }
    for (std::size_t index = 2; index < numbers.size(); ++index) {
        (index == 2 ? vertex.position[2] : vertex.attributes[index - 3]) =
            read_real(numbers[index], -farthest_corner, farthest_corner);
    }
    return vertex;
}

/// Two opposite corners make each rectangle. The first two attributes go along its sides.
std::vector<Vertex> triangles_of(const std::vector<Vertex>& corners) {
    std::vector<Vertex> vertices;
    for (std::size_t index = 0; index < corners.size(); index += 2) {
        const Vertex& first = corners[index];
        const Vertex& last = corners[index + 1];
        Vertex right = first;
        Vertex below = last;
        std::swap(right.position[0], below.position[0]);
        std::swap(right.attributes[0], below.attributes[0]);
        vertices.insert(vertices.end(), {first, right, below, right, last, below});
    }
    return vertices;
}

std::shared_ptr<Geometry> read_listed(const Field& list, Geometry::Topology topology, const Fields& fields,
                                      unsigned width, unsigned height) {
    fields.refuse({"count", "overdraw", "seed"}, "has no effect on listed vertices");
    std::vector<Vertex> vertices;
    for (const Field& item : list.list_items("vertices")) {
        vertices.push_back(read_vertex(item, width, height));
    }
    const bool are_rectangles = list.key() == "rectangles";
    const unsigned corners = are_rectangles ? 2 : static_cast<unsigned>(topology);
    if (!fields.find("primitives") && vertices.size() % corners != 0) {
        list.fail("expected " + std::to_string(corners) + " vertices for each");
    }
    if (are_rectangles) {
        fields.refuse({"primitives"}, "has no effect on rectangles");
    }
    auto geometry =
        std::make_shared<ListedGeometry>(topology, are_rectangles ? triangles_of(vertices) : vertices);
    if (const auto primitives = fields.find("primitives")) {
        geometry->primitives = read_constant(*primitives, 0, most_primitives);
    }
    if (const auto size = fields.find("size")) {
        geometry->point_size = read_real(*size, 0, farthest_corner);
    }
    return geometry;
}

} // namespace

std::shared_ptr<Geometry> read_geometry(const Field& field, unsigned width, unsigned height) {
    if (!field.is_map()) {
        field.choice<bool>({{"fullscreen", true}});
        return std::make_shared<ListedGeometry>(ListedGeometry::fullscreen(width, height));
    }
    const Fields fields = field.fields(shape_keys());
    const Choices<Geometry::Topology> topologies = shape_topologies();
    std::vector<Field> lists;
    for (const char* key : {"fullscreen", "triangles", "lines", "points", "rectangles", "type"}) {
        if (const auto list = fields.find(key)) {
            lists.push_back(*list);
        }
    }
    if (lists.size() > 1) {
        lists[1].fail("it does not go with '" + lists[0].key() + "'");
    }
    const std::string kind = lists.empty() ? "type" : lists[0].key();
    if (kind == "fullscreen") {
        const float depth = read_real(lists[0].fields(fullscreen_keys())["z"], 0, 1);
        return std::make_shared<ListedGeometry>(ListedGeometry::fullscreen(width, height, depth));
    }
    GeneratedGeometry::Recipe recipe;
    recipe.topology = kind == "type"         ? fields.choice("type", topologies)
                      : kind == "rectangles" ? Geometry::Topology::triangles
                                             : choose("type", kind, topologies);
    if (kind != "type" && (lists[0].is_list() || kind == "rectangles")) {
        return read_listed(lists[0], recipe.topology, fields, width, height);
    }
    fields.refuse({"primitives"}, "has no effect without listed vertices");
    if (const auto count = kind == "type" ? fields.find("count") : lists[0]) {
        recipe.count = read_constant(*count, 1, most_primitives);
    }
    if (fields.find("size") || !recipe.count) {
        recipe.size = std::max(read_real(fields["size"], 0, farthest_corner), 0.125F);
    }
    recipe.overdraw = fields.find("overdraw") ? std::max(read_real(fields["overdraw"], 0, 1000), 0.001F) : 1;
    recipe.seed = fields.parse("seed", parse_count).value_or(recipe.seed);
    return std::make_shared<GeneratedGeometry>(recipe, width, height);
}

} // namespace durango::detail
