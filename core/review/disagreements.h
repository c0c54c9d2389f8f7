#pragma once

#include "core/review/item.h"
#include "core/store/opinions.h"

namespace taxo {

/// Stores other people's labels beside the project's own, which stay as they are. A document that was
/// reviewed comes back to the queue if a new opinion differs. Returns how many opinions differ.
std::int64_t mergeOpinions(Project& project, std::span<const Opinion> opinions, std::string_view why);

/// Documents where another labeller differs. The suggestion is what most say; a tie goes to the others.
ReviewQueue findDisagreements(const Project& project);

/// How often two labellers, the project being one, agree that a text lies in a node's branch.
struct NodeAgreement {
    NodeIndex node = 0;
    std::int64_t both = 0;  ///< Pairs of labellers of one text that both give the node.
    std::int64_t onlyOne = 0;
    double agreement = 0;  ///< 2 both / (2 both + onlyOne).
    double kappa = 0;      ///< The same beyond chance: Fleiss's kappa over the pairs.
};

/// For each node that someone gave, least agreement first.
std::vector<NodeAgreement> agreementByNode(const Project& project);

}  // namespace taxo
