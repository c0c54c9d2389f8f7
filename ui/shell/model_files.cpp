#include "ui/shell/model_files.h"

#include "core/classifier/model_file.h"
#include "ui/theme/file_dialogs.h"

namespace taxo::ui {
namespace {

QString modelFiles() {
    return Session::tr("Taxoscope models (*.model);;All files (*)");
}

void load(Session& session, const Json& request) {
    QObject::connect(
        session.jobs().runInWorker(Session::tr("Loading the model"), request), &Job::succeeded, &session,
        [&session](const Json& result) {
            QStringList differences;
            const auto mention = [&](const char* key, const QString& meaning) {
                const auto paths = result.value(key, std::vector<std::string>{});
                if (!paths.empty())
                    differences << meaning.arg(countText(paths.size()), oneLine(paths.front()));
            };
            mention("only_in_model", Session::tr("Nodes that only the model has: %1, such as “%2”."));
            mention("only_in_project", Session::tr("Nodes that it doesn't know: %1, such as “%2”."));
            const QString loaded = Session::tr("The model is now run %1.").arg(result.value("run", 0));
            differences.isEmpty() ? session.say(loaded) : session.warn(loaded + ' ' + differences.join(' '));
        });
}

void askForModel(Workbench& bench) {
    askToOpen(bench.widget(), Session::tr("Load a model"), modelFiles(), [&bench](const QString& file) {
        load(bench.session(), {{"job", "load"}, {"model", file.toStdString()}});
    });
}

void askForCheckpoint(Workbench& bench) {
    askToOpen(bench.widget(), Session::tr("HiAGM: choose its configuration"),
              Session::tr("HiAGM configurations (*.json)"), [&bench](const QString& config) {
                  askToOpen(bench.widget(), Session::tr("HiAGM: choose its checkpoint"), {},
                            [&bench, config](const QString& checkpoint) {
                                load(bench.session(), {{"job", "load"},
                                                       {"hiagm", config.toStdString()},
                                                       {"checkpoint", checkpoint.toStdString()}});
                            });
              });
}

void askToExport(Workbench& bench) {
    Session& session = bench.session();
    const QString name = qs(session.file().stem().string()) + ".model";
    askToSave(bench.widget(), Session::tr("Export the model"), name, modelFiles(),
              [&session, run = session.state().run->id](const QString& file) {
                  Job* job = session.jobs().run(
                      Session::tr("Exporting the model"),
                      [=](Project& project, const Progress&) { exportModel(project, run, pathOf(file)); });
                  QObject::connect(job, &Job::succeeded, &session,
                                   [&session, file] { session.say(Session::tr("Saved %1").arg(file)); });
              });
}

void scoreNewTexts(Workbench& bench) {
    Session& session = bench.session();
    const auto reader = std::make_shared<Reader>(session);
    const auto lastRun = std::make_shared<std::optional<RunId>>();
    QObject::connect(&session, &Session::changed, bench.widget(), [=, &session](Changes changes) {
        const auto& run = session.state().run;
        if (!run || run->modelBytes == 0 ||
            (std::exchange(*lastRun, run->id) == run->id && !(changes & Changed::Documents)))
            return;
        reader->read(
            [id = run->id](const Project& project) { return !unscoredDocuments(project, id).empty(); },
            [&session](bool needed) {
                if (needed)
                    session.jobs().runInWorker(Session::tr("Predicting the new texts"),
                                               session.request("score"));
            });
    });
}

}  // namespace

void addModelFiles(Workbench& bench) {
    bench.addSeparator(Menu::Model);
    bench.addAction(Menu::Model, Session::tr("Load a model…"), {}, [&bench] { askForModel(bench); });
    bench.addAction(Menu::Model, Session::tr("Load a HiAGM checkpoint…"), {},
                    [&bench] { askForCheckpoint(bench); });
    QAction* save =
        bench.addAction(Menu::Model, Session::tr("Export the model…"), {}, [&bench] { askToExport(bench); });
    save->setEnabled(false);
    Session& session = bench.session();
    QObject::connect(&session, &Session::changed, save,
                     [save, &session] { save->setEnabled(session.state().run.has_value()); });
    scoreNewTexts(bench);
}

}  // namespace taxo::ui
