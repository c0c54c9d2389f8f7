#include "ui/review/label_box.h"

#include <QAction>

#include "ui/curation/edit_dialog.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kLabelsShown = 12;

QPushButton* buttonFor(QAction* action, const QString& text, Look look = Look::Plain) {
    QPushButton* button = makeButton(text + "  " + action->shortcut().toString(), look);
    button->setAccessibleName(action->text());
    button->setEnabled(action->isEnabled());
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

}  // namespace

LabelBox::LabelBox(Corrections& corrections, bool withChoices)
    : corrections_(corrections), session_(corrections.session()) {
    auto* card = new QWidget;
    setSurface(card, Surface::Notice);
    makeColumn(card, {suggested_, reason_}, 10, 4);
    suggestion_ = new Section(tr("Suggested"), {card});
    auto* labels = new Section(tr("Labels"));
    labels->body()->addLayout(labels_);
    labels->body()->addWidget(marks_);

    const Corrections::Actions& actions = corrections.actions();
    auto* column = makeColumn(this, {labels, suggestion_}, 0, 10);
    column->addLayout(makeRow(nullptr,
                              {buttonFor(actions.accept, tr("Accept"), Look::Primary),
                               buttonFor(actions.keep, tr("Keep")), buttonFor(actions.other, tr("Other…"))},
                              0, 6));
    if (withChoices) {
        column->addLayout(
            makeRow(nullptr,
                    {buttonFor(actions.skip, tr("Skip")), buttonFor(actions.nowhere, tr("Nowhere")),
                     buttonFor(actions.flag, tr("Flag"))},
                    0, 6));
        choices_ = new BarList(tr("Choices"), BarList::Bars::None);
        column->addWidget(new Section(tr("Or pick by number"), {choices_}));
        connect(choices_, &BarList::opened, this,
                [this](int row) { corrections_.choose(corrections_.choices().at(row)); });
    }
    connect(&corrections, &Corrections::changed, this, &LabelBox::follow);
    hide();
}

void LabelBox::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    follow();
}

void LabelBox::follow() {
    const auto& document = session_.focus().document();
    setVisible(document.has_value());
    if (!document || !isVisible()) return;
    showLabels(document->annotation);
    const auto suggestion = corrections_.suggestion();
    suggestion_->setVisible(suggestion.has_value());
    if (suggestion) {
        suggested_->setText(labelsText(session_.taxonomy(), suggestion->labels, true));
        reason_->setText(suggestion->reason);
    }
    if (choices_) showChoices();
}

void LabelBox::showLabels(const Annotation& annotation) {
    const Taxonomy& taxonomy = session_.taxonomy();
    const NodeSet nodes = session_.focus().labels().value_or(NodeSet());
    clearLayout(labels_);
    if (nodes.empty())
        labels_->addWidget(makeLabel(labelsText(taxonomy, annotation.labels), Type::Body, Tone::Muted));
    for (const NodeIndex node : std::span(nodes).first(std::min(kLabelsShown, nodes.size()))) {
        auto* chip = new QWidget;
        QPushButton* remove = makeButton("×", Look::Link);
        remove->setAccessibleName(tr("Remove the label %1").arg(oneLine(taxonomy.name(node))));
        setSurface(chip, Surface::Soft);
        auto* row = makeRow(chip, {makeParagraph(pathText(taxonomy, node)), remove});
        row->setContentsMargins(10, 5, 8, 5);
        row->setStretch(0, 1);
        connect(remove, &QPushButton::clicked, this,
                [this, id = taxonomy.id(node)] { corrections_.toggle(id); });
        labels_->addWidget(chip);
    }
    QStringList marks;
    if (nodes.size() > kLabelsShown) marks << tr("%1 more").arg(nodes.size() - kLabelsShown);
    if (annotation.origin == LabelOrigin::Model) marks << tr("Given by the model");
    if (annotation.reviewed) marks << tr("Reviewed");
    if (annotation.pinned) marks << tr("Pinned");
    if (annotation.flagged) marks << tr("Flagged");
    if (!annotation.note.empty()) marks << tr("Note: %1").arg(oneLine(annotation.note));
    marks_->setText(marks.join(" · "));
    marks_->setVisible(!marks.isEmpty());
}

void LabelBox::showChoices() {
    const Taxonomy& taxonomy = session_.taxonomy();
    std::vector<BarList::Row> rows;
    for (const NodeId id : corrections_.choices()) {
        const NodeIndex node = taxonomy.find(id).value();
        const NodeIndex parent = taxonomy.parent(node);
        const QString under = parent == kRoot ? QString() : "  ·  " + oneLine(taxonomy.name(parent));
        rows.push_back(
            {.name = QString::number(rows.size() + 1) + "   " + oneLine(taxonomy.name(node)) + under,
             .tip = pathText(taxonomy, node)});
    }
    choices_->parentWidget()->setVisible(!rows.empty());
    choices_->setRows(std::move(rows));
}

}  // namespace taxo::ui
