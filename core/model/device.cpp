#include "core/model/device.h"

#include <torch/cuda.h>

#include "core/base/error.h"
#include "core/kernels/integer_linear.h"
#include "core/kernels/product.h"

namespace taxo::model {

at::Device chooseDevice(const std::string& name) {
    if (name == "cpu") return at::kCPU;
    if (torch::cuda::is_available()) return at::kCUDA;
    if (name.empty()) return at::kCPU;
    fail("There is no GPU that this build can use. Choose the CPU, or build against a CUDA libtorch.");
}

Pass fastestPass(at::Device device, const TrainSettings& settings) {
    const bool fused = device.is_cpu() && kernels::available();
    const bool mayRound = settings.precision != "float32";
    return {.fused = fused,
            .mixed = mayRound && (device.is_cuda() || kernels::hasBfloat16()),
            .integers = mayRound && fused && kernels::IntegerLinear::paysOff()};
}

}  // namespace taxo::model
