#include "core/model/kernel_gradient.h"

#include <ATen/ATen.h>
#include <torch/csrc/autograd/custom_function.h>

namespace taxo::model {
namespace {

struct Computed : torch::CustomClassHolder {
    Computed(at::Tensor value, Backward function) : result(std::move(value)), backward(std::move(function)) {}

    at::Tensor result;
    Backward backward;
};

struct KernelNode : torch::autograd::Function<KernelNode> {
    static at::Tensor forward(torch::autograd::AutogradContext* context, at::TensorList /*inputs*/,
                              const c10::intrusive_ptr<Computed>& computed) {
        context->saved_data["computed"] = c10::IValue::make_capsule(computed);
        return computed->result.detach();
    }

    static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                   const torch::autograd::variable_list& slopes) {
        // Taken out, so that what it holds is freed before the layers below run.
        const auto computed = c10::static_intrusive_pointer_cast<Computed>(
            std::move(context->saved_data["computed"]).toCapsule());
        auto gradients = computed->backward(slopes.front().contiguous());
        gradients.emplace_back();
        return gradients;
    }
};

}  // namespace

at::Tensor withGradient(const at::Tensor& result, const std::vector<at::Tensor>& inputs, Backward backward) {
    if (!at::GradMode::is_enabled()) return result;
    return KernelNode::apply(at::TensorList(inputs),
                             c10::make_intrusive<Computed>(result, std::move(backward)));
}

float* floats(const at::Tensor& tensor) {
    TORCH_INTERNAL_ASSERT(!tensor.defined() || (tensor.is_cpu() && tensor.is_contiguous()));
    return tensor.defined() ? tensor.data_ptr<float>() : nullptr;
}

kernels::Dropout drawDropout(double rate) {
    if (rate == 0) return {};
    return {static_cast<float>(rate),
            static_cast<uint32_t>(at::randint(int64_t{1} << 32, {}, at::kLong).item<int64_t>())};
}

}  // namespace taxo::model
