#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/window_support/window.h"
#include "ui/explore/heat_map.h"
#include "ui/explore/token_view.h"

namespace taxo::test {

using namespace ui;

/// Walks through every page and dialog of a project whose texts and names are full of markup.
class AccessTest : public QObject {
    Q_OBJECT

    static constexpr auto kMarkup = "<u>";
    Scratch scratch_;
    std::unique_ptr<Window> window_;

    Session& session() const { return *window_->session(); }

    static QString nameOf(QWidget& widget) {
        return widget.accessibleName() +
               QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name);
    }

    static bool isControl(const QWidget& widget) {
        const QWidget* parent = widget.parentWidget();
        // Parts of a control that takes their keys, and Cancel, for which there is Escape.
        if (widget.inherits("QHeaderView") || widget.inherits("QTableCornerButton") ||
            parent->inherits("QLineEdit") || parent->inherits("QTabBar") || parent->inherits("QMenuBar") ||
            parent->inherits("taxo::ui::NodePicker") || parent->inherits("QAbstractSpinBox") ||
            (parent->inherits("QDialog") && widget.property("text") == "Cancel"))
            return false;
        return widget.inherits("QAbstractButton") || widget.inherits("QAbstractItemView") ||
               widget.inherits("QLineEdit") || widget.inherits("QComboBox") ||
               (widget.testAttribute(Qt::WA_SetCursor) && widget.cursor().shape() == Qt::PointingHandCursor &&
                !parent->inherits("QAbstractItemView"));
    }

    /// Where Tab leads, all the way round.
    static QSet<QWidget*> tabStops(QWidget& top) {
        top.activateWindow();
        QSet<QWidget*> stops;
        if (!QTest::qWaitForWindowActive(&top)) return stops;
        for (int press = 0; press < 80; ++press) {
            QTest::keyClick(top.focusWidget() ? top.focusWidget() : &top, Qt::Key_Tab);
            stops << top.focusWidget();
        }
        return stops;
    }

    static bool isReached(QWidget& widget, const QSet<QWidget*>& stops) {
        // Tab stops once in a group of buttons, and the arrow keys go on.
        const auto* button = qobject_cast<QAbstractButton*>(&widget);
        if (!button || !(button->group() || button->autoExclusive())) return stops.contains(&widget);
        return std::ranges::any_of(stops,
                                   [&](QWidget* stop) { return stop && stop->parent() == widget.parent(); });
    }

    static bool isMisread(const QString& tip) {
        return tip.contains(kMarkup) || (!Qt::mightBeRichText(tip) && tip.contains("&lt;"));
    }

    static QStringList tipsOf(const QAbstractItemModel& model) {
        QStringList tips;
        for (int row = 0; row < std::min(model.rowCount(), 20); ++row)
            for (int column = 0; model.hasIndex(row, column); ++column)
                tips << model.index(row, column).data(Qt::ToolTipRole).toString();
        return tips;
    }

    static QStringList faultsOf(QWidget& widget, const QSet<QWidget*>& stops) {
        QStringList faults;
        if (isControl(widget) && widget.isEnabled() && !isReached(widget, stops))
            faults << "Tab doesn't reach";
        if (stops.contains(&widget) && nameOf(widget).isEmpty()) faults << "no name";
        if (const auto* label = qobject_cast<QLabel*>(&widget);
            label && label->textFormat() != Qt::PlainText && label->text().contains(kMarkup))
            faults << "markup in a label";
        QStringList tips{widget.toolTip()};
        if (const auto* view = qobject_cast<QAbstractItemView*>(&widget)) tips << tipsOf(*view->model());
        if (widget.inherits("taxo::ui::BarList")) {
            QHelpEvent help(QEvent::ToolTip, {5, 5}, widget.mapToGlobal(QPoint(5, 5)));
            QApplication::sendEvent(&widget, &help);
            tips << QToolTip::text();
        }
        if (std::ranges::any_of(tips, isMisread)) faults << "markup in a tooltip";
        return faults;
    }

    QStringList faultsIn(QWidget& top, const QString& place) {
        // A table that gets the focus selects its first row, which may bring other controls.
        QSet<QWidget*> stops;
        for (int round = 0; round < 2; ++round) {
            window_->settle();
            stops = tabStops(top);
        }
        QStringList faults;
        QWidgetList widgets = top.findChildren<QWidget*>();
        widgets.removeIf([&](QWidget* widget) { return !widget->isVisible() || widget->window() != &top; });
        for (QWidget* widget : widgets)
            for (const QString& fault : faultsOf(*widget, stops))
                faults << QString("%1: %2: %3 %4")
                              .arg(place, fault, widget->metaObject()->className(), nameOf(*widget));
        return faults;
    }

