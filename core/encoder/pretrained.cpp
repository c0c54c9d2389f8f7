#include <ATen/ATen.h>
#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/encoder/weights.h"
#include "core/hub/repository.h"

namespace taxo::encoder {
namespace {

/// What a family calls the parts of a layer.
struct LayerNames {
    std::string layers, query, key, value, mix, mixNorm, widen, narrow, norm;
};

struct Family {
    LayerNames names;
    bool positionsFollowPadding = false;  ///< They count from the padding token's id plus one.
};

Family familyOf(const Json& config, const std::string& origin) {
    const LayerNames bert{"encoder.layer",        "attention.self.query",   "attention.self.key",
                          "attention.self.value", "attention.output.dense", "attention.output.LayerNorm",
                          "intermediate.dense",   "output.dense",           "output.LayerNorm"};
    const LayerNames mpnet{bert.layers,        "attention.attn.q", "attention.attn.k",
                           "attention.attn.v", "attention.attn.o", "attention.LayerNorm",
                           bert.widen,         bert.narrow,        bert.norm};
    const LayerNames distilled{"transformer.layer", "attention.q_lin",   "attention.k_lin",
                               "attention.v_lin",   "attention.out_lin", "sa_layer_norm",
                               "ffn.lin1",          "ffn.lin2",          "output_layer_norm"};
    const std::map<std::string, Family> families{
        {"bert", {bert}},         {"camembert", {bert, true}}, {"distilbert", {distilled}},
        {"mpnet", {mpnet, true}}, {"roberta", {bert, true}},   {"xlm-roberta", {bert, true}}};
    const std::string type = config.value("model_type", "");
    if (!families.contains(type))
        fail("{}: its model type is \"{}\". Choose an encoder of one of these: {}.", origin, type,
             fmt::join(std::views::keys(families), ", "));
    const std::string activation = config.value("hidden_act", config.value("activation", "gelu"));
    const std::string positions = config.value("position_embedding_type", "absolute");
    if (activation != "gelu" || positions != "absolute")
        fail("{}: it has {} activations and {} positions. Choose an encoder with gelu and absolute ones.",
             origin, activation, positions);
    return families.at(type);
}

Json jsonIn(const std::optional<Path>& file) {
    if (!file) return Json::object();
    Json json = Json::parse(readFile(*file), nullptr, false);
    if (json.is_discarded()) fail("{}: this is not JSON. Delete it and download it again.", file->string());
    return json;
}

std::vector<std::string> poolingModes(const Json& pooling) {
    if (const Json mode = pooling.value("pooling_mode", Json()); !mode.is_null())
        return mode.is_array() ? mode.get<std::vector<std::string>>() : std::vector{mode.get<std::string>()};
    constexpr std::string_view kFlag = "pooling_mode_";
    std::vector<std::string> modes;
    for (const auto& [key, on] : pooling.items())
        if (key.starts_with(kFlag) && on == true) modes.push_back(key.substr(kFlag.size()));
    return modes;
}

/// A model without sentence-transformers' files gets the mean, as it does there.
bool poolsFirstToken(hub::Repository& repository, const std::string& name) {
    std::vector<std::string> modes{"mean"};
    for (const Json& module : jsonIn(repository.find("modules.json"))) {
        const auto type = module.at("type").get<std::string>();
        if (type.ends_with(".Pooling"))
            modes = poolingModes(
                jsonIn(repository.require(module.at("path").get<std::string>() + "/config.json")));
        else if (!type.ends_with(".Transformer") && !type.ends_with(".Normalize"))
            fail("{}: its module {} isn't supported. Choose an encoder that only pools its tokens.", name,
                 type);
    }
    if (modes.size() != 1 || !(modes[0].starts_with("mean") || modes[0].starts_with("cls")))
        fail("{}: it pools by {}. Choose an encoder that takes the mean or the first token.", name,
             fmt::join(modes, " and "));
    return modes[0].starts_with("cls");
}

/// The model's own limit, which may be as large as 1e30.
double tokenLimit(hub::Repository& repository, const Json& sentenceConfig) {
    if (const Json limit = sentenceConfig.value("max_seq_length", Json()); limit.is_number()) return limit;
    return jsonIn(repository.find("tokenizer_config.json")).value("model_max_length", 1e30);
}

std::string lowercasing(const Path& tokenizerFile) {
    Json tokenizer = jsonIn(tokenizerFile);
    const Json steps = Json::array({{{"type", "Lowercase"}}, tokenizer.at("normalizer")});
    tokenizer["normalizer"] = {{"type", "Sequence"}, {"normalizers", steps}};
    return toLine(tokenizer);
}

/// MPNet's bias by distance: one bucket each for the nearest eight keys either way, then ever wider ones.
at::Tensor distanceBias(const at::Tensor& buckets, int64_t reach) {
    const at::Tensor signedDistance = at::arange(1 - reach, reach, at::kLong);
    const at::Tensor distance = signedDistance.abs();
    const at::Tensor far = 8 + (at::log(distance.clamp_min(8) / 8.0) / std::log(128.0 / 8) * 8).to(at::kLong);
    return buckets
        .index_select(0, at::where(distance < 8, distance, far.clamp_max(15)) + 16 * (signedDistance < 0))
        .t();
}

/// The published arrays, whose names may start with that of a model around the encoder.
class Published {
public:
    explicit Published(const Path& file)
        : file_(std::make_shared<const TensorFile>(TensorFile::parse(readFile(file), file.string()))) {
        for (const auto& [name, view] : file_->tensors())
            if (name.ends_with(kWords)) prefix_ = name.substr(0, name.size() - kWords.size());
    }

