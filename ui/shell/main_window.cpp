#include "ui/shell/main_window.h"

#include "core/base/window_process.h"
#include "ui/shell/command_palette.h"
#include "ui/shell/demo.h"
#include "ui/shell/memory.h"
#include "ui/shell/project_view.h"
#include "ui/shell/tab_order.h"
#include "ui/shell/welcome_page.h"

namespace taxo::ui {
namespace {

QString projectFiles() {
    return MainWindow::tr("Taxoscope projects (*.taxo)");
}

}  // namespace

MainWindow::MainWindow() : menus_(menuBar()), pages_(new QStackedWidget) {
    platform::returnFreedMemory();
    Theme::instance();
    menuBar()->setFont(fontOf(Type::Body));
    setAcceptDrops(true);
    auto* welcome = new WelcomePage;
    connect(welcome, &WelcomePage::demoWanted, this, &MainWindow::openDemo);
    connect(welcome, &WelcomePage::newProjectWanted, this, [this] { startProject({}); });
    connect(welcome, &WelcomePage::browsingWanted, this, &MainWindow::browse);
    connect(welcome, &WelcomePage::projectChosen, this,
            [this](const QString& file) { openProject(pathOf(file)); });
    pages_->addWidget(welcome);
    setCentralWidget(new QWidget);
    makeColumn(centralWidget(), {makeNotice(), pages_}, 0, 0)->setStretchFactor(pages_, 1);

    addProjectActions();
    menus_.leaveRoom();
    addLastActions();
    closeProject();
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        const QSize usual(1440, 900);
        // The frame isn't known yet, and would push the status bar off a small screen.
        const QSize room = screen()->availableSize() - QSize(16, 48);
        resize(usual.boundedTo(room));
    }
}

MainWindow::~MainWindow() {
    closeProject();
}

QWidget* MainWindow::makeNotice() {
    auto* notice = new QWidget;
    setSurface(notice, Surface::Notice);
    warning_ = makeParagraph();
    warning_->setAccessibleName(tr("Failure"));
    warning_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = makeButton(tr("Dismiss"), Look::Link);
    connect(dismiss, &QPushButton::clicked, notice, &QWidget::hide);
    makeRow(notice, {makeLabel("⚠", Type::Strong, Tone::Warning), warning_, dismiss}, 8)->setStretch(1, 1);
    notice->hide();
    return notice;
}

void MainWindow::warn(const QString& message) {
    warning_->setText(message.left(1500));
    warning_->parentWidget()->setHidden(message.isEmpty());
}

QString MainWindow::warning() const {
    return warning_->parentWidget()->isHidden() ? QString() : warning_->text();
}

Workbench* MainWindow::workbench() const {
    return view_;
}

void MainWindow::addProjectActions() {
    QMenu* project = menus_[Menu::Project];
    project->addAction(tr("New…"), QKeySequence::New, this, [this] { startProject({}); });
    project->addAction(tr("Open…"), QKeySequence::Open, this, &MainWindow::browse);
    QMenu* recent = project->addMenu(tr("Open recent"));
    connect(project, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& file : memory::recentProjects())
            recent->addAction(literal(file), this, [this, file] { openProject(pathOf(file)); });
        recent->setEnabled(!recent->isEmpty());
    });
    project->addAction(tr("Open the demo"), this, &MainWindow::openDemo);
    project->addSeparator();
}

