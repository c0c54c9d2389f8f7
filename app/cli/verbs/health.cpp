#include "core/review/health.h"

#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/review/disagreements.h"
#include "core/store/documents.h"

namespace taxo::cli {
namespace {

class Health : public Verb {
    void declare(Options& options) override { options.project(file_); }

    void run() override {
        const Project project = Project::open(file_);
        const Transaction snapshot(project.database(), Transaction::Mode::Read);
        const auto taxonomy = project.taxonomy();
        std::optional<HeldOut> cases;
        if (const auto run = currentRun(project))
            cases = HeldOut::read(project, hasScores(project, *run, PredictionSource::CrossValidation)
                                               ? Scope::crossValidated(*run)
                                               : Scope{*run});
        for (const Ailment& ailment :
             checkHealth(*taxonomy, countByNode(project, *taxonomy), cases ? &*cases : nullptr))
            printJson({{"kind", kindName(ailment.kind)},
                       {"path", taxonomy->path(ailment.node)},
                       {"other", ailment.other ? Json(taxonomy->path(*ailment.other)) : Json()},
                       {"description", ailment.description}});
    }

    Path file_;
};

class Agreement : public Verb {
    void declare(Options& options) override { options.project(file_); }

    void run() override {
        const Project project = Project::open(file_);
        const Transaction snapshot(project.database(), Transaction::Mode::Read);
        const auto taxonomy = project.taxonomy();
        for (const NodeAgreement& node : agreementByNode(project))
            printJson({{"path", taxonomy->path(node.node)},
                       {"both", node.both},
                       {"only_one", node.onlyOne},
                       {"agreement", node.agreement},
                       {"kappa", node.kappa}});
    }

    Path file_;
};

const Registration<Health> health("health",
                                  "List empty and tiny nodes, and pairs that the model can't tell apart");
const Registration<Agreement> agreement("agreement", "List how well the labellers agree on each node");

}  // namespace
}  // namespace taxo::cli
