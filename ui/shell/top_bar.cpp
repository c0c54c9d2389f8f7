#include "ui/shell/top_bar.h"

#include "ui/session/training.h"
#include "ui/shell/train_dialog.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

TopBar::TopBar(Workbench& bench)
    : bench_(bench), session_(bench.session()), text_(new QLineEdit), runs_(new QComboBox) {
    setSurface(this, Surface::Top);
    QHBoxLayout* row = makeRow(this, {}, 0, 4);
    row->setContentsMargins(13, 6, 13, 10);
    for (const auto workspace : {Workspace::Explore, Workspace::Evaluate, Workspace::Review, Workspace::Runs})
        row->addWidget(makeTab(workspace));
    bench.addSeparator(Menu::View);
    row->addStretch(1);
    row->addWidget(makeStep(-1, tr("Back"), "←", Qt::ALT | Qt::Key_Left));
    row->addWidget(makeStep(1, tr("Forward"), "→", Qt::ALT | Qt::Key_Right));
    row->addWidget(text_, 8);
    row->addStretch(1);
    row->addWidget(runs_);
    row->addSpacing(6);
    row->addWidget(makeTrainButtons());
    setUpText();
    setUpRuns();
    connect(&session_, &Session::selectionChanged, this, [this] {
        tabs_.button(static_cast<int>(session_.selection().workspace))->setChecked(true);
        showText();
    });
}

QString TopBar::nameOf(Workspace workspace) {
    return QStringList{tr("Explore"), tr("Evaluate"), tr("Review"), tr("Runs")}[static_cast<int>(workspace)];
}

QWidget* TopBar::makeTab(Workspace workspace) {
    const int place = static_cast<int>(workspace);
    const auto show = [this, workspace] {
        if (tabs_.button(static_cast<int>(workspace))->isEnabled()) session_.showWorkspace(workspace);
    };
    const QAction* action =
        bench_.addAction(Menu::View, nameOf(workspace), QString("Ctrl+%1").arg(place + 1), show);
    QPushButton* tab = makeButton(nameOf(workspace), Look::Tab);
    tab->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    tab->setCheckable(true);
    tab->setChecked(workspace == session_.selection().workspace);
    tab->setEnabled(false);
    tabs_.addButton(tab, place);
    connect(tab, &QPushButton::clicked, this, show);
    return tab;
}

void TopBar::enable(Workspace workspace) {
    tabs_.button(static_cast<int>(workspace))->setEnabled(true);
}

void TopBar::setBadge(Workspace workspace, std::int64_t count) {
    tabs_.button(static_cast<int>(workspace))
        ->setText(nameOf(workspace) + (count > 0 ? "  " + countText(count) : ""));
}

QWidget* TopBar::makeStep(int by, const QString& name, const QString& arrow, const QKeySequence& shortcut) {
    QAction* action = bench_.addAction(Menu::View, name, shortcut, [this, by] { session_.go(by); });
    QPushButton* button = makeButton(arrow, Look::Link);
    button->setFixedSize(26, 26);
    button->setAccessibleName(name);
    button->setToolTip(name + "  " + shortcut.toString(QKeySequence::NativeText));
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    const auto update = [=, this] {
        action->setEnabled(session_.canGo(by));
        button->setEnabled(session_.canGo(by));
    };
    connect(&session_, &Session::selectionChanged, this, update);
    update();
    return button;
}

void TopBar::setUpText() {
    text_->setAccessibleName(tr("Try a text"));
    text_->setPlaceholderText(tr("Try a text: the tree follows as you type"));
    text_->setClearButtonEnabled(true);
    text_->setMaximumWidth(560);
    connect(text_, &QLineEdit::textEdited, this, [this](const QString& text) {
        session_.select({.typedText = text.toStdString(), .filter = session_.selection().filter});
    });
    bench_.addAction(Menu::View, tr("Try a text"), Qt::CTRL | Qt::Key_T, [this] {
        text_->setFocus();
        text_->selectAll();
    });
}

void TopBar::showText() {
    const auto& document = session_.focus().document();
    const QString text = document ? oneLine(document->text, 1500) : qs(session_.selection().typedText);
    if (text_->text() == text) return;
    text_->setText(text);
    text_->setCursorPosition(0);
}

void TopBar::setUpRuns() {
    runs_->setAccessibleName(tr("Current run"));
    runs_->setToolTip(tr("The current run, which predicts and is exported"));
    runs_->setPlaceholderText(tr("No model yet"));
    runs_->setFixedWidth(220);
    runs_->setMaxVisibleItems(20);
    connect(&session_, &Session::changed, this, [this](Changes changes) {
        if (changes & Changed::Runs) listRuns();
    });
    connect(runs_, &QComboBox::activated, this, [this] {
        const RunId run{runs_->currentData().toLongLong()};
        session_.edit([run](Project& project) { setCurrentRun(project, run); }, {}, [this] { listRuns(); });
    });
    listRuns();
}

void TopBar::listRuns() {
    const ProjectState& state = session_.state();
    runs_->clear();
    for (const Run& run : state.runs)
        if (run.state == RunState::Complete) runs_->insertItem(0, runTitle(run), qlonglong{number(run.id)});
    runs_->setCurrentIndex(state.run ? runs_->findData(qlonglong{number(state.run->id)}) : -1);
    runs_->setEnabled(runs_->count() > 0);
    runs_->view()->setMinimumWidth(runs_->view()->sizeHintForColumn(0) + 30);
}

QWidget* TopBar::makeTrainButtons() {
    const auto choose = [this] { (new TrainDialog(session_, bench_.widget()))->show(); };
    bench_.addAction(Menu::Model, tr("Train"), Qt::CTRL | Qt::Key_R,
                     [this] { train(session_, lastSettings(session_)); });
    bench_.addAction(Menu::Model, tr("Train with settings…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, choose);
    bench_.addSeparator(Menu::Model);

    QPushButton* start = makeButton(tr("Train"), Look::Primary);
    start->setMinimumWidth(76);
    start->setToolTip(tr("Train with the current run's settings  Ctrl+R"));
    connect(start, &QPushButton::clicked, this, [this] { train(session_, lastSettings(session_)); });
    QPushButton* settings = makeButton("…");
    settings->setAccessibleName(tr("Train with settings"));
    settings->setToolTip(tr("Choose a model and its settings  Ctrl+Shift+R"));
    connect(settings, &QPushButton::clicked, this, choose);
    auto* both = new QWidget;
    makeRow(both, {start, settings}, 0, 4);
    return both;
}

}  // namespace taxo::ui
