#include "ui/explore/inspector.h"

#include "ui/explore/heat_map.h"
#include "ui/explore/lookup_sections.h"
#include "ui/explore/overview.h"
#include "ui/explore/text_sections.h"

namespace taxo::ui {
namespace {

constexpr int kSpacing = 24;

/// Draws a line between any two sections that are in sight.
class Sheet : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), colours().panel);
        for (const QWidget* section : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            if (section->isVisible() && section->height() > 0 && section->y() > kSpacing * 2)
                painter.fillRect(section->x(), section->y() - kSpacing / 2 - 1, section->width(), 1,
                                 colours().line);
    }

    bool event(QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest) update();
        return QWidget::event(event);
    }
};

}  // namespace

Inspector::Inspector(Session& session) : added_(makeColumn(nullptr, {}, 0, kSpacing)) {
    auto* sheet = new Sheet;
    column_ = makeColumn(sheet,
                         {new Overview(session), new TextSection(session), new EvidenceSection(session),
                          new SimilarSection(session), new PathSection(session), new HeatSection(session),
                          new WordsSection(session), new FactsSection(session), nullptr},
                         15, kSpacing);
    constexpr int kAfterEvidence = 3;
    column_->insertLayout(kAfterEvidence, added_);
    setAccessibleName(tr("Inspector"));
    setWidget(sheet);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
    setMinimumWidth(280);
}

}  // namespace taxo::ui