    QStringList faultsInTabs(const QString& workspace) {
        window_->trigger(workspace);
        QStringList faults;
        auto& tabs = window_->find<QTabWidget>();
        for (int tab = 0; tab < tabs.count(); ++tab) {
            tabs.setCurrentIndex(tab);
            faults << faultsIn(*window_, tabs.tabText(tab));
        }
        return faults;
    }

private slots:
    void initTestCase() {
        const std::vector<std::string> paths{"<u\\>Pets > <u\\>Cats & 猫", "<u\\>Pets > <u\\>כלבים 🐕"};
        std::vector<Sample> samples{{"<u>cat 猫の餌 مرحبا 🐈", std::nullopt}};
        for (int count = 0; count < 60; ++count)
            samples.push_back(
                {fmt::format("<u>{} 食物 אוכל 🐟 {}", count % 2 == 0 ? "cat" : "dog", count / 4),
                 {{paths[count % 11 == 0 ? 0 : count % 2]}},
                 count % 3 == 0 ? Split::Test : Split::Train});
        makeProject(scratch_ / "p.taxo", paths, samples);
        for (const char* name : {"<u>first", "<u>second"})
            QCOMPARE(runCli({"train", scratch_ / "p.taxo", "--name", name}).status, 0);
        window_ = std::make_unique<Window>(scratch_ / "p.taxo");
        session().selectDocument(DocumentId{2});
        window_->trigger("Flag");
    }

    void init() {
        session().select({.document = DocumentId{3},
                          .node = session().taxonomy().id(1),
                          .filter = {.branch = session().taxonomy().id(0)}});
        window_->settle();
    }

    void cleanupTestCase() { window_.reset(); }

    void everyPageWorksByKeyboardHasNamesAndShowsText() {
        QStringList faults = faultsIn(*window_, "Explore");
        window_->screenshot("scripts");
        faults << faultsInTabs("Evaluate") << faultsInTabs("Runs");
        window_->trigger("Review");
        auto& pages = window_->find<QTreeWidget>("Queues");
        for (int page = 0; page < pages.topLevelItemCount(); ++page) {
            pages.setCurrentItem(pages.topLevelItem(page));
            faults << faultsIn(*window_, pages.currentItem()->text(0));
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void soDoesEveryDialog() {
        QStringList faults;
        for (const char* action :
             {"Train with settings", "Add a child", "Rename or describe", "Split…", "Delete…", "Note",
              "Change the labels of the listed", "Accept the model's sure"}) {
            window_->trigger(action);
            const auto dialogs = window_->findChildren<QDialog*>();
            QDialog* dialog = *std::ranges::find_if(dialogs, &QDialog::isVisible);
            faults << faultsIn(*dialog, action);
            QTest::keyClick(dialog, Qt::Key_Escape);
            QVERIFY(!dialog->isVisible());
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void shadesLieOnTheirTokensInMixedScripts() {
        session().selectText("dog 食物 אוכל מזון 7");
        window_->settle();
        const auto& text = window_->find<TokenView>();
        // The right-to-left stretch, with the number that follows it, runs backwards.
        const std::array leftToRight{0, 1, 2, 5, 4, 3};
        for (std::size_t place = 1; place < leftToRight.size(); ++place)
            QVERIFY(text.areaOf(leftToRight[place - 1]).center().x() <
                    text.areaOf(leftToRight[place]).left());
        QVERIFY(text.areaOf(3).width() > text.areaOf(5).width());
        window_->screenshot("mixed");
    }

    void theHeatMapChoosesANodeAndATokenByKeyboard() {
        auto& map = window_->find<HeatMap>();
        for (const auto key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return})
            QTest::keyClick(&map, key);
        QCOMPARE(session().selectedNode(), 2);
        const std::string token =
            session().focus().explanation()->tokens.at(session().selection().token.value()).text;
        QVERIFY(map.accessibleDescription().contains("“" + qs(token) + "”"));
    }
};

TAXO_TEST(AccessTest)

}  // namespace taxo::test

#include "access_test.moc"
