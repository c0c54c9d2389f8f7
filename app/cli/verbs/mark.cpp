#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/base/error.h"
#include "core/editing/labels.h"
#include "core/store/documents.h"

namespace taxo::cli {
namespace {

class Mark : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.choice("mark", mark_, {"keep", "flag", "unflag", "pin", "unpin", "note"}, "What to do");
        options.list("--id", keys_, "The documents");
        options.text("--text", note_, "The note");
    }

    void run() override {
        if (mark_.empty() || keys_.empty()) fail<UsageError>("Say what to do, and give --id.");
        Project project = Project::open(file_);
        std::vector<DocumentId> documents;
        for (const std::string& key : keys_) {
            const auto document = findDocument(project, key);
            if (!document) fail("{}: no document has the id \"{}\".", file_.string(), key);
            documents.push_back(*document);
        }
        const auto changed = changeAnnotations(project, documents, "Mark: " + mark_,
                                               [this](Annotation& annotation) { apply(annotation); });
        say(fmt::format("Documents changed: {}", changed));
    }

    void apply(Annotation& annotation) const {
        if (!annotation.labels && (mark_ == "keep" || mark_ == "pin"))
            fail("A document has no labels to {}. Label it first.", mark_);
        if (mark_ == "keep") decide(annotation, annotation.labels);
        if (mark_.ends_with("flag")) annotation.flagged = mark_ == "flag";
        if (mark_.ends_with("pin")) annotation.pinned = mark_ == "pin";
        if (mark_ == "note") annotation.note = note_;
    }

    Path file_;
    std::string mark_;
    std::vector<std::string> keys_;
    std::string note_;
};

const Registration<Mark> markVerb("mark", "Keep, flag or pin documents, or give them a note");

}  // namespace
}  // namespace taxo::cli
