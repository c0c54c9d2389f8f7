#include "ui/evaluate/matrix_panel.h"

#include "core/listing/figure_filters.h"
#include "ui/theme/offer.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

class Ramp : public QWidget {
public:
    explicit Ramp(Scale scale) : scale_(scale) { setFixedSize(44, 9); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QLinearGradient gradient(0, 0, width(), 0);
        gradient.setStops({{0, scaleColour(scale_, 0)}, {1, scaleColour(scale_, 1)}});
        QPainter(this).fillRect(rect(), gradient);
    }

private:
    Scale scale_;
};

}  // namespace

MatrixPanel::MatrixPanel(Session& session)
    : session_(session), reader_(session), model_(new MatrixModel(this)), view_(new MatrixView(*model_)) {
    const auto note = [](const QString& text) { return makeLabel(text, Type::Small, Tone::Muted); };
    makeColumn(this,
               {makeParagraph(tr("Rows are labels and columns are predictions. Click a name to unfold it, "
                                 "and a count to see its texts."),
                              Type::Small, Tone::Muted),
                view_},
               12)
        ->addLayout(makeRow(
            nullptr, {note(tr("Share of the row, 0 to 100%:")), new Ramp(Scale::Amount),
                      note(tr("on the diagonal")), new Ramp(Scale::Loss), note(tr("confused")), nullptr}));
    Offer::picture(view_, tr("Confusion matrix"));
    Offer::table(view_, tr("Confusion matrix"));
    connect(view_, &MatrixView::toggled, this, &MatrixPanel::toggle);
    connect(view_, &MatrixView::opened, this, [this](int row, int column) {
        const ConfusionMatrix& matrix = *model_->matrix();
        if (matrix.cell(row, column).texts > 0)
            session_.showDocuments(
                filterOf(scope_, &DocumentFilter::confusion, matrix.confusion(row, column)));
    });
    connect(&session.figures(), &Figures::verdictChanged, this, &LazyPanel::invalidate);
    connect(&session, &Session::selectionChanged, this, [this](const Selection& before) {
        const Selection& now = session_.selection();
        if (now.node != before.node && now.workspace == Workspace::Evaluate &&
            before.workspace == now.workspace)
            reveal();
    });
}

void MatrixPanel::refresh() {
    const auto verdict = session_.figures().verdict();
    if (!verdict) {
        reader_.cancel();
        model_->setMatrix(std::nullopt, {});
        return;
    }
    reader_.read(
        [verdict, unfolded = unfolded_](const Project&) { return ConfusionMatrix(verdict->cases, unfolded); },
        [this, scope = verdict->cases.scope()](ConfusionMatrix matrix) {
            scope_ = scope;
            take(std::move(matrix));
        });
}

void MatrixPanel::take(ConfusionMatrix matrix) {
    const QPoint scrolled(view_->horizontalScrollBar()->value(), view_->verticalScrollBar()->value());
    model_->setMatrix(std::move(matrix), session_.figures().weighting());
    view_->doItemsLayout();
    view_->horizontalScrollBar()->setValue(scrolled.x());
    view_->verticalScrollBar()->setValue(scrolled.y());
    const ConfusionMatrix& shown = *model_->matrix();
    for (int line = 0; wanted_ && line < model_->rowCount(); ++line)
        if (shown.taxonomy().id(shown.lines()[line].node) == wanted_)
            view_->setCurrentIndex(model_->index(line, line));
    if (std::exchange(revealing_, false))
        view_->scrollTo(view_->currentIndex(), QTableView::PositionAtCenter);
    wanted_.reset();
}

void MatrixPanel::toggle(int line) {
    const ConfusionMatrix& matrix = *model_->matrix();
    const NodeIndex node = matrix.lines()[line].node;
    if (node == kRoot) return;
    const NodeId id = matrix.taxonomy().id(node);
    if (matrix.taxonomy().isLeaf(node)) {
        session_.selectNode(id);
        return;
    }
    if (unfolded_.erase(id) == 0) unfolded_.insert(id);
    wanted_ = id;
    invalidate();
}

void MatrixPanel::reveal() {
    const Taxonomy& taxonomy = session_.taxonomy();
    const auto node = session_.selectedNode();
    if (!node) return;
    // Out of sight, only the last selection is worth showing.
    if (!isVisible()) unfolded_.clear();
    for (const NodeIndex ancestor : taxonomy.lineage(taxonomy.parent(*node)))
        unfolded_.insert(taxonomy.id(ancestor));
    wanted_ = taxonomy.id(*node);
    revealing_ = true;
    invalidate();
}

}  // namespace taxo::ui
