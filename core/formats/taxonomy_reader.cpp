#include "core/formats/taxonomy_reader.h"

#include "core/base/text.h"
#include "core/formats/label_syntax.h"
#include "core/formats/taxonomy_layouts.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

/// Without empty lines and comments. `#1 Sellers` is no comment.
std::vector<TextLine> contentLines(std::string_view text) {
    const std::size_t firstBullet = std::min({text.find("\n- "), text.find("\n* "), text.size()});
    const bool hasHeadings = (contains(text, "\n## ") || contains(text.substr(firstBullet), "\n# ")) &&
                             !contains(text, " > ") && !contains(text, "\t");
    std::vector<TextLine> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string_view content = trimmed(line);
        const bool isPreamble =
            lines.empty() && line.starts_with('#') && contains(line, ":") && !contains(line, " > ");
        const bool isComment =
            (line.starts_with("# ") && !hasHeadings) || isPreamble || content == "#" || isCodeFence(content);
        if (!content.empty() && !isComment)
            lines.push_back({number, line.substr(0, content.end() - line.begin())});
    }
    return lines;
}

bool areTabSeparated(std::span<const TextLine> lines) {
    return std::ranges::count_if(lines,
                                 [](const TextLine& line) { return contains(trimmed(line.text), "\t"); }) *
               2 >
           std::ssize(lines);
}

std::string readTable(const Path& file, TaxonomyOptions options, bool isText, TaxonomyDraft& draft) {
    if (isText) options.read.format = "csv";
    TableReader table(file, options.read);
    std::tie(draft.offer().sheets, draft.offer().sheet) = std::pair(table.sheets(), table.sheet());
    if (table.sheets().size() > 1 && options.read.sheet.empty())
        draft.warn(0, phrase("of its sheets, \"{}\" was read. You can choose another.", table.sheet()));
    return readTaxonomyTable(readGrid(table), options, draft);
}

std::string readPlainPaths(std::string_view text, TaxonomyDraft& draft) {
    const auto lines = splitAt(text, "\n");
    for (std::size_t i = 1; i < lines.size(); ++i)
        if (!lines[i].empty()) draft.path(LabelSyntax().names(lines[i]), i + 1);
    return phrase("path list");
}

std::string readText(std::string_view text, const Path& file, TaxonomyOptions options, TaxonomyDraft& draft) {
    if (text.starts_with(kPlainPathsNote)) return readPlainPaths(text, draft);
    const std::string extension = extensionOf(file);
    const std::vector<TextLine> lines = contentLines(text);
    if (lines.empty()) return {};
    const std::string_view first = trimmed(lines[0].text);
    const std::string_view body =
        text.substr(first.data() - text.data(), lines.back().text.end() - first.begin());
    if (extension == "ttl" || extension == "nt" || first.starts_with("@prefix ") ||
        first.starts_with("PREFIX "))
        return readSkos("-", text, "turtle", options, draft);
    const bool isRdf =
        extension == "rdf" || extension == "owl" || contains(body.substr(0, 4096), "22-rdf-syntax-ns#");
    // The text is UTF-8 by now, whatever its declaration says.
    if (first.starts_with('<') && isRdf)
        return readSkos("-", text.substr(first.starts_with("<?xml") ? text.find('>') + 1 : 0), "rdfxml",
                        options, draft);
    if (first.starts_with('<') && body.ends_with('>') && (extension == "xml" || contains(body, "/>")))
        return readTaxonomyXml(body, draft);
    const bool looksLikeJson = (first.starts_with('{') && body.ends_with('}')) ||
                               (first.starts_with('[') && body.ends_with(']') && contains(body, "\""));
    if (extension.starts_with("json") || looksLikeJson)
        return readTaxonomyJson({lines[0].number, body}, options, draft);
    if (folded(first.substr(0, 5)) == "root" && contains(first, "\t")) options.read.header = false;
    const bool isTable =
        extension == "csv" || extension == "tsv" || options.read.header == false || areTabSeparated(lines);
    if (isTable && file == "-")
        fail("A taxonomy in a table can't come from standard input. Save it in a file.");
    return isTable ? readTable(file, options, true, draft) : readTaxonomyLines(lines, draft);
}

std::string readAnyLayout(const Path& file, const TaxonomyOptions& options, TaxonomyDraft& draft) {
    if (!binaryFormatOf(file).empty()) return readTable(file, options, false, draft);
    // Raptor follows the encoding that such a file declares.
    if (file.extension() == ".rdf" || file.extension() == ".owl")
        return readSkos(file, {}, "rdfxml", options, draft);
    return readText(TextInput(file, options.read.encoding).readAll(), file, options, draft);
}

}  // namespace

TaxonomyFile readTaxonomy(const Path& file, const TaxonomyOptions& options) {
    TaxonomyOffer unused;
    return readTaxonomy(file, options, unused);
}

TaxonomyFile readTaxonomy(const Path& file, const TaxonomyOptions& options, TaxonomyOffer& offer) {
    TaxonomyDraft draft(inputName(file), offer);
    const std::string layout = readAnyLayout(file, options, draft);
    const auto isWanted = [&](const std::string& tag) {
        return (tag + "-").starts_with(folded(options.language) + "-");
    };
    if (options.language != TaxonomyOptions().language && std::ranges::none_of(offer.languages, isWanted))
        draft.warn(0, phrase("it has no names in the language \"{}\".", options.language));
    return draft.finish(layout);
}

TaxonomyFile readTaxonomyText(std::string_view text) {
    TaxonomyOffer unused;
    TaxonomyDraft draft(inputName("-"), unused);
    return draft.finish(readText(text, "-", {}, draft));
}

}  // namespace taxo
