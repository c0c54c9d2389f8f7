#include "core/sparse/solver.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <random>

#include "core/base/parallel.h"
#include "core/sparse/huge_array.h"
#include "core/sparse/kernels.h"
#include "core/sparse/rivals.h"

namespace taxo::sparse {
namespace {

constexpr float kCost = 1.5F;
constexpr float kSmallestWeight = 0.04F;
/// Up to this many blocks, each learns from all texts.
constexpr std::size_t kBlocksWithoutRivals = 48;

/// So a feature costs no more to read in a larger taxonomy.
constexpr std::size_t kMostWeightsOfFeature = kBlocksWithoutRivals * kBlock;
constexpr std::size_t kLookAhead = 16;

struct Schedule {
    int wholePasses;    ///< Over all members.
    int supportPasses;  ///< Then over those that have a dual variable above 0.
};
constexpr Schedule kFromNothing{2, 4};
constexpr Schedule kFromFold{2, 3};

/// A block's share of one model.
struct Piece {
    std::vector<FeatureWeight> weights;
    Lanes bias;
};

/// Fits block after block in the same memory. One for each thread.
class BlockSolver {
public:
    BlockSolver(const Problem& problem, std::span<const float> squaredLengths)
        : problem_(problem), squaredLengths_(squaredLengths), weights_(problem.vectors.featureCount()) {
        state_.weights = weights_.data();
        std::uninitialized_fill_n(state_.weights, problem.vectors.featureCount(), Lanes{});
    }

    void start(std::size_t block, std::span<const std::uint32_t> texts, std::uint64_t seed) {
        first_ = static_cast<NodeIndex>(block * kBlock);
        random_.seed(seed + block);
        state_.members.clear();
        for (const std::uint32_t text : texts) state_.members.push_back(memberFor(text));
        findUsedFeatures();
    }

    void solveFromNothing(const LeftOut& leftOut) {
        state_.duals.assign(state_.members.size(), {});
        state_.bias.values.fill(-1);  // A text is in no node until its features say so.
        solve(leftOut, kFromNothing);
    }

    void solveOn() { solve({}, kFromFold); }

    Piece piece() {
        found_.clear();
        const int nodes = std::min(kBlock, problem_.nodeCount - first_);
        for (std::size_t at = 0; at < used_.size(); ++at) {
            __builtin_prefetch(&state_.weights[used_[std::min(at + kLookAhead, used_.size() - 1)]]);
            const Feature feature = used_[at];
            const Lanes& weights = state_.weights[feature];
            std::uint32_t lanes = lanesAbove(weights, kSmallestWeight) & ((1U << nodes) - 1);
            for (; lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                found_.push_back({feature, Weight::nearest(first_ + lane, weights.values[lane])});
            }
        }
        return {found_, state_.bias};
    }

    void clearWeights() {
        for (const Feature feature : used_) state_.weights[feature] = {};
    }

private:
    Member memberFor(std::uint32_t text) const {
        const auto entries = problem_.vectors[text];
        Member member{entries.data(), static_cast<std::uint32_t>(entries.size()), text, squaredLengths_[text],
                      0.5F / (kCost * problem_.costs[text])};
        for (const NodeIndex node : problem_.nodes[text])
            if (node >= first_ && node < first_ + kBlock) member.positives |= 1U << (node - first_);
        return member;
    }

    void findUsedFeatures() {
        const Feature features = problem_.vectors.featureCount();
        used_.clear();
        if (state_.members.size() == problem_.vectors.size()) {
            used_.resize(features);
            std::iota(used_.begin(), used_.end(), 0);
            return;
        }
        std::vector<std::uint64_t> isUsed(features / 64 + 1);
        for (const Member& member : state_.members)
            for (const Entry& entry : std::span(member.entries, member.entryCount))
                isUsed[entry.index / 64] |= std::uint64_t{1} << (entry.index % 64);
        for (Feature first = 0; first < features; first += 64)
            for (std::uint64_t bits = isUsed[first / 64]; bits != 0; bits &= bits - 1)
                used_.push_back(first + std::countr_zero(bits));
    }

