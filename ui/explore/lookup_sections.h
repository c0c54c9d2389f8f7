#pragma once

#include "ui/explore/focus_section.h"
#include "ui/theme/bar_list.h"

namespace taxo::ui {

/// The training texts that are most like the focused one, with their labels.
class SimilarSection : public FocusSection {
    Q_OBJECT
public:
    explicit SimilarSection(Session& session);

private:
    bool refresh() override;

    BarList* list_;
    Reader reader_;
    std::vector<DocumentId> documents_;
    std::tuple<std::string, std::optional<DocumentId>, StepId> listedFor_;
};

/// The words that the model links most strongly with the focused node.
class WordsSection : public FocusSection {
    Q_OBJECT
public:
    explicit WordsSection(Session& session);

private:
    bool refresh() override;

    BarList* list_;
    std::pair<RunId, NodeId> listedFor_{};
};

}  // namespace taxo::ui
