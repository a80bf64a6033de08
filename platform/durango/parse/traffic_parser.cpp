#include <durango/parse/traffic_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/step_keys.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

constexpr Bytes most_traffic = gibibytes(1 << 20);

/// Refuses a key that the step's other keys would make it ignore.
std::optional<Field> find_if_used(const Fields& fields, const std::string& key, bool used,
                                  const std::string& needs) {
    std::optional<Field> field = fields.find(key);
    if (field && !used) {
        field->fail("has no effect without " + needs);
    }
    return field;
}

Pattern read_pattern(const Fields& fields, Bytes resource_size) {
    const auto size_or = [&](const std::string& key, Bytes min, Bytes max, Bytes otherwise) {
        const std::optional<Field> field = fields.find(key);
        return field ? read_size(*field, min, max) : otherwise;
    };
    Pattern pattern;
    const Bytes offset = size_or("offset", Bytes{0}, resource_size - Bytes{1}, Bytes{0});
    pattern.base = offset.value;
    pattern.range = size_or("range", Bytes{1}, resource_size - offset, resource_size - offset);
    pattern.total = size_or("bytes", Bytes{1}, most_traffic, pattern.range);
    pattern.size = size_or("size", Bytes{1}, largest_request, pattern.size);
    pattern.stride = size_or("stride", Bytes{0}, most_traffic, pattern.stride);

    // With both keys present the pattern decides, so that a variable can switch between patterns.
    pattern.order = fields.choice("pattern", traffic_orders());
    if (fields.find("stride") && !fields.find("pattern")) {
        pattern.order = Pattern::Order::strided;
    }
    pattern.write_share = fields.choice("op", traffic_operations());
    if (const auto share =
            find_if_used(fields, "write_share", fields.find("op").has_value(), "'op: mixed'")) {
        const double wanted = share->parse(parse_share);
        pattern.write_share = pattern.write_share == even_mix ? wanted : pattern.write_share;
    }
    return pattern;
}

} // namespace

Traffic read_traffic(const Fields& fields, const Agent& agent, const Resources& resources) {
    Traffic traffic;
    traffic.resource = find_resource(fields["resource"], resources);
    traffic.pattern = read_pattern(fields, resources[traffic.resource].size);
    if (agent.kind != AgentKind::generator) {
        check_outside_esram(fields["resource"], agent.name, resources,
                            {traffic.resource, traffic.pattern.base, traffic.pattern.range});
    }
    if (const auto via = find_if_used(fields, "via", agent.kind == AgentKind::generator, "a 'gen' agent")) {
        traffic.way = via->choice(traffic_ways());
    }
    traffic.rate = fields.parse("rate", parse_bandwidth);
    if (traffic.rate && (traffic.rate->bytes_per_second < 1e3 || traffic.rate->bytes_per_second > 1e14)) {
        fields["rate"].fail(in_quotes(fields["rate"].text()) +
                            " is out of range; expected 1 KB/s to 100 TB/s");
    }
    if (const auto outstanding = fields.find("outstanding")) {
        traffic.outstanding = static_cast<unsigned>(outstanding->count(1, 65536));
    }
    if (const auto value = find_if_used(fields, "value", fields.find("op").has_value(), "'op: write'")) {
        traffic.value = value->word();
    }
    if (const auto expected = fields.find("expect")) {
        traffic.expected = expected->word();
    }
    return traffic;
}

} // namespace durango::detail
