#include "ui/explore/explore.h"

#include "ui/documents/filter_bar.h"
#include "ui/explore/inspector.h"
#include "ui/explore/outline.h"
#include "ui/tree/canvas.h"
#include "ui/tree/tree_panel.h"

namespace taxo::ui {

Explore::Explore(Workbench& bench)
    : session_(bench.session()),
      outline_(new Outline(session_)),
      tree_(new TreePanel(session_)),
      table_(new DocumentTable(session_)),
      inspector_(new Inspector(session_)),
      filters_(new FilterBar(session_, *table_)) {
    auto* documents = new QWidget;
    setSurface(documents, Surface::Panel);
    makeColumn(documents, {filters_, table_}, 0, 0);
    QSplitter* top = divide(new QSplitter, "explore-top", {outline_, makeStage(bench)}, {270, 600}, 1);
    QSplitter* left = divide(new QSplitter(Qt::Vertical), "explore-left", {top, documents}, {300, 250}, 0);
    divide(this, "explore", {left, inspector_}, {600, 350}, 0);
    setFocusProxy(table_);
    bench.addWorkspace(Workspace::Explore, this);
    addActions(bench);

    tree_->setClickSelects(false);
    connect(outline_, &Outline::chosen, this, &Explore::openBranch);
    // With a text in focus, a click asks why that text is or isn't in the node, and leaves the list alone.
    connect(tree_, &TreePanel::nodeClicked, this,
            [this](NodeId node) { session_.focus().empty() ? openBranch(node) : session_.selectNode(node); });
}

QWidget* Explore::makeStage(Workbench& bench) {
    auto* empty = new EmptyState(
        tr("No taxonomy yet"),
        tr("Import a taxonomy, or texts with their labels, from a spreadsheet or another file.\n"
           "You can also drop the files here."),
        tr("Import…"));
    setSurface(empty, Surface::Canvas);
    connect(empty, &EmptyState::triggered, this, [&bench] { bench.importFiles({}); });
    auto* stage = new QStackedWidget;
    stage->addWidget(tree_);
    stage->addWidget(empty);
    connect(&session_, &Session::changed, stage,
            [this, stage] { stage->setCurrentIndex(session_.taxonomy().empty() ? 1 : 0); });
    return stage;
}

void Explore::openBranch(NodeId node) {
    Selection selection{.node = node, .filter = session_.selection().filter};
    selection.typedText = session_.selection().typedText;
    selection.filter.branch = node;
    selection.filter.confusion.reset();
    session_.select(std::move(selection));
}

void Explore::addActions(Workbench& bench) {
    const auto add = [&](const QString& text, const QKeySequence& shortcut,
                         const std::function<void()>& act) {
        bench.addAction(Menu::View, text, shortcut, [this, act] {
            session_.showWorkspace(Workspace::Explore);
            act();
        });
    };
    const auto enter = [](QLineEdit& box) {
        return [&box] {
            box.setFocus();
            box.selectAll();
        };
    };
    add(tr("Search texts"), QKeySequence::Find, enter(filters_->search()));
    add(tr("Find a node"), Qt::CTRL | Qt::Key_G, enter(outline_->search()));
    add(tr("Add a filter…"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, [this] { filters_->openMenu(); });
    add(tr("Clear selection and filters"), Qt::CTRL | Qt::Key_Period, [this] { session_.select({}); });
    bench.addSeparator(Menu::View);
    add(tr("Go to the tree"), Qt::Key_F6, [this] { tree_->setFocus(); });
    add(tr("Tree or sunburst"), Qt::CTRL | Qt::Key_U,
        [this] { tree_->showSunburst(&tree_->view() == &tree_->canvas()); });
    add(tr("Zoom in"), QKeySequence::ZoomIn, [this] { tree_->canvas().zoomBy(Canvas::kZoomStep); });
    add(tr("Zoom out"), QKeySequence::ZoomOut, [this] { tree_->canvas().zoomBy(1 / Canvas::kZoomStep); });
    add(tr("Fit the tree"), Qt::CTRL | Qt::Key_0, [this] { tree_->view().fit(); });
    add(tr("Unfold all"), {}, [this] { tree_->canvas().unfoldAll(true); });
    add(tr("Fold all"), {}, [this] { tree_->canvas().unfoldAll(false); });
    bench.addSeparator(Menu::View);
}

}  // namespace taxo::ui
