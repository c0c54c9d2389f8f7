#include "core/evaluation/evaluation.h"
#include "core/evaluation/matrix.h"
#include "core/listing/figure_filters.h"
#include "core/listing/listing.h"
#include "core/listing/saved_filters.h"
#include "core/store/documents.h"
#include "core/store/edit.h"
#include "tests/support/harness.h"
#include "tests/support/stored_run.h"

namespace taxo::test {

/// Every count equals the rows that it opens.
class CountsTest : public QObject {
    Q_OBJECT
    using Filter = DocumentFilter;

    std::int64_t rows(const Filter& filter) const { return std::ssize(listDocuments(*project_, filter)); }
    HeldOut cases() const { return HeldOut::read(*project_, scope_); }

    std::optional<Scratch> scratch_;
    std::optional<Project> project_;
    Scope scope_{RunId{2}};

private slots:
    void initTestCase_data() {
        QTest::addColumn<unsigned>("seed");
        for (const unsigned seed : {1U, 2U}) QTest::addRow("%u", seed) << seed;
    }

    void init() {
        QFETCH_GLOBAL(unsigned, seed);
        project_.reset();
        project_ = makeJudgedProject(scratch_.emplace() / "p.taxo", seed);
    }

    void ofTheWholeRun() {
        const HeldOut all = cases();
        const Evaluation evaluation = evaluate(*project_, all, Weighting::Traffic, SIZE_MAX);
        QCOMPARE(rows(Filter::of(scope_)), all.size());
        QCOMPARE(rows(filterOf(scope_, &Filter::outcome, Filter::Outcome::Wrong)),
                 evaluation.errors.all.texts);
        for (const ErrorKind kind : kErrorKinds)
            QCOMPARE(rows(filterOf(scope_, &Filter::errorKind, kind)),
                     evaluation.errors.byKind[number(kind)].texts);
        for (int level = 1; level <= all.taxonomy().levels(); ++level)
            QCOMPARE(rows(filterOf(scope_, &Filter::errorLevel, level)),
                     evaluation.errors.byLevel[level - 1].texts);
        QVERIFY(evaluation.losses.size() > 20);
        QVERIFY(std::ranges::is_sorted(evaluation.losses, std::greater{},
                                       [](const Loss& loss) { return loss.amount.traffic; }));
        for (const Loss& loss : evaluation.losses)
            QCOMPARE(rows(filterOf(scope_, &Filter::confusion, loss.confusion)), loss.amount.texts);
        QCOMPARE(evaluation.slicings.byColumn.at(0).slices.size(), 2);
        for (const Slicing* slicing : evaluation.slicings.all()) {
            QVERIFY(slicing->slices.size() > 1);
            for (const Slice& slice : slicing->slices) QCOMPARE(rows(filterOf(scope_, slice)), slice.texts);
        }
        for (const Calibration::Bin& bin : evaluation.calibration.bins)
            QCOMPARE(rows(filterOf(scope_, &Filter::confidence, bin.range)), bin.texts);
    }

    void ofEachNode() {
        const HeldOut all = cases();
        const std::vector<NodeFigures> nodes = nodeFigures(all);
        for (NodeIndex node = 0; node < all.taxonomy().size(); ++node) {
            const auto under = [&](Filter::Relation relation) {
                return rows(filterOf(scope_, all.taxonomy().id(node), relation));
            };
            const Tally& texts = nodes[node].texts;
            QCOMPARE(under(Filter::Relation::Labelled), texts.wanted);
            QCOMPARE(under(Filter::Relation::Predicted), texts.given);
            QCOMPARE(under(Filter::Relation::Hit), texts.hits);
            QCOMPARE(under(Filter::Relation::Missed), texts.wanted - texts.hits);
            QCOMPARE(under(Filter::Relation::Extra), texts.given - texts.hits);
            QCOMPARE(under(Filter::Relation::Mistaken), nodes[node].errors);
            for (const Loss& loss : confusionsOf(all, node, Weighting::Texts, 5))
                QCOMPARE(rows(filterOf(scope_, &Filter::confusion, loss.confusion)), loss.amount.texts);
        }
    }

