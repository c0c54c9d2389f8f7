#include "ui/explore/explore.h"

#include <QAbstractItemModelTester>

#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/window_support/window.h"
#include "ui/documents/document_table.h"
#include "ui/explore/heat_map.h"
#include "ui/explore/token_view.h"
#include "ui/models/document_model.h"
#include "ui/models/outline_model.h"
#include "ui/theme/bar_list.h"
#include "ui/tree/canvas.h"
#include "ui/tree/sunburst.h"
#include "ui/tree/tree_panel.h"

namespace taxo::test {

using namespace ui;

class ExploreTest : public QObject {
    Q_OBJECT

    static constexpr auto kMarkup = "<b>Tom & Jerry</b> cat toy";
    Scratch scratch_;
    std::unique_ptr<Window> window_;

    Session& session() const { return *window_->session(); }
    NodeIndex node(std::string_view path) const { return *session().taxonomy().findPath(path); }
    NodeId id(std::string_view path) const { return session().taxonomy().id(node(path)); }
    std::size_t rows() const { return window_->find<DocumentTable>().documents().size(); }

    void type(const QString& box, const QString& text) {
        QTest::keyClicks(&window_->find<QLineEdit>(box), text);
        window_->settle();
    }

    void click(QWidget& widget, const QPointF& point) {
        QTest::mouseClick(&widget, Qt::LeftButton, {}, point.toPoint());
        window_->settle();
    }

    void chooseFilter(const QString& entry) {
        emit window_->findChild<QMenu*>("filters")->aboutToShow();
        window_->trigger(entry);
    }

private slots:
    void initTestCase() {
        std::vector<Sample> samples{{kMarkup, {{"Pets > Cats"}}, Split::Train, 500},
                                    {"猫の餌 חתול 🐈", std::nullopt}};
        for (const auto& [word, path] :
             {std::pair{"cat", "Pets > Cats"}, {"dog", "Pets > Dogs"}, {"steak", "Meat > Beef"}})
            for (int count = 0; count < 40; ++count)
                samples.push_back({fmt::format("{} offer {}", word, count),
                                   {{path}},
                                   count < 8 ? Split::Test : Split::Train});
        for (const char* text : {"dog dog", "dog treat"})
            samples.push_back({text, {{"Pets > Cats"}}, Split::Test});
        makeProject(scratch_ / "p.taxo", {"Pets > Cats", "Pets > Dogs", "Meat > Beef", "Meat > Pork"},
                    samples);
        QCOMPARE(runCli({"train", scratch_ / "p.taxo"}).status, 0);
        window_ = std::make_unique<Window>(scratch_ / "p.taxo");
    }

    void init() { window_->trigger("Clear selection"); }
    void cleanup() { QCOMPARE(window_->warning(), ""); }
    void cleanupTestCase() { window_.reset(); }

    void theModelsKeepQtsRules() {
        const QAbstractItemModelTester outline(window_->find<QTreeView>("Outline").model());
        const QAbstractItemModelTester documents(&window_->find<DocumentTable>().rows());
        type("Search texts", "steak");
        type("Find a node", "a");
        window_->find<QLineEdit>("Find a node").clear();
        QCOMPARE(rows(), 40U);
    }

    void aNodeListsAsManyTextsAsItCounts() {
        type("Find a node", "cats");
        QTest::keyClick(&window_->find<QLineEdit>("Find a node"), Qt::Key_Return);
        window_->settle();
        const QModelIndex row = window_->find<QTreeView>("Outline").currentIndex();
        QCOMPARE(row.data(), "Cats");
        QCOMPARE(row.siblingAtColumn(OutlineModel::kDocuments).data(), "43");
        QCOMPARE(rows(), 43U);
        QCOMPARE(window_->find<QLabel>("Rows").text(), "43 of 124");
    }

    void aConfusionArcOpensItsTexts() {
        auto& canvas = window_->find<Canvas>();
        click(canvas, *canvas.placeOf(node("Pets > Cats")));
        QCOMPARE(canvas.arcs().size(), 1U);
        QCOMPARE(canvas.arcs().front().loss.amount.texts, 2);
        click(canvas, canvas.toWidget(canvas.arcs().front().tip()));
        QCOMPARE(rows(), 2U);
        window_->find<DocumentTable>().selectRow(0);
        window_->settle();
        QCOMPARE(canvas.markOf(node("Pets")), Mark::Both);
        QCOMPARE(canvas.markOf(node("Pets > Cats")), Mark::LabelledOnly);
        QCOMPARE(canvas.markOf(node("Pets > Dogs")), Mark::PredictedOnly);
    }

