#include "core/review/hearing.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/similar/word_index.h"
#include "core/sparse/reader.h"

namespace taxo {
namespace {

using Slip = Contender::Slip;

constexpr std::size_t kRivals = 6;
constexpr std::size_t kUnlikelyRivals = 3;
constexpr std::size_t kAdditions = 2;
constexpr std::size_t kNeighbours = 10;

bool anyAbove(std::span<const float> values, float bar) {
    int above = 0;
    for (const float value : values) above += value > bar;
    return above > 0;
}

/// How the corpus uses the tree. Indexed by node + 1, so that "belongs nowhere" has a place.
struct Usage {
    Usage(const Taxonomy& taxonomy, const LabelledTexts& corpus)
        : texts(taxonomy.size() + 1), usedChildren(texts.size()) {
        for (std::size_t text = 0; text < corpus.learnable; ++text) {
            for (const NodeIndex label : corpus.labels[text]) ++texts[label + 1];
            texts[0] += corpus.labels[text].empty();
        }
        for (NodeIndex node = kRoot; node < taxonomy.size(); ++node) {
            const bool used = texts[node + 1] > 0;
            const bool leaf = node != kRoot && taxonomy.isLeaf(node);
            if (used || leaf) possible.push_back(node);
            if (used && !leaf) stops.push_back(node);
            if (leaf) addLeaf(node, taxonomy.parent(node));
            if (used && node != kRoot) ++usedChildren[taxonomy.parent(node) + 1];
        }
    }

    void addLeaf(NodeIndex node, NodeIndex parent) {
        if (leafRuns.empty() || leafRuns.back().end != node || leafRuns.back().parent != parent)
            leafRuns.push_back({parent, node, node});
        ++leafRuns.back().end;
    }

    /// Sibling leaves that follow one another.
    struct LeafRun {
        NodeIndex parent;
        NodeIndex first;
        NodeIndex end;
    };

    std::vector<int> texts;
    std::vector<int> usedChildren;
    std::vector<LeafRun> leafRuns;
    NodeSet stops;     ///< The inner nodes that labels stop at.
    NodeSet possible;  ///< Those, and the leaves.
};

/// What the jury and the similar texts say about one text.
struct Testimony {
    const Taxonomy& taxonomy;
    const LabelledTexts& corpus;
    const Usage& usage;
    const sparse::Reader& reader;
    std::size_t text;
    std::vector<Neighbour> neighbours;

    /// A label stops at a node if the text is in that node and in none of its children.
    float stopMargin(NodeIndex node) const {
        float margin = node == kRoot ? 1 : reader.margins()[node];
        for (const NodeIndex child : taxonomy.children(node))
            margin = std::min(margin, -reader.margins()[child]);
        return margin;
    }

    bool isLeaf(NodeIndex node) const { return node != kRoot && taxonomy.isLeaf(node); }

    bool has(std::size_t other, NodeIndex node) const {
        return node == kRoot ? corpus.labels[other].empty()
                             : std::ranges::binary_search(corpus.labels[other], node);
    }

    Signs signsOf(NodeIndex node) const {
        Signs signs{};
        signs[isLeaf(node) ? kMargin : kStopMargin] = stopMargin(node);
        signs[kInner] = isLeaf(node) ? 0 : 1;
        if (node != kRoot) {
            const NodeSet lineage = taxonomy.lineage(node);
            signs[kParentMargin] = reader.margins()[lineage[std::max<std::size_t>(lineage.size(), 2) - 2]];
            signs[kTopMargin] = reader.margins()[lineage.front()];
            signs[kNameCosine] = reader.nameCosines()[node];
        }
        float votes = 0.1F;
        for (const Neighbour& neighbour : neighbours) {
            const float vote = neighbour.similarity * neighbour.similarity;
            votes += vote;
            if (!has(neighbour.text, node)) continue;
            signs[kNeighbourVote] += vote;
            signs[kNearestNeighbour] = std::max(signs[kNearestNeighbour], neighbour.similarity);
        }
        signs[kNeighbourVote] = std::sqrt(signs[kNeighbourVote] / votes);
        signs[kLogCount] = std::log1p(
            static_cast<float>(usage.texts[node + 1] - (text < corpus.learnable && has(text, node))));
        signs[kConstant] = 1;
        return signs;
    }

