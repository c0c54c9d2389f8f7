#include "core/classifier/model_file.h"

#include <zlib.h>
#include <nlohmann/json.hpp>

#include "core/base/hash.h"
#include "core/store/documents.h"
#include "core/store/predictions.h"
#include "core/store/run_files.h"

namespace taxo {
namespace {

constexpr std::string_view kFormat = "taxoscope-model";
constexpr int kVersion = 2;

std::uint64_t pinKey(std::string_view text) {
    return stableHash(folded(text));
}

/// Of the other metadata's keys and values, then the arrays' names and bytes, each in the order of the names.
std::string checksumOf(const TensorFile& file) {
    uLong sum = 0;
    const auto add = [&](std::initializer_list<std::string_view> parts) {
        for (const std::string_view part : parts)
            if (!part.empty()) sum = crc32_z(sum, reinterpret_cast<const Bytef*>(part.data()), part.size());
    };
    for (const auto& [key, value] : file.metadata)
        if (key != "crc32") add({key, value});
    for (const auto& [name, tensor] : file.tensors()) add({name, tensor.bytes});
    return std::to_string(sum);
}

template <class Value>
Value field(const TensorFile& file, const std::string& name) {
    try {
        return Json::parse(file.metadata.at(name)).get<Value>();
    } catch (const std::exception&) {
        fail("{}: the model's \"{}\" is damaged. Export the model again.", file.origin(), name);
    }
}

}  // namespace

Pins::Pins(const Project& project, const Taxonomy& taxonomy) {
    for (const Document& document : pinnedDocuments(project))
        labels_[pinKey(document.text)] = taxonomy.indices(*document.annotation.labels);
}

Pins::Pins(const Json& json, const Taxonomy& taxonomy) {
    for (const Json& pin : json) labels_[pin.at(0)] = taxonomy.indices(pin.at(1).get<std::vector<NodeId>>());
}

const NodeSet* Pins::find(std::string_view text) const {
    const auto found = labels_.empty() ? labels_.end() : labels_.find(pinKey(text));
    return found == labels_.end() ? nullptr : &found->second;
}

Json Pins::toJson(const Taxonomy& taxonomy) const {
    Json json = Json::array();
    for (const auto& [key, labels] : labels_) json.push_back({key, taxonomy.ids(labels)});
    return json;
}

void writeHeader(TensorFile& file, const ModelHeader& header) {
    file.metadata["format"] = kFormat;
    file.metadata["version"] = std::to_string(kVersion);
    file.metadata["settings"] = toLine(header.settings);
    file.metadata["taxonomy"] = toLine(*header.taxonomy);
    file.metadata["rule"] = toLine(header.rule);
}

ModelHeader readHeader(const TensorFile& file) {
    if (!file.metadata.contains("format") || file.metadata.at("format") != kFormat)
        fail("{}: this is not a Taxoscope model. Name a file from `export --model`.", file.origin());
    if (const int version = field<int>(file, "version"); version > kVersion)
        fail(
            "{}: this model comes from a newer Taxoscope (format {}; this one reads up to {}). Update "
            "Taxoscope.",
            file.origin(), version, kVersion);
    return {field<TrainSettings>(file, "settings"),
            std::make_shared<const Taxonomy>(field<Taxonomy>(file, "taxonomy")),
            field<DecisionRule>(file, "rule")};
}

TensorFile readModelFile(const Path& file) {
    std::ifstream in = openForReading(file);
    const bool plausible = in.ignore(sizeof(std::uint64_t)).get() == '{';  // else not worth reading whole
    std::string bytes(plausible ? std::filesystem::file_size(file) : 0, '\0');
    bytes.resize(in.seekg(0).read(bytes.data(), std::ssize(bytes)).gcount());
    TensorFile model = TensorFile::parse(std::move(bytes), file.string());
    if (model.metadata.contains("crc32") && model.metadata["crc32"] != checksumOf(model))
        fail("{}: this model file is damaged. Copy or export it again.", file.string());
    return model;
}

TensorFile readModelFile(const Project& project, const Run& run) {
    const std::string origin = phrase("{}, run {}", project.file().string(), number(run.id));
    if (run.modelBytes == 0) fail("{}: its weights were freed. Choose another run, or train again.", origin);
    return TensorFile::parse(readRunFile(project, run.id, RunFile::Model), origin);
}

Labelling labellingOf(const Project& project, RunId run) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const RunPredictions predictions(project, run);
    return {predictions.labeller(), Pins(project, predictions.labeller().taxonomy())};
}

Labelling labellingOf(const TensorFile& file, const ModelHeader& header) {
    if (!file.metadata.contains("output_taxonomy")) return {{header.taxonomy, header.taxonomy, header.rule}};
    const auto output = std::make_shared<const Taxonomy>(field<Taxonomy>(file, "output_taxonomy"));
    return {{header.taxonomy, output, header.rule, field<Successors>(file, "successors")},
            Pins(field<Json>(file, "pins"), *output)};
}

void exportModel(const Project& project, std::optional<RunId> wanted, const Path& target) {
    refuseProjectAsTarget(project, target);
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const Run run = requireRun(project, wanted);
    TensorFile file = readModelFile(project, run);
    const auto trained = readHeader(file).taxonomy;
    const auto [labeller, pins] = labellingOf(project, run.id);
    Successors successors;
    for (NodeIndex node = 0; node < trained->size(); ++node)
        if (const auto match = labeller.matches().at(node);
            match && labeller.taxonomy().id(*match) != trained->id(node))
            successors[trained->id(node)] = labeller.taxonomy().id(*match);
    file.metadata["rule"] = toLine(run.rule);
    file.metadata["output_taxonomy"] = toLine(labeller.taxonomy());
    file.metadata["successors"] = toLine(successors);
    file.metadata["pins"] = toLine(pins.toJson(labeller.taxonomy()));
    file.metadata["crc32"] = checksumOf(file);
    writeFile(target, [&](std::ostream& out) {
        for (const std::string_view part : file.serialise()) out << part;
    });
}

}  // namespace taxo