    void filtersCombineAreSavedAndComeOffOneByOne() {
        chooseFilter("test");
        type("Search texts", "dog");
        QCOMPARE(rows(), 10U);
        chooseFilter("Errors");
        QCOMPARE(rows(), 2U);
        chooseFilter("Save this filter");
        auto* name = window_->findChild<QInputDialog*>();
        name->setTextValue("Dog errors");
        name->accept();
        window_->click("Errors");
        QCOMPARE(rows(), 10U);
        chooseFilter("Remove all filters");
        QCOMPARE(rows(), 124U);
        chooseFilter("★ Dog errors");
        QCOMPARE(rows(), 2U);
        QCOMPARE(window_->find<QLineEdit>("Search texts").text(), "dog");
        window_->activateWindow();
    }

    void theTreeFollowsTypingAndATokenLightsItsNodes() {
        type("Try a text", "cheap steak");
        auto& canvas = window_->find<Canvas>();
        QCOMPARE(canvas.markOf(node("Meat > Beef")), Mark::Both);
        QCOMPARE(window_->find<BarList>("Evidence").rows().front().name, "steak");
        QVERIFY(window_->find<BarList>("Similar texts").rows().front().name.startsWith("steak"));
        QVERIFY(!window_->find<HeatMap>().rows().empty());
        auto& tokens = window_->find<TokenView>();
        click(tokens, tokens.areaOf(1).center());
        QCOMPARE(canvas.colouring().name, "Attention on “steak”");
        QCOMPARE(canvas.colouring().value(node("Meat > Beef"))->text,
                 probabilityText(tokens.shades()[1].value));
    }

    void theCanvasWorksByKeyboard() {
        auto& canvas = window_->find<Canvas>();
        for (const auto key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Down})
            QTest::keyClick(&canvas, key);
        QCOMPARE(session().selectedNode(), node("Meat > Pork"));
        QTest::keyClick(&canvas, Qt::Key_Left);
        QTest::keyClick(&canvas, Qt::Key_Space);
        QVERIFY(!canvas.placeOf(node("Meat > Pork")));
        QTest::keyClick(&canvas, Qt::Key_Space);
        QTest::keyClick(&canvas, Qt::Key_Minus);
        QVERIFY(canvas.zoom() < 1);
        QTest::keyClick(&canvas, Qt::Key_Home);
        QCOMPARE(canvas.nodeAt(*canvas.placeOf(node("Meat > Pork"))), node("Meat > Pork"));
    }

    void theSunburstMarksNodesWithFewTextsAsUncertain() {
        auto& panel = window_->find<TreePanel>();
        panel.setMeasure(Measure::Recall);
        panel.showSunburst(true);
        click(panel.sunburst(), *panel.sunburst().placeOf(node("Pets > Cats")));
        QCOMPARE(rows(), 43U);
        QCOMPARE(panel.sunburst().colouring().value(node("Pets > Cats"))->text, "80");
        QVERIFY(!panel.sunburst().colouring().value(node("Pets > Cats"))->uncertain);
        QVERIFY(panel.sunburst().colouring().value(node("Meat > Pork"))->uncertain);
        panel.showSunburst(false);
        panel.setMeasure(Measure::Probability);
    }

    void markupAndAnyScriptStayText() {
        auto& table = window_->find<DocumentTable>();
        table.selectRow(0);
        window_->settle();
        const QModelIndex first = table.rows().index(0, DocumentModel::kText);
        QCOMPARE(first.data(), kMarkup);
        QCOMPARE(QTextDocumentFragment::fromHtml(first.data(Qt::ToolTipRole).toString()).toPlainText(),
                 kMarkup);
        for (const QLabel* label : window_->findChildren<QLabel*>())
            QVERIFY2(!label->isVisible() || label->textFormat() == Qt::PlainText, qPrintable(label->text()));
        session().selectDocument(DocumentId{2});
        window_->settle();
        QCOMPARE(window_->find<TokenView>().accessibleDescription(), "猫の餌 חתול 🐈");
        QCOMPARE(window_->find<TokenView>().shades().size(), 5U);
    }

    void draggingANodeOntoAnotherIsReported() {
        auto& canvas = window_->find<Canvas>();
        window_->trigger("Unfold all");
        std::vector<NodeId> dropped;
        const QObject listener;
        connect(&session(), &Session::nodeDropped, &listener,
                [&](NodeId from, NodeId onto) { dropped = {from, onto}; });
        const QPoint target = canvas.placeOf(node("Pets"))->toPoint();
        const std::vector expected{id("Meat > Pork"), id("Pets")};
        QTest::mousePress(&canvas, Qt::LeftButton, {}, canvas.placeOf(node("Meat > Pork"))->toPoint());
        QTest::mouseMove(&canvas, target);
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, target);
        QVERIFY(dropped == expected);
    }
};

TAXO_TEST(ExploreTest)

}  // namespace taxo::test

#include "explore_test.moc"
