#include "core/review/contest.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace taxo {
namespace {

constexpr int kRounds = 40;
// With few documents, the fit stays near these.
constexpr Signs kFirstWeights{4, 0.5F, 0.5F, 1, 0, 1, 0, 2, -2, 0};
constexpr double kFirstWeightsPull = 0.5;
constexpr double kImaginedContests = 40;
constexpr double kMostRate = 0.2;

void normalise(std::vector<double>& shares) {
    const double total = std::reduce(shares.begin(), shares.end());
    for (double& share : shares) share /= total;
}

}  // namespace

Referee::Referee(std::span<const Contest* const> contests, double leastRate) : weights_(kFirstWeights) {
    const auto firstRates = slipRates_;
    std::array<double, kSignCount> lastSlope{};
    Signs steps;
    steps.fill(0.3F);
    for (int round = 0; round < kRounds; ++round) {
        std::array<double, kSignCount> slope{};
        std::array<double, 4> slips{};
        for (const Contest* contest : contests) {
            const std::vector<double> before = beliefs(*contest);
            std::vector<double> after = before;
            weighSlips(*contest, after);
            for (std::size_t i = 0; i < contest->size(); ++i) {
                slips[number((*contest)[i].slip)] += after[i];
                for (int sign = 0; sign < kSignCount; ++sign)
                    slope[sign] += (after[i] - before[i]) * (*contest)[i].signs[sign];
            }
        }
        // Resilient propagation: only the slope's direction counts, so there is no rate to tune.
        for (int sign = 0; sign < kSignCount; ++sign) {
            slope[sign] -= kFirstWeightsPull * (weights_[sign] - kFirstWeights[sign]);
            steps[sign] *= slope[sign] * lastSlope[sign] < 0 ? 0.5F : 1.2F;
            weights_[sign] += std::copysign(steps[sign], static_cast<float>(slope[sign]));
            // A sign can only speak for a label. Otherwise the fit exploits accidents, such as equal counts.
            if (sign < kInner) weights_[sign] = std::max(weights_[sign], 0.0F);
            steps[sign] = std::min(steps[sign], 1.0F);
        }
        lastSlope = slope;
        for (const auto slip : {number(Contender::Slip::Near), number(Contender::Slip::Far)})
            slipRates_[slip] = std::clamp((slips[slip] + kImaginedContests * firstRates[slip]) /
                                              (static_cast<double>(contests.size()) + kImaginedContests),
                                          leastRate, kMostRate);
        slipRates_[0] = 1 - slipRates_[1] - slipRates_[2];
    }
}

std::vector<double> Referee::judge(const Contest& contest) const {
    std::vector<double> shares = beliefs(contest);
    weighSlips(contest, shares);
    return shares;
}

std::vector<double> Referee::beliefs(const Contest& contest) const {
    std::vector<double> shares(contest.size());
    for (std::size_t i = 0; i < contest.size(); ++i)
        shares[i] = contest[i].standsFor *
                    std::exp(std::clamp(
                        std::inner_product(weights_.begin(), weights_.end(), contest[i].signs.begin(), 0.0),
                        -200.0, 200.0));
    normalise(shares);
    return shares;
}

void Referee::weighSlips(const Contest& contest, std::vector<double>& beliefs) const {
    for (std::size_t i = 0; i < contest.size(); ++i)
        beliefs[i] *= slipRates_[number(contest[i].slip)] / contest[i].ways;
    normalise(beliefs);
}

}  // namespace taxo
