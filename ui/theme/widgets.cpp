#include "ui/theme/widgets.h"

#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

/// The style sheet picks by these properties.
void setStyleProperty(QWidget* widget, const char* name, const char* value) {
    if (widget->property(name).toString() == value) return;
    widget->setProperty(name, value);
    if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

void dress(QLabel* label, Type type, Tone tone) {
    label->setTextFormat(Qt::PlainText);
    label->setFont(fontOf(type));
    setTone(label, tone);
}

template <class Layout>
Layout* makeBox(QWidget* parent, std::initializer_list<QWidget*> widgets, int margin, int spacing) {
    auto* layout = new Layout(parent);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) widget ? layout->addWidget(widget) : layout->addStretch(1);
    return layout;
}

}  // namespace

QLabel* makeLabel(const QString& text, Type type, Tone tone) {
    auto* label = new QLabel;
    dress(label, type, tone);
    label->setText(text);
    return label;
}

QLabel* makeParagraph(const QString& text, Type type, Tone tone) {
    QLabel* label = makeLabel(text, type, tone);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QSplitter* divide(QSplitter* splitter, const QString& name, const QList<QWidget*>& parts,
                  const QList<int>& sizes, std::optional<int> stretching) {
    splitter->setObjectName(name);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (QWidget* part : parts) splitter->addWidget(part);
    if (stretching) splitter->setStretchFactor(*stretching, 1);
    splitter->setSizes(sizes);
    return splitter;
}

void setTone(QLabel* label, Tone tone) {
    constexpr std::array kNames{"plain", "muted", "warning"};
    setStyleProperty(label, "tone", kNames[static_cast<int>(tone)]);
}

QPushButton* makeButton(const QString& text, Look look) {
    constexpr std::array kNames{"plain", "primary", "chip", "link", "tab", "segment"};
    auto* button = new QPushButton(text);
    setStyleProperty(button, "look", kNames[static_cast<int>(look)]);
    button->setFocusPolicy(Qt::TabFocus);
    if (look == Look::Primary || look == Look::Tab) button->setFont(fontOf(Type::Strong));
    if (look == Look::Link || look == Look::Chip) button->setCursor(Qt::PointingHandCursor);
    return button;
}

void setSurface(QWidget* widget, Surface surface) {
    constexpr std::array kNames{"panel", "canvas", "top", "line", "card", "soft", "notice", "segments"};
    widget->setAttribute(Qt::WA_StyledBackground);
    setStyleProperty(widget, "surface", kNames[static_cast<int>(surface)]);
}

QWidget* makeDivider() {
    auto* line = new QWidget;
    line->setFixedHeight(1);
    setSurface(line, Surface::Line);
    return line;
}

QVBoxLayout* makeColumn(QWidget* parent, std::initializer_list<QWidget*> widgets, int margin, int spacing) {
    return makeBox<QVBoxLayout>(parent, widgets, margin, spacing);
}

QHBoxLayout* makeRow(QWidget* parent, std::initializer_list<QWidget*> widgets, int margin, int spacing) {
    return makeBox<QHBoxLayout>(parent, widgets, margin, spacing);
}

void clearLayout(QLayout* layout) {
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        if (item->layout()) clearLayout(item->layout());
        delete item;
    }
}

void styleTable(QTableView* table, const QString& accessibleName) {
    table->setAccessibleName(accessibleName);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultSectionSize(29);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setFont(fontOf(Type::Caption));
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

ElidedLabel::ElidedLabel(Type type, Tone tone) {
    dress(this, type, tone);
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.drawText(contentsRect(), static_cast<int>(alignment()),
                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1));
}

Section::Section(const QString& title, std::initializer_list<QWidget*> content)
    : title_(new ElidedLabel(Type::Caption, Tone::Muted)), body_(makeColumn(nullptr, content, 0, 6)) {
    makeColumn(this, {title_}, 0, 6)->addLayout(body_, 1);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setTitle(title);
}

void Section::setTitle(const QString& title) {
    title_->setText(title);
    setAccessibleName(title);
}

Segments::Segments(const QStringList& choices) {
    setSurface(this, Surface::Segments);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QHBoxLayout* row = makeRow(this, {}, 2, 0);
    for (const QString& choice : choices) {
        QPushButton* button = makeButton(choice, Look::Segment);
        button->setCheckable(true);
        buttons_.addButton(button, row->count());
        row->addWidget(button);
    }
    setCurrent(0);
    connect(&buttons_, &QButtonGroup::idToggled, this, [this](int choice, bool checked) {
        if (checked) emit changed(choice);
    });
}

FigureRow::FigureRow() {
    makeRow(this);
}

void FigureRow::setFigures(const std::vector<Figure>& figures) {
    clearLayout(layout());
    for (const Figure& figure : figures) {
        auto* cell = new QWidget;
        makeColumn(cell,
                   {makeLabel(figure.value, Type::Figure), makeLabel(figure.name, Type::Small, Tone::Muted)},
                   0, 0);
        cell->setToolTip(plainTip(figure.tip));
        layout()->addWidget(cell);
    }
}

EmptyState::EmptyState(const QString& title, const QString& advice, const QString& action)
    : title_(makeParagraph({}, Type::Large)),
      advice_(makeParagraph({}, Type::Body, Tone::Muted)),
      button_(makeButton({}, Look::Primary)) {
    QVBoxLayout* column = makeColumn(this, {nullptr, title_, advice_, button_, nullptr}, 20);
    column->setAlignment(button_, Qt::AlignHCenter);
    title_->setAlignment(Qt::AlignCenter);
    advice_->setAlignment(Qt::AlignCenter);
    connect(button_, &QPushButton::clicked, this, &EmptyState::triggered);
    setMessage(title, advice, action);
}

void EmptyState::setMessage(const QString& title, const QString& advice, const QString& action) {
    title_->setText(title);
    advice_->setText(advice);
    button_->setText(action);
    button_->setHidden(action.isEmpty());
}

}  // namespace taxo::ui
