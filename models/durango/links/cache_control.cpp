#include <durango/links/cache_control.hpp>

namespace durango {

CacheControlPort::CacheControlPort(const char* name, Handler handler)
    : BasicTargetPort(name), handler_(std::move(handler)), due_(*this, [this] { serve(); }) {
    on_offer([this] { due_.set(offer_time()); });
}

void CacheControlPort::serve() {
    if (busy_ || offer() == nullptr) {
        return;
    }
    busy_ = true;
    Transaction& command = accept(due_.now());
    handler_(command.extension<CacheCommand>().range, command.attributes(), [this, &command](Time time) {
        busy_ = false;
        command.respond(time, tlm::TLM_OK_RESPONSE);
        if (offer() != nullptr) {
            due_.set(std::max(time, offer_time()));
        }
    });
}

} // namespace durango
