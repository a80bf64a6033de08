#include <durango/device/device.hpp>

#include <durango/device/driver.hpp>

namespace durango {

Device::Device(const sc_core::sc_module_name& name, const SocConfig& config, const DeviceOptions& options)
    : Device(name, config, detail::DeviceLayout::of(options.queues), options) {}

Device::Device(const sc_core::sc_module_name& name, const SocConfig& config,
               const detail::DeviceLayout& layout, const DeviceOptions& options)
    : sc_module(name), driver_(std::make_unique<detail::Driver>(*this, config, layout, options)) {}

Device::~Device() = default;

void Device::start_of_simulation() {
    driver_->back_door.open();
}

Buffer Device::create_buffer(const BufferDesc& desc) {
    return driver_->resources.create(desc);
}

Buffer Device::create_image(const ImageDesc& desc) {
    return driver_->resources.create(desc);
}

Fence Device::create_fence() {
    return driver_->fences.create();
}

Fence Device::create_fence(const Buffer& word) {
    driver_->resources.check(word, false);
    return driver_->fences.create(word);
}

Program Device::load(Kernel kernel) {
    return driver_->programs.load(std::move(kernel));
}

Program Device::load(std::shared_ptr<Shader> shader) {
    return driver_->programs.load(std::move(shader));
}

Queue& Device::queue(const std::string& name) {
    return driver_->queue(driver_->layout.index_of(name));
}

void Device::write(const Buffer& buffer, const void* data) {
    driver_->resources.check(buffer, false);
    driver_->back_door.write(buffer.addresses, data);
    driver_->on_host_write(buffer);
}

void Device::read(const Buffer& buffer, void* data) {
    driver_->resources.check(buffer, false);
    driver_->back_door.read(buffer.addresses, data);
}

void Device::reset(std::function<void()> on_done) {
    driver_->reset(std::move(on_done));
}

Soc& Device::soc() {
    return driver_->soc;
}

} // namespace durango
