#include "ui/tree/tree_panel.h"

#include "ui/theme/widgets.h"
#include "ui/tree/canvas.h"
#include "ui/tree/sunburst.h"

namespace taxo::ui {

TreePanel::TreePanel(Session& session, Measure measure)
    : session_(session),
      measures_(new QComboBox),
      edges_(new QComboBox),
      shape_(new Segments({tr("Tree"), tr("Sunburst")})),
      views_(new QStackedWidget),
      canvas_(new Canvas(session)),
      sunburst_(new Sunburst(session)) {
    setSurface(this, Surface::Canvas);
    listMeasures();
    measures_->setCurrentIndex(static_cast<int>(measure));
    QPushButton* fit = makeButton(tr("Fit"));
    fit->setToolTip(tr("Show the whole tree  Home"));
    QHBoxLayout* choices = makeRow(nullptr, {measures_, edges_, shape_, nullptr, fit});
    choices->setContentsMargins(13, 11, 13, 2);
    makeColumn(this, {views_}, 0, 0)->insertLayout(0, choices);
    connectView(canvas_);
    connectView(sunburst_);
    setFocusProxy(canvas_);

    connect(fit, &QPushButton::clicked, this, [this] { view().fit(); });
    connect(measures_, &QComboBox::currentIndexChanged, this, &TreePanel::recolour);
    connect(edges_, &QComboBox::currentIndexChanged, this,
            [this](int choice) { canvas_->setEdgeMeasure(static_cast<EdgeMeasure>(choice)); });
    connect(shape_, &Segments::changed, this, [this](int choice) {
        views_->setCurrentIndex(choice);
        setFocusProxy(&view());
        edges_->setEnabled(&view() == canvas_);
        recolour();
    });
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & Changed::Taxonomy) recolour();
    });
    connect(&session, &Session::selectionChanged, this, &TreePanel::followSelection);
    connect(&session.figures(), &Figures::changed, this, &TreePanel::recolour);
    connect(&session.focus(), &Focus::changed, this, &TreePanel::recolour);
}

void TreePanel::listMeasures() {
    measures_->setAccessibleName(tr("Colour of nodes"));
    for (int measure = 0; measure < static_cast<int>(Measure::Custom); ++measure)
        measures_->addItem(tr("Nodes: %1").arg(measureName(static_cast<Measure>(measure))));
    edges_->setAccessibleName(tr("Width of edges"));
    edges_->addItems({tr("Edges: Prior P(child | parent)"), tr("Edges: Learned, downward"),
                      tr("Edges: Learned, upward"), tr("Edges: Learned − prior"), tr("Edges: Plain")});
    for (QComboBox* box : {measures_, edges_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setMinimumWidth(90);
    }
}

void TreePanel::connectView(TreeView* view) {
    views_->addWidget(view);
    connect(view, &TreeView::nodeClicked, this, [this](NodeIndex node) {
        const NodeId id = session_.taxonomy().id(node);
        if (clickSelects_) session_.selectNode(id);
        emit nodeClicked(id);
    });
}

TreeView& TreePanel::view() const {
    return *static_cast<TreeView*>(views_->currentWidget());
}

void TreePanel::setMeasure(Measure measure) {
    measures_->setCurrentIndex(static_cast<int>(measure));
}

void TreePanel::setColouring(Colouring colouring) {
    const int place = static_cast<int>(Measure::Custom);
    if (measures_->count() == place) measures_->addItem({});
    measures_->setItemText(place, tr("Nodes: %1").arg(colouring.name));
    custom_ = std::move(colouring);
    customTree_ = session_.state().taxonomy;
    setMeasure(Measure::Custom);
    recolour();
}

void TreePanel::showSunburst(bool on) {
    shape_->setCurrent(on ? 1 : 0);
}

void TreePanel::showEvent(QShowEvent*) {
    recolour();
    if (const auto node = session_.selectedNode()) view().reveal(*node);
}

void TreePanel::recolour() {
    if (!isVisible()) return;
    const auto measure = static_cast<Measure>(measures_->currentIndex());
    if (measure == Measure::Custom)
        return view().present(customTree_.lock() == session_.state().taxonomy ? custom_ : Colouring{}, false);
    const Focus& focus = session_.focus();
    const bool somethingToShow = session_.state().run || focus.labels();
    view().present(colouringOf(session_, measure),
                   measure == Measure::Probability && !focus.empty() && somethingToShow);
}

void TreePanel::followSelection(const Selection& before) {
    const Selection& now = session_.selection();
    if (!isVisible() || (now.node == before.node && now.token == before.token)) return;
    recolour();
    if (const auto node = session_.selectedNode(); node && now.node != before.node) view().reveal(*node);
}

}  // namespace taxo::ui
