#include "core/formats/taxonomy_writer.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/json_values.h"
#include "core/formats/label_syntax.h"
#include "core/formats/ordered_json.h"
#include "core/formats/table_writer.h"
#include "core/formats/taxonomy_layouts.h"
#include "core/formats/written.h"
#include "core/formats/xml.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

constexpr std::string_view kSchemeUri = "urn:taxoscope:taxonomy";

std::vector<std::string> allPaths(const Taxonomy& taxonomy) {
    std::vector<std::string> paths;
    paths.reserve(taxonomy.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) paths.push_back(onOneLine(taxonomy.path(node)));
    return paths;
}

bool readsBackAs(const std::string& text, const std::vector<std::string>& paths) {
    try {
        return paths.empty() || allPaths(readTaxonomyText(text).taxonomy) == paths;
    } catch (const Error&) {
        return false;
    }
}

void writePaths(std::ostream& out, const Taxonomy& taxonomy) {
    const std::vector<std::string> paths = allPaths(taxonomy);
    std::string text;
    for (const std::string& path : paths) text += path + '\n';
    if (!readsBackAs(text, paths)) out << kPlainPathsNote << '\n';
    out << text;
}

OrderedJson nestedJson(const Taxonomy& taxonomy, NodeIndex parent) {
    OrderedJson list = OrderedJson::array();
    for (const NodeIndex index : taxonomy.children(parent)) {
        const Node& node = taxonomy.node(index);
        OrderedJson item{{"name", node.name}};
        if (!node.externalId.empty()) item["id"] = node.externalId;
        if (!node.description.empty()) item["description"] = node.description;
        if (!taxonomy.isLeaf(index)) item["children"] = nestedJson(taxonomy, index);
        list.push_back(std::move(item));
    }
    return list;
}

void writeJson(std::ostream& out, const Taxonomy& taxonomy) {
    out << nestedJson(taxonomy, kRoot).dump(2, ' ', false, OrderedJson::error_handler_t::replace) << '\n';
}

/// A node keeps its own URI if no other has it. Any other id becomes its notation.
std::vector<std::string> conceptUris(const Taxonomy& taxonomy) {
    std::unordered_map<std::string_view, int> uses;
    for (const Node& node : taxonomy.nodes()) ++uses[node.externalId];
    std::vector<std::string> uris;
    for (const Node& node : taxonomy.nodes()) {
        const std::string& id = node.externalId;
        const bool isUri = (id.starts_with("http://") || id.starts_with("https://")) &&
                           id.find_first_of(" <>\"{}|\\^`\t\n") == std::string::npos;
        uris.push_back(isUri && uses[id] == 1 ? id : fmt::format("{}{}", kNodeUriPrefix, number(node.id)));
    }
    return uris;
}

struct Property {
    std::string_view name;
    std::string value;
    bool isUri = false;
};

std::vector<Property> conceptProperties(const Taxonomy& taxonomy, NodeIndex index,
                                        const std::vector<std::string>& uris) {
    const Node& node = taxonomy.node(index);
    std::vector<Property> properties{{"prefLabel", node.name}, {"inScheme", std::string(kSchemeUri), true}};
    if (taxonomy.parent(index) == kRoot)
        properties.push_back({"topConceptOf", std::string(kSchemeUri), true});
    else
        properties.push_back({"broader", uris[taxonomy.parent(index)], true});
    if (!node.externalId.empty() && node.externalId != uris[index])
        properties.push_back({"notation", node.externalId});
    if (!node.description.empty()) properties.push_back({"definition", node.description});
    return properties;
}

void writeTurtle(std::ostream& out, const Taxonomy& taxonomy) {
    const auto uris = conceptUris(taxonomy);
    out << fmt::format("@prefix skos: <{}> .\n\n<{}> a skos:ConceptScheme .\n", kSkos, kSchemeUri);
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        std::string text = fmt::format("\n<{}> a skos:Concept", uris[node]);
        for (const auto& [name, value, isUri] : conceptProperties(taxonomy, node, uris)) {
            text += fmt::format(" ;\n    skos:{} ", name);
            if (isUri)
                text += "<" + value + ">";
            else
                appendJsonString(text, value);  // Turtle has JSON's escapes.
        }
        out << text << " .\n";
    }
}

