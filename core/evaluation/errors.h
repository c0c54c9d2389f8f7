#pragma once

#include <array>

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// The gravest comes first.
enum class ErrorKind { WrongBranch, Sibling, TooShallow, TooDeep, MissedIntent, ExtraIntent };
inline constexpr std::array kErrorKinds{ErrorKind::WrongBranch,  ErrorKind::Sibling,
                                        ErrorKind::TooShallow,   ErrorKind::TooDeep,
                                        ErrorKind::MissedIntent, ErrorKind::ExtraIntent};

/// For people: "Wrong branch".
std::string errorKindName(ErrorKind kind);
/// For JSON: "wrong_branch".
const char* errorKindKey(ErrorKind kind);

/// One of a text's labels, and the prediction that stands for it. kRoot on either side is "none".
struct Pairing {
    NodeIndex labelled = kRoot;
    NodeIndex predicted = kRoot;

    bool isRight() const { return labelled == predicted; }
    auto operator<=>(const Pairing&) const = default;
};

/// Pairs a text's deepest labels with its deepest predictions: those on one path first, then the nearest
/// in the tree. What is left over pairs with none, and so do two empty lists.
std::vector<Pairing> pairLabels(const Taxonomy& taxonomy, std::span<const NodeIndex> labelled,
                                std::span<const NodeIndex> predicted);

/// Both take a pairing that isn't right. The level where the path first goes wrong counts from 1 at the top.
ErrorKind errorKind(const Taxonomy& taxonomy, Pairing wrong);
int errorLevel(const Taxonomy& taxonomy, Pairing wrong);

/// The kinds of a text's errors, gravest first and each once. Empty if its prediction is right.
std::vector<ErrorKind> errorKinds(const Taxonomy& taxonomy, std::span<const NodeIndex> labelled,
                                  std::span<const NodeIndex> predicted);

}  // namespace taxo
