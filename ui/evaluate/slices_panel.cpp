#include "ui/evaluate/slices_panel.h"

#include "core/evaluation/node_figures.h"
#include "core/listing/figure_filters.h"
#include "ui/plots/figure_table.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

SlicesPanel::SlicesPanel(Session& session) : session_(session) {
    auto* content = new QWidget;
    tables_ = makeColumn(content, {}, 12, 18);
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setWidget(content);
    area->setFocusPolicy(Qt::NoFocus);
    makeColumn(this, {area});
}

void SlicesPanel::setSlicings(const Scope& scope, const Slicings& slicings) {
    clearLayout(tables_);
    for (const Slicing* slicing : slicings.all()) {
        const auto slices = std::make_shared<std::vector<Slice>>(slicing->slices);
        const auto open = [this, scope, slices](int row) {
            session_.showDocuments(filterOf(scope, slices->at(row)));
        };
        const auto metric = [&](const QString& title, double Metrics::* member, bool meter = false) {
            FigureTable::Column column = FigureTable::percents(
                title, [slices, member](int row) { return slices->at(row).metrics.*member / 100; });
            column.meter = meter;
            return column;
        };
        const QString name = oneLine(slicing->name);
        auto* table = new FigureTable(tr("Figures by %1").arg(name));
        table->setRows(std::ssize(*slices),
                       {{name, [slices](int row) { return oneLine(slices->at(row).name); }, {}, open},
                        FigureTable::counts(
                            tr("Texts"), [slices](int row) { return slices->at(row).texts; }, open),
                        metric(tr("Micro-F1"), &Metrics::microF1, true),
                        metric(tr("Macro-F1"), &Metrics::macroF1),
                        metric(tr("Precision"), &Metrics::precision),
                        metric(tr("Recall"), &Metrics::recall)},
                       [slices](int row) { return slices->at(row).texts < kFewTexts; });
        table->fitRows();
        tables_->addWidget(table);
    }
    tables_->addStretch();
}

}  // namespace taxo::ui
