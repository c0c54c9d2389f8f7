#include "app/cli/console.h"
#include "app/cli/nodes.h"
#include "app/cli/verb.h"
#include "core/base/error.h"
#include "core/editing/split.h"
#include "core/editing/tree.h"

namespace taxo::cli {
namespace {

class NodeVerb : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.choice("edit", edit_, {"add", "rename", "describe", "move", "merge", "split", "delete"},
                       "What to do");
        options.text("path", path_, "The node; for add, its parent. \"\" is the top level");
        options.text("--name", name_, "For add and rename");
        options.text("--description", description_, "For add and describe");
        options.text("--to", to_,
                     "For move, the new parent (else the top level); for merge, the node that stays");
        options.list("--parts", parts_, "For split, the new children");
    }

    void run() override {
        if (name_.empty() && (edit_ == "add" || edit_ == "rename"))
            fail<UsageError>("Give the node's name with --name.");
        if (description_ == kUnset && edit_ == "describe")
            fail<UsageError>("Give the description with --description. An empty one removes it.");
        if (description_ == kUnset) description_.clear();
        Project project = Project::open(file_);
        const NodeId node = nodeNamed(project, path_);
        const std::size_t affected = edit_ == "add" ? 0 : documentsInBranch(project, node).size();
        if (edit_ == "add") addNode(project, node, name_, description_);
        if (edit_ == "rename") changeNode(project, node, name_, std::nullopt);
        if (edit_ == "describe") changeNode(project, node, std::nullopt, description_);
        if (edit_ == "move") moveNode(project, node, nodeNamed(project, to_));
        if (edit_ == "merge") mergeNode(project, node, nodeNamed(project, to_));
        if (edit_ == "split") applySplit(project, proposeSplit(project, node, parts_));
        if (edit_ == "delete") deleteNode(project, node);
        say(fmt::format("Done. Documents in the branch: {}", affected));
    }

    Path file_;
    std::string edit_, path_, name_, to_;
    std::string description_ = kUnset;
    std::vector<std::string> parts_;
};

const Registration<NodeVerb> nodeVerb("node", "Edit the taxonomy, carrying the labels along");

}  // namespace
}  // namespace taxo::cli
