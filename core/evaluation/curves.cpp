#include "core/evaluation/curves.h"

#include <cmath>

namespace taxo {
namespace {

constexpr int kBins = 10;
constexpr std::size_t kCurvePoints = 200;
constexpr int kThresholds = 1000;

bool isLabelledUnder(const Taxonomy& taxonomy, const Case& text, NodeIndex branch) {
    const auto first = std::ranges::lower_bound(text.labelled, branch);
    return first != text.labelled.end() && taxonomy.inBranch(*first, branch);
}

float thresholdAt(int step) {
    return static_cast<float>(step) / kThresholds;
}

/// The first step whose threshold the probability doesn't reach.
int stepAbove(float probability) {
    int step = std::clamp(static_cast<int>(probability * kThresholds) - 1, 0, kThresholds);
    while (step < kThresholds && probability >= thresholdAt(step)) ++step;
    return step;
}

/// A count for each threshold, kept as the change from the one before.
struct Steps {
    std::array<double, kThresholds + 1> changes{};

    void add(int from, int to) {
        if (from >= to) return;
        ++changes[from];
        --changes[to];
    }
    double next(int step) { return step == 0 ? changes[0] : changes[step] += changes[step - 1]; }
};

}  // namespace

Calibration calibrationOf(const HeldOut& cases) {
    Calibration calibration;
    for (int bin = 0; bin < kBins; ++bin)
        calibration.bins.push_back({{std::max(1e-9, static_cast<double>(bin) / kBins),
                                     bin + 1 == kBins ? kUnbounded : static_cast<double>(bin + 1) / kBins}});
    double texts = 0;
    for (const Case& text : cases) {
        const auto bin = std::ranges::find_if(calibration.bins, [&](const Calibration::Bin& each) {
            return each.range.contains(text.confidence);
        });
        if (bin == calibration.bins.end()) continue;
        const NodeIndex surest = std::ranges::max(
            text.predicted, {}, [&](NodeIndex node) { return probabilityOf(text.scores, node); });
        ++texts;
        ++bin->texts;
        bin->confidence += text.confidence;
        bin->accuracy += isLabelledUnder(cases.taxonomy(), text, surest) ? 1 : 0;
    }
    std::erase_if(calibration.bins, [](const Calibration::Bin& bin) { return bin.texts == 0; });
    for (Calibration::Bin& bin : calibration.bins) {
        calibration.error += std::abs(bin.confidence - bin.accuracy) / texts;
        bin.confidence /= bin.texts;
        bin.accuracy /= bin.texts;
    }
    return calibration;
}

std::vector<ThresholdPoint> precisionRecallCurve(const HeldOut& cases, NodeIndex node) {
    std::vector<std::pair<float, bool>> ranked;
    Tally tally;
    for (const Case& text : cases) {
        const bool wanted = isLabelledUnder(cases.taxonomy(), text, node);
        tally.wanted += wanted ? 1 : 0;
        if (const float probability = probabilityOf(text.scores, node); probability > 0)
            ranked.emplace_back(probability, wanted);
    }
    std::ranges::sort(ranked, std::greater{});
    std::vector<ThresholdPoint> curve;
    for (std::size_t i = 0, lastKept = 0; i < ranked.size(); ++i) {
        ++tally.given;
        tally.hits += ranked[i].second ? 1 : 0;
        if (i + 1 < ranked.size() &&
            (ranked[i + 1].first == ranked[i].first || i - lastKept < ranked.size() / kCurvePoints))
            continue;
        curve.push_back({ranked[i].first, tally});
        lastKept = i;
    }
    return curve;
}

std::vector<CoveragePoint> coverageCurve(const HeldOut& cases) {
    const Taxonomy& taxonomy = cases.taxonomy();
    Steps labels, right, covered, found;
    double wanted = 0;
    for (const Case& text : cases) {
        wanted += taxonomy.withAncestors(text.labelled).size();
        const NodeSet given = taxonomy.withAncestors(text.predicted);
        // A node is a deepest label from where the last node below it drops out, until it does so itself.
        std::vector<int> goneBelow(given.size());
        int allGone = 0;
        for (std::size_t i = given.size(); i-- > 0;) {
            const int gone = std::max(goneBelow[i], stepAbove(probabilityOf(text.scores, given[i])));
            labels.add(goneBelow[i], gone);
            if (isLabelledUnder(taxonomy, text, given[i])) {
                right.add(goneBelow[i], gone);
                found.add(0, gone);
            }
            const NodeIndex parent = taxonomy.parent(given[i]);
            int& above = parent == kRoot ? allGone
                                         : goneBelow[std::ranges::lower_bound(given, parent) - given.begin()];
            above = std::max(above, gone);
        }
        covered.add(0, allGone);
    }
    std::vector<CoveragePoint> curve;
    for (int step = 0; step < kThresholds; ++step) {
        const double count = labels.next(step);
        if (count == 0) break;
        curve.push_back({thresholdAt(step), count, right.next(step) / count,
                         covered.next(step) / cases.size(), found.next(step) / std::max(wanted, 1.0)});
    }
    return curve;
}

std::optional<CoveragePoint> pointAt(const std::vector<CoveragePoint>& curve, float threshold) {
    const auto point = std::ranges::lower_bound(curve, threshold, {}, &CoveragePoint::threshold);
    return point == curve.end() ? std::nullopt : std::optional(*point);
}

}  // namespace taxo
