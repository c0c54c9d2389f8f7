#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"

namespace taxo {

struct TensorView {
    std::string type;  ///< As safetensors names it: F32, BF16, I32, U8 and so on.
    std::vector<std::int64_t> shape;
    std::string_view bytes;
};

/// Named arrays and texts in the safetensors format, which holds data only and no code.
class TensorFile {
public:
    /// Checks every size and offset. `origin` names the file in errors.
    static TensorFile parse(std::string bytes, std::string origin);

    /// The bytes must outlive this file, unless `owner` keeps them.
    void add(const std::string& name, TensorView tensor, std::shared_ptr<const void> owner = {});
    /// The file's bytes, end to end, valid while it lives unchanged.
    std::vector<std::string_view> serialise();

    const TensorView& tensor(const std::string& name) const;
    const std::map<std::string, TensorView>& tensors() const { return tensors_; }
    const std::string& origin() const { return origin_; }

    std::map<std::string, std::string> metadata;

private:
    std::map<std::string, TensorView> tensors_;
    std::vector<std::shared_ptr<const void>> owners_;
    std::string origin_;
};

}  // namespace taxo
