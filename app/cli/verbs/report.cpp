#include "core/report/report.h"

#include "app/cli/console.h"
#include "app/cli/scope_options.h"

namespace taxo::cli {
namespace {

class Report : public Verb {
    void declare(Options& options) override {
        scope_.declare(options);
        options.file("--output", output_, "The HTML file to write", Options::Need::Required);
        options.flag("--no-texts", withoutTexts_, "Leave out the example texts");
    }

    void run() override {
        const Project project = scope_.open();
        writeReport(project, scope_.read(project), output_, {scope_.weighting(), !withoutTexts_},
                    progressBar());
        say("Wrote " + output_.string() + ".");
    }

    ScopeOptions scope_;
    Path output_;
    bool withoutTexts_ = false;
};

const Registration<Report> reportVerb("report", "Write a run's evaluation as one HTML file");

}  // namespace
}  // namespace taxo::cli
