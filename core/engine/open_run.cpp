#include "core/engine/open_run.h"

#include "core/engine/presets.h"

namespace taxo::engine {

OpenRun RunCache::open(const Path& file, std::optional<RunId> wanted) {
    if (!project_ || project_->file() != file) {
        *this = {};
        project_ = Project::open(file);
    }
    const std::int64_t version = project_->outsideVersion();
    const Transaction snapshot(project_->database(), Transaction::Mode::Read);
    const Run run = requireRun(*project_, wanted);
    if (run_ != run.id) {
        run_.reset();
        labelling_.reset();
        classifier_.reset();
        const TensorFile model = readModelFile(*project_, run);
        classifier_ = loadClassifier(model, readHeader(model));
        run_ = run.id;
    }
    if (!labelling_ || labellingVersion_ != version) {
        // Most edits leave the tree alone, and matching a large one again would take long.
        if (labelling_ && &labelling_->labeller.taxonomy() == project_->taxonomy().get() &&
            labelling_->labeller.rule() == run.rule)
            labelling_->pins = Pins(*project_, labelling_->labeller.taxonomy());
        else
            labelling_ = labellingOf(*project_, run.id);
        labellingVersion_ = version;
    }
    return {*project_, run.id, *classifier_, *labelling_};
}

}  // namespace taxo::engine
