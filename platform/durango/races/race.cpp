#include <durango/races/race.hpp>

namespace durango::detail {

const Choices<RaceKind>& race_kinds() {
    static const Choices<RaceKind> all{{"read_after_write", RaceKind::read_after_write},
                                       {"write_after_read", RaceKind::write_after_read},
                                       {"write_after_write", RaceKind::write_after_write},
                                       {"unflushed_write", RaceKind::unflushed_write},
                                       {"stale_copy", RaceKind::stale_copy},
                                       {"never_written", RaceKind::never_written},
                                       {"not_mapped", RaceKind::not_mapped},
                                       {"feedback", RaceKind::feedback},
                                       {"aliased", RaceKind::aliased}};
    return all;
}

const Choices<RaceFix>& race_fixes() {
    static const Choices<RaceFix> all{{"wait", RaceFix::wait},
                                      {"barrier", RaceFix::barrier},
                                      {"group_barrier", RaceFix::group_barrier},
                                      {"split_work", RaceFix::split_work},
                                      {"flush_gpu_caches", RaceFix::flush_gpu_caches},
                                      {"flush_cpu_cache", RaceFix::flush_cpu_cache},
                                      {"write_barrier", RaceFix::write_barrier},
                                      {"write_first", RaceFix::write_first},
                                      {"map_first", RaceFix::map_first},
                                      {"unmap_later", RaceFix::unmap_later},
                                      {"second_surface", RaceFix::second_surface},
                                      {"move_resource", RaceFix::move_resource}};
    return all;
}

const Choices<AccessType>& access_types() {
    static const Choices<AccessType> all{{"read", AccessType::read},
                                         {"write", AccessType::write},
                                         {"atomic", AccessType::atomic},
                                         {"map", AccessType::map},
                                         {"unmap", AccessType::unmap}};
    return all;
}

} // namespace durango::detail
