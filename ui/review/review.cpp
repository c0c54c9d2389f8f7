#include "ui/review/review.h"

#include <QSplitter>

#include "core/review/label_files.h"
#include "ui/curation/bulk_dialog.h"
#include "ui/curation/tree_editor.h"
#include "ui/explore/explore.h"
#include "ui/explore/inspector.h"
#include "ui/review/history_view.h"
#include "ui/review/label_box.h"
#include "ui/review/node_report.h"
#include "ui/review/queue_list.h"
#include "ui/review/queue_table.h"
#include "ui/theme/file_dialogs.h"
#include "ui/tree/tree_panel.h"

namespace taxo::ui {
namespace {

class Review : public QSplitter {
    Q_DECLARE_TR_FUNCTIONS(Review)

public:
    Review(Workbench& bench, Explore& explore)
        : session_(bench.session()),
          desk_(new Desk(session_, bench.widget())),
          corrections_(new Corrections(bench, *desk_)),
          editor_(new TreeEditor(bench)),
          list_(new QueueList(*desk_)),
          table_(new QueueTable(*desk_)) {
        setObjectName("review");
        auto* inspector = new Inspector(session_);
        inspector->addFirstSection(new LabelBox(*corrections_, true));
        explore.inspector().addSection(new LabelBox(*corrections_, false));
        auto* middle = new QSplitter(Qt::Vertical);
        middle->setObjectName("reviewMiddle");
        middle->addWidget(makeStage());
        middle->addWidget(makePages());
        middle->setSizes({480, 280});
        for (QWidget* part : std::initializer_list<QWidget*>{list_, middle, inspector}) addWidget(part);
        for (QSplitter* splitter : {static_cast<QSplitter*>(this), middle}) splitter->setHandleWidth(1);
        setStretchFactor(1, 1);
        setSizes({250, 840, 350});
        setFocusProxy(table_);
        addActions(bench);
        connect(desk_, &Desk::progressed, this,
                [this, &bench] { bench.setBadge(Workspace::Review, desk_->queue(0).waiting()); });
        connect(editor_, &TreeEditor::candidatesWanted, this, [this](NodeId node) {
            desk_->findCandidates(node);
            open(Desk::kCandidates);
        });
    }

private:
    /// The text under review, above the tree.
    QWidget* makeStage() {
        auto* stage = new QWidget;
        auto* headline = new ElidedLabel(Type::Title);
        auto* tree = new TreePanel(session_);
        headline->setContentsMargins(14, 12, 14, 0);
        setSurface(stage, Surface::Canvas);
        makeColumn(stage, {headline, tree}, 0, 0)->setStretch(1, 1);
        connect(&session_.focus(), &Focus::changed, stage, [this, headline, tree] {
            headline->setText(oneLine(session_.focus().text()));
            headline->setVisible(!session_.focus().empty());
            tree->setClickSelects(!session_.focus().document());
        });
        headline->hide();
        connect(tree, &TreePanel::nodeClicked, corrections_, &Corrections::toggle);
        return stage;
    }

    QWidget* makePages() {
        auto* pages = new QStackedWidget;
        NodeReport* health = makeHealthReport(session_);
        for (QWidget* page : std::initializer_list<QWidget*>{table_, health, makeAgreementReport(session_),
                                                             new HistoryView(session_)})
            pages->addWidget(page);
        setSurface(pages, Surface::Panel);
        connect(list_, &QueueList::chosen, pages,
                [pages](int entry) { pages->setCurrentIndex(std::max(entry - Desk::kCandidates, 0)); });
        connect(health, &NodeReport::mergeWanted, editor_, &TreeEditor::proposeMerge);
        return pages;
    }

    void addActions(Workbench& bench) {
        bench.addSeparator(Menu::Edit);
        bench.addAction(Menu::Edit, tr("Change the labels of the listed texts…"), Qt::CTRL | Qt::Key_B,
                        [this] { changeInBulk(); });
        bench.addAction(Menu::Edit, tr("Accept all suggestions of the queue…"), {}, [this] {
            open(desk_->activeNumber());
            table_->proposeAcceptingAll();
        });
        bench.addAction(Menu::Edit, tr("Accept the model's sure labels…"), {},
                        [this] { table_->proposeAcceptingSure(); });
        bench.addAction(Menu::Edit, tr("History"), Qt::CTRL | Qt::Key_H,
                        [this] { open(number(ReviewPage::History)); });
        bench.addAction(Menu::Taxonomy, tr("Health"), {}, [this] { open(number(ReviewPage::Health)); });
        bench.addAction(Menu::Project, tr("Merge another person's labels…"), {}, [this] {
            askToOpen(this, tr("Another person's labels"), {},
                      [this](const QString& file) { mergeLabels(pathOf(file)); });
        });
    }

    void open(int entry) {
        list_->choose(entry);
        session_.showWorkspace(Workspace::Review);
    }

    void changeInBulk() {
        if (session_.selection().workspace != Workspace::Review) {
            return openBulkDialog(session_, this, tr("Change the labels of the listed texts"),
                                  [filter = session_.selection().filter](const Project& project) {
                                      return listDocuments(project, filter);
                                  });
        }
        std::vector<DocumentId> documents;
        for (const ReviewItem& item : table_->chosenItems()) documents.push_back(item.document);
        openBulkDialog(session_, this,
                       tr("Change the labels of %1 texts of this queue").arg(countText(documents.size())),
                       [documents](const Project&) { return documents; });
    }

    void mergeLabels(const Path& file) {
        const auto merged = std::make_shared<MergeCounts>();
        session_.edit([=](Project& project) { *merged = mergeLabelFile(project, file); },
                      [this, merged] {
                          session_.say(qs(merged->summary()));
                          open(number(QueueKind::Disagreements));
                          desk_->refresh();
                      });
    }

    Session& session_;
    Desk* desk_;
    Corrections* corrections_;
    TreeEditor* editor_;
    QueueList* list_;
    QueueTable* table_;
};

}  // namespace

void addReview(Workbench& bench, Explore& explore) {
    bench.addWorkspace(Workspace::Review, new Review(bench, explore));
}

}  // namespace taxo::ui
