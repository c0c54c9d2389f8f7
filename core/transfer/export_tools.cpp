#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/corpus_reader.h"
#include "core/formats/sources.h"
#include "core/formats/table_writer.h"
#include "core/formats/taxonomy_writer.h"
#include "core/formats/written.h"
#include "core/transfer/exporter.h"

namespace taxo {
namespace {

Json recordOf(const Document& document) {
    Json record{{"id", document.key},
                {"text", document.text},
                {"split", splitName(document.split)},
                {"weight", document.weight}};
    if (document.annotation.origin == LabelOrigin::Model) record[kOriginColumn] = "model";
    return record;
}

/// With the columns that the document brought along, but for those that would pass for the task's own.
Json taskDataOf(const Document& document) {
    Json data = document.metadata.empty() ? Json::object() : Json::parse(document.metadata);
    for (const char* key : {"labels", "label", "annotations", "predictions"})
        if (data.contains(key)) data[fmt::format("{} (imported)", key)] = Json(data[key]), data.erase(key);
    data.update(recordOf(document));
    return data;
}

Json labelStudioResult(const Taxonomy& taxonomy, const NodeSet& nodes) {
    Json paths = Json::array();
    for (const NodeIndex node : nodes) paths.push_back(taxonomy.names(node));
    if (paths.empty()) return paths;
    return Json::array({{{"from_name", kLabelStudioControl},
                         {"to_name", kLabelStudioObject},
                         {"type", "taxonomy"},
                         {"value", {{"taxonomy", paths}}}}});
}

}  // namespace

void Exporter::forEachLabelled(const std::function<void(const Document&, const NodeSet&)>& visit) {
    std::int64_t leftOut = 0;
    forEachChosen([&](const Document& document) {
        const auto& labels = document.annotation.labels;
        if (labels && (!labels->empty() || format_ != "fasttext"))
            visit(document, taxonomy_->indices(*labels));
        else
            ++leftOut;
    });
    report_.rows -= leftOut;
    if (leftOut > 0)
        report_.notes.push_back(phrase("Documents left out, since they have no label: {}.", leftOut));
    if (!request_.split)
        report_.notes.emplace_back(
            phrase("The file holds all splits. To train on it, export each split to its own."));
}

void Exporter::writeBeside(std::string_view suffix, const std::string& format, std::string_view what) {
    const Path file = request_.file.string() + std::string(suffix);
    writeTaxonomy(file, format, *taxonomy_);
    report_.notes.push_back(phrase("{} is in {}.", what, file.string()));
}

void Exporter::writeFastText() {
    writeTextFile(request_.file, [&](std::ostream& out) {
        forEachLabelled([&](const Document& document, const NodeSet& labels) {
            for (const std::string& path : taxonomy_->paths(labels))
                out << kFastTextPrefix
                    << replaced(replaced(replaced(onOneLine(path), "%", "%25"), " > ", ">"), " ", "%20")
                    << ' ';
            // fastText would take such a word in the text for a label.
            out << replaced(onOneLine(document.text), kFastTextPrefix, "_ _label__") << '\n';
        });
    });
}

void Exporter::writeHiagm() {
    const std::vector<std::string> names = hiagmNames(*taxonomy_);
    writeTextFile(request_.file, [&](std::ostream& out) {
        forEachLabelled([&](const Document& document, const NodeSet& labels) {
            Json record = recordOf(document);
            record["token"] = record["label"] = Json::array();
            for (const Token& token : tokenize(document.text)) record["token"].push_back(token.text);
            for (const NodeIndex node : taxonomy_->withAncestors(labels))
                record["label"].push_back(names[node]);
            out << toLine(record) << '\n';
        });
    });
    writeBeside(".taxonomy", "hiagm", phrase("The taxonomy"));
}

void Exporter::writeLabelStudio() {
    std::optional<RunPredictions> predictions;
    if (request_.run || currentRun(project_))
        predictions.emplace(project_, requireRun(project_, request_.run).id);
    writeTextFile(request_.file, [&](std::ostream& out) {
        out << '[';
        forEachChosen([&](const Document& document) {
            Json task{{"data", taskDataOf(document)},
                      {"annotations", Json::array()},
                      {"predictions", Json::array()}};
            // What a model labelled goes out as a prediction, so that it comes back as truth only once
            // confirmed.
            if (const auto& labels = document.annotation.labels) {
                const bool byModel = task["data"].erase(kOriginColumn) > 0;
                task[byModel ? "predictions" : "annotations"].push_back(
                    {{"result", labelStudioResult(*taxonomy_, taxonomy_->indices(*labels))}});
            }
            if (const auto prediction = predictions ? predictions->read(project_, document.id) : std::nullopt)
                task["predictions"].push_back(
                    {{"model_version", fmt::format("Taxoscope run {}", number(predictions->run()))},
                     {"score", confidence(*prediction)},
                     {"result", labelStudioResult(*taxonomy_, prediction->labels)}});
            out << (report_.rows == 1 ? "\n" : ",\n") << toLine(task);
        });
        out << "\n]\n";
    });
    writeBeside(".xml", "label-studio", phrase("The labelling configuration"));
}

}  // namespace taxo