    void solve(const LeftOut& leftOut, Schedule schedule) {
        order_.clear();
        for (std::uint32_t place = 0; place < state_.members.size(); ++place) {
            const std::uint32_t text = state_.members[place].text;
            if (text >= leftOut.size() || !leftOut[text]) order_.push_back(place);
        }
        const int passes = schedule.wholePasses + schedule.supportPasses;
        for (int pass = 0; pass < passes; ++pass) {
            if (pass >= schedule.wholePasses)
                std::erase_if(order_, [&](std::uint32_t place) { return !state_.members[place].supports; });
            std::ranges::shuffle(order_, random_);
            // Equal texts with different labels take many passes to settle, so the heaviest has the last
            // word.
            const auto slack = [&](std::uint32_t place) { return state_.members[place].slack; };
            if (pass == passes - 1 && !std::ranges::is_sorted(order_, std::greater(), slack))
                std::ranges::stable_sort(order_, std::greater(), slack);
            descend(state_, order_);
        }
    }

    const Problem& problem_;
    std::span<const float> squaredLengths_;
    HugeArray<Lanes> weights_;
    BlockState state_;
    NodeIndex first_ = 0;
    std::mt19937_64 random_;
    std::vector<std::uint32_t> order_;
    std::vector<Feature> used_;
    std::vector<FeatureWeight> found_;
};

std::vector<float> squaredLengthsOf(const TextVectors& vectors) {
    std::vector<float> lengths(vectors.size());
    for (std::size_t text = 0; text < vectors.size(); ++text)
        for (const Entry& entry : vectors[text]) lengths[text] += entry.value * entry.value;
    return lengths;
}

LinearModel assemble(const Problem& problem, std::vector<Piece> pieces) {
    LinearModel model;
    std::vector<std::vector<FeatureWeight>> parts;
    for (Piece& piece : pieces) {
        parts.push_back(std::move(piece.weights));
        model.bias.insert(model.bias.end(), piece.bias.values.begin(), piece.bias.values.end());
    }
    model.bias.resize(problem.nodeCount);
    model.weights = WeightIndex(problem.vectors.featureCount(), parts);
    model.weights.keepLargest(kMostWeightsOfFeature);
    return model;
}

}  // namespace

std::vector<LinearModel> fitLinear(const Problem& problem, std::span<const LeftOut> folds, std::uint64_t seed,
                                   const Progress& progress, Models wanted) {
    const bool whole = wanted == Models::FoldsAndWhole;
    const std::size_t blocks = (problem.nodeCount + kBlock - 1) / kBlock;
    const bool everyText = blocks <= kBlocksWithoutRivals;
    const Rows<std::uint32_t> rivals = everyText ? Rows<std::uint32_t>() : findRivals(problem, seed);
    std::vector<std::uint32_t> allTexts(problem.vectors.size());
    std::iota(allTexts.begin(), allTexts.end(), 0);
    const std::vector<float> squaredLengths = squaredLengthsOf(problem.vectors);

    std::vector<std::vector<Piece>> pieces(folds.size() + (whole ? 1 : 0), std::vector<Piece>(blocks));
    std::vector<std::optional<BlockSolver>> solvers(threadCount());
    parallelFor(blocks, [&](std::size_t block, int thread) {
        if (thread == 0)
            progress(phrase("Fitting n-grams"), static_cast<double>(block) / static_cast<double>(blocks));
        BlockSolver& solver =
            solvers[thread] ? *solvers[thread] : solvers[thread].emplace(problem, squaredLengths);
        solver.start(block, everyText ? allTexts : rivals[block], seed);
        for (std::size_t fold = 0; fold < folds.size(); ++fold) {
            if (fold > 0) solver.clearWeights();
            solver.solveFromNothing(folds[fold]);
            pieces[fold][block] = solver.piece();
        }
        if (whole) {
            if (folds.empty()) solver.solveFromNothing({});
            solver.solveOn();
            pieces.back()[block] = solver.piece();
        }
        solver.clearWeights();
    });
    solvers.clear();

    std::vector<LinearModel> models(pieces.size());
    parallelFor(models.size(),
                [&](std::size_t at, int) { models[at] = assemble(problem, std::move(pieces[at])); });
    return models;
}

}  // namespace taxo::sparse
