#include "core/shortlist/folds.h"

#include <algorithm>

#include "core/base/hash.h"
#include "core/corpus/split.h"

namespace taxo::shortlist {
namespace {

constexpr std::size_t kFewestParts = 5;
constexpr std::size_t kFewestLeavesToHide = 4;
constexpr std::size_t kEnoughTexts = 3600;
constexpr std::size_t kPlentyOfTexts = 5000;
constexpr std::uint64_t kOneLeafIn = 15;
constexpr int kTextsOfHiddenLeaf = 8;

/// Large leaves stay, since losing one would change every other node's scores.
std::vector<bool> hiddenLeaves(const TrainingTask& task, std::span<const std::size_t> counts,
                               std::size_t fold) {
    NodeSet leaves;
    for (NodeIndex node = 0; node < task.taxonomy->size(); ++node)
        if (task.taxonomy->isLeaf(node) && counts[node] > 0) leaves.push_back(node);
    std::vector<bool> hidden(counts.size());
    if (leaves.size() < kFewestLeavesToHide || !task.settings.names) return hidden;
    const std::size_t large = std::min(2 * task.train.size() / leaves.size(), task.train.size() / 3);
    std::erase_if(leaves, [&](NodeIndex node) { return counts[node] > large; });
    const std::uint64_t salt = mixBits(task.settings.seed * kFewestParts + fold);
    std::ranges::sort(leaves, {}, [&](NodeIndex node) { return mixBits(salt + node); });
    for (std::size_t at = 0; at * kOneLeafIn < leaves.size(); ++at) hidden[leaves[at]] = true;
    return hidden;
}

/// N-grams can find a node without examples only in texts that have a word of its label. Other texts would
/// teach the head to give such nodes to whatever it can't place.
bool canShowHidden(const TrainingTask& task, const std::string& text, NodeIndex leaf) {
    constexpr std::size_t kStemBytes = 4;
    if (task.settings.preset == "accurate") return true;
    const Node& node = task.taxonomy->node(leaf);
    const std::vector<Token> tokens = tokenize(text, sparse::kMaxTokens);
    return std::ranges::any_of(
        tokenize(node.name + " " + node.description, sparse::kMaxTokens), [&](const Token& word) {
            return std::ranges::any_of(tokens, [&](const Token& token) {
                return token.text.compare(0, kStemBytes, word.text, 0, kStemBytes) == 0;
            });
        });
}

}  // namespace

Folds drawFolds(const TrainingTask& task) {
    const std::size_t parts = std::max(kFewestParts, task.train.size() / kPlentyOfTexts);
    std::vector<std::size_t> partOf;
    std::vector<std::size_t> counts(task.taxonomy->size());
    for (const Example& example : task.train) {
        // Finer than the folds of cross-validation, and independent of them: this may run inside one.
        partOf.push_back(mixBits(drawFold(example.text, 1'000'003) + mixBits(task.settings.seed)) % parts);
        for (const NodeIndex node : example.labels) ++counts[node];
    }

    Folds folds;
    std::size_t gathered = 0;
    for (std::size_t part = 0; part < parts && gathered < kEnoughTexts; ++part) {
        const std::vector<bool> hidden = hiddenLeaves(task, counts, part);
        std::vector<int> shown(counts.size());
        sparse::LeftOut leftOut(task.train.size());
        std::vector<std::int64_t> heldOut;
        for (std::size_t at = 0; at < task.train.size(); ++at) {
            const NodeSet& labels = task.train[at].labels;
            const auto lost = std::ranges::find_if(labels, [&](NodeIndex node) { return hidden[node]; });
            leftOut[at] = partOf[at] == part || lost != labels.end();
            if (partOf[at] != part) continue;
            if (lost == labels.end() ||
                (canShowHidden(task, task.train[at].text, *lost) && shown[*lost]++ < kTextsOfHiddenLeaf))
                heldOut.push_back(at);
        }
        if (heldOut.empty()) continue;
        gathered += heldOut.size();
        folds.leftOut.push_back(std::move(leftOut));
        folds.heldOut.push_back(std::move(heldOut));
        if (task.settings.fineTune) break;
    }
    return folds;
}

}  // namespace taxo::shortlist
