#pragma once

#include "core/paper/vocabulary.h"

namespace taxo::paper {

struct WordVectors {
    int width = 0;
    std::map<int, std::vector<float>> byId;
};

/// The vocabulary's vectors from a GloVe or word2vec text file. Of several spellings, the file's first
/// counts.
WordVectors readWordVectors(const Path& file, const Vocabulary& vocabulary);

}  // namespace taxo::paper
