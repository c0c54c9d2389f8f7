#include "ui/shell/welcome_page.h"

#include "ui/shell/memory.h"
#include "ui/theme/wording.h"

namespace taxo::ui {

WelcomePage::WelcomePage() : recent_(new Section(tr("Recent projects"))) {
    setSurface(this, Surface::Canvas);
    QLabel* logo = makeLabel();
    logo->setPixmap(QIcon(":/icons/taxoscope.svg").pixmap(60));
    QHBoxLayout* heading = makeRow(nullptr, {logo}, 0, 16);
    heading->addLayout(
        makeColumn(nullptr,
                   {makeLabel("Taxoscope", Type::Title),
                    makeLabel(tr("Sort texts into a taxonomy, see where the model fails, and fix it."),
                              Type::Body, Tone::Muted)},
                   0, 0),
        1);
    QHBoxLayout* cards =
        makeRow(nullptr,
                {makeCard(tr("Open the demo"),
                          tr("Search queries in a grocery catalogue. It trains in seconds, by itself."),
                          Look::Primary, &WelcomePage::demoWanted),
                 makeCard(tr("New project…"),
                          tr("Start from your own spreadsheet or taxonomy. You can also drop it here."),
                          Look::Plain, &WelcomePage::newProjectWanted),
                 makeCard(tr("Open a project…"),
                          tr("One .taxo file holds the tree, the texts, their history and the models."),
                          Look::Plain, &WelcomePage::browsingWanted)},
                0, 14);

    auto* content = new QWidget;
    content->setFixedWidth(720);
    QVBoxLayout* column = makeColumn(content, {}, 0, 30);
    column->addLayout(heading);
    column->addLayout(cards);
    column->addWidget(recent_);
    QVBoxLayout* page = makeColumn(this, {nullptr, content, nullptr}, 20);
    page->setAlignment(content, Qt::AlignHCenter);
    page->setStretch(0, 2);
    page->setStretch(2, 3);
}

QWidget* WelcomePage::makeCard(const QString& title, const QString& purpose, Look look,
                               void (WelcomePage::*signal)()) {
    auto* card = new QWidget;
    setSurface(card, Surface::Card);
    card->setFixedSize(230, 122);
    QPushButton* button = makeButton(title, look);
    button->setAutoDefault(true);
    button->setAccessibleDescription(purpose);
    connect(button, &QPushButton::clicked, this, signal);
    makeColumn(card, {button, makeParagraph(purpose, Type::Body, Tone::Muted), nullptr}, 16, 10);
    return card;
}

void WelcomePage::showEvent(QShowEvent*) {
    const QStringList files = memory::recentProjects();
    clearLayout(recent_->body());
    recent_->setHidden(files.isEmpty());
    for (const QString& file : files) {
        QPushButton* link = makeButton(literal(QFileInfo(file).fileName()), Look::Link);
        link->setAutoDefault(true);
        connect(link, &QPushButton::clicked, this, [this, file] { emit projectChosen(file); });
        auto* folder = new ElidedLabel(Type::Small, Tone::Muted);
        folder->setText(QFileInfo(file).path());
        recent_->body()->addLayout(makeRow(nullptr, {link, folder, nullptr}));
    }
}

}  // namespace taxo::ui
