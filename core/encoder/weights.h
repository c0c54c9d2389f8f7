#pragma once

#include "core/base/progress.h"
#include "core/classifier/safetensors.h"
#include "core/model/parameters.h"

namespace taxo::encoder {

struct Shape {
    int64_t layers = 0;
    int64_t width = 0;
    int64_t heads = 0;
    int64_t inner = 0;
    int64_t maxTokens = 0;
    float epsilon = 0;
    bool poolsFirstToken = false;  ///< Or else the mean of all.
};

/// An encoder in the one form that every family is brought to. docs/encoders.md lists its arrays.
struct Weights {
    std::string name;
    Shape shape;
    std::string tokenizer;  ///< The content of tokenizer.json.
    model::Tensors arrays;  ///< On the CPU.

    /// Rounds the large matrices to float16, as they are stored, so that saving changes no result.
    void set(const std::string& array, const at::Tensor& values);
    /// Fails unless the arrays are those that the shape calls for.
    void check(const std::string& origin) const;
    /// Differs for encoders that give different vectors.
    std::uint64_t fingerprint() const;

    void save(TensorFile& file) const;
    static Weights load(const TensorFile& file);
};

/// From a folder or the hub, as `transformers` and `sentence-transformers` publish it.
Weights readPretrained(const std::string& name, int maxTokens, const Progress& progress);

/// A floating-point array of the file, which it keeps alive.
at::Tensor tensorIn(const std::shared_ptr<const TensorFile>& file, const std::string& name);

inline std::string layerPrefix(int64_t layer) {
    return "layer" + std::to_string(layer) + ".";
}

}  // namespace taxo::encoder
