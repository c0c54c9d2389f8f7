#pragma once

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

/// The documents that have this word, or with `asPrefix` a word that starts with it.
std::vector<DocumentId> documentsWithWord(const Project& project, std::string_view word, bool asPrefix);

}  // namespace taxo
