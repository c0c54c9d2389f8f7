#include "core/transfer/remembered.h"

#include <nlohmann/json.hpp>

#include "core/base/hash.h"
#include "core/formats/column_names.h"
#include "core/formats/label_matcher.h"
#include "core/store/nodes.h"

namespace taxo {
namespace {

constexpr std::string_view kMappedLabels = "import.mapped_labels";
constexpr std::string_view kTreeSource = "import.tree_source";

std::string mappingSetting(const TableReader& table) {
    std::set<std::string> keys;
    for (const std::string& column : table.columns()) keys.insert(columnKey(column));
    return fmt::format("import.mapping.{:016x}", stableHash(fmt::format("{}", fmt::join(keys, "\n"))));
}

Json mappedLabels(const Project& project) {
    return Json::parse(project.setting(kMappedLabels).value_or("{}"));
}

}  // namespace

Mapping recallMapping(const Project& project, const TableReader& table, Mapping given) {
    // Columns that only have numbers say nothing about being the same as another file's.
    if (const auto stored = table.hasHeader() ? project.setting(mappingSetting(table)) : std::nullopt)
        given.fillFrom(Json::parse(*stored).get<Mapping>());
    return completeMapping(table, std::move(given));
}

void rememberMapping(Project& project, const TableReader& table, const Mapping& mapping) {
    project.setSetting(mappingSetting(table), toLine(mapping));
}

LabelChoices recallLabelChoices(const Project& project, LabelChoices given, bool hasTaxonomyFile) {
    const auto taxonomy = project.taxonomy();
    const Json remembered = mappedLabels(project);
    for (const auto& [label, id] : remembered.items())
        if (const auto node = taxonomy->find(heirOf(project, *taxonomy, id.get<NodeId>()).node);
            node.value_or(kRoot) != kRoot)
            given.mapped.try_emplace(label, taxonomy->path(*node));
    if (!hasTaxonomyFile && (taxonomy->empty() || project.setting(kTreeSource) == "labels"))
        given.addAll = true;
    return given;
}

void rememberMappedLabels(Project& project, const LabelChoices& choices) {
    if (choices.mapped.empty()) return;
    const auto taxonomy = project.taxonomy();
    LabelMatcher matcher(*taxonomy);
    Json remembered = mappedLabels(project);
    for (const auto& [label, path] : choices.mapped)
        if (const NodeSet nodes = matcher.match({{path}}).nodes; !nodes.empty())
            remembered[label] = taxonomy->id(nodes[0]);
    project.setSetting(kMappedLabels, toLine(remembered));
}

void rememberTreeSource(Project& project, bool cameFromLabels) {
    project.setSetting(kTreeSource, cameFromLabels ? "labels" : "file");
}

}  // namespace taxo
