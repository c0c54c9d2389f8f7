#include "core/evaluation/bootstrap.h"

#include <cmath>

#include "core/base/hash.h"

namespace taxo {
namespace {

constexpr std::size_t kResamples = 1000;
/// Past this many texts, random groups of them are drawn instead. That has the same variance, and the table
/// of draws stays small.
constexpr std::size_t kMostGroups = 2048;

/// A number for each resample, so that one addition serves all of them.
using Lanes = std::array<float, kResamples>;

void addScaled(Lanes& __restrict sum, const Lanes& __restrict lanes, float scale) {
    for (std::size_t i = 0; i < kResamples; ++i) sum[i] += scale * lanes[i];
}

/// How often each group is drawn.
std::vector<Lanes> drawGroups(std::size_t groups) {
    std::vector<Lanes> draws(groups);
    std::uint64_t counter = 0;
    for (std::size_t lane = 0; lane < kResamples; ++lane)
        for (std::size_t draw = 0; draw < groups; ++draw) ++draws[mixBits(++counter) % groups][lane];
    return draws;
}

enum Verdict : std::uint16_t { Hit, Missed, Extra };

struct Mention {
    std::uint16_t group;
    Verdict verdict;
    float weight;
};

/// Sums over nodes, for each resample.
struct Pool {
    Lanes hits{}, missed{}, extra{}, f1{}, present{};

    void add(std::span<const Mention> mentions, const std::vector<Lanes>& draws) {
        std::array<Lanes, 3> node{};
        for (const Mention& mention : mentions)
            addScaled(node[mention.verdict], draws[mention.group], mention.weight);
        for (std::size_t i = 0; i < kResamples; ++i) {
            constexpr float kTiny =
                1e-30F;  // Divisions by it stand in for branches, which wouldn't vectorise.
            const float wanted = node[Hit][i] + node[Missed][i];
            hits[i] += node[Hit][i];
            missed[i] += node[Missed][i];
            extra[i] += node[Extra][i];
            f1[i] += 2 * node[Hit][i] / (wanted + node[Hit][i] + node[Extra][i] + kTiny);
            present[i] += wanted / (wanted + kTiny);
        }
    }

    Metrics metrics(std::size_t lane) const {
        Metrics result =
            metricsOf(std::array{Tally{hits[lane], hits[lane] + missed[lane], hits[lane] + extra[lane]}});
        result.macroF1 = present[lane] > 0 ? 100 * f1[lane] / present[lane] : 0;
        return result;
    }
};

/// Percentiles, moved so that their middle lies on the figure: resamples lack some rare nodes, which shifts
/// their Macro-F1.
Estimate percentiles(const Resampled& metrics, double least) {
    Estimate estimate{metrics.value, metrics.value, metrics.value};
    if (metrics.resamples.empty()) return estimate;
    for (const MetricField& field : kMetricFields) {
        std::vector<double> values;
        values.reserve(kResamples);
        for (const Metrics& resample : metrics.resamples) values.push_back(resample.*field.member);
        std::ranges::sort(values);
        const double shift = metrics.value.*field.member - values[kResamples / 2];
        estimate.low.*field.member = std::max(least, values[kResamples / 40] + shift);
        estimate.high.*field.member = std::min(100.0, values[kResamples - 1 - kResamples / 40] + shift);
    }
    return estimate;
}

}  // namespace

Resampled resample(const HeldOut& cases, Weighting weighting) {
    if (cases.empty()) return {};
    const Taxonomy& taxonomy = cases.taxonomy();
    const std::size_t groups = std::min(cases.size(), kMostGroups);
    const double unit =
        weighting == Weighting::Traffic && cases.traffic() > 0 ? cases.traffic() / cases.size() : 1;
    MetricsCounter counter(taxonomy);
    std::vector<std::vector<Mention>> mentions(taxonomy.size());
    std::vector<std::array<float, 2>> allAndExact(groups);
    for (std::size_t row = 0; row < cases.size(); ++row) {
        const Case text = cases[row];
        const std::uint16_t group = groups == cases.size() ? row : mixBits(number(text.id)) % groups;
        const auto weight = static_cast<float>(text.weight(weighting) / unit);
        counter.add(text.labelled, text.predicted, text.weight(weighting));
        allAndExact[group][0] += weight;
        if (text.isRight()) allAndExact[group][1] += weight;
        forEachOfEither(taxonomy.withAncestors(text.labelled), taxonomy.withAncestors(text.predicted),
                        [&](NodeIndex node, bool wanted, bool given) {
                            mentions[node].push_back({group, !wanted ? Extra : given ? Hit : Missed, weight});
                        });
    }

    const std::vector<Lanes> draws = drawGroups(groups);
    Pool pool;
    for (const auto& ofNode : mentions)
        if (!ofNode.empty()) pool.add(ofNode, draws);
    Lanes all{};
    Lanes exact{};
    for (std::size_t group = 0; group < groups; ++group) {
        addScaled(all, draws[group], allAndExact[group][0]);
        addScaled(exact, draws[group], allAndExact[group][1]);
    }
    Resampled result{counter.metrics()};
    for (std::size_t lane = 0; lane < kResamples; ++lane) {
        result.resamples.push_back(pool.metrics(lane));
        result.resamples.back().exactMatch = all[lane] > 0 ? 100 * exact[lane] / all[lane] : 0;
    }
    return result;
}

Estimate estimateOf(const Resampled& metrics) {
    return percentiles(metrics, 0);
}

Estimate estimateOfChange(const Resampled& before, const Resampled& after) {
    Resampled change = after;
    for (const MetricField& field : kMetricFields) {
        change.value.*field.member -= before.value.*field.member;
        for (std::size_t lane = 0; lane < change.resamples.size(); ++lane)
            change.resamples[lane].*field.member -= before.resamples.at(lane).*field.member;
    }
    Estimate estimate = percentiles(change, -100);
    // An end that is zero but for rounding must not pass for a sure change.
    for (const MetricField& field : kMetricFields)
        for (Metrics* end : {&estimate.low, &estimate.high})
            if (std::abs(end->*field.member) < 1e-4) end->*field.member = 0;
    return estimate;
}

}  // namespace taxo
