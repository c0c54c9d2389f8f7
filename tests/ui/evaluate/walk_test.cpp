#include <QAbstractItemModelTester>

#include "core/evaluation/precision_target.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/window_support/window.h"
#include "ui/documents/document_table.h"
#include "ui/evaluate/loss_list.h"
#include "ui/evaluate/matrix_view.h"
#include "ui/plots/figure_table.h"
#include "ui/plots/plot.h"
#include "ui/shell/view_export.h"
#include "ui/theme/bar_list.h"

namespace taxo::test {

using namespace ui;

/// The Evaluate workspace on the demo, with the real worker. The user guide's pictures come from here.
class WalkTest : public QObject {
    Q_OBJECT

    static qlonglong numberIn(const QString& text) {
        return QRegularExpression("[\\d,]+").match(text).captured().remove(',').toLongLong();
    }

    void clickRow(const QString& list, int row) {
        auto& bars = window_->find<BarList>(list);
        QTRY_VERIFY(bars.rect().contains(bars.rowArea(row)));
        QTest::mouseClick(&bars, Qt::LeftButton, {}, bars.rowArea(row).center());
        window_->settle();
    }

    void clickCell(QAbstractItemView& view, const QModelIndex& cell) {
        view.scrollTo(cell);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(cell).center());
        window_->settle();
    }

    void showTab(int tab) {
        window_->find<QTabWidget>().setCurrentIndex(tab);
        window_->settle();
        QTest::qWait(20);
    }

    /// The rows that the last click has opened. Goes back from them.
    qlonglong openedRows() {
        const qlonglong rows = window_->find<DocumentTable>().model()->rowCount();
        window_->session()->go(-1);
        window_->settle();
        return rows;
    }

    Scratch scratch_;
    Path project_ = scratch_ / "groceries.taxo";
    std::unique_ptr<Window> window_;

private slots:
    void initTestCase() {
        const Path demo = sourceFolder() / "datasets/groceries";
        QCOMPARE(runCli({"import", project_, "--taxonomy", demo / "taxonomy.txt", "--corpus",
                         demo / "queries.jsonl", "--weight", "weight"})
                     .status,
                 0);
        QCOMPARE(runCli({"train", project_}).status, 0);
    }

    void init() {
        window_ = std::make_unique<Window>(project_);
        window_->resize(1366, 768);
        window_->click("Evaluate");
    }

    void cleanup() {
        QCOMPARE(window_->warning(), QString());
        window_.reset();
    }

    void fromTheWorstNodeToAnExplanation() {
        Session& session = *window_->session();
        window_->trigger("Cross-validate");
        QVERIFY(session.figures().scope().source == PredictionSource::CrossValidation);
        clickRow("Nodes that lose most", 0);
        const NodeIndex worst = session.selectedNode().value();
        window_->screenshot("evaluate-tree");
        showTab(1);
        window_->screenshot("evaluate-confusions");

        const qlonglong count = numberIn(window_->find<BarList>("Confused with").rows().at(0).text);
        clickRow("Confused with", 0);
        auto& table = window_->find<DocumentTable>();
        QVERIFY(count > 0);
        QCOMPARE(table.model()->rowCount(), count);
        clickCell(table, table.model()->index(0, 0));
        const Focus& focus = session.focus();
        const auto isUnder = [&](const NodeSet& nodes) {
            return std::ranges::count(session.taxonomy().withAncestors(nodes), worst) > 0;
        };
        QVERIFY(isUnder(focus.labels().value()) || isUnder(focus.prediction().value().labels));
        QVERIFY(focus.labels() != focus.prediction()->labels);
        QCOMPARE(focus.explainedText(), focus.document()->text);
        QCOMPARE(focus.explanationOf(focus.node().value())->evidence.size(),
                 focus.explanation()->tokens.size());
        window_->screenshot("evaluate-document");
    }

    void theHeadlineIsThatOfTheCommandLine() {
        const Json json = runCli({"evaluate", project_, "--json"}).json();
        const auto labels = window_->findChildren<QLabel*>();
        for (const char* key : {"micro_f1", "macro_f1", "exact_match"})
            QVERIFY(std::ranges::any_of(labels, [&](const QLabel* label) {
                return label->isVisible() &&
                       label->text() == QString::number(json[key].get<double>(), 'f', 1);
            }));
        auto& errors = window_->find<QPushButton>("Errors");
        QCOMPARE(numberIn(errors.text()), json["errors"]["texts"].get<int>());
        errors.click();
        window_->settle();
        QCOMPARE(openedRows(), json["errors"]["texts"].get<int>());
    }