void MainWindow::addLastActions() {
    menus_[Menu::Project]->addAction(tr("Close"), Qt::CTRL | Qt::Key_W, this, [this] {
        if (mayStopJobs()) closeProject();
    });
    menus_[Menu::Project]->addAction(tr("Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    menus_[Menu::View]->addAction(tr("Command palette…"), Qt::CTRL | Qt::Key_K, this,
                                  [this] { new CommandPalette(menuBar()); });
    QMenu* appearances = menus_[Menu::View]->addMenu(tr("Appearance"));
    auto* group = new QActionGroup(this);
    for (const QString& name : {tr("As the system"), tr("Light"), tr("Dark")}) {
        const auto appearance = static_cast<Appearance>(group->actions().size());
        QAction* action =
            appearances->addAction(name, this, [appearance] { Theme::instance().setAppearance(appearance); });
        action->setCheckable(true);
        action->setChecked(appearance == Theme::instance().appearance());
        group->addAction(action);
    }

    menus_[Menu::Help]->addAction(tr("About Taxoscope"), this, [this] {
        QMessageBox::about(this, tr("About Taxoscope"),
                           tr("Taxoscope %1, a workbench for sorting text into a taxonomy.\n\n"
                              "Free software under the GNU General Public License, version 3 or later.")
                               .arg(TAXOSCOPE_VERSION));
    });
}

void MainWindow::browse() {
    const QString folder = QFileInfo(memory::recentProjects().value(0)).path();
    const QString file = QFileDialog::getOpenFileName(this, tr("Open a project"), folder, projectFiles());
    if (!file.isEmpty()) openProject(pathOf(file));
}

void MainWindow::startProject(const QStringList& files) {
    const QFileInfo first(files.value(0, QDir::home().filePath(tr("project"))));
    QFileDialog dialog(this, tr("Name the new project"),
                       first.dir().filePath(first.completeBaseName() + ".taxo"), projectFiles());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("taxo");
    // A project that is already there is opened, never replaced.
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    if (dialog.exec() != QDialog::Accepted) return;
    const Path file = pathOf(dialog.selectedFiles().front());
    if (const auto failure = failureOf([&] { Project::openOrCreate(file); })) return warn(qs(*failure));
    if (openProject(file)) session_->refresh({}, [this, files] { view_->importFiles(files); });
}

void MainWindow::openDemo() {
    Path file;
    if (const auto failure = failureOf([&] { file = demoProject(); })) return warn(qs(*failure));
    if (openProject(file)) startDemo(*session_);
}

bool MainWindow::openProject(const Path& file) {
    if (session_ && session_->file() == std::filesystem::absolute(file)) return true;
    std::unique_ptr<Session> opened;
    if (const auto failure = failureOf([&] { opened = std::make_unique<Session>(file); })) {
        warn(qs(*failure));
        return false;
    }
    if (!mayStopJobs()) return false;
    closeProject();
    session_ = std::move(opened);
    connect(session_.get(), &Session::warned, this, &MainWindow::warn);
    view_ = new ProjectView(*session_, menus_);
    memory::restoreLayout(*view_);
    pages_->setCurrentIndex(pages_->addWidget(view_));
    for (const Menu menu : {Menu::Edit, Menu::Taxonomy, Menu::Model}) menus_[menu]->setEnabled(true);
    setWindowTitle(tr("%1 – Taxoscope").arg(qs(file.filename().string())));
    memory::addRecentProject(qs(session_->file().string()));
    session_->refresh({}, [this] {
        if (session_->selection() == Selection{}) session_->select(memory::selectionIn(session_->file()));
    });
    return true;
}

void MainWindow::reopenProject() {
    const QString file = QSettings().value("open").toString();
    if (QFileInfo::exists(file)) openProject(pathOf(file));
}

void MainWindow::closeProject() {
    if (session_ && session_->loaded()) {
        memory::keepSelection(session_->file(), session_->selection());
        memory::keepLayout(*view_);
    }
    delete std::exchange(view_, nullptr);
    session_.reset();
    for (const Menu menu : {Menu::Edit, Menu::Taxonomy, Menu::Model}) menus_[menu]->setEnabled(false);
    setWindowTitle("Taxoscope");
    warn({});
}

bool MainWindow::mayStopJobs() {
    constexpr double kSecondsWorthAsking = 20;
    if (!session_) return true;
    for (const Job* job : session_->jobs().all()) {
        // A run can be trained again at a click, but a stopped import or export would go unnoticed.
        if (job->lane() != Job::Lane::Thread && job->seconds() < kSecondsWorthAsking) continue;
        QMessageBox box(QMessageBox::Question, tr("Stop the job?"),
                        tr("“%1” is still running, and closing the project stops it.").arg(job->title()),
                        QMessageBox::Close | QMessageBox::Cancel, this);
        box.setTextFormat(Qt::PlainText);
        return box.exec() == QMessageBox::Close;
    }
    return true;
}

bool MainWindow::focusNextPrevChild(bool next) {
    return moveFocus(*centralWidget(), next);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!mayStopJobs()) return event->ignore();
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("open", session_ ? qs(session_->file().string()) : QString());
    closeProject();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList files;
    for (const QUrl& url : event->mimeData()->urls()) files << url.toLocalFile();
    // Later, since the program that the files come from waits for this event to end.
    QTimer::singleShot(0, this, [this, files] {
        if (files.front().endsWith(".taxo", Qt::CaseInsensitive))
            openProject(pathOf(files.front()));
        else
            view_ ? view_->importFiles(files) : startProject(files);
    });
}

}  // namespace taxo::ui
