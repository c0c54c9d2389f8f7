#include "core/formats/label_file.h"

#include "core/formats/corpus_reader.h"
#include "core/formats/label_matcher.h"
#include "core/formats/text_input.h"

namespace taxo {

void forEachLabelRow(const Path& file, const Taxonomy& taxonomy,
                     const std::function<void(const LabelRow&)>& visit, const Mapping& given,
                     const ReadOptions& options) {
    TableReader table(file, options);
    if (table.sample().empty()) return;
    requireSound(table, table.sample().front());
    const Mapping mapping = completeMapping(table, given);
    if (mapping.id->empty() || mapping.labels->empty())
        fail("{} needs the columns id and labels, but has: {}.", table.name(),
             fmt::join(table.columns(), ", "));
    const RecordMaker maker(table, mapping);
    LabelMatcher matcher(taxonomy);
    for (Row row; table.next(row);) {
        requireSound(table, row);
        LabelRow result{row.line, std::string(maker.keyOf(row))};
        if (result.key.empty())
            failAt(table.name(), row.line, phrase("the row has no id. Give it its document's."));
        if (const auto written = maker.labelsOf(row)) {
            LabelMatch match = matcher.match(*written);
            if (!match.unmatched.empty()) {
                UnmatchedLabel& unmatched = match.unmatched.front();
                unmatched.nearest = matcher.nearest(unmatched.label);
                result.problem = matcher.explain(unmatched) + phrase(" Write the full path of a node.");
            }
            result.labels = std::move(match.nodes);
        }
        visit(result);
    }
}

}  // namespace taxo
