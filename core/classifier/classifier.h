#pragma once

#include <memory>

#include "core/base/progress.h"
#include "core/classifier/safetensors.h"
#include "core/jobs/settings.h"
#include "core/prediction/decoding.h"
#include "core/prediction/explanation.h"
#include "core/store/runs.h"

namespace taxo {

/// A trained model of any preset. Node indices are those of the tree that it was trained on.
class Classifier {
public:
    virtual ~Classifier() = default;

    /// Each text's pruned() scores, which don't depend on the other texts. Uses all threads.
    virtual std::vector<Scores> score(std::span<const std::string> texts) const = 0;
    /// The same for a project's documents, whose vectors a model may cache there.
    virtual std::vector<Scores> scoreInProject(std::span<const std::string> texts,
                                               Project& /*project*/) const {
        return score(texts);
    }
    /// Tokens, and the `top` likeliest nodes, with those of `also` after them. The caller adds the labels.
    virtual Explanation explain(const std::string& text, int top, const NodeSet& also) const = 0;
    /// One for each node.
    virtual std::vector<EdgeWeights> edges() const = 0;
    virtual std::vector<WeightedWord> strongestWords(NodeIndex node, int count) const = 0;

    /// Adds what the preset's loader needs besides the tree and the settings. The tensors may point into
    /// the model.
    virtual void save(TensorFile& file) const = 0;
};

struct Example {
    std::string text;
    NodeSet labels;  ///< The deepest nodes. Empty: belongs nowhere.
    float weight = 1;
};

struct TrainingTask {
    std::shared_ptr<const Taxonomy> taxonomy;
    std::vector<Example> train;
    std::vector<Example> val;
    TrainSettings settings;
    Project* project = nullptr;  ///< For its cache of vectors, where there is one.
    Progress progress = ignoreProgress;
    std::function<void(const CurvePoint&)> onEpoch = [](const CurvePoint&) {};
    std::function<void(std::string_view)> onNote = [](std::string_view) {};  ///< For the user to read.
    bool valIsHeldOut =
        false;  ///< The project has no validation split, so `val` is part of its training one.

    /// A preset that trains for long hands over what it needs to go on, and gets it back when resumed.
    std::function<void(TensorFile&)> onCheckpoint;
    const TensorFile* checkpoint = nullptr;
};

struct TrainedModel {
    std::unique_ptr<Classifier> classifier;
    DecisionRule rule;
    TrainSettings settings;  ///< With the preset's defaults filled in.
};

struct TrainingCost {
    double seconds = 0;  ///< If every epoch runs.
    std::uint64_t bytes = 0;
    std::string refusal;  ///< Why the model won't fit and what would, or empty.
};

/// What a preset gives the engine, which lists them in core/engine/presets.cpp.
struct Preset {
    TrainedModel (*train)(const TrainingTask& task) = nullptr;
    /// Checks what it reads: the file may be damaged. A copy of `file` keeps its bytes alive.
    std::unique_ptr<Classifier> (*load)(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                        const TrainSettings& settings) = nullptr;
    TrainingCost (*estimate)(const TrainingTask& task) = nullptr;  ///< Optional.
};

}  // namespace taxo