    /// The likeliest labels that the text doesn't have, likeliest first. This runs over all nodes for each
    /// text.
    NodeSet likelyRivals() const {
        const std::span<const float> margins = reader.margins();
        std::vector<std::pair<float, NodeIndex>> best;
        float least = std::numeric_limits<float>::lowest();
        const auto offer = [&](NodeIndex node, float margin, float above) {
            if (margin + above / 4 <= least || has(text, node)) return;
            best.emplace_back(margin + above / 4, node);
            std::ranges::stable_sort(best, std::greater(), &std::pair<float, NodeIndex>::first);
            best.resize(std::min(best.size(), kRivals));
            if (best.size() == kRivals) least = best.back().first;
        };
        for (const auto& [parent, first, end] : usage.leafRuns) {
            // One pass that vectorises rules out most runs.
            if (parent != kRoot &&
                !anyAbove(margins.subspan(first, end - first), least - margins[parent] / 4))
                continue;
            for (NodeIndex node = first; node < end; ++node)
                offer(node, margins[node], margins[parent == kRoot ? node : parent]);
        }
        for (const NodeIndex node : usage.stops) {
            // A text that no model knows is in no child of any node, which says little for stopping there.
            const float margin = stopMargin(node) - 0.7F;
            offer(node, margin,
                  node == kRoot || taxonomy.depth(node) == 0 ? margin : margins[taxonomy.parent(node)]);
        }
        const auto nodes = std::views::values(best);
        return {nodes.begin(), nodes.end()};
    }

    std::vector<Contender> rivals() const {
        const NodeSet likely = likelyRivals();
        std::vector<Contender> result;
        for (const NodeIndex node : likely) result.push_back({.node = node, .signs = signsOf(node)});
        // Without the unlikely labels, a fit would gain by believing every label a little.
        const auto own = std::max<std::ptrdiff_t>(std::ssize(corpus.labels[text]), 1);
        const auto rest = std::ssize(usage.possible) - std::ssize(likely) - own;
        for (std::uint64_t draw = mixBits(text); rest > 0 && result.size() < likely.size() + kUnlikelyRivals;
             ++draw) {
            const NodeIndex node = usage.possible[mixBits(draw) % usage.possible.size()];
            if (has(text, node) || std::ranges::count(likely, node) > 0) continue;
            result.push_back({.node = node,
                              .standsFor = static_cast<float>(rest) / kUnlikelyRivals,
                              .signs = signsOf(node)});
        }
        return result;
    }

    bool onOnePath(NodeIndex a, NodeIndex b) const {
        return taxonomy.inBranch(a, b) || taxonomy.inBranch(b, a);
    }

    Contender slipped(Contender rival, NodeIndex given) const {
        const bool inTree = rival.node != kRoot && given != kRoot;
        const bool siblings = inTree && taxonomy.parent(rival.node) == taxonomy.parent(given);
        rival.slip = siblings || (inTree && onOnePath(rival.node, given)) ? Slip::Near : Slip::Far;
        const auto ways = siblings                   ? usage.usedChildren[taxonomy.parent(given) + 1] - 1
                          : rival.slip == Slip::Near ? taxonomy.levels() - 1
                                                     : std::ssize(usage.possible) - 1;
        rival.ways = std::max(static_cast<float>(ways), 1.0F);
        return rival;
    }

    Hearing hearing() const {
        const NodeSet& labels = corpus.labels[text];
        const std::vector<Contender> others = rivals();
        Hearing result;
        for (const NodeIndex given : labels.empty() ? NodeSet{kRoot} : labels) {
            Contest& contest =
                result.labels.emplace_back(1, Contender{.node = given, .signs = signsOf(given)});
            for (const Contender& rival : others) contest.push_back(slipped(rival, given));
            if (labels.size() > 1) result.additions.push_back({contest.front(), {.slip = Slip::Impossible}});
        }
        for (Contender rival :
             std::span(others).first(labels.empty() ? 0 : std::min(kAdditions, others.size()))) {
            rival.slip = Slip::Near;
            if (std::ranges::none_of(labels, [&](NodeIndex label) { return onOnePath(label, rival.node); }))
                result.additions.push_back({{}, rival});
        }
        for (const Neighbour& neighbour : neighbours) result.neighbours.push_back(neighbour.text);
        return result;
    }
};

}  // namespace

std::vector<Hearing> holdHearings(const LabelledTexts& corpus, const Progress& progress) {
    const Taxonomy& taxonomy = *corpus.taxonomy;
    const Jury jury(corpus, progress);
    const Usage usage(taxonomy, corpus);
    const WordIndex index(std::span(corpus.texts).first(corpus.learnable));
    std::vector<Hearing> hearings(corpus.texts.size());
    for (std::size_t model = 0; model < jury.models().size(); ++model) {
        progress(phrase("Weighing the labels"),
                 static_cast<double>(model) / static_cast<double>(jury.models().size()));
        std::vector<std::optional<sparse::Reader>> readers(threadCount());
        parallelFor(hearings.size(), [&](std::size_t text, int thread) {
            if (jury.modelFor(text) != model) return;
            sparse::Reader& reader =
                readers[thread] ? *readers[thread] : readers[thread].emplace(jury.models()[model]);
            reader.read(tokenize(corpus.texts[text], sparse::kMaxTokens));
            std::vector<Neighbour> neighbours = index.nearest(corpus.texts[text], kNeighbours + 1);
            std::erase_if(neighbours, [&](const Neighbour& neighbour) { return neighbour.text == text; });
            hearings[text] =
                Testimony{taxonomy, corpus, usage, reader, text, std::move(neighbours)}.hearing();
        });
    }
    return hearings;
}

}  // namespace taxo
