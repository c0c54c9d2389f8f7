#pragma once

#include "core/evaluation/errors.h"
#include "core/evaluation/held_out.h"
#include "core/evaluation/place.h"
#include "core/evaluation/ranges.h"

namespace taxo {

/// Which documents to list. The fields combine with "and", and one that is left alone doesn't filter.
/// Those that compare labels with predictions match only documents that evaluation counts.
struct DocumentFilter {
    /// How a document stands to `branch`. Mistaken: the label or the prediction of an error lies in it.
    enum class Relation { Labelled, Predicted, Either, Hit, Missed, Extra, Mistaken };
    /// Judged: its labels count as truth, and it has a prediction.
    enum class State { Any, Labelled, Unlabelled, Nowhere, Judged, ModelLabelled, Flagged, Pinned, Noted };
    enum class Outcome { Any, Right, Wrong };
    struct Change {
        RunId before{};
        bool fixed = true;  ///< Wrong before and right now. Else the reverse.

        bool operator==(const Change&) const = default;
    };

    std::string words;
    std::optional<Split> split;
    std::vector<std::pair<std::string, std::string>> metadata;
    std::optional<NodeId> branch;
    Relation relation = Relation::Labelled;
    State state = State::Any;
    Outcome outcome = Outcome::Any;
    std::optional<ErrorKind> errorKind;
    std::optional<int> errorLevel;
    std::optional<Confusion> confusion;
    std::optional<Range> confidence;
    std::optional<Range> length;     ///< In words.
    std::optional<int> level;        ///< Has a label on this level or deeper, counting from 1.
    std::optional<Range> frequency;  ///< Lies in a branch with so many training texts.
    std::optional<Change> change;

    /// Whose predictions the fields above and the list's columns mean. Without a run: the current one.
    std::optional<RunId> run;
    PredictionSource source = PredictionSource::Model;

    /// Exactly the cases of the scope.
    static DocumentFilter of(const Scope& scope);
    bool operator==(const DocumentFilter&) const = default;
};

/// One condition of a filter in plain words, such as "Under Cat Food", and the filter without it.
struct FilterPart {
    std::string text;
    DocumentFilter rest;
};

/// Leaves out the words, which a search box shows.
std::vector<FilterPart> filterParts(const DocumentFilter& filter, const Taxonomy& taxonomy);

void to_json(Json& json, const DocumentFilter& filter);
void from_json(const Json& json, DocumentFilter& filter);

}  // namespace taxo
