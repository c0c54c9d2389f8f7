#include "core/review/label_files.h"

#include <fmt/ranges.h>

#include <regex>

#include "core/base/error.h"
#include "core/base/quoting.h"
#include "core/formats/label_file.h"
#include "core/formats/text_input.h"
#include "core/review/disagreements.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

std::vector<std::string> labellerColumns(const Path& file) {
    static const std::regex person("(label+er|annotator|rater|coder|reviewer)[ _-]?([0-9]+|[a-z])",
                                   std::regex::icase);
    std::vector<std::string> columns = TableReader(file, {}).columns();
    std::erase_if(columns, [](const std::string& column) { return !std::regex_match(column, person); });
    return columns;
}

}  // namespace

std::int64_t relabelFromFile(Project& project, const Path& file, std::string_view why) {
    const auto taxonomy = project.taxonomy();
    const std::string name = file == "-" ? phrase("standard input") : file.string();
    std::vector<Relabelling> changes;
    std::unordered_map<DocumentId, std::size_t> places;
    forEachLabelRow(file, *taxonomy, [&](const LabelRow& row) {
        if (!row.problem.empty()) failAt(name, row.line, row.problem);
        const auto document = findDocument(project, row.key);
        if (!document)
            failAt(name, row.line,
                   phrase("no document has the id {}. Nothing was changed.", quotedStart(row.key)));
        Labels labels = row.labels ? Labels(taxonomy->ids(*row.labels)) : Labels();
        const auto [place, isNew] = places.try_emplace(*document, changes.size());
        if (isNew)
            changes.push_back({*document, std::move(labels)});
        else if (changes[place->second].labels != labels)
            failAt(name, row.line,
                   phrase("an earlier row has other labels for the id {}. Keep one of them.",
                          quotedStart(row.key)));
    });
    return relabel(
        project, changes,
        why.empty() ? phrase("Relabel from {}", Path(name).filename().string()) : std::string(why));
}

std::string MergeCounts::summary() const {
    std::string text = phrase("Merged {} opinions of {}: {} differ from the project's labels.", opinions,
                              fmt::join(labellers, ", "), differing);
    if (unknownIds > 0) text += phrase(" {} were left out, since no document has their id.", unknownIds);
    if (!problems.empty())
        text += phrase(" {} were left out for their labels, as on {}", problems.size(), problems.front());
    return text;
}

MergeCounts mergeLabelFile(Project& project, const Path& file, std::vector<std::string> columns,
                           const std::string& labeller) {
    const auto taxonomy = project.taxonomy();
    MergeCounts counts;
    std::vector<Opinion> opinions;
    const auto read = [&](const std::string& person, const Mapping& mapping) {
        counts.labellers.push_back(person);
        forEachLabelRow(
            file, *taxonomy,
            [&](const LabelRow& row) {
                const auto document = findDocument(project, row.key);
                if (!document)
                    ++counts.unknownIds;
                else if (!row.problem.empty())
                    counts.problems.push_back(fmt::format("line {}: {}", row.line, row.problem));
                else if (row.labels)
                    opinions.push_back({person, *document, taxonomy->ids(*row.labels)});
            },
            mapping);
    };
    if (columns.empty() && file != "-") columns = labellerColumns(file);
    if (columns.empty()) read(labeller.empty() ? file.stem().string() : labeller, {});
    for (const std::string& column : columns)
        read(columns.size() == 1 && !labeller.empty() ? labeller : column, {.labels = {{column}}});
    if (opinions.empty())
        fail("{}: no row has labels and the id of one of this project's documents. {}", file.string(),
             counts.problems.empty() ? "" : "See " + counts.problems.front());
    counts.opinions = std::ssize(opinions);
    counts.differing =
        mergeOpinions(project, opinions, phrase("Merge the labels of {}", fmt::join(counts.labellers, ", ")));
    return counts;
}

}  // namespace taxo
