#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/nodes.h"
#include "app/cli/scope_options.h"
#include "core/base/error.h"
#include "core/review/marked.h"
#include "core/review/queues.h"
#include "core/review/suspects.h"
#include "core/store/documents.h"

namespace taxo::cli {
namespace {

/// Prints a queue, a line for each document.
class QueueVerb : public Verb {
protected:
    void declare(Options& options) override {
        options.project(file_);
        options.integer("--top", top_, 0, "Print only the first so many");
        options.flag("--by-traffic", byTraffic_, "Rank by score times weight");
    }

    virtual ReviewQueue make(const Project& project) = 0;
    std::size_t most() const { return top_.value_or(INT64_MAX); }

private:
    void run() override {
        const Project project = Project::open(file_);
        ReviewQueue queue = make(project);
        const Transaction snapshot(project.database(), Transaction::Mode::Read);
        const auto taxonomy = project.taxonomy();
        if (byTraffic_) rank(queue, Ranking::Traffic);
        for (const ReviewItem& item : std::span(queue).first(std::min(queue.size(), most()))) {
            const Document document = readDocument(project, item.document);
            printJson({{"id", document.key},
                       {"text", document.text},
                       {"labels", pathsOf(*taxonomy, item.labels)},
                       {"suggested", pathsOf(*taxonomy, item.suggested)},
                       {"score", item.score},
                       {"weight", item.traffic},
                       {"finding", findingName(item.finding)},
                       {"reason", item.reason}});
        }
    }

    Path file_;
    std::optional<std::int64_t> top_;
    bool byTraffic_ = false;
};

class Suspects : public QueueVerb {
    ReviewQueue make(const Project& project) override { return rankSuspects(project, progressBar()); }
};

class Queue : public QueueVerb {
    void declare(Options& options) override {
        QueueVerb::declare(options);
        options.choice("name", name_, {kQueueNames.begin(), kQueueNames.end()}, "The queue");
        options.text("--candidates", node_, "Instead, the texts that may belong in this node");
    }

    ReviewQueue make(const Project& project) override {
        if (name_.empty() == node_.empty())
            fail<UsageError>("Name a queue ({}), or give --candidates.", fmt::join(kQueueNames, ", "));
        if (name_.empty()) return findCandidates(project, nodeNamed(project, node_));
        if (const auto run = currentRun(project); run && name_ == "unlabelled")
            completeScores(project, {.run = *run, .split = std::nullopt});
        return makeQueue(project,
                         static_cast<QueueKind>(std::ranges::find(kQueueNames, name_) - kQueueNames.begin()),
                         progressBar(), most());
    }

    std::string name_;
    std::string node_;
};

const Registration<Suspects> suspects("suspects",
                                      "Rank the labelled documents by how likely their labels are wrong");
const Registration<Queue> queue("queue", "List the documents that wait for review");

}  // namespace
}  // namespace taxo::cli
