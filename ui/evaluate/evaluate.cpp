#include "ui/evaluate/evaluate.h"

#include "core/report/report.h"
#include "ui/evaluate/evaluate_page.h"
#include "ui/theme/file_dialogs.h"

namespace taxo::ui {
namespace {

void saveReport(Session& session, const QString& file) {
    const auto verdict = session.figures().verdict();
    if (!verdict)
        return session.warn(
            EvaluatePage::tr("The figures are being brought up to date. Save the report again."));
    const auto work = [verdict, file, weighting = session.figures().weighting()](Project& project,
                                                                                 const Progress& progress) {
        writeReport(project, verdict->cases, pathOf(file), {weighting}, progress);
    };
    QObject::connect(session.jobs().run(EvaluatePage::tr("Writing the report"), work), &Job::succeeded,
                     &session, [&session, file] { session.say(EvaluatePage::tr("Saved %1").arg(file)); });
}

void askForReportFile(Workbench& bench) {
    Session& session = bench.session();
    askToSave(bench.widget(), EvaluatePage::tr("Save report"), qs(session.file().stem().string()),
              EvaluatePage::tr("Web page (*.html)"),
              [&session](const QString& file) { saveReport(session, file); });
}

}  // namespace

void addEvaluate(Workbench& bench) {
    Session& session = bench.session();
    bench.addWorkspace(Workspace::Evaluate, new EvaluatePage(session));
    QAction* validate = bench.addAction(Menu::Model, EvaluatePage::tr("Cross-validate"), {},
                                        [&session] { crossValidate(session); });
    QAction* report = bench.addAction(Menu::Project, EvaluatePage::tr("Save report…"), {},
                                      [&bench] { askForReportFile(bench); });
    const auto enable = [&session, validate, report] {
        const auto& verdict = session.figures().verdict();
        validate->setEnabled(session.state().run.has_value());
        report->setEnabled(verdict && !verdict->cases.empty());
    };
    QObject::connect(&session.figures(), &Figures::changed, report, enable);
    enable();
}

}  // namespace taxo::ui
