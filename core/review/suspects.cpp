#include "core/review/suspects.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/review/hearing.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

constexpr std::size_t kContestsToFit = 10'000;
constexpr double kLeastSlipRate = 0.005;
// Labels alone can hardly show how often one is left out.
constexpr double kLeastOmissionRate = 0.03;
constexpr float kWorthALook = 0.25F;
constexpr std::size_t kNeighboursCited = 6;

Referee fitReferee(std::span<const Hearing> hearings, std::vector<Contest> Hearing::* kind,
                   double leastRate) {
    std::size_t count = 0;
    for (const Hearing& hearing : hearings) count += (hearing.*kind).size();
    std::vector<const Contest*> sample;
    for (std::size_t text = 0; text < hearings.size(); text += count / kContestsToFit + 1)
        for (const Contest& contest : hearings[text].*kind) sample.push_back(&contest);
    return {sample, leastRate};
}

/// The likeliest way in which a document is wrong.
struct Verdict {
    double doubt = -1;
    NodeIndex from = kRoot;
    NodeIndex to = kRoot;

    void consider(const Referee& referee, const Contest& contest) {
        if (contest.size() < 2) return;
        const std::vector<double> shares = referee.judge(contest);
        const double against = std::reduce(shares.begin() + 1, shares.end());
        if (against <= doubt) return;
        std::size_t best = 1;
        for (std::size_t rival = 2; rival < contest.size(); ++rival)
            if (shares[rival] / contest[rival].standsFor > shares[best] / contest[best].standsFor)
                best = rival;
        *this = {against, contest.front().node, contest[best].node};
    }
};

std::string reasonOf(const Taxonomy& taxonomy, const LabelledTexts& corpus, const Hearing& hearing,
                     const Verdict& verdict, Finding finding) {
    if (verdict.to == kRoot) return phrase("It is like the texts that belong nowhere");
    const auto cited =
        std::span(hearing.neighbours).first(std::min(kNeighboursCited, hearing.neighbours.size()));
    const auto agreeing = std::ranges::count_if(cited, [&](std::uint32_t text) {
        return std::ranges::binary_search(corpus.labels[text], verdict.to);
    });
    const std::string& name = taxonomy.name(verdict.to);
    const std::string evidence =
        agreeing > 1 ? phrase("{} of the {} most similar texts have {}", agreeing, cited.size(), name)
                     : phrase("A model that never saw this text gives it {}", name);
    const std::string lead = finding == Finding::TooShallow    ? phrase("The label may be too shallow. ")
                             : finding == Finding::MissingPath ? phrase("A label may be missing. ")
                                                               : "";
    return lead + evidence;
}

void record(ReviewItem& item, const Taxonomy& taxonomy, NodeSet labels, const Verdict& verdict) {
    item.finding = verdict.from == kRoot                         ? Finding::MissingPath
                   : taxonomy.inBranch(verdict.to, verdict.from) ? Finding::TooShallow
                                                                 : Finding::WrongPath;
    item.from = taxonomy.id(verdict.from);
    item.to = taxonomy.id(verdict.to);
    std::erase(labels, verdict.from);
    if (verdict.to != kRoot) labels.push_back(verdict.to);
    item.suggested = taxonomy.ids(taxonomy.deepest(std::move(labels)));
}

/// Reads the labelled documents, those that models may learn from first. `items` gets one for each.
LabelledTexts readLabelled(const Project& project, ReviewQueue& items) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    LabelledTexts corpus{project.taxonomy()};
    for (const bool learnable : {true, false}) {
        forEachDocument(project, Detail::Whole, [&](Document& document) {
            const Annotation& annotation = document.annotation;
            if (!annotation.labels ||
                learnable != (document.split != Split::Test && annotation.origin != LabelOrigin::Model))
                return;
            items.push_back(
                itemOf(document, Finding::Sound, annotation.reviewed || annotation.pinned ? 0 : 1));
            corpus.texts.push_back(std::move(document.text));
            corpus.labels.push_back(corpus.taxonomy->indices(*annotation.labels));
        });
        if (learnable) corpus.learnable = items.size();
    }
    return corpus;
}

}  // namespace

ReviewQueue rankSuspects(const Project& project, const Progress& progress) {
    ReviewQueue queue;
    const LabelledTexts corpus = readLabelled(project, queue);
    const auto& taxonomy = corpus.taxonomy;
    if (queue.empty() || taxonomy->empty()) return queue;

    const std::vector<Hearing> hearings = holdHearings(corpus, progress);
    const Referee ofLabels =
        fitReferee(std::span(hearings).first(corpus.learnable), &Hearing::labels, kLeastSlipRate);
    const Referee ofAdditions =
        fitReferee(std::span(hearings).first(corpus.learnable), &Hearing::additions, kLeastOmissionRate);
    for (std::size_t text = 0; text < queue.size(); ++text) {
        Verdict verdict;
        for (const Contest& contest : hearings[text].labels) verdict.consider(ofLabels, contest);
        for (const Contest& contest : hearings[text].additions)
            if (contest.front().node == kRoot) verdict.consider(ofAdditions, contest);
        ReviewItem& item = queue[text];
        item.score *= static_cast<float>(std::max(verdict.doubt, 0.0));
        if (item.score < kWorthALook) continue;
        record(item, *taxonomy, corpus.labels[text], verdict);
        item.reason = reasonOf(*taxonomy, corpus, hearings[text], verdict, item.finding);
        for (const Contender& rival : std::span(hearings[text].labels.front()).subspan(1))
            if (rival.node != kRoot && rival.standsFor == 1)
                item.alternatives.push_back(taxonomy->id(rival.node));
    }
    rank(queue, Ranking::Score);
    return queue;
}

ReviewQueue findSuspects(const Project& project, const Progress& progress) {
    ReviewQueue queue = rankSuspects(project, progress);
    std::erase_if(queue, [](const ReviewItem& item) { return item.finding == Finding::Sound; });
    return queue;
}

}  // namespace taxo
