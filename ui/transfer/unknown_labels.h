#pragma once

#include <QComboBox>
#include <QTableWidget>

#include "core/transfer/import.h"

namespace taxo::ui {

/// The labels that found no node, each to be mapped to one, added, or left out.
class UnknownLabels : public QWidget {
    Q_OBJECT
public:
    UnknownLabels();

    void setLabels(std::vector<UnknownLabel> labels, std::shared_ptr<const Taxonomy> taxonomy);
    const LabelChoices& choices() const { return choices_; }

signals:
    void edited();

private:
    enum class Choice { Leave, Nearest, Target, Add };
    void choose(Choice choice);
    void offerTargets(int row);
    void completeTarget(const QString& typed);
    void showChoice(int row);

    std::vector<UnknownLabel> labels_;
    std::shared_ptr<const Taxonomy> taxonomy_;
    LabelChoices choices_;
    QTableWidget* table_ = new QTableWidget(0, 4);
    QComboBox* target_ = new QComboBox;
};

}  // namespace taxo::ui
