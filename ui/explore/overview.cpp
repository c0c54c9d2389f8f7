#include "ui/explore/overview.h"

#include "core/listing/figure_filters.h"

namespace taxo::ui {

Overview::Overview(Session& session)
    : FocusSection(session, {}),
      figures_(new FigureRow),
      advice_(makeParagraph({}, Type::Body, Tone::Muted)),
      errors_(makeButton(tr("List its errors"), Look::Link)) {
    body()->addWidget(figures_);
    body()->addWidget(errors_, 0, Qt::AlignLeft);
    body()->addSpacing(6);
    body()->addWidget(advice_);
    connect(&session.figures(), &Figures::changed, this, &Overview::follow);
    connect(&session.jobs(), &Jobs::changed, this, [this, &session] {
        if (!session.state().run) follow();
    });
    connect(errors_, &QPushButton::clicked, this, [&session] {
        session.showDocuments(
            filterOf(session.figures().scope(), &DocumentFilter::outcome, DocumentFilter::Outcome::Wrong));
    });
}

bool Overview::refresh() {
    const auto& census = session().figures().census();
    if (!focus().empty() || focus().node() || !census) return false;
    const auto& run = session().state().run;
    const auto& verdict = session().figures().verdict();
    const bool judged = run && verdict && !verdict->cases.empty();
    errors_->setVisible(judged);
    if (judged) {
        const Metrics& metrics = verdict->metrics;
        setTitle(tr("Run %1 · %2").arg(number(run->id)).arg(session().figures().scopeName()));
        figures_->setFigures({{QString::number(metrics.microF1, 'f', 1), tr("Micro-F1")},
                              {QString::number(metrics.macroF1, 'f', 1), tr("Macro-F1")},
                              {countText(verdict->cases.size()), tr("texts")}});
    } else {
        setTitle(tr("Project"));
        figures_->setFigures({{countText(session().taxonomy().size()), tr("nodes")},
                              {countText(census->documents.all), tr("texts")},
                              {countText(census->documents.labelled), tr("labelled")}});
    }
    if (run)
        advice_->setText(
            tr("Select a text below, or type one above, to see where the model puts it and why.\n\n"
               "Select a node to list its texts, and to see what it is confused with."));
    else if (!session().jobs().all().empty())
        advice_->setText(tr("The window stays usable while a job runs. The status bar shows how far it is."));
    else if (session().taxonomy().empty())
        advice_->setText(tr("Import a taxonomy, or texts with labels, to begin."));
    else
        advice_->setText(
            tr("There is no model yet. Press Train, and the tree shows its answer for any text."));
    return true;
}

}  // namespace taxo::ui
