#pragma once

#include <set>

#include "core/base/progress.h"
#include "core/store/predictions.h"

namespace taxo {

/// Which predictions are judged, on which documents.
struct Scope {
    RunId run{};
    PredictionSource source = PredictionSource::Model;
    std::optional<Split> split = Split::Test;

    /// Every labelled document, each predicted by a model that didn't train on it.
    static Scope crossValidated(RunId run) { return {run, PredictionSource::CrossValidation, std::nullopt}; }
    bool operator==(const Scope&) const = default;
};

enum class Weighting { Texts, Traffic };

/// A document whose labels count as truth, beside its prediction.
struct Case {
    DocumentId id{};
    double traffic = 1;
    std::span<const NodeIndex> labelled;  ///< The deepest nodes, as are the predicted ones.
    std::span<const NodeIndex> predicted;
    std::span<const Score> scores;
    float confidence = 0;

    double weight(Weighting weighting) const { return weighting == Weighting::Traffic ? traffic : 1; }
    bool isRight() const;
};

/// The cases of a scope, ascending by id, packed so that a million fit in memory. Threads may share it.
class HeldOut {
public:
    HeldOut(std::shared_ptr<const Taxonomy> taxonomy, Scope scope);
    /// `rule` tries another than the run's own.
    static HeldOut read(const Project& project, const Scope& scope, const Progress& progress = ignoreProgress,
                        const std::optional<DecisionRule>& rule = std::nullopt);

    void add(DocumentId id, double traffic, std::span<const NodeIndex> labelled,
             const Prediction& prediction);

    /// As read() would give them, after the annotations of these documents have changed.
    HeldOut revised(const Project& project, const RunPredictions& stored,
                    const std::set<DocumentId>& changed) const;
    HeldOut only(const std::function<bool(DocumentId)>& keep) const;

    const Taxonomy& taxonomy() const { return *taxonomy_; }
    const std::shared_ptr<const Taxonomy>& sharedTaxonomy() const { return taxonomy_; }
    const Scope& scope() const { return scope_; }
    double traffic() const { return traffic_; }
    /// Whether the documents differ in weight.
    bool hasTraffic() const { return hasTraffic_; }
    /// Labelled documents that were left out because the run hasn't scored them.
    std::int64_t unscored() const { return unscored_; }

    std::size_t size() const { return rows_.size() - 1; }
    bool empty() const { return size() == 0; }
    Case operator[](std::size_t index) const;
    std::optional<std::size_t> find(DocumentId id) const;

    struct Iterator {
        const HeldOut* cases;
        std::size_t index;

        Case operator*() const { return (*cases)[index]; }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }

private:
    /// A row's lists start where those of the row before end.
    struct Row {
        DocumentId id{};
        double traffic = 0;
        std::uint32_t labelledEnd = 0;
        std::uint32_t predictedEnd = 0;
        std::uint32_t scoresEnd = 0;
        float confidence = 0;
    };

    void append(const Case& text);

    std::shared_ptr<const Taxonomy> taxonomy_;
    Scope scope_;
    std::vector<Row> rows_{Row{}};
    NodeSet nodes_;
    Scores scores_;
    double traffic_ = 0;
    bool hasTraffic_ = false;
    std::int64_t unscored_ = 0;
};

}  // namespace taxo
