#include "core/store/search.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <sstream>

#include "core/base/error.h"
#include "core/base/text.h"

namespace taxo {
namespace {

std::string quotedPhrase(std::string_view word) {
    std::string phrase = "\"";
    for (const char byte : word) phrase.append(byte == '"' ? 2 : 1, byte);
    return phrase + '"';
}

/// The index knows words only, so symbols and scripts without spaces are looked for in the text itself.
bool isIndexed(std::string_view word) {
    const auto tokens = tokenize(word);
    const auto isEmoji = [&](const Token& token) {
        return word[token.begin] == '\xF0' || word[token.begin] == '\xE2';
    };
    return !tokens.empty() && !hasUnspacedScript(word) && std::ranges::none_of(tokens, isEmoji);
}

std::vector<DocumentId> idsOf(Query& row) {
    std::vector<DocumentId> ids;
    while (row.next()) ids.push_back(row.as<DocumentId>(0));
    return ids;
}

/// By the number in the second column. SQLite sorts several times slower.
std::vector<DocumentId> sortedIdsOf(Query& row, bool descending) {
    std::vector<std::pair<double, DocumentId>> rows;
    while (row.next()) rows.emplace_back(descending ? -row.real(1) : row.real(1), row.as<DocumentId>(0));
    if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
    const auto ids = std::views::values(rows);
    return {ids.begin(), ids.end()};
}

}  // namespace

std::vector<DocumentId> searchDocuments(const Project& project, const DocumentSearch& search) {
    std::string conditions = "1";
    std::vector<std::string> values;
    std::string phrases;
    std::istringstream words(search.words);
    for (std::string word; words >> word;) {
        if (isIndexed(word)) {
            phrases += quotedPhrase(word) + "* ";
        } else {
            conditions += " AND instr(lower(text), lower(?))";
            values.push_back(word);
        }
    }
    if (!phrases.empty()) {
        conditions += " AND id IN (SELECT rowid FROM text_index(?))";
        values.push_back(phrases);
    }
    if (search.split) conditions += fmt::format(" AND split = {}", number(*search.split));
    for (const auto& [column, value] : search.metadata) {
        conditions +=
            " AND EXISTS (SELECT 1 FROM json_each(nullif(metadata, '')) AS cell WHERE cell.key = ? AND "
            "CAST(cell.value AS TEXT) = ?)";
        values.insert(values.end(), {column, value});
    }
    constexpr std::array kOrders{"id", "key", "text COLLATE NOCASE", "weight", "split"};
    const char* column = kOrders.at(number(search.order));
    const bool byNumber =
        search.order == DocumentSearch::Order::Weight || search.order == DocumentSearch::Order::Split;
    const std::string order =
        byNumber ? "" : fmt::format("ORDER BY {} {}, id", column, search.descending ? "DESC" : "");
    // SQLite leaves out a LEFT JOIN whose columns aren't used.
    Query row(project.database(),
              fmt::format("SELECT id, {} FROM documents LEFT JOIN texts USING (id) WHERE {} {}",
                          byNumber ? column : "0", conditions, order));
    for (const std::string& value : values) row.bind(value);
    return byNumber ? sortedIdsOf(row, search.descending) : idsOf(row);
}

void forEachWord(const Project& project, const std::set<std::string>& words,
                 const std::function<void(std::span<const DocumentId>)>& visit) {
    constexpr std::size_t kShortestPrefix = 3;
    std::map<std::string_view, std::vector<DocumentId>> unindexed;
    for (const std::string& word : words) {
        if (!isIndexed(word)) {
            unindexed.try_emplace(word);
            continue;
        }
        const std::string phrase = quotedPhrase(word) + (word.size() >= kShortestPrefix ? "*" : "");
        Query row(project.database(), "SELECT rowid FROM text_index(?)", phrase);
        visit(idsOf(row));
    }
    if (unindexed.empty()) return;
    for (Query row(project.database(), "SELECT id, text FROM texts"); row.next();)
        for (const std::string_view text = row.bytes(1); auto& [word, documents] : unindexed)
            if (text.find(word) != std::string_view::npos) documents.push_back(row.as<DocumentId>(0));
    for (const auto& [word, documents] : unindexed) visit(documents);
}

}  // namespace taxo
