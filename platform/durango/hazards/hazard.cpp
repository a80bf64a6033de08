#include <durango/hazards/hazard.hpp>

namespace durango {

const Choices<HazardKind>& hazard_kinds() {
    static const Choices<HazardKind> all{{"stale_read", HazardKind::stale_read},
                                         {"lost_update", HazardKind::lost_update},
                                         {"overwrite_in_use", HazardKind::overwrite_in_use},
                                         {"readonly_write", HazardKind::readonly_write}};
    return all;
}

const Choices<Fix>& fixes() {
    static const Choices<Fix> all{{"flush_cpu_cache", Fix::flush_cpu_cache},
                                  {"flush_gpu_caches", Fix::flush_gpu_caches},
                                  {"write_barrier", Fix::write_barrier},
                                  {"barrier", Fix::barrier},
                                  {"wait", Fix::wait},
                                  {"none", Fix::none}};
    return all;
}

std::string to_text(Holder holder) {
    return detail::name_of(holder, {{"", Holder::none},
                                    {"DRAM", Holder::dram},
                                    {"ESRAM", Holder::esram},
                                    {"TCP", Holder::tcp},
                                    {"TCC", Holder::tcc},
                                    {"scalar cache", Holder::scalar_cache},
                                    {"instruction cache", Holder::instruction_cache},
                                    {"CPU cache", Holder::cpu_cache},
                                    {"write-combining buffer", Holder::write_combining},
                                    {"MCT", Holder::mct},
                                    {"MCD", Holder::mcd},
                                    {"CB", Holder::cb},
                                    {"DB", Holder::db},
                                    {"GDS", Holder::gds}});
}

} // namespace durango