    bool has(const std::string& name) const { return file_->tensors().contains(prefix_ + name); }
    at::Tensor array(const std::string& name) const { return tensorIn(file_, prefix_ + name); }

    /// Stacks the published layers into one.
    void copyLayer(const std::vector<std::string>& sources, const std::string& target,
                   Weights& weights) const {
        for (const auto& [part, oldPart] : {std::pair{".weight", ".gamma"}, std::pair{".bias", ".beta"}}) {
            std::vector<at::Tensor> parts;
            parts.reserve(sources.size());
            for (const std::string& source : sources)
                parts.push_back(array(source + (has(source + oldPart) ? oldPart : part)));
            weights.set(target + part, parts.size() == 1 ? parts[0] : at::cat(parts));
        }
    }

    static inline const std::string kWords = "embeddings.word_embeddings.weight";

private:
    std::shared_ptr<const TensorFile> file_;
    std::string prefix_;
};

void copyArrays(const Published& published, const LayerNames& names, int64_t firstPosition,
                Weights& weights) {
    weights.set("words", published.array(Published::kWords));
    at::Tensor positions = published.array("embeddings.position_embeddings.weight")
                               .narrow(0, firstPosition, weights.shape.maxTokens)
                               .to(at::kFloat);
    if (const std::string types = "embeddings.token_type_embeddings.weight"; published.has(types))
        positions = positions + published.array(types)[0];
    weights.set("positions", positions);
    published.copyLayer({"embeddings.LayerNorm"}, "norm", weights);
    if (const std::string buckets = "encoder.relative_attention_bias.weight"; published.has(buckets))
        weights.set("distances", distanceBias(published.array(buckets), weights.shape.maxTokens));
    for (int64_t layer = 0; layer < weights.shape.layers; ++layer) {
        const std::string from = fmt::format("{}.{}.", names.layers, layer);
        const std::string to = layerPrefix(layer);
        published.copyLayer({from + names.query, from + names.key, from + names.value}, to + "qkv", weights);
        published.copyLayer({from + names.mix}, to + "mix", weights);
        published.copyLayer({from + names.mixNorm}, to + "mixNorm", weights);
        published.copyLayer({from + names.widen}, to + "widen", weights);
        published.copyLayer({from + names.narrow}, to + "narrow", weights);
        published.copyLayer({from + names.norm}, to + "norm", weights);
    }
}

Weights read(const std::string& name, int maxTokens, const Progress& progress) {
    hub::Repository repository(name, progress);
    const Json config = jsonIn(repository.require("config.json"));
    const Family family = familyOf(config, name);
    const auto size = [&](const char* key, const char* distilledKey) {
        return config.at(config.contains(distilledKey) ? distilledKey : key).get<int64_t>();
    };
    const Json sentenceConfig = jsonIn(repository.find("sentence_bert_config.json"));
    const int64_t firstPosition = family.positionsFollowPadding ? config.value("pad_token_id", 1) + 1 : 0;
    const double limit = std::min({static_cast<double>(maxTokens), tokenLimit(repository, sentenceConfig),
                                   config.at("max_position_embeddings").get<double>() - firstPosition});
    Weights weights{name,
                    {.layers = size("num_hidden_layers", "n_layers"),
                     .width = size("hidden_size", "dim"),
                     .heads = size("num_attention_heads", "n_heads"),
                     .inner = size("intermediate_size", "hidden_dim"),
                     .maxTokens = static_cast<int64_t>(limit),
                     .epsilon = config.value("layer_norm_eps", 1e-12F),
                     .poolsFirstToken = poolsFirstToken(repository, name)}};
    const Path tokenizer = repository.require("tokenizer.json");
    weights.tokenizer =
        sentenceConfig.value("do_lower_case", false) ? lowercasing(tokenizer) : readFile(tokenizer);
    copyArrays(Published(repository.require("model.safetensors")), family.names, firstPosition, weights);
    weights.check(name);
    return weights;
}

}  // namespace

Weights readPretrained(const std::string& name, int maxTokens, const Progress& progress) {
    try {
        return read(name, maxTokens, progress);
    } catch (const Json::exception& error) {
        fail("{}: its settings can't be read: {}. Choose another encoder.", name, error.what());
    } catch (const c10::Error& error) {
        fail("{}: its weights don't match its settings: {}. Download it again.", name,
             error.what_without_backtrace());
    }
}

}  // namespace taxo::encoder
