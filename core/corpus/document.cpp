#include "core/corpus/document.h"

#include <nlohmann/json.hpp>

namespace taxo {

void to_json(Json& json, const Annotation& annotation) {
    json = {{"labels", annotation.labels ? Json(*annotation.labels) : Json()}, {"origin", annotation.origin}};
    if (annotation.reviewed) json["reviewed"] = true;
    if (annotation.flagged) json["flagged"] = true;
    if (annotation.pinned) json["pinned"] = true;
    if (annotation.displaced) json["displaced"] = true;
    if (!annotation.note.empty()) json["note"] = annotation.note;
}

void from_json(const Json& json, Annotation& annotation) {
    annotation = {.origin = json.at("origin").get<LabelOrigin>(),
                  .reviewed = json.value("reviewed", false),
                  .flagged = json.value("flagged", false),
                  .pinned = json.value("pinned", false),
                  .displaced = json.value("displaced", false),
                  .note = json.value("note", "")};
    if (const Json& labels = json.at("labels"); !labels.is_null())
        annotation.labels = labels.get<std::vector<NodeId>>();
}

}  // namespace taxo
