#include "core/ranker/meaning_model.h"

#include <ATen/ATen.h>

#include "core/model/forest.h"
#include "core/model/stored_tensors.h"
#include "core/sparse/arrays.h"
#include "core/sparse/kernels.h"

namespace taxo::ranker {
namespace {

constexpr std::size_t kMostNeighbours = 30'000;
constexpr std::size_t kMostForWhitening = 10'000;
constexpr std::size_t kVoters = 16;
constexpr float kVoteSharpness = 20;
constexpr double kShrinkage = 0.2;
constexpr float kMarginScale = 2.5F;
/// A node's label counts as this many texts in its centroid.
constexpr float kLabelTexts = 1.5F;

at::Tensor unit(const at::Tensor& rows) {
    return rows / rows.norm(2, -1, true).clamp_min(1e-6);
}

std::span<float> rowOf(const at::Tensor& matrix, std::size_t row) {
    const auto width = static_cast<std::size_t>(matrix.size(1));
    return {matrix.data_ptr<float>() + row * width, width};
}

/// From the differences between texts and the means of their nodes. With few texts it stays near the
/// identity.
at::Tensor whiteningOf(const at::Tensor& residuals) {
    const std::int64_t width = residuals.size(1);
    const at::Tensor scatter = residuals.t().mm(residuals);
    const double trust = (1 - kShrinkage) * residuals.size(0) / (residuals.size(0) + 2.0 * width);
    const at::Tensor covariance = scatter * (trust * width / std::max(scatter.trace().item<double>(), 1e-6)) +
                                  at::eye(width) * (1 - trust);
    return at::linalg_solve_triangular(at::linalg_cholesky(covariance), at::eye(width), false)
        .t()
        .contiguous();
}

}  // namespace

shortlist::Meaning Meanings::operator[](std::size_t text) const {
    if (nearest.empty()) return {};
    return {rowOf(margins, text), rowOf(labelCosines, text), rowOf(votes, text), nearest[text]};
}

MeaningModel::MeaningModel(const Taxonomy& taxonomy, std::span<const Example> examples,
                           const sparse::LeftOut& leftOut, const at::Tensor& vectors,
                           const at::Tensor& labels)
    : taxonomy_(&taxonomy), labels_(labels) {
    std::vector<std::int64_t> seen;
    const at::Tensor sums = labels * kLabelTexts;
    const at::Tensor counts = labels.norm(2, 1, true) * kLabelTexts;
    const at::Tensor total = labels.sum(0, true);
    for (std::size_t at = 0; at < examples.size(); ++at) {
        if (at < leftOut.size() && leftOut[at]) continue;
        seen.push_back(static_cast<std::int64_t>(at));
        sparse::addScaled(rowOf(total, 0), rowOf(vectors, at).data(), 1);
        for (const NodeIndex node : taxonomy.withAncestors(examples[at].labels)) {
            sparse::addScaled(rowOf(sums, node), rowOf(vectors, at).data(), 1);
            rowOf(counts, node)[0] += 1;
        }
    }
    mean_ = total[0] / static_cast<double>(seen.size() + taxonomy.size());

    std::vector<std::int64_t> texts;
    std::vector<std::int64_t> nodes;
    for (std::size_t at = 0; at < seen.size(); at += seen.size() / kMostForWhitening + 1) {
        const NodeSet& own = examples[seen[at]].labels;
        if (own.empty()) continue;
        texts.push_back(seen[at]);
        nodes.push_back(own[texts.size() % own.size()]);
    }
    const at::Tensor means = sums / counts.clamp_min(1e-6);
    whitening_ = whiteningOf(vectors.index_select(0, model::indexTensor(texts)) -
                             means.index_select(0, model::indexTensor(nodes)));
    centroids_ = whitened(means) * counts.gt(0);
    keepNeighbours(examples, std::move(seen), vectors);
}

/// Where there are too many, the commonest labels give up theirs.
void MeaningModel::keepNeighbours(std::span<const Example> examples, std::vector<std::int64_t> seen,
                                  const at::Tensor& vectors) {
    std::vector<int> met(taxonomy_->size() + 1);
    std::vector<int> ranks(examples.size(), INT_MAX);
    for (const std::int64_t at : seen) {
        if (examples[at].labels.empty()) ranks[at] = met.back()++;
        for (const NodeIndex label : examples[at].labels) ranks[at] = std::min(ranks[at], met[label]++);
    }
    std::ranges::stable_sort(seen, {}, [&](std::int64_t at) { return ranks[at]; });
    seen.resize(std::min(seen.size(), kMostNeighbours));
    for (const std::int64_t at : seen)
        nodesOfNeighbour_.addRow(taxonomy_->withAncestors(examples[at].labels));
    neighbours_ =
        NearestVectors(NearestVectors::rounded(whitened(vectors.index_select(0, model::indexTensor(seen)))));
}

MeaningModel::MeaningModel(const Taxonomy& taxonomy, const TensorFile& file, std::int64_t width)
    : taxonomy_(&taxonomy) {
    model::Parameters stored(model::loadTensors(file, "meaning."), at::kCPU);
    labels_ = stored.uniform("labels", {taxonomy.size(), width}, 0).detach();
    centroids_ = stored.uniform("centroids", {taxonomy.size(), width}, 0).detach();
    mean_ = stored.uniform("mean", {width}, 0).detach();
    whitening_ = stored.uniform("whitening", {width, width}, 0).detach();
    nodesOfNeighbour_.items = sparse::loadArray<NodeIndex>(file, "neighbours.nodes");
    std::ranges::copy(sparse::loadArray<std::uint32_t>(file, "neighbours.ends"),
                      std::back_inserter(nodesOfNeighbour_.ends));
    const auto& [nodes, ends] = nodesOfNeighbour_;
    const auto inTree = [&](NodeIndex node) { return node >= 0 && node < taxonomy.size(); };
    sparse::requireIntact(std::ranges::all_of(nodes, inTree) && std::ranges::is_sorted(ends) &&
                              (ends.empty() || ends.back() == nodes.size()),
                          file, "neighbours.nodes");
    auto bytes = sparse::loadArray<std::int8_t>(file, "neighbours.vectors", ends.size() * width);
    neighbours_ = NearestVectors(at::from_blob(bytes.data(), {std::ssize(ends), width}, at::kChar).clone());
}

void MeaningModel::save(TensorFile& file) const {
    model::saveTensors(
        {{"labels", labels_}, {"centroids", centroids_}, {"mean", mean_}, {"whitening", whitening_}}, file,
        "meaning.");
    const auto& [nodes, ends] = nodesOfNeighbour_;
    sparse::saveArray(file, "neighbours.nodes", nodes);
    sparse::saveArray(file, "neighbours.ends", std::vector<std::uint32_t>(ends.begin(), ends.end()));
    const auto* values = neighbours_.bytes().const_data_ptr<std::int8_t>();
    sparse::saveArray(file, "neighbours.vectors",
                      std::vector<std::int8_t>(values, values + neighbours_.bytes().numel()));
}

at::Tensor MeaningModel::whitened(const at::Tensor& vectors) const {
    return unit((vectors - mean_).mm(whitening_));
}

Meanings MeaningModel::judge(const at::Tensor& vectors) const {
    const at::Tensor points = whitened(vectors);
    Meanings meanings{points.mm(centroids_.t()).mul_(kMarginScale).sub_(1), vectors.mm(labels_.t()),
                      at::zeros({vectors.size(0), taxonomy_->size()}), std::vector<float>(vectors.size(0))};
    addVotes(points, meanings);
    return meanings;
}

void MeaningModel::addVotes(const at::Tensor& points, Meanings& meanings) const {
    const auto found = neighbours_.find(points, kVoters);
    for (std::size_t text = 0; text < found.size() && !found[text].empty(); ++text) {
        const float nearest = meanings.nearest[text] = found[text].front().similarity;
        const auto weight = [&](const Neighbour& voter) {
            return std::exp(kVoteSharpness * (voter.similarity - nearest));
        };
        float total = 0;
        for (const Neighbour& voter : found[text]) total += weight(voter);
        const std::span<float> votes = rowOf(meanings.votes, text);
        for (const Neighbour& voter : found[text])
            for (const NodeIndex node : nodesOfNeighbour_[voter.text]) votes[node] += weight(voter) / total;
    }
}

at::Tensor MeaningModel::marginSlope(const at::Tensor& vector, NodeIndex node) const {
    const at::Tensor length = (vector - mean_).matmul(whitening_).norm().clamp_min(1e-6);
    return whitening_.mv(centroids_[node]) * kMarginScale / length;
}

}  // namespace taxo::ranker
