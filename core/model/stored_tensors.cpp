#include "core/model/stored_tensors.h"

#include <ATen/ATen.h>

namespace taxo::model {

void saveTensors(const Tensors& tensors, TensorFile& file, const std::string& prefix) {
    for (const auto& [name, tensor] : tensors) {
        const auto values =
            std::make_shared<at::Tensor>(tensor.detach().to(at::kCPU, at::kFloat).contiguous());
        file.add(prefix + name,
                 {"F32",
                  values->sizes().vec(),
                  {static_cast<const char*>(values->const_data_ptr()), values->nbytes()}},
                 values);
    }
}

Tensors loadTensors(const TensorFile& file, const std::string& prefix) {
    const auto owner = std::make_shared<const TensorFile>(file);
    Tensors tensors;
    for (const auto& [name, view] : owner->tensors())
        if (view.type == "F32" && name.starts_with(prefix))
            tensors[name.substr(prefix.size())] = at::from_blob(
                const_cast<char*>(view.bytes.data()), view.shape, [owner](void*) {}, at::kFloat);
    return tensors;
}

}  // namespace taxo::model