    void barsAndLossesOpenTheRowsThatTheyCount() {
        for (const char* name : {"Kinds of error", "Where the path first goes wrong"}) {
            const std::vector<BarList::Row> rows = window_->find<BarList>(name).rows();
            for (int row = 0; row < std::ssize(rows); ++row) {
                clickRow(name, row);
                QCOMPARE(openedRows(), numberIn(rows[row].text));
            }
        }
        const qlonglong errors = numberIn(window_->find<BarList>("Nodes that lose most").rows().at(0).text);
        // The first click selects the node.
        for (int click = 0; click < 2; ++click) clickRow("Nodes that lose most", 0);
        QCOMPARE(openedRows(), errors);

        auto& losses = window_->find<LossList>();
        const QModelIndex first = losses.model()->index(0, 0);
        const qlonglong count = numberIn(first.data(Qt::AccessibleDescriptionRole).toString());
        losses.setCurrentIndex(first);
        QTest::keyClick(&losses, Qt::Key_Return);
        window_->settle();
        QCOMPARE(openedRows(), count);
    }

    void theMatrixUnfoldsByKeyboardAndItsCellsOpenTheirRows() {
        showTab(1);
        auto& matrix = window_->find<MatrixView>();
        QAbstractItemModel& model = *matrix.model();
        const int folded = model.rowCount();
        matrix.setCurrentIndex(model.index(0, 0));
        QTest::keyClick(&matrix, Qt::Key_Space);
        window_->settle();
        QVERIFY(model.rowCount() > folded);
        for (int column = 0; column < model.columnCount(); ++column) {
            const qlonglong count = model.index(1, column).data().toLongLong();
            if (count == 0) continue;
            clickCell(matrix, model.index(1, column));
            QCOMPARE(openedRows(), count);
        }
        matrix.setCurrentIndex(model.index(0, 0));
        QTest::keyClick(&matrix, Qt::Key_Space);
        window_->settle();
        QCOMPARE(model.rowCount(), folded);
    }

    void tablesOpenTheRowsThatTheyCount() {
        for (const auto& [tab, name, column] :
             {std::tuple(2, "Figures by node", 2), std::tuple(3, "Figures by Text length", 1),
              std::tuple(3, "Figures by channel", 1)}) {
            showTab(tab);
            auto& table = window_->find<FigureTable>(name);
            const QAbstractItemModelTester tester(table.model());
            table.sortByColumn(column, Qt::DescendingOrder);
            const qlonglong count = numberIn(table.model()->index(0, column).data().toString());
            QVERIFY(count >= numberIn(table.model()->index(1, column).data().toString()));
            clickCell(table, table.model()->index(0, column));
            QCOMPARE(openedRows(), count);
        }
    }

    void keysChangeNoLabelOutOfSight() {
        Session& session = *window_->session();
        session.selectDocument(DocumentId{1});
        window_->settle();
        VERIFY_FAILS_WITH(window_->trigger("Belongs nowhere"), "enabled");
    }

    void tablesExportNumbersAndTheirRowsNames() {
        const Scratch scratch;
        const auto exported = [&](const QAbstractItemView& view) {
            exportView(*window_->session(), *view.findChildren<Offer*>().back(),
                       qs((scratch / "t.csv").string()));
            return QString::fromStdString(readFile(scratch / "t.csv"));
        };
        showTab(1);
        QVERIFY(exported(window_->find<MatrixView>()).section('\n', 1, 1).startsWith("Bakery,"));
        window_->trigger("Cross-validate");
        showTab(2);
        const QString nodes = exported(window_->find<FigureTable>());
        QVERIFY2(nodes.contains(QRegularExpression("\nPantry,\\d+(\\.\\d)?,")), qPrintable(nodes.left(300)));
    }

    void aPrecisionTargetReachesPredict() {
        showTab(4);
        auto& plot = window_->find<Plot>("Reliability");
        const Chart::Point surest = plot.chart().series.at(1).points.back();
        QTest::qWait(10);
        QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.positionOf(surest));
        window_->settle();
        QCOMPARE(openedRows(), numberIn(surest.tip));

        const auto labels = [this] {
            std::string all;
            for (const Json& line :
                 runCli({"predict", project_, "--input", sourceFolder() / "datasets/groceries/queries.jsonl"})
                     .lines())
                all += line["labels"].dump();
            return all;
        };
        const std::string before = labels();
        window_->find<QDoubleSpinBox>("Precision target").setValue(90);
        window_->click("Apply");
        window_->screenshot("evaluate-thresholds");
        QCOMPARE(precisionTarget(window_->session()->project(), RunId{1}).value(), 0.9);
        QVERIFY(labels().size() < before.size());
        const Scratch elsewhere;
        runCli({"export", project_, "--model", elsewhere / "m.model"});
        runCli({"load", elsewhere / "p.taxo", "--model", elsewhere / "m.model"});
        QCOMPARE(precisionTarget(Project::open(elsewhere / "p.taxo"), RunId{1}).value(), 0.9);
        window_->click("Remove");
        QVERIFY(labels() == before);
    }
};

TAXO_TEST(WalkTest)

}  // namespace taxo::test

#include "walk_test.moc"
