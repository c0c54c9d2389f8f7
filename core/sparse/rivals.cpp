#include "core/sparse/rivals.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/sparse/kernels.h"

namespace taxo::sparse {
namespace {

constexpr std::size_t kNodesPerFeature = 8;
constexpr std::size_t kTextsPerCentroid = 200;
constexpr std::size_t kNearBlocks = 12;
constexpr std::size_t kRandomBlocks = 4;
constexpr std::size_t kChunk = 1024;

using Owners = std::array<Entry, kNodesPerFeature>;

/// For each feature, the nodes in whose centroids it weighs most.
std::vector<Owners> findOwners(const Problem& problem) {
    const auto textsOfNode = groupIntoRows<std::uint32_t>(problem.nodeCount, [&](const auto& put) {
        for (std::uint32_t text = 0; text < problem.nodes.size(); ++text)
            for (const NodeIndex node : problem.nodes[text]) put(node, text);
    });
    std::vector<Owners> owners(problem.vectors.featureCount());
    SparseSum centroid(owners.size());
    for (NodeIndex node = 0; node < problem.nodeCount; ++node) {
        const auto texts = textsOfNode[node];
        centroid.clear();
        for (std::size_t at = 0; at < texts.size(); at += texts.size() / kTextsPerCentroid + 1)
            for (const Entry& entry : problem.vectors[texts[at]]) centroid.add(entry.index, entry.value);
        float squaredLength = 0;
        for (const Entry& entry : centroid.entries()) squaredLength += entry.value * entry.value;
        for (const Entry& entry : centroid.entries()) {
            const float weight = entry.value / std::sqrt(squaredLength);
            Entry& weakest = *std::ranges::min_element(owners[entry.index], {}, &Entry::value);
            if (weight > weakest.value) weakest = {static_cast<std::uint32_t>(node), weight};
        }
    }
    return owners;
}

class BlockChooser {
public:
    BlockChooser(const Problem& problem, const std::vector<Owners>& owners, std::uint64_t seed)
        : problem_(problem), owners_(owners), seed_(mixBits(seed)), likeness_(problem.nodeCount) {}

    std::span<const std::uint32_t> choose(std::size_t text) {
        blocks_.clear();
        for (const NodeIndex node : problem_.nodes[text]) add(node);
        const std::size_t wanted = blocks_.size() + kNearBlocks;
        for (const Entry& node : likestNodes(text))
            if (blocks_.size() < wanted) add(node.index);
        for (std::size_t draw = 0; draw < kRandomBlocks; ++draw)
            add(mixBits(seed_ + text * kRandomBlocks + draw) % problem_.nodeCount);
        return blocks_;
    }

private:
    void add(std::size_t node) {
        const auto block = static_cast<std::uint32_t>(node / kBlock);
        if (std::ranges::find(blocks_, block) == blocks_.end()) blocks_.push_back(block);
    }

    std::span<const Entry> likestNodes(std::size_t text) {
        likeness_.clear();
        for (const Entry& entry : problem_.vectors[text])
            for (const Entry& owner : owners_[entry.index])
                if (owner.value > 0) likeness_.add(owner.index, owner.value * entry.value);
        ranked_.assign(likeness_.entries().begin(), likeness_.entries().end());
        const std::size_t count = std::min(ranked_.size(), 3 * kNearBlocks);
        std::ranges::nth_element(ranked_, ranked_.begin() + count, std::greater(), &Entry::value);
        ranked_.resize(count);
        std::ranges::sort(ranked_, std::greater(), &Entry::value);
        return ranked_;
    }

    const Problem& problem_;
    const std::vector<Owners>& owners_;
    std::uint64_t seed_;
    SparseSum likeness_;
    std::vector<Entry> ranked_;
    std::vector<std::uint32_t> blocks_;
};

}  // namespace

Rows<std::uint32_t> findRivals(const Problem& problem, std::uint64_t seed) {
    const std::vector<Owners> owners = findOwners(problem);
    const std::size_t texts = problem.vectors.size();
    std::vector<Rows<std::uint32_t>> chunks((texts + kChunk - 1) / kChunk);
    parallelFor(chunks.size(), [&](std::size_t chunk, int) {
        BlockChooser chooser(problem, owners, seed);
        for (std::size_t text = chunk * kChunk; text < std::min(texts, (chunk + 1) * kChunk); ++text)
            chunks[chunk].addRow(chooser.choose(text));
    });
    return groupIntoRows<std::uint32_t>((problem.nodeCount + kBlock - 1) / kBlock, [&](const auto& put) {
        for (std::uint32_t text = 0; text < texts; ++text)
            for (const std::uint32_t block : chunks[text / kChunk][text % kChunk]) put(block, text);
    });
}

}  // namespace taxo::sparse
