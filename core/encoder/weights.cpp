#include "core/encoder/weights.h"

#include <ATen/ATen.h>
#include <nlohmann/json.hpp>

#include "core/base/hash.h"
#include "core/base/json.h"

namespace taxo::encoder {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shape, layers, width, heads, inner, maxTokens, epsilon, poolsFirstToken)

namespace {

const std::string kPrefix = "encoder/";

std::string_view bytesOf(const at::Tensor& array) {
    return {static_cast<const char*>(array.const_data_ptr()), array.nbytes()};
}

at::ScalarType storedType(const std::string& array, int64_t dimensions) {
    return dimensions == 2 && array != "positions" && array != "distances" ? at::kHalf : at::kFloat;
}

}  // namespace

at::Tensor tensorIn(const std::shared_ptr<const TensorFile>& file, const std::string& name) {
    static const std::map<std::string, at::ScalarType> kTypes{
        {"F32", at::kFloat}, {"F16", at::kHalf}, {"BF16", at::kBFloat16}, {"F64", at::kDouble}};
    const TensorView& view = file->tensor(name);
    if (!kTypes.contains(view.type))
        fail("{}: \"{}\" holds {}. Choose an encoder that isn't quantised.", file->origin(), name, view.type);
    return at::from_blob(
        const_cast<char*>(view.bytes.data()), view.shape, [file](void*) {}, kTypes.at(view.type));
}

void Weights::set(const std::string& array, const at::Tensor& values) {
    arrays[array] = at::empty(values.sizes(), storedType(array, values.dim())).copy_(values.detach());
}

void Weights::check(const std::string& origin) const {
    const auto expect = [&](const std::string& array, const std::vector<int64_t>& sizes) {
        const auto found = arrays.find(array);
        if (found == arrays.end() || found->second.sizes() != sizes || found->second.numel() == 0 ||
            found->second.scalar_type() != storedType(array, std::ssize(sizes)))
            fail("{}: the encoder's array \"{}\" doesn't match its settings. Export or download it again.",
                 origin, array);
    };
    const auto expectLayer = [&](const std::string& layer, const std::vector<int64_t>& sizes) {
        expect(layer + ".weight", sizes);
        expect(layer + ".bias", {sizes[0]});
    };
    const int64_t width = shape.width;
    if (shape.layers < 1 || shape.heads < 1 || width % shape.heads != 0)
        fail("{}: an encoder can't have {} layers with {} heads in a width of {}.", origin, shape.layers,
             shape.heads, width);
    expect(
        "words",
        {arrays.contains("words") && arrays.at("words").dim() > 0 ? arrays.at("words").size(0) : 0, width});
    expect("positions", {shape.maxTokens, width});
    expectLayer("norm", {width});
    if (arrays.contains("distances")) expect("distances", {shape.heads, 2 * shape.maxTokens - 1});
    for (int64_t layer = 0; layer < shape.layers; ++layer) {
        const std::string prefix = layerPrefix(layer);
        expectLayer(prefix + "qkv", {3 * width, width});
        expectLayer(prefix + "mix", {width, width});
        expectLayer(prefix + "mixNorm", {width});
        expectLayer(prefix + "widen", {shape.inner, width});
        expectLayer(prefix + "narrow", {width, shape.inner});
        expectLayer(prefix + "norm", {width});
    }
}

std::uint64_t Weights::fingerprint() const {
    std::uint64_t hash = stableHash(toLine(shape));
    const auto add = [&](std::string_view bytes) {
        hash = mixBits(hash ^ std::hash<std::string_view>()(bytes));
    };
    add(tokenizer);
    for (const auto& [array, values] : arrays) add(bytesOf(values));
    return hash;
}

void Weights::save(TensorFile& file) const {
    file.metadata[kPrefix + "name"] = name;
    file.metadata[kPrefix + "shape"] = toLine(shape);
    const auto owner = std::make_shared<const Weights>(*this);
    file.add(kPrefix + "tokenizer", {"U8", {std::ssize(tokenizer)}, owner->tokenizer}, owner);
    for (const auto& [array, values] : arrays)
        file.add(kPrefix + array,
                 {values.scalar_type() == at::kHalf ? "F16" : "F32", values.sizes().vec(), bytesOf(values)},
                 owner);
}

Weights Weights::load(const TensorFile& file) {
    Weights weights;
    weights.tokenizer = file.tensor(kPrefix + "tokenizer").bytes;
    try {
        weights.name = file.metadata.at(kPrefix + "name");
        Json::parse(file.metadata.at(kPrefix + "shape")).get_to(weights.shape);
    } catch (const std::exception&) {
        fail("{}: the encoder's settings are damaged. Export the model again.", file.origin());
    }
    const auto owner = std::make_shared<const TensorFile>(file);
    for (const auto& [array, view] : file.tensors())
        if (array.starts_with(kPrefix) && view.type != "U8")
            weights.arrays[array.substr(kPrefix.size())] = tensorIn(owner, array);
    weights.check(file.origin());
    return weights;
}

}  // namespace taxo::encoder