void writeRdfXml(std::ostream& out, const Taxonomy& taxonomy) {
    const auto uris = conceptUris(taxonomy);
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        << fmt::format(
               "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\" xmlns:skos=\"{}\">\n",
               kSkos)
        << fmt::format("  <skos:ConceptScheme rdf:about=\"{}\"/>\n", kSchemeUri);
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        out << fmt::format("  <skos:Concept rdf:about=\"{}\">\n", escapeXml(uris[node]));
        for (const auto& [name, value, isUri] : conceptProperties(taxonomy, node, uris))
            out << (isUri ? fmt::format("    <skos:{} rdf:resource=\"{}\"/>\n", name, escapeXml(value))
                          : fmt::format("    <skos:{0}>{1}</skos:{0}>\n", name, escapeXml(value)));
        out << "  </skos:Concept>\n";
    }
    out << "</rdf:RDF>\n";
}

void writeChoices(std::ostream& out, const Taxonomy& taxonomy, NodeIndex parent) {
    for (const NodeIndex index : taxonomy.children(parent)) {
        const Node& node = taxonomy.node(index);
        const std::string indent(4 + 2 * taxonomy.depth(index), ' ');
        out << indent << "<Choice value=\"" << escapeXml(node.name) << '"';
        if (!node.description.empty()) out << " hint=\"" << escapeXml(node.description) << '"';
        out << (taxonomy.isLeaf(index) ? "/>\n" : ">\n");
        writeChoices(out, taxonomy, index);
        if (!taxonomy.isLeaf(index)) out << indent << "</Choice>\n";
    }
}

void writeLabelStudio(std::ostream& out, const Taxonomy& taxonomy) {
    out << fmt::format(
        "<View>\n  <Text name=\"{0}\" value=\"$text\"/>\n  <Taxonomy name=\"{1}\" toName=\"{0}\" "
        "showFullPath=\"true\">\n",
        kLabelStudioObject, kLabelStudioControl);
    writeChoices(out, taxonomy, kRoot);
    out << "  </Taxonomy>\n</View>\n";
}

void writeHiagm(std::ostream& out, const Taxonomy& taxonomy) {
    const auto names = hiagmNames(taxonomy);
    for (NodeIndex node = kRoot; node < taxonomy.size(); ++node) {
        if (taxonomy.children(node).empty()) continue;
        out << (node == kRoot ? "Root" : names[node]);
        for (const NodeIndex child : taxonomy.children(node)) out << '\t' << names[child];
        out << '\n';
    }
}

}  // namespace

std::vector<std::string> hiagmNames(const Taxonomy& taxonomy) {
    std::unordered_map<std::string_view, int> uses{{"Root", 1}};
    for (const Node& node : taxonomy.nodes()) ++uses[node.name];
    std::vector<std::string> names;
    names.reserve(taxonomy.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node)
        names.push_back(onOneLine(uses[taxonomy.name(node)] == 1 ? formatPath({&taxonomy.name(node), 1})
                                                                 : taxonomy.path(node)));
    return names;
}

void writeTaxonomy(const Path& file, const std::string& format, const Taxonomy& taxonomy) {
    const std::map<std::string, void (*)(std::ostream&, const Taxonomy&)> writers{
        {"paths", writePaths},
        {"json", writeJson},
        {"skos", writeTurtle},
        {"rdf", writeRdfXml},
        {"label-studio", writeLabelStudio},
        {"hiagm", writeHiagm}};
    if (writers.contains(format))
        return writeTextFile(file, [&](std::ostream& out) { writers.at(format)(out, taxonomy); });
    std::vector<Column> columns{{"path"}, {"id"}, {"description"}};
    if (misleadGuess(allPaths(taxonomy))) columns.push_back({std::string(kSeparatorColumn)});
    writeTable(file, format, columns, [&](const RowWriter& write) {
        for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
            const std::array<Cell, 4> cells{{{taxonomy.path(node)},
                                             {taxonomy.node(node).externalId},
                                             {taxonomy.node(node).description},
                                             {">"}}};
            write(std::span(cells).first(columns.size()));
        }
    });
}

}  // namespace taxo
