#include "ui/curation/tree_editor.h"

#include <QAction>
#include <QMenu>

#include "core/editing/tree.h"
#include "ui/curation/edit_dialog.h"
#include "ui/curation/migration_dialog.h"
#include "ui/curation/node_picker.h"
#include "ui/curation/split_dialog.h"

namespace taxo::ui {
namespace {

using Naming = std::function<void(const std::string& name, const std::string& description)>;

/// Calls `offer` whenever a field changes and there is a name.
void askForName(EditDialog* dialog, const Node& start, const Naming& offer) {
    auto* name = new QLineEdit(qs(start.name));
    auto* description = new QLineEdit(qs(start.description));
    description->setPlaceholderText(TreeEditor::tr("What belongs here. Models learn from it."));
    dialog->addField(TreeEditor::tr("Name"), name);
    dialog->addField(TreeEditor::tr("Description"), description);
    const auto follow = [=] {
        dialog->setEdit({});
        if (!name->text().trimmed().isEmpty())
            offer(name->text().toStdString(), description->text().toStdString());
    };
    for (QLineEdit* field : {name, description})
        QObject::connect(field, &QLineEdit::textChanged, dialog, follow);
    name->selectAll();
    dialog->show();
}

}  // namespace

TreeEditor::TreeEditor(Workbench& workbench)
    : QObject(workbench.widget()), session_(workbench.session()), window_(workbench.widget()) {
    const auto bound = [this](void (TreeEditor::*edit)(NodeId)) {
        return [this, edit](NodeId node) { (this->*edit)(node); };
    };
    const QString addTop = tr("Add a top-level node…");
    workbench.addAction(Menu::Taxonomy, addTop, {}, [this] { add(kRootId); });
    commands_ = {{tr("Add a child…"), Qt::Key_Insert, bound(&TreeEditor::add)},
                 {tr("Rename or describe…"), Qt::Key_F2, bound(&TreeEditor::rename)},
                 {tr("Move to…"), Qt::CTRL | Qt::Key_M, bound(&TreeEditor::move)},
                 {tr("Merge into…"), {}, bound(&TreeEditor::merge)},
                 {tr("Split…"), {}, bound(&TreeEditor::split)},
                 {tr("Delete…"), Qt::CTRL | Qt::Key_Delete, bound(&TreeEditor::remove)},
                 {tr("Find candidate texts"), {}, bound(&TreeEditor::candidatesWanted)}};
    for (Command& command : commands_)
        command.action =
            workbench.addAction(Menu::Taxonomy, command.text, command.shortcut, [this, run = command.run] {
                if (const auto node = session_.selectedNode()) run(session_.taxonomy().id(*node));
            });
    workbench.addSeparator(Menu::Taxonomy);
    workbench.addAction(Menu::Taxonomy, tr("Migrate to a new version…"), {},
                        [this] { chooseMigration(session_, window_); });

    const auto enable = [this] {
        for (const Command& command : commands_)
            command.action->setEnabled(session_.selectedNode().has_value());
    };
    enable();
    connect(&session_, &Session::selectionChanged, this, enable);
    connect(&session_, &Session::nodeDropped, this, &TreeEditor::proposeMove);
    connect(&session_, &Session::nodeMenuRequested, this, [this, addTop](NodeId node, QMenu* menu) {
        menu->addSeparator();
        if (node == kRootId)
            menu->addAction(addTop, this, [this] { add(kRootId); });
        else
            for (const Command& command : commands_)
                menu->addAction(command.text, this, [node, run = command.run] { run(node); });
    });
}

QString TreeEditor::nameOf(NodeId node) const {
    const auto index = session_.taxonomy().find(node);
    return index ? oneLine(session_.taxonomy().name(*index)) : tr("the top level");
}

void TreeEditor::add(NodeId parent) {
    auto* dialog = new EditDialog(session_, window_, tr("Add a node to %1").arg(nameOf(parent)), tr("Add"));
    dialog->setSummary(tr("No text changes. Review then offers the texts that are like its name."));
    askForName(dialog, {}, [=, this](const std::string& name, const std::string& description) {
        const auto added = std::make_shared<NodeId>();
        dialog->setEdit([=](Project& project) { *added = addNode(project, parent, name, description); },
                        [this, added] {
                            session_.selectNode(*added);
                            emit candidatesWanted(*added);
                        });
    });
}

void TreeEditor::rename(NodeId node) {
    const auto index = session_.taxonomy().find(node);
    if (!index) return;
    auto* dialog =
        new EditDialog(session_, window_, tr("Rename or describe %1").arg(nameOf(node)), tr("Save"));
    dialog->previewBranch(node, tr("Texts in this branch, which keep their labels: %1"));
    askForName(dialog, session_.taxonomy().node(*index),
               [=](const std::string& name, const std::string& description) {
                   dialog->setEdit([=](Project& project) { changeNode(project, node, name, description); });
               });
}

void TreeEditor::move(NodeId node) {
    pickNode(session_, window_, tr("Move %1 to…").arg(nameOf(node)),
             tr("You can also drag a node onto its new parent."), {kRootId},
             [this, node](NodeId parent, bool) { proposeMove(node, parent); });
}

void TreeEditor::proposeMove(NodeId node, NodeId parent) {
    auto* dialog =
        new EditDialog(session_, window_, tr("Move %1 to %2").arg(nameOf(node), nameOf(parent)), tr("Move"));
    dialog->previewBranch(node, tr("Texts that move with it: %1"));
    dialog->setEdit([=](Project& project) { moveNode(project, node, parent); });
    dialog->show();
}

void TreeEditor::merge(NodeId node) {
    pickNode(session_, window_, tr("Merge %1 into…").arg(nameOf(node)),
             tr("That node takes over its texts and children."), {},
             [this, node](NodeId into, bool) { proposeMerge(node, into); });
}

void TreeEditor::proposeMerge(NodeId node, NodeId into) {
    auto* dialog = new EditDialog(session_, window_, tr("Merge %1 into %2").arg(nameOf(node), nameOf(into)),
                                  tr("Merge"));
    dialog->previewBranch(node, tr("Texts that go over: %1"));
    dialog->setEdit([=](Project& project) { mergeNode(project, node, into); },
                    [this, into] { session_.selectNode(into); });
    dialog->show();
}

void TreeEditor::split(NodeId node) {
    openSplitDialog(session_, window_, tr("Split %1").arg(nameOf(node)), node);
}

void TreeEditor::remove(NodeId node) {
    auto* dialog =
        new EditDialog(session_, window_, tr("Delete %1 and all below it").arg(nameOf(node)), tr("Delete"));
    dialog->previewBranch(node, tr("Texts that go to its parent, if it has one, and wait in Review: %1"));
    dialog->setEdit([=](Project& project) { deleteNode(project, node); });
    dialog->show();
}

}  // namespace taxo::ui
