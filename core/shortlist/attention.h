#pragma once

#include "core/sparse/reader.h"

namespace taxo::shortlist {

// Label attention. A node's query is its learned n-gram weights plus its name's vector, a word's key is its
// n-gram vector, and the attention is a softmax of their products over the text's words.

/// Writes the inputs from kAttendedMargin to kCounterEvidence.
void attend(const sparse::Reader& reader, NodeIndex node, std::span<float> inputs);

/// The same weights by token. A repeated word shares its weight among its places.
std::vector<float> attentionOverTokens(const sparse::Reader& reader, NodeIndex node);

}  // namespace taxo::shortlist
