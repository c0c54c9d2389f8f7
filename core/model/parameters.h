#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <optional>
#include <string>

namespace taxo::model {

using Tensors = std::map<std::string, at::Tensor>;

/// A network's weights by name. Layers ask for theirs here, and get stored ones when the model is being
/// loaded.
class Parameters {
public:
    /// For a new network.
    explicit Parameters(at::Device device = at::kCPU) : device_(device) {}
    /// For a saved network. Asking for a weight that is missing or has another shape is an error.
    Parameters(Tensors stored, at::Device device) : device_(device), stored_(std::move(stored)) {}

    at::Tensor add(const std::string& name, const at::Tensor& start);
    /// Starts between -bound and bound.
    at::Tensor uniform(const std::string& name, at::IntArrayRef shape, double bound);

    const Tensors& all() const { return all_; }
    at::Device device() const { return device_; }

    /// Copies the weights to the CPU, into the memory of an earlier copy if there is one.
    void copyTo(Tensors& copy) const;
    void restore(const Tensors& copy);

private:
    at::Tensor stored(const std::string& name, at::IntArrayRef shape) const;
    at::Tensor keep(const std::string& name, const at::Tensor& value);

    at::Device device_;
    std::optional<Tensors> stored_;
    Tensors all_;
};

/// PyTorch's starting range for a layer with this many inputs.
double fanInBound(int64_t inputs);

}  // namespace taxo::model
