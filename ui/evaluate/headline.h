#pragma once

#include <QComboBox>

#include "core/evaluation/evaluation.h"
#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// The run's metrics with their intervals, and the choice of texts and weights that they rest on.
class Headline : public QWidget {
    Q_OBJECT
public:
    explicit Headline(Session& session);

    void setEvaluation(const HeldOut& cases, const Evaluation& evaluation);

private:
    void showChoices();
    void chooseScope(int choice);
    QWidget* makeCount(const QString& name, std::int64_t count, const DocumentFilter& filter);

    Session& session_;
    QHBoxLayout* figures_;
    QComboBox* scope_;
    Segments* weighting_;
    QLabel* note_;
};

/// Gives every labelled text a prediction from a model that didn't train on it, and then judges on those.
void crossValidate(Session& session);

}  // namespace taxo::ui
