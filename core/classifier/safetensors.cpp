#include "core/classifier/safetensors.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

#include "core/base/json.h"

namespace taxo {
namespace {

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);

std::uint64_t itemBytes(const std::string& type) {
    static const std::map<std::string, std::uint64_t> sizes{
        {"F64", 8},  {"I64", 8}, {"U64", 8}, {"F32", 4}, {"I32", 4}, {"U32", 4}, {"F16", 2},
        {"BF16", 2}, {"I16", 2}, {"U16", 2}, {"I8", 1},  {"U8", 1},  {"BOOL", 1}};
    return sizes.at(type);
}

TensorView viewOf(const Json& entry, std::string_view data) {
    TensorView tensor{entry.at("dtype").get<std::string>(),
                      entry.at("shape").get<std::vector<std::int64_t>>()};
    const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::uint64_t, std::uint64_t>>();
    std::uint64_t size = itemBytes(tensor.type);
    for (const std::int64_t extent : tensor.shape)
        if (extent < 0 || __builtin_mul_overflow(size, extent, &size)) throw std::out_of_range("shape");
    if (begin > end || end > data.size() || end - begin != size) throw std::out_of_range("offsets");
    tensor.bytes = data.substr(begin, size);
    return tensor;
}

}  // namespace

TensorFile TensorFile::parse(std::string bytes, std::string origin) {
    const auto content = std::make_shared<const std::string>(std::move(bytes));
    TensorFile file;
    file.origin_ = std::move(origin);
    file.owners_.push_back(content);
    try {
        const std::string_view rest = std::string_view(*content).substr(kLengthBytes);
        std::uint64_t headerBytes = 0;
        std::memcpy(&headerBytes, content->data(), kLengthBytes);
        const std::string_view data = rest.substr(headerBytes);
        const Json header = Json::parse(rest.substr(0, headerBytes));
        for (const auto& [name, entry] : header.items()) {
            if (name == "__metadata__")
                entry.get_to(file.metadata);
            else
                file.tensors_.emplace(name, viewOf(entry, data));
        }
    } catch (const std::exception&) {
        fail("{}: this is not a model file, or it is cut short. Export or download it again.", file.origin_);
    }
    return file;
}

void TensorFile::add(const std::string& name, TensorView tensor, std::shared_ptr<const void> owner) {
    tensors_[name] = std::move(tensor);
    owners_.push_back(std::move(owner));
}

std::vector<std::string_view> TensorFile::serialise() {
    // The format allows no gaps, so wider items go first to keep each array aligned.
    std::vector<const decltype(tensors_)::value_type*> order;
    order.reserve(tensors_.size());
    for (const auto& entry : tensors_) order.push_back(&entry);
    std::ranges::stable_sort(order, std::greater(),
                             [](const auto* entry) { return itemBytes(entry->second.type); });

    Json header = {{"__metadata__", metadata}};
    std::vector<std::string_view> parts(1);
    std::size_t offset = 0;
    for (const auto* entry : order) {
        const TensorView& tensor = entry->second;
        header[entry->first] = {{"dtype", tensor.type},
                                {"shape", tensor.shape},
                                {"data_offsets", {offset, offset + tensor.bytes.size()}}};
        offset += tensor.bytes.size();
        parts.push_back(tensor.bytes);
    }
    const auto start = std::make_shared<std::string>(std::string(kLengthBytes, '\0') + toLine(header));
    start->resize((start->size() + 7) / 8 * 8, ' ');
    const std::uint64_t headerBytes = start->size() - kLengthBytes;
    std::memcpy(start->data(), &headerBytes, kLengthBytes);
    owners_.push_back(start);
    parts.front() = *start;
    return parts;
}

const TensorView& TensorFile::tensor(const std::string& name) const {
    const auto found = tensors_.find(name);
    if (found == tensors_.end()) fail("{}: the model lacks the array \"{}\".", origin_, name);
    return found->second;
}

}  // namespace taxo
