#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/formats/converter.h"
#include "core/formats/taxonomy_layouts.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"
#include "core/formats/xml.h"

namespace taxo {
namespace {

using Index = TaxonomyDraft::Index;

std::string_view vocabularyOf(std::string_view uri) {
    return uri.substr(0, uri.find_last_of("/#:") + 1);
}

struct Concept {
    std::string uri;
    std::size_t line = 0;
    bool isDeclared = false;
    Translated name;
    Translated description;
    std::string notation;
    std::vector<std::string> broader;
};

/// The subjects of a file, in its order.
class Concepts {
public:
    void add(const Json& triple, const std::string& wanted) {
        const std::string predicate = triple[1];
        const std::string object = triple[2];
        const std::string language = folded(triple[3].get<std::string>());
        const std::string term = predicate.starts_with(kSkos) ? predicate.substr(kSkos.size()) : "";
        if (term == "narrower") at(object, triple[4]).broader.push_back(triple[0]);
        Concept& subject = at(triple[0], triple[4]);
        if (term == "broader") subject.broader.push_back(object);
        if (term == "notation") subject.notation = object;
        if (term == "prefLabel" || predicate.ends_with("rdf-schema#label"))
            subject.name.offer(object, language, wanted, term.empty() ? 0 : 10);
        if (term == "prefLabel" && !language.empty()) languages_.insert(language);
        if (term == "definition" || term == "scopeNote")
            subject.description.offer(object, language, wanted, term == "definition" ? 10 : 0);
        if (object == std::string(kSkos) + "Concept" || term == "broader" || term == "narrower" ||
            term == "topConceptOf")
            subject.isDeclared = true;
        if (object == std::string(kSkos) + "ConceptScheme") schemes_.insert(subject.uri);
    }

    void fill(TaxonomyDraft& draft) {
        draft.offer().languages = languages_;
        std::erase_if(all_, [&](const Concept& item) {
            return (!item.isDeclared && item.broader.empty()) || schemes_.contains(item.uri);
        });
        for (const Concept& item : all_) {
            auto& entry = draft[draft.withId(item.uri, item.line)];
            entry.name =
                item.name.text.empty() ? item.uri.substr(item.uri.find_last_of("/#") + 1) : item.name.text;
            entry.description = trimmed(item.description.text);
        }
        for (Index index = 0; index < all_.size(); ++index) {
            for (const std::string& uri : all_[index].broader) {
                if (const auto parent = draft.find(uri))
                    draft.link(*parent, index);
                else if (!schemes_.contains(uri))
                    reportMissingParent(uri, draft[index], draft);
            }
            if (all_[index].uri.starts_with(kNodeUriPrefix)) draft[index].id = all_[index].notation;
        }
    }

private:
    /// A link into another vocabulary is how SKOS is meant to be used, and no fault of the file.
    static void reportMissingParent(const std::string& uri, const TaxonomyDraft::Entry& child,
                                    TaxonomyDraft& draft) {
        if (vocabularyOf(uri) == vocabularyOf(child.id))
            failAt(draft.file(), child.line,
                   phrase("the parent {} of \"{}\" is not in the file. Add it, or remove that link.", uri,
                          child.name));
        draft.warn(child.line,
                   phrase("the parent {} of \"{}\" is in another vocabulary, so that link is left out.", uri,
                          child.name));
    }

    Concept& at(const std::string& uri, std::size_t line) {
        const auto [entry, isNew] = byUri_.try_emplace(uri, all_.size());
        if (isNew) all_.push_back({uri, line});
        return all_[entry->second];
    }

    std::vector<Concept> all_;
    std::unordered_map<std::string, std::size_t> byUri_;
    std::set<std::string> schemes_;
    std::set<std::string> languages_;
};

}  // namespace

void Translated::offer(const std::string& candidate, const std::string& language, const std::string& wanted,
                       int bonus) {
    const int fit = bonus + (language == wanted                   ? 5
                             : language.starts_with(wanted + "-") ? 4
                             : language.empty()                   ? 3
                             : language.starts_with("en")         ? 2
                                                                  : 1);
    if (fit > rank) std::tie(text, rank) = std::pair(candidate, fit);
}

std::string readSkos(const Path& file, std::string_view text, std::string_view syntax,
                     const TaxonomyOptions& options, TaxonomyDraft& draft) {
    Converter converter("rdf", {"read", file.string(), std::string(syntax)}, draft.file(), text);
    Concepts concepts;
    const std::string language = folded(options.language);
    for (std::string_view line; converter.readLine(line);) concepts.add(Json::parse(line), language);
    concepts.fill(draft);
    return "SKOS";
}

std::string readTaxonomyXml(std::string_view text, TaxonomyDraft& draft) {
    const bool isLabelStudio = contains(text, "<Choice");
    // A form may have other choices beside its taxonomy.
    const bool hasTaxonomyTag = contains(text, "<Taxonomy");
    struct Level {
        Index entry = TaxonomyDraft::kTop;
        bool inTaxonomy = false;
    };
    std::vector<Level> open(1);
    std::optional<XmlParser> parser;
    const auto onOpen = [&](const XmlTag& tag) {
        Level level{open.back().entry, open.back().inTaxonomy || tag.name == "Taxonomy"};
        std::string_view name;
        if (isLabelStudio && tag.name == "Choice" && level.inTaxonomy == hasTaxonomyTag) name = tag["value"];
        for (const char* attribute : {"name", "label", "title", "text"})
            if (!isLabelStudio && name.empty() && open.size() > 1) name = tag[attribute];
        if (!name.empty()) {
            level.entry = draft.child(level.entry, name, tag[isLabelStudio ? "alias" : "id"], parser->line());
            draft[level.entry].description = tag[isLabelStudio ? "hint" : "description"];
        }
        open.push_back(level);
    };
    parser.emplace(draft.file(), XmlParser::Handlers{onOpen, [&](auto, auto) { open.pop_back(); }}, "UTF-8");
    parser->feed(text, true);
    return isLabelStudio ? phrase("Label Studio configuration") : phrase("nested XML");
}

}  // namespace taxo
