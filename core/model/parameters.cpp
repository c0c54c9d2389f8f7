#include "core/model/parameters.h"

#include "core/base/error.h"

#include <ATen/ATen.h>

#include <cmath>

namespace taxo::model {

at::Tensor Parameters::add(const std::string& name, const at::Tensor& start) {
    return keep(name, stored_ ? stored(name, start.sizes()) : start.clone());
}

at::Tensor Parameters::uniform(const std::string& name, at::IntArrayRef shape, double bound) {
    return keep(name, stored_ ? stored(name, shape) : at::empty(shape).uniform_(-bound, bound));
}

void Parameters::copyTo(Tensors& copy) const {
    for (const auto& [name, value] : all_) {
        if (!copy.contains(name)) copy[name] = at::empty(value.sizes());
        copy[name].copy_(value.detach());
    }
}

void Parameters::restore(const Tensors& copy) {
    for (const auto& [name, value] : all_) value.detach().copy_(copy.at(name));
}

at::Tensor Parameters::stored(const std::string& name, at::IntArrayRef shape) const {
    if (!stored_ || !stored_->contains(name) || stored_->at(name).sizes() != shape)
        fail("The model's weights don't match its settings: \"{}\" should be there, with the shape {}.", name,
             c10::str(shape));
    return stored_->at(name);
}

at::Tensor Parameters::keep(const std::string& name, const at::Tensor& value) {
    return all_[name] = value.detach().to(device_, at::kFloat).contiguous().requires_grad_();
}

double fanInBound(int64_t inputs) {
    return 1 / std::sqrt(static_cast<double>(inputs));
}

}  // namespace taxo::model
