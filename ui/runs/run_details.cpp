#include "ui/runs/run_details.h"

#include "core/evaluation/precision_target.h"
#include "core/jobs/settings.h"

namespace taxo::ui {
namespace {

constexpr int kSettingsWidth = 270;

}  // namespace

RunDetails::RunDetails(Session& session)
    : session_(session),
      reader_(session),
      curves_(new TrainingCurves),
      noCurves_(new EmptyState),
      settings_(new Section({})) {
    settings_->setFixedWidth(kSettingsWidth);
    settings_->body()->setSpacing(3);
    QHBoxLayout* row = makeRow(this, {curves_, noCurves_, settings_}, 14, 26);
    row->setStretch(0, 1);
    row->setStretch(1, 1);
    noCurves_->hide();
    connect(&session, &Session::changed, this, &LazyPanel::invalidate);
    connect(&session.jobs(), &Jobs::added, this, [this](Job* job) {
        connect(job, &Job::reported, this, [this](const Json& event) {
            if (event.at("type") == "epoch") invalidate();
        });
    });
}

void RunDetails::setRun(std::optional<RunId> run) {
    if (std::exchange(run_, run) != run) invalidate();
}

void RunDetails::refresh() {
    const std::vector<Run>& runs = session_.state().runs;
    const auto run = std::ranges::find(runs, run_.value_or(RunId{}), &Run::id);
    if (run == runs.end()) return;
    const auto work = [run = *run](const Project& project) {
        return std::pair(readCurve(project, run.id), editsSince(project, run.historyPosition));
    };
    reader_.read(work, [this, run = *run](std::pair<std::vector<CurvePoint>, EditsSince> read) {
        const bool curveless = read.first.empty() && run.state == RunState::Complete;
        noCurves_->setMessage(tr("No curves"), tr("This run was loaded, or trained in a single step."));
        noCurves_->setVisible(curveless);
        curves_->setHidden(curveless);
        curves_->setPoints(std::move(read.first));
        showSettings(run, read.second);
    });
}

void RunDetails::showSettings(const Run& run, const EditsSince& unseen) {
    settings_->setTitle(tr("Run %1").arg(number(run.id)));
    clearLayout(settings_->body());
    const auto add = [this](const QString& name, const QString& value) {
        if (value.isEmpty()) return;
        auto* shown = new ElidedLabel;
        shown->setText(value);
        shown->setToolTip(plainTip(value));
        settings_->body()->addLayout(
            makeRow(nullptr, {makeLabel(name, Type::Body, Tone::Muted), nullptr, shown}));
    };
    const auto settings = Json::parse(run.settings).get<TrainSettings>();
    const Json summary = Json::parse(run.summary);
    const auto found = [&](const char* key, int decimals) {
        if (!summary.contains(key) || !summary[key].is_number()) return QString();
        const double value = summary[key];
        return decimals > 0 ? QString::number(value, 'f', decimals) : countText(value);
    };
    add(tr("Preset"), oneLine(settings.preset));
    add(tr("Text encoder"), oneLine(settings.encoder));
    add(tr("Fusion"), oneLine(settings.fusion).toUpper());
    add(tr("Structure"), settings.structure == "treelstm" ? "TreeLSTM"
                         : settings.structure == "gcn"    ? "GCN"
                                                          : oneLine(settings.structure));
    if (settings.layers) add(tr("Layers"), QString::number(*settings.layers));
    if (!settings.priors) add(tr("Priors"), tr("off"));
    if (settings.epochs) add(tr("Epochs, at most"), QString::number(*settings.epochs));
    add(tr("Seed"), QString::number(settings.seed));
    add(tr("Training texts"), found("train", 0));
    add(tr("Validation texts"), found("val", 0));
    add(tr("Validation Micro-F1"), found("micro_f1", 1));
    add(tr("Validation Macro-F1"), found("macro_f1", 1));
    if (const auto target = precisionTarget(session_.project(), run.id))
        add(tr("Precision target"), percentText(*target, 1));
    add(tr("Edits that it hasn't seen"), countText(unseen.labels + unseen.nodes));
    if (unseen.testLabels > 0) add(tr("Test labels edited since"), countText(unseen.testLabels));
    settings_->body()->addStretch();
}

}  // namespace taxo::ui
