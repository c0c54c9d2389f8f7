#include <random>

#include "core/base/error.h"
#include "core/editing/labels.h"
#include "core/editing/migration.h"
#include "core/editing/split.h"
#include "core/editing/tree.h"
#include "core/store/documents.h"
#include "core/store/undo.h"
#include "core/taxonomy/builder.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {
namespace {

constexpr int kDocuments = 25;

struct State {
    explicit State(const Project& project) : nodes(project.taxonomy()->nodes()) {
        forEachDocument(project, Detail::Whole,
                        [&](const Document& document) { documents.push_back(document); });
    }
    bool operator==(const State&) const = default;

    std::vector<Node> nodes;
    std::vector<Document> documents;
};

/// Few names, so that edits often collide.
struct RandomEditor {
    std::size_t below(std::size_t count) { return random() % count; }
    std::string name() { return std::array{"red", "green", "blue", "black", "white"}[below(5)]; }

    std::vector<std::string> paths() {
        std::vector<std::string> result(12);
        for (std::string& path : result) path = fmt::format("{} > {} > {}", name(), name(), name());
        return result;
    }

    void edit(Project& project) {
        const auto tree = project.taxonomy();
        const auto node = [&] { return tree->id(static_cast<NodeIndex>(below(tree->size()))); };
        const std::vector some{DocumentId(1 + below(kDocuments)), DocumentId(1 + below(kDocuments))};
        switch (tree->empty() ? 0 : below(11)) {
            case 0:
                applyMigration(project, planMigration(project, taxonomyOfPaths(paths())), "Migrate");
                break;
            case 1:
                addNode(project, node(), name());
                break;
            case 2:
                changeNode(project, node(), name(), name());
                break;
            case 3:
                moveNode(project, node(), node());
                break;
            case 4:
                mergeNode(project, node(), node());
                break;
            case 5:
                deleteNode(project, node());
                break;
            case 6:
                applySplit(project, proposeSplit(project, node(), {name(), name()}));
                break;
            case 7:
                applyBulk(project, some, {static_cast<BulkChange::Kind>(below(6)), node(), node()});
                break;
            case 8:
                changeAnnotations(project, some, "Decide",
                                  [&](Annotation& old) { decide(old, {{node(), node()}}); });
                break;
            case 9:
                revert(project, StepId(1 + below(number(historyPosition(project)))));
                break;
            default:
                undo(project);
        }
    }

    std::mt19937 random;
};

bool labelsAreSound(const Project& project) {
    const auto tree = project.taxonomy();
    return std::ranges::all_of(State(project).documents, [&](const Document& document) {
        const auto& labels = document.annotation.labels;
        return !labels || tree->deepest(tree->indices(*labels)).size() == labels->size();
    });
}

}  // namespace

class UndoPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void undoingEverythingRestoresTheStart_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 6; ++seed) QTest::addRow("%d", seed) << seed;
    }

    void undoingEverythingRestoresTheStart() {
        QFETCH(int, seed);
        RandomEditor editor{std::mt19937(seed)};
        const Scratch scratch;
        const std::vector<std::string> paths = editor.paths();
        std::vector<Sample> samples(kDocuments);
        for (Sample& sample : samples)
            sample = {editor.name() + " " + editor.name(), {{paths[editor.below(paths.size())]}}};
        std::optional project = makeProject(scratch / "p.taxo", paths, samples);
        const State first(*project);
        for (int step = 0; step < 50; ++step) {
            const State before(*project);
            try {
                editor.edit(*project);
            } catch (const Error&) {
                QVERIFY(State(*project) == before);
            }
            QVERIFY(labelsAreSound(*project));
        }
        const State last(*project);
        QVERIFY(last != first);

        project.reset();
        project = Project::open(scratch / "p.taxo");
        int undone = 0;
        for (; nextUndo(*project); ++undone) QCOMPARE(undo(*project).skipped, 0);
        QVERIFY(State(*project) == first);
        while (undone-- > 0) redo(*project);
        QVERIFY(State(*project) == last);
    }
};

TAXO_TEST(UndoPropertyTest)

}  // namespace taxo::test

#include "undo_property_test.moc"
