#include "ui/review/corrections.h"

#include <QAction>
#include <QMenu>

#include "core/base/quoting.h"
#include "core/editing/tree.h"
#include "core/review/unlabelled.h"
#include "ui/curation/edit_dialog.h"
#include "ui/curation/node_picker.h"

namespace taxo::ui {

Corrections::Corrections(Workbench& bench, Desk& desk)
    : QObject(bench.widget()), session_(bench.session()), desk_(desk), window_(bench.widget()) {
    const auto add = [&](const QString& text, int key, std::function<void()> run) {
        return bench.addAction(Menu::Edit, text, key, std::move(run));
    };
    bench.addSeparator(Menu::Edit);
    actions_.accept = add(tr("Accept the suggestion"), Qt::Key_A,
                          [this] { settle(suggestion()->labels, tr("Accept the suggestion for %1")); });
    actions_.keep = add(tr("Keep the label"), Qt::Key_K, [this] { keep(); });
    actions_.skip = add(tr("Skip"), Qt::Key_S, [this] { desk_.advance(); });
    actions_.other = add(tr("Other label…"), Qt::Key_L, [this] { pickOther(); });
    actions_.nowhere = add(tr("Belongs nowhere"), Qt::Key_N,
                           [this] { settle(std::vector<NodeId>(), tr("Find no place for %1")); });
    for (std::size_t digit = 0; digit < kChoices; ++digit)
        digits_.push_back(add(tr("Pick choice %1").arg(digit + 1), Qt::Key_1 + static_cast<int>(digit),
                              [this, digit] { choose(choices().at(digit)); }));
    actions_.flag = add(tr("Flag"), Qt::Key_G, [this] {
        const bool on = !annotation().flagged;
        change(on ? tr("Flag %1") : tr("Unflag %1"), [on](Annotation& old) { old.flagged = on; });
    });
    actions_.pin = add(tr("Pin the labels as the answer"), Qt::Key_P, [this] {
        const bool on = !annotation().pinned;
        change(on ? tr("Pin %1") : tr("Unpin %1"), [on](Annotation& old) { old.pinned = on; });
    });
    actions_.note = add(tr("Note…"), Qt::Key_T, [this] { askForNote(); });
    for (QAction* action : {actions_.flag, actions_.pin}) action->setCheckable(true);
    // A held key must not settle one unseen text after another.
    for (QAction* action : {actions_.accept, actions_.keep, actions_.nowhere}) action->setAutoRepeat(false);
    for (QAction* action : digits_) action->setAutoRepeat(false);

    connect(&session_.focus(), &Focus::changed, this, &Corrections::enableActions);
    connect(&session_, &Session::selectionChanged, this, &Corrections::enableActions);
    connect(&desk, &Desk::progressed, this, &Corrections::enableActions);
    connect(&desk, &Desk::rowsChanged, this, &Corrections::enableActions);
    connect(&session_, &Session::nodeMenuRequested, this, [this](NodeId node, QMenu* menu) {
        if (node != kRootId && session_.focus().document())
            menu->addAction(tr("Add or remove as this text's label"), this, [this, node] { toggle(node); });
    });
    enableActions();
}

void Corrections::enableActions() {
    // Elsewhere the labels are out of sight, and a key would change them unseen.
    const Workspace workspace = session_.selection().workspace;
    const bool any =
        session_.focus().document() && (workspace == Workspace::Explore || workspace == Workspace::Review);
    for (QAction* action : {actions_.other, actions_.nowhere, actions_.flag, actions_.note})
        action->setEnabled(any);
    actions_.accept->setEnabled(any && suggestion());
    actions_.keep->setEnabled(any && (annotation().labels || annotation().displaced || annotation().flagged));
    actions_.skip->setEnabled(workspace == Workspace::Review);
    actions_.pin->setEnabled(any && annotation().labels);
    actions_.flag->setChecked(any && annotation().flagged);
    actions_.pin->setChecked(any && annotation().pinned);
    const std::size_t count = any ? choices().size() : 0;
    for (std::size_t digit = 0; digit < kChoices; ++digit) digits_[digit]->setEnabled(digit < count);
    emit changed();
}

std::optional<Corrections::Suggestion> Corrections::suggestion() const {
    const Focus& focus = session_.focus();
    if (!focus.document()) return std::nullopt;
    if (const ReviewItem* item = desk_.finding(); item && item->suggested)
        return Suggestion{item->suggested, qs(item->reason)};
    const auto& prediction = focus.prediction();
    if (!prediction || annotation().reviewed || prediction->labels.empty() ||
        prediction->labels == focus.labels())
        return std::nullopt;
    return Suggestion{suggestionOf(session_.taxonomy(), *prediction),
                      tr("The model is %1 sure of this").arg(percentText(confidence(*prediction)))};
}

std::vector<NodeId> Corrections::choices() const {
    const Focus& focus = session_.focus();
    std::vector<NodeId> nodes;
    if (!focus.document()) return nodes;
    const auto offer = [&](NodeId node) {
        if (nodes.size() < kChoices && session_.taxonomy().find(node) && std::ranges::count(nodes, node) == 0)
            nodes.push_back(node);
    };
    if (const ReviewItem* item = desk_.finding()) {
        offer(item->to);
        for (const NodeId node : item->alternatives) offer(node);
    }
    if (focus.prediction())
        for (const Score& score : suggestions(session_.taxonomy(), *focus.prediction(), kChoices))
            offer(session_.taxonomy().id(score.node));
    return nodes;
}

void Corrections::choose(NodeId node) {
    if (!session_.focus().document()) return;
    std::vector<NodeId> labels;
    if (const ReviewItem* item = desk_.finding(); item && item->labels && item->from != item->to) {
        labels = *item->labels;
        std::erase(labels, item->from);
    }
    labels.push_back(node);
    settle(labels, tr("Label %1"));
}

void Corrections::toggle(NodeId node) {
    if (!session_.focus().document() || node == kRootId) return;
    change(tr("Label %1"), [node, taxonomy = session_.state().taxonomy](Annotation& old) {
        decide(old, toggled(*taxonomy, old.labels, requireNode(*taxonomy, node)));
    });
}

void Corrections::settle(const Labels& labels, const QString& why) {
    settleOn([labels](const Annotation&) { return labels; }, why);
}

// The window's copy of the labels may lag behind an edit that is still being written.
void Corrections::keep() {
    settleOn(&Annotation::labels, tr("Keep the label of %1"));
}

void Corrections::settleOn(const std::function<Labels(const Annotation&)>& labels, const QString& why) {
    const ReviewItem* item = desk_.finding();
    change(why, [labels, unflag = item && item->finding == Finding::Flagged](Annotation& old) {
        decide(old, labels(old));
        old.flagged = old.flagged && !unflag;
    });
    desk_.advance();
}

void Corrections::change(const QString& why, const std::function<void(Annotation&)>& how) {
    const Document& document = *session_.focus().document();
    session_.edit([how, id = document.id, why = why.arg(qs(quotedStart(document.text))).toStdString()](
                      Project& project) { changeAnnotations(project, {&id, 1}, why, how); });
}

void Corrections::pickOther() {
    const Document& document = *session_.focus().document();
    pickNode(session_, window_, tr("Label for “%1”").arg(oneLine(document.text, 80)),
             tr("Enter gives this label. Shift+Enter adds or removes it beside the others."), choices(),
             [this, id = document.id](NodeId node, bool adding) {
                 session_.selectDocument(id);
                 adding ? toggle(node) : choose(node);
             });
}

void Corrections::askForNote() {
    const Document& document = *session_.focus().document();
    auto* dialog =
        new EditDialog(session_, window_, tr("Note on “%1”").arg(oneLine(document.text, 60)), tr("Save"));
    auto* note = new QLineEdit(qs(document.annotation.note));
    dialog->addField(tr("Note"), note);
    connect(note, &QLineEdit::textChanged, dialog,
            [dialog, id = document.id,
             why = phrase("Note on {}", quotedStart(document.text))](const QString& text) {
                dialog->setEdit([=](Project& project) {
                    changeAnnotations(project, {&id, 1}, why,
                                      [&](Annotation& old) { old.note = text.toStdString(); });
                });
            });
    dialog->show();
}

}  // namespace taxo::ui
