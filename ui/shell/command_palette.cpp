#include "ui/shell/command_palette.h"

#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

QString withoutMnemonic(QString text) {
    return text.replace(QRegularExpression("&(.)"), "\\1");
}

}  // namespace

CommandPalette::CommandPalette(QMenuBar* menus)
    : QFrame(menus->window(), Qt::Popup), search_(new QLineEdit), list_(new QTreeWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setSurface(this, Surface::Card);
    makeColumn(this, {search_, list_}, 10);
    search_->setAccessibleName(tr("Command"));
    search_->setPlaceholderText(tr("Type a command"));
    list_->setAccessibleName(tr("Commands"));
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    for (const QAction* heading : menus->actions())
        collect(heading->menu(), withoutMnemonic(heading->text()));
    narrow({});
    connect(search_, &QLineEdit::textChanged, this, &CommandPalette::narrow);
    connect(list_, &QTreeWidget::itemClicked, this, &CommandPalette::run);

    resize(560, 400);
    move(parentWidget()->mapToGlobal(QPoint((parentWidget()->width() - width()) / 2, 80)));
    show();
    search_->setFocus();
}

void CommandPalette::collect(QMenu* menu, const QString& trail) {
    // Some menus are filled only as they open.
    emit menu->aboutToShow();
    for (QAction* action : menu->actions()) {
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible()) continue;
        const QString name = trail + " › " + withoutMnemonic(action->text());
        if (action->menu()) {
            collect(action->menu(), name);
            continue;
        }
        auto* item =
            new QTreeWidgetItem(list_, {name, action->shortcut().toString(QKeySequence::NativeText)});
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, colours().muted);
        actions_.emplace_back(action);
    }
}

void CommandPalette::narrow(const QString& typed) {
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    QTreeWidgetItem* best = nullptr;
    for (int row = 0; row < list_->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = list_->topLevelItem(row);
        const QString name = item->text(0);
        item->setHidden(!std::ranges::all_of(
            words, [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); }));
        if (!item->isHidden() && (!best || (!words.isEmpty() && name.size() < best->text(0).size())))
            best = item;
    }
    list_->setCurrentItem(best);
}

void CommandPalette::run(QTreeWidgetItem* item) {
    if (!item) return;
    const QPointer<QAction> action = actions_[list_->indexOfTopLevelItem(item)];
    close();
    if (action) action->trigger();
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    QTreeWidgetItem* current = list_->currentItem();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) return run(current);
    if (!current || (key != Qt::Key_Down && key != Qt::Key_Up)) return QFrame::keyPressEvent(event);
    if (auto* next = key == Qt::Key_Down ? list_->itemBelow(current) : list_->itemAbove(current))
        list_->setCurrentItem(next);
}

}  // namespace taxo::ui
