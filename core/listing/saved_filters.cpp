#include "core/listing/saved_filters.h"

#include <nlohmann/json.hpp>

namespace taxo {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, least, below)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, node, branch)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Confusion, labelled, predicted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DocumentFilter::Change, before, fixed)

namespace {

constexpr const char* kSetting = "saved_filters";

/// Projects store these keys, and the enumerators by number.
template <class Filter, class Visit>
void forEachField(Filter& filter, Visit visit) {
    visit("words", filter.words);
    visit("split", filter.split);
    visit("metadata", filter.metadata);
    visit("branch", filter.branch);
    visit("relation", filter.relation);
    visit("state", filter.state);
    visit("outcome", filter.outcome);
    visit("error_kind", filter.errorKind);
    visit("error_level", filter.errorLevel);
    visit("confusion", filter.confusion);
    visit("confidence", filter.confidence);
    visit("length", filter.length);
    visit("level", filter.level);
    visit("frequency", filter.frequency);
    visit("change", filter.change);
    visit("run", filter.run);
    visit("source", filter.source);
}

Json readSaved(const Project& project) {
    return Json::parse(project.setting(kSetting).value_or("{}"));
}

void changeSaved(Project& project, const std::function<void(Json&)>& change) {
    Transaction transaction(project.database());
    Json saved = readSaved(project);
    change(saved);
    project.setSetting(kSetting, toLine(saved));
    transaction.commit();
}

}  // namespace

void to_json(Json& json, const DocumentFilter& filter) {
    json = Json::object();
    forEachField(filter, [&]<class Field>(const char* key, const Field& field) {
        if (field == Field{}) return;
        if constexpr (requires { field.has_value(); })
            json[key] = *field;
        else
            json[key] = field;
    });
}

void from_json(const Json& json, DocumentFilter& filter) {
    filter = {};
    forEachField(filter, [&](const char* key, auto& field) {
        if (!json.contains(key)) return;
        if constexpr (requires { field.has_value(); })
            json[key].get_to(field.emplace(std::remove_reference_t<decltype(*field)>{}));
        else
            json[key].get_to(field);
    });
}

std::map<std::string, DocumentFilter> savedFilters(const Project& project) {
    return readSaved(project).get<std::map<std::string, DocumentFilter>>();
}

void saveFilter(Project& project, const std::string& name, DocumentFilter filter) {
    filter.run.reset();
    changeSaved(project, [&](Json& saved) { saved[name] = filter; });
}

void forgetFilter(Project& project, const std::string& name) {
    changeSaved(project, [&](Json& saved) { saved.erase(name); });
}

}  // namespace taxo
