#pragma once

#include <set>

#include "core/corpus/split.h"
#include "core/store/project.h"

namespace taxo {

/// The part of a filter that SQL answers. An empty field doesn't filter.
struct DocumentSearch {
    enum class Order { Imported, Key, Text, Weight, Split };

    std::string words;  ///< Each must start a word of the text. No character is an operator.
    std::optional<Split> split;
    std::vector<std::pair<std::string, std::string>> metadata;  ///< Columns and their values.
    Order order = Order::Imported;
    bool descending = false;
};

std::vector<DocumentId> searchDocuments(const Project& project, const DocumentSearch& search);

/// Visits, for each word, the documents that have it or a word that starts with it. Words of scripts without
/// spaces aren't indexed, and share one pass over the texts.
void forEachWord(const Project& project, const std::set<std::string>& words,
                 const std::function<void(std::span<const DocumentId>)>& visit);

}  // namespace taxo
