#include "ui/documents/filter_bar.h"

#include "ui/documents/filter_menu.h"

namespace taxo::ui {

FilterBar::FilterBar(Session& session, DocumentTable& table)
    : session_(session),
      table_(table),
      search_(new QLineEdit),
      chips_(makeRow(nullptr, {}, 0, 6)),
      add_(makeButton(tr("+ Filter"), Look::Chip)),
      count_(makeLabel({}, Type::Body, Tone::Muted)) {
    search_->setAccessibleName(tr("Search texts"));
    search_->setPlaceholderText(tr("Search texts"));
    search_->setClearButtonEnabled(true);
    search_->setMinimumWidth(120);
    search_->setMaximumWidth(250);
    count_->setAccessibleName(tr("Rows"));
    add_->setMenu(new FilterMenu(session, this));
    QHBoxLayout* row = makeRow(this, {search_, add_, nullptr, count_}, 0, 6);
    row->insertLayout(1, chips_);
    row->setStretch(0, 20);
    row->setContentsMargins(12, 11, 14, 6);

    connect(search_, &QLineEdit::textEdited, this, [this](const QString& words) {
        DocumentFilter filter = session_.selection().filter;
        filter.words = words.toStdString();
        session_.setFilter(filter);
    });
    connect(search_, &QLineEdit::returnPressed, &table, [&table] {
        table.setFocus();
        table.selectRow(0);
    });
    connect(&session, &Session::selectionChanged, this, [this](const Selection& before) {
        if (before.filter != session_.selection().filter) showFilter();
    });
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & Changed::Taxonomy) showFilter();
    });
    connect(&session.figures(), &Figures::changed, this, &FilterBar::showCount);
    connect(&table, &DocumentTable::listed, this, &FilterBar::showCount);
}

void FilterBar::showFilter() {
    const DocumentFilter& filter = session_.selection().filter;
    if (search_->text() != qs(filter.words)) search_->setText(qs(filter.words));
    clearLayout(chips_);
    for (const FilterPart& part : filterParts(filter, session_.taxonomy())) {
        QPushButton* chip = makeButton(literal(oneLine(part.text, 44)) + "  ×", Look::Chip);
        chip->setToolTip(plainTip(tr("Remove the filter “%1”").arg(oneLine(part.text))));
        chip->setMinimumWidth(36);
        connect(chip, &QPushButton::clicked, this, [this, rest = part.rest] { session_.setFilter(rest); });
        chips_->addWidget(chip);
    }
}

void FilterBar::showCount() {
    const auto& census = session_.figures().census();
    const QString rows = countText(table_.documents().size());
    count_->setText(census ? tr("%1 of %2").arg(rows, countText(census->documents.all)) : rows);
}

}  // namespace taxo::ui
