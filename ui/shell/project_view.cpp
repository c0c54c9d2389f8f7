#include "ui/shell/project_view.h"

#include "ui/shell/status_strip.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/wiring.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

ProjectView::ProjectView(Session& session, Menus& menus)
    : session_(session), menus_(menus), pages_(new QStackedWidget) {
    addHistoryActions();
    topBar_ = new TopBar(*this);
    makeColumn(this, {topBar_, pages_, new StatusStrip(session)}, 0, 0)->setStretchFactor(pages_, 1);
    wire(*this);
    connect(&session, &Session::selectionChanged, this, &ProjectView::showWorkspace);
    showWorkspace();
    QTimer::singleShot(0, this, [this] { pages_->currentWidget()->setFocus(); });
}

void ProjectView::addHistoryActions() {
    QAction* undo = addAction(Menu::Edit, tr("Undo"), QKeySequence::Undo, [this] { session_.undo(); });
    QAction* redo = addAction(Menu::Edit, tr("Redo"), {}, [this] { session_.redo(); });
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    addSeparator(Menu::Edit);
    const auto describe = [](QAction* action, const QString& name, const std::optional<std::string>& why) {
        action->setEnabled(why.has_value());
        action->setText(why ? name + ": " + literal(oneLine(*why, 60)) : name);
    };
    const auto update = [=, this] {
        describe(undo, tr("Undo"), session_.state().undo);
        describe(redo, tr("Redo"), session_.state().redo);
    };
    connect(&session_, &Session::changed, this, update);
    update();
}

void ProjectView::addWorkspace(Workspace workspace, QWidget* page) {
    workspaces_[workspace] = page;
    pages_->addWidget(page);
    topBar_->enable(workspace);
}

void ProjectView::showWorkspace() {
    const auto found = workspaces_.find(session_.selection().workspace);
    if (found == workspaces_.end() || pages_->currentWidget() == found->second) return;
    pages_->setCurrentWidget(found->second);
    if (found->second->focusProxy()) found->second->setFocus();
}

void ProjectView::setBadge(Workspace workspace, std::int64_t count) {
    topBar_->setBadge(workspace, count);
}

QAction* ProjectView::addAction(Menu menu, const QString& text, const QKeySequence& shortcut,
                                std::function<void()> trigger) {
    auto* action = new QAction(text, this);
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, std::move(trigger));
    menus_.insert(menu, action);
    return action;
}

void ProjectView::addSeparator(Menu menu) {
    auto* separator = new QAction(this);
    separator->setSeparator(true);
    menus_.insert(menu, separator);
}

void ProjectView::importFiles(const QStringList& files) {
    if (importer_) importer_(files);
}

void ProjectView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::BackButton) session_.go(-1);
    if (event->button() == Qt::ForwardButton) session_.go(1);
}

}  // namespace taxo::ui
