#include "core/shortlist/statistics.h"

#include <algorithm>

#include "core/sparse/arrays.h"

namespace taxo::shortlist {
namespace {

constexpr std::size_t kMaxCompanions = 48;
constexpr float kWeakestCompanion = 0.02F;

}  // namespace

LabelStatistics::LabelStatistics(const Taxonomy& taxonomy, std::span<const Example> examples,
                                 const sparse::LeftOut& leftOut)
    : counts(taxonomy), endingAt(taxonomy.size()) {
    std::vector<std::vector<std::uint32_t>> together(taxonomy.size());
    sparse::Rows<NodeIndex> nodesOfText;
    for (std::size_t at = 0; at < examples.size(); ++at) {
        if (at < leftOut.size() && leftOut[at]) continue;
        const NodeSet& labels = examples[at].labels;
        counts.add(taxonomy, labels);
        for (const NodeIndex label : labels) ++endingAt[label];
        if (labels.size() < 2) continue;
        for (const NodeIndex label : labels) together[label].push_back(nodesOfText.size());
        nodesOfText.addRow(taxonomy.withAncestors(labels));
    }

    sparse::SparseSum shares(taxonomy.size());
    std::vector<sparse::Entry> kept;
    for (NodeIndex label = 0; label < taxonomy.size(); ++label) {
        shares.clear();
        for (const std::uint32_t text : together[label])
            for (const NodeIndex node : nodesOfText[text])
                if (!taxonomy.inBranch(label, node)) shares.add(node, 1.0F / (endingAt[label] + 2));
        kept.assign(shares.entries().begin(), shares.entries().end());
        std::erase_if(kept, [](const sparse::Entry& entry) { return entry.value < kWeakestCompanion; });
        std::ranges::stable_sort(kept, std::greater(), &sparse::Entry::value);
        companions.addRow(std::span(kept).first(std::min(kept.size(), kMaxCompanions)));
    }
}

LabelStatistics::LabelStatistics(const Taxonomy& taxonomy, const TensorFile& file)
    : counts(taxonomy), endingAt(sparse::loadArray<std::int32_t>(file, "labels.ending_at", taxonomy.size())) {
    std::ranges::copy(sparse::loadArray<std::uint32_t>(file, "labels.in_branch", taxonomy.size()),
                      counts.inBranch.begin());
    counts.texts = sparse::loadArray<std::uint32_t>(file, "labels.texts", 1)[0];
    const auto nodes = sparse::loadArray<std::uint32_t>(file, "companions.nodes");
    const auto shares = sparse::loadArray<float>(file, "companions.shares", nodes.size());
    for (const std::uint8_t length :
         sparse::loadArray<std::uint8_t>(file, "companions.lengths", taxonomy.size())) {
        for (int added = 0; added < length; ++added) {
            const std::size_t at = companions.items.size();
            sparse::requireIntact(at < nodes.size() && nodes[at] < taxonomy.size(), file, "companions.nodes");
            companions.items.push_back({nodes[at], shares[at]});
        }
        companions.endRow();
    }
}

void LabelStatistics::save(TensorFile& file) const {
    sparse::saveArray(file, "labels.ending_at", endingAt);
    sparse::saveArray(file, "labels.in_branch",
                      std::vector<std::uint32_t>(counts.inBranch.begin(), counts.inBranch.end()));
    sparse::saveArray<std::uint32_t>(file, "labels.texts", {static_cast<std::uint32_t>(counts.texts)});
    std::vector<std::uint8_t> lengths(companions.size());
    std::vector<std::uint32_t> nodes;
    std::vector<float> shares;
    for (std::size_t label = 0; label < companions.size(); ++label) lengths[label] = companions[label].size();
    for (const sparse::Entry& entry : companions.items) {
        nodes.push_back(entry.index);
        shares.push_back(entry.value);
    }
    sparse::saveArray(file, "companions.lengths", std::move(lengths));
    sparse::saveArray(file, "companions.nodes", std::move(nodes));
    sparse::saveArray(file, "companions.shares", std::move(shares));
}

}  // namespace taxo::shortlist
