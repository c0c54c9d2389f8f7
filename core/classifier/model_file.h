#pragma once

#include "core/classifier/classifier.h"
#include "core/prediction/labeller.h"

/// A model file is a TensorFile whose metadata says what its arrays are. See docs/model-file.md.
namespace taxo {

struct ModelHeader {
    TrainSettings settings;
    std::shared_ptr<const Taxonomy> taxonomy;  ///< The tree that it was trained on.
    DecisionRule rule;
};

/// Labels that people have fixed for certain texts. Only hashes of the texts are kept.
class Pins {
public:
    Pins() = default;
    Pins(const Project& project, const Taxonomy& taxonomy);
    Pins(const Json& json, const Taxonomy& taxonomy);

    const NodeSet* find(std::string_view text) const;
    Json toJson(const Taxonomy& taxonomy) const;

private:
    std::map<std::uint64_t, NodeSet> labels_;
};

/// Everything between a model's scores and the labels that users get.
struct Labelling {
    Labeller labeller;
    Pins pins;
};

void writeHeader(TensorFile& file, const ModelHeader& header);
/// Fails if this isn't a Taxoscope model, or one from a later version.
ModelHeader readHeader(const TensorFile& file);

TensorFile readModelFile(const Path& file);
/// Fails with advice if the run's weights were freed.
TensorFile readModelFile(const Project& project, const Run& run);

/// By today's tree, rule and pins.
Labelling labellingOf(const Project& project, RunId run);
/// As in its project when the file was exported.
Labelling labellingOf(const TensorFile& file, const ModelHeader& header);

/// Writes a run's model, or the current one, so that the file alone labels as the project does today.
void exportModel(const Project& project, std::optional<RunId> run, const Path& target);

}  // namespace taxo
