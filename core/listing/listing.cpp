#include "core/listing/listing.h"

#include <algorithm>
#include <numeric>

#include "core/base/text.h"
#include "core/listing/matcher.h"
#include "core/store/documents.h"
#include "core/store/search.h"

namespace taxo {
namespace {

using Column = DocumentOrder::Column;

constexpr std::size_t kRowsPerReport = 4096;
/// Fewer candidates than one in so many are fetched one by one, and more in a pass over all documents.
constexpr std::size_t kSparse = 8;
/// The key of a document that has nothing in the column. It comes last, whichever way the list is sorted.
constexpr double kBlank = kUnbounded;

std::optional<DocumentSearch::Order> sqlOrder(Column column) {
    switch (column) {
        case Column::Imported:
            return DocumentSearch::Order::Imported;
        case Column::Key:
            return DocumentSearch::Order::Key;
        case Column::Text:
            return DocumentSearch::Order::Text;
        case Column::Weight:
            return DocumentSearch::Order::Weight;
        case Column::Split:
            return DocumentSearch::Order::Split;
        default:
            return std::nullopt;
    }
}

std::vector<int> ranksByName(const Taxonomy& taxonomy) {
    std::vector<std::pair<std::string, NodeIndex>> names;
    names.reserve(taxonomy.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node)
        names.emplace_back(folded(taxonomy.name(node)), node);
    std::ranges::sort(names);
    std::vector<int> ranks(names.size());
    for (std::size_t rank = 0; rank < names.size(); ++rank) ranks[names[rank].second] = rank;
    return ranks;
}

double sortKey(Matcher& document, DocumentOrder order, const std::vector<int>& ranks) {
    const double sign = order.descending ? -1 : 1;
    const auto byName = [&](const NodeSet& nodes) { return nodes.empty() ? kBlank : sign * ranks[nodes[0]]; };
    if (order.column == Column::Label) return byName(document.labels());
    const auto& prediction = document.prediction();
    if (!prediction) return kBlank;
    if (order.column == Column::Predicted) return byName(prediction->labels);
    if (order.column == Column::Confidence) return sign * confidence(*prediction);
    if (!document.isJudged()) return kBlank;
    const auto kinds = errorKinds(document.taxonomy(), document.labels(), prediction->labels);
    return kinds.empty() ? kBlank : sign * number(kinds[0]);
}

/// Visits the documents in the order of their ids, each with its place in `ids`.
void visitAll(const Project& project, const std::vector<DocumentId>& ids,
              const std::function<void(const Document&, std::size_t)>& visit) {
    std::vector<std::uint32_t> places(ids.size());
    std::iota(places.begin(), places.end(), 0);
    const auto idAt = [&](std::uint32_t place) { return ids[place]; };
    if (!std::ranges::is_sorted(ids)) std::ranges::sort(places, {}, idAt);
    if (ids.empty() || ids.size() * kSparse < number(ids[places.back()])) {
        for (const auto place : places) visit(readDocument(project, ids[place], Detail::WithoutText), place);
        return;
    }
    auto next = places.begin();
    forEachDocument(project, Detail::WithoutText, [&](const Document& document) {
        if (next != places.end() && ids[*next] == document.id) visit(document, *next++);
    });
}

}  // namespace

std::vector<DocumentId> listDocuments(const Project& project, const DocumentFilter& filter,
                                      DocumentOrder order, const Progress& progress) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const auto inSql = sqlOrder(order.column);
    std::vector<DocumentId> ids = searchDocuments(
        project, {filter.words, filter.split, filter.metadata,
                  inSql.value_or(DocumentSearch::Order::Imported), inSql && order.descending});
    if (inSql && !Matcher::isNeeded(filter)) return ids;

    Matcher matcher(project, filter);
    const bool byName = order.column == Column::Label || order.column == Column::Predicted;
    const std::vector<int> ranks = byName ? ranksByName(matcher.taxonomy()) : std::vector<int>{};
    std::vector<std::pair<double, DocumentId>> rows;
    std::size_t seen = 0;
    visitAll(project, ids, [&](const Document& document, std::size_t place) {
        if (++seen % kRowsPerReport == 0)
            progress(phrase("Filtering"), static_cast<double>(seen) / ids.size());
        if (matcher.matches(document))
            rows.emplace_back(inSql ? static_cast<double>(place) : sortKey(matcher, order, ranks),
                              document.id);
    });
    std::ranges::sort(rows);
    ids.resize(rows.size());
    std::ranges::transform(rows, ids.begin(), [](const auto& row) { return row.second; });
    return ids;
}

}  // namespace taxo
