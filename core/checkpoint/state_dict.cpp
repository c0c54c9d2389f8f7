#include "core/checkpoint/state_dict.h"

#include <ATen/ATen.h>
#include <caffe2/serialize/inline_container.h>

#include "core/base/error.h"
#include "core/checkpoint/pickle.h"

namespace taxo::checkpoint {
namespace {

using StorageReader = std::function<std::string(std::string_view key)>;

at::ScalarType typeOf(const Pickled& storage) {
    static const std::map<std::string_view, at::ScalarType> types{
        {"torch\nFloatStorage", at::kFloat}, {"torch\nDoubleStorage", at::kDouble},
        {"torch\nHalfStorage", at::kHalf},   {"torch\nBFloat16Storage", at::kBFloat16},
        {"torch\nLongStorage", at::kLong},   {"torch\nIntStorage", at::kInt}};
    return types.at(storage[1].text);
}

/// Nothing would be run either way, but a file that asks for more than numbers deserves a warning.
void refuseCode(const PickleReader& reader, const Path& file) {
    constexpr std::array kData{"collections\nOrderedDict", "torch._utils\n_rebuild_", "numpy\ndtype",
                               "_codecs\nencode"};
    for (const Pickled& value : reader.allValues()) {
        const std::string_view name = value.text;
        if (value.kind != Pickled::Kind::Global ||
            std::ranges::any_of(kData, [&](const char* start) { return name.starts_with(start); }) ||
            (name.starts_with("torch\n") && name.ends_with("Storage")) ||
            name.ends_with("core.multiarray\nscalar"))
            continue;
        std::string dotted(name.substr(0, 100));
        std::ranges::replace(dotted, '\n', '.');
        fail(
            "{}: this file asks to run {}, which a HiAGM checkpoint never does. Nothing was run. Check where "
            "it came from.",
            file.string(), dotted);
    }
}

/// From the arguments of _rebuild_tensor: storage, offset, shape and strides. as_strided checks them against
/// the storage.
at::Tensor tensorOf(const Pickled& arguments, const StorageReader& readStorage) {
    const Pickled& storage = arguments[0][0];
    std::string bytes = readStorage(storage[2].text);
    const at::ScalarType type = typeOf(storage);
    const at::Tensor values =
        at::from_blob(bytes.data(), {static_cast<int64_t>(bytes.size() / at::elementSize(type))}, type);
    const at::Tensor view =
        values.as_strided(arguments[2].integers(), arguments[3].integers(), arguments[1].integer);
    TORCH_CHECK(view.numel() <= values.numel());
    return at::empty(view.sizes()).copy_(view);
}

/// A few bytes of a pickle can ask for a storage again and again, and a zip archive can hide a huge one.
class Budget {
public:
    explicit Budget(const Path& file) : file_(file), left_(kFactor * file_size(file)) {}

    void spend(std::uint64_t bytes) {
        if (bytes > left_)
            fail("{} unpacks to more than {} times its size, which is the limit.", file_.string(), kFactor);
        left_ -= bytes;
    }

private:
    static constexpr std::uint64_t kFactor = 16;
    Path file_;
    std::uint64_t left_;
};

model::Tensors tensorsOf(const Pickled& checkpoint, const StorageReader& readStorage) {
    const auto& entries = checkpoint.entry("state_dict").entries;
    model::Tensors tensors;
    for (std::size_t i = 0; i + 1 < entries.size(); i += 2)
        tensors[std::string(entries[i]->text)] = tensorOf((*entries[i + 1])[1], readStorage);
    return tensors;
}

model::Tensors readZipped(const Path& file) {
    caffe2::serialize::PyTorchStreamReader archive(file.string());
    Budget budget(file);
    const auto record = [&](const std::string& name) {
        budget.spend(archive.getRecordSize(name));
        const auto [data, size] = archive.getRecord(name);
        return std::string(static_cast<const char*>(data.get()), size);
    };
    const std::string pickle = record("data.pkl");
    PickleReader reader(pickle);
    const Pickled& checkpoint = reader.next();
    refuseCode(reader, file);
    return tensorsOf(checkpoint, [&](std::string_view key) { return record("data/" + std::string(key)); });
}

/// Pickles of a magic number, a version, the system, the checkpoint and the storages' keys; then each
/// storage's length and items.
model::Tensors readUnzipped(const Path& file) {
    const std::string bytes = readFile(file);
    PickleReader reader(bytes);
    const Pickled* checkpoint = nullptr;
    for (int count = 0; count < 4; ++count) {
        checkpoint = &reader.next();
        refuseCode(reader, file);
    }
    std::map<std::string_view, std::size_t> itemBytes;
    for (const Pickled& value : reader.allValues())
        if (value.kind == Pickled::Kind::Persistent)
            itemBytes[value[0][2].text] = at::elementSize(typeOf(value[0]));
    std::map<std::string_view, std::string_view> storages;
    for (const Pickled* key : reader.next().items)
        storages[key->text] = reader.take(reader.takeInteger(8) * itemBytes.at(key->text));
    Budget budget(file);
    return tensorsOf(*checkpoint, [&](std::string_view key) {
        budget.spend(storages.at(key).size());
        return std::string(storages.at(key));
    });
}

}  // namespace

model::Tensors readStateDict(const Path& file) {
    const bool zipped = openForReading(file).get() == 'P';
    try {
        return zipped ? readZipped(file) : readUnzipped(file);
    } catch (const Error&) {
        throw;
    } catch (const std::exception&) {
        fail("{}: this is not a checkpoint of HiAGM's train.py, or it is cut short. Copy it again.",
             file.string());
    }
}

}  // namespace taxo::checkpoint
