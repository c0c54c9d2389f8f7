#pragma once

#include "ui/explore/focus_section.h"
#include "ui/explore/token_view.h"
#include "ui/theme/bar_list.h"

namespace taxo::ui {

/// The text, with its tokens shaded for the focused node.
class TextSection : public FocusSection {
    Q_OBJECT
public:
    explicit TextSection(Session& session);

private:
    bool refresh() override;
    QString note() const;

    TokenView* tokens_;
    Segments* shading_;
    QPushButton* more_;
    QLabel* note_;
    std::optional<DocumentId> widened_;
};

/// The tokens that count most for or against the focused node.
class EvidenceSection : public FocusSection {
    Q_OBJECT
public:
    explicit EvidenceSection(Session& session);

private:
    bool refresh() override;

    BarList* bars_;
    std::vector<int> tokens_;
};

/// The probability at each step down to the focused node beside the prior, and what the tree added.
class PathSection : public FocusSection {
    Q_OBJECT
public:
    explicit PathSection(Session& session);

private:
    bool refresh() override;

    BarList* steps_;
    BarList* messages_;
    Section* structure_;
    std::vector<NodeId> nodes_;
};

/// The selected document's id, split, weight and other columns.
class FactsSection : public FocusSection {
    Q_OBJECT
public:
    explicit FactsSection(Session& session);

private:
    bool refresh() override;

    BarList* facts_;
};

/// The tokens whose weights are largest in size, largest first.
std::vector<int> strongestTokens(const std::vector<double>& weights, std::size_t count);

}  // namespace taxo::ui
