#include "ui/shell/demo.h"

#include "core/store/search.h"
#include "core/transfer/import.h"
#include "ui/session/training.h"

namespace taxo::ui {
namespace {

void importDemo(Project& project, const Progress& progress) {
    const QTemporaryDir folder;
    const auto unpacked = [&folder](const QString& name) {
        QFile::copy(":/demo/" + name, folder.filePath(name));
        return pathOf(folder.filePath(name));
    };
    importFiles(project, {.taxonomy = unpacked("taxonomy.txt"), .corpus = unpacked("queries.jsonl")},
                progress);
}

void trainDemo(Session& session) {
    QObject::connect(train(session, {}), &Job::succeeded, &session, [&session] {
        if (session.selection() != Selection{}) return;
        const auto found = searchDocuments(session.project(), {.words = "chicken dinner for cats"});
        if (!found.empty()) session.selectDocument(found.front());
    });
}

}  // namespace

Path demoProject() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    folder.mkpath(".");
    return Project::openOrCreate(pathOf(folder.filePath("groceries.taxo"))).file();
}

void startDemo(Session& session) {
    session.refresh({}, [&session] {
        if (session.state().run || !session.jobs().all().empty()) return;
        if (session.state().position != StepId{}) return trainDemo(session);
        QObject::connect(session.jobs().run(Session::tr("Importing the demo"), importDemo), &Job::succeeded,
                         &session, [&session] { trainDemo(session); });
    });
}

}  // namespace taxo::ui