    void ofEachCellHoweverTheMatrixIsFolded() {
        const HeldOut all = cases();
        std::set<NodeId> unfolded;
        // "Unused" has no line, and "no label" has one.
        for (const auto& [path, lines] :
             {std::pair("Tea", 4), std::pair("Pets", 7), std::pair("Pets > Cats", 9)}) {
            unfolded.insert(nodeAt(*project_, path));
            const ConfusionMatrix matrix(all, unfolded);
            QCOMPARE(matrix.lines().size(), lines);
            for (int row = 0; row < lines; ++row)
                for (int column = 0; column < lines; ++column)
                    QCOMPARE(rows(filterOf(scope_, &Filter::confusion, matrix.confusion(row, column))),
                             matrix.cell(row, column).texts);
        }
    }

    void ofAComparison() {
        project_->database().run("DELETE FROM predictions WHERE run = 1 AND document % 7 = 0");
        const Comparison comparison = compareRuns(*project_, RunId{1}, scope_);
        QVERIFY(comparison.texts < cases().size());
        QVERIFY(comparison.broken.texts > 0);
        QVERIFY(comparison.verdict().starts_with("Run 2 is better than run 1"));
        QCOMPARE(rows(filterOf(comparison, true)), comparison.fixed.texts);
        QCOMPARE(rows(filterOf(comparison, false)), comparison.broken.texts);
        for (const NodeIndex node : comparison.mostChanged(SIZE_MAX)) {
            QCOMPARE(rows(filterOf(comparison, true, comparison.taxonomy->id(node))),
                     comparison.nodes[node].fixed);
            QCOMPARE(rows(filterOf(comparison, false, comparison.taxonomy->id(node))),
                     comparison.nodes[node].broken);
        }
    }

    void afterTheTreeIsEdited() {
        {
            Edit edit(*project_, "Merge");
            edit.removeNode(nodeAt(*project_, "Pets > Fish"), nodeAt(*project_, "Meat > Beef"));
            edit.commit();
        }
        ofTheWholeRun();
    }

    void sortingKeepsTheRows() {
        using Column = DocumentOrder::Column;
        const Filter errors = filterOf(scope_, &Filter::outcome, Filter::Outcome::Wrong);
        const std::vector<DocumentId> plain = listDocuments(*project_, errors);
        for (int column = 0; column <= number(Column::Error); ++column)
            QVERIFY(std::ranges::is_permutation(
                listDocuments(*project_, errors, {static_cast<Column>(column), true}), plain));
        const HeldOut all = cases();
        const auto caseOf = [&](DocumentId id) { return all[all.find(id).value()]; };
        QVERIFY(std::ranges::is_sorted(listDocuments(*project_, errors, {Column::Confidence}), {},
                                       [&](DocumentId id) { return caseOf(id).confidence; }));
        QVERIFY(std::ranges::is_sorted(listDocuments(*project_, errors, {Column::Weight, true}),
                                       std::greater{}, [&](DocumentId id) { return caseOf(id).traffic; }));
    }

    void aFilterIsSavedWholeAndComesApartByItsParts() {
        const NodeId pets = nodeAt(*project_, "Pets");
        Filter filter{"w1",
                      Split::Val,
                      {{"shop", "a"}},
                      pets,
                      Filter::Relation::Missed,
                      Filter::State::Flagged,
                      Filter::Outcome::Wrong,
                      ErrorKind::WrongBranch,
                      2,
                      Confusion{{pets, true}, {}},
                      Range{0.1},
                      Range{1, 4},
                      2,
                      Range{0, 1},
                      Filter::Change{RunId{1}, false},
                      std::nullopt,
                      PredictionSource::CrossValidation};
        saveFilter(*project_, "mine", filter);
        QVERIFY(savedFilters(*project_).at("mine") == filter);
        forgetFilter(*project_, "mine");
        QVERIFY(savedFilters(*project_).empty());
        for (auto parts = filterParts(filter, *project_->taxonomy()); !parts.empty();
             parts = filterParts(filter, *project_->taxonomy()))
            filter = parts[0].rest;
        QVERIFY(filter == Filter{.words = "w1"});
    }

    void aRunOrNodeThatIsGoneListsNothing() {
        deleteRun(*project_, RunId{1});
        QCOMPARE(rows(Filter::of({RunId{1}})), 0);
        QCOMPARE(rows({.change = Filter::Change{RunId{1}}}), 0);
        QCOMPARE(rows({.branch = NodeId{12345}}), 0);
    }
};

TAXO_TEST(CountsTest)

}  // namespace taxo::test

#include "counts_test.moc"
