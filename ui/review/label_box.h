#pragma once

#include "ui/review/corrections.h"
#include "ui/theme/bar_list.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// The inspector's part for the selected document's labels: what it has, what is suggested, and the buttons.
class LabelBox : public QWidget {
    Q_OBJECT
public:
    /// `withChoices` adds the numbered choices, and the buttons that only a queue needs.
    LabelBox(Corrections& corrections, bool withChoices);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void showLabels(const Annotation& annotation);
    void showChoices();

    Corrections& corrections_;
    Session& session_;
    QVBoxLayout* labels_ = makeColumn(nullptr, {}, 0, 4);
    QLabel* marks_ = makeParagraph({}, Type::Small, Tone::Muted);
    QLabel* suggested_ = makeParagraph({}, Type::Strong);
    QLabel* reason_ = makeParagraph({}, Type::Small, Tone::Muted);
    Section* suggestion_;
    BarList* choices_ = nullptr;
};

}  // namespace taxo::ui
