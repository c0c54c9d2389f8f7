#include "core/transfer/import.h"

#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/taxonomy_options.h"
#include "core/formats/text_input.h"
#include "core/transfer/export.h"

namespace taxo::cli {
namespace {

constexpr std::size_t kListed = 20;

Json toJson(const ImportReport& report) {
    Json unknown = Json::array();
    for (const UnknownLabel& label : report.unknownLabels)
        unknown.push_back({{"label", label.label},
                           {"count", label.count},
                           {"line", label.firstLine},
                           {"nearest", label.nearest},
                           {"candidates", label.candidates}});
    return {{"nodes_added", report.nodesAdded},
            {"read", report.read},
            {"added", report.added},
            {"changed", report.changed},
            {"unchanged", report.unchanged},
            {"set_aside", report.setAside},
            {"kept_corrections", report.keptCorrections},
            {"unknown_labels", unknown},
            {"mapping", report.mapping},
            {"warnings", report.warnings}};
}

class Import : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.file("--taxonomy", request_.taxonomy, "A taxonomy, whose new nodes are added");
        options.file("--corpus", request_.corpus, "Texts, with or without labels; - is standard input");
        options.choice("--split", split_, {"train", "val", "test"}, "The split of every row");
        options.list("--text", text_, "The columns of the text, which are joined");
        options.list("--labels", labels_, "The column of labels, or a column per level");
        options.choice("--label-columns", labelColumns_, {"levels", "separate"},
                       "Whether several label columns hold one path or a label each");
        options.text("--id", id_, "The column of ids; \"\" for none");
        options.text("--weight", weight_, "The column of weights, such as traffic");
        options.text("--split-column", splitColumn_, "The column that says train, val or test");
        options.text("--group-column", group_, "Draw splits so that rows with one value here stay together");
        options.text("--date-column", date_, "Draw splits by this date, with the latest rows as the test");
        options.text("--path-separator", request_.labels.pathSeparator,
                     "What stands between the levels of a new label");
        options.text("--list-separator", request_.labels.listSeparator,
                     "What stands between new labels in one cell");
        options.flag("--add-labels", request_.labels.addAll,
                     "Add labels that the taxonomy doesn't have to it");
        options.file("--map", mapFile_, "A table of unknown labels, and the path that each means");
        declareTaxonomyOptions(options, request_.taxonomyOptions, "--taxonomy-");
        options.choice("--format", request_.corpusOptions.format, tableFormats(),
                       "The corpus's format, if it isn't recognised");
        options.text("--encoding", request_.corpusOptions.encoding,
                     "The encoding of the corpus, or of the only file, such as windows-1252");
        options.text("--sheet", request_.corpusOptions.sheet, "The sheet of the corpus, or of the only file");
        options.choice("--header", header_, {"yes", "no"}, "Whether a row names the columns");
        options.flag("--skip-broken", request_.skipBrokenRows,
                     "Set aside rows that can't be parsed, and go on");
        options.flag("--overwrite", request_.overwrite, "Let the file replace corrections and splits");
        options.file("--set-aside", setAsideFile_, "Save the rows that were set aside, with their reasons");
        options.flag("--json", json_, "Print the counts and every unknown label as JSON");
    }

    void run() override {
        completeRequest();
        ImportReport report;
        Project::change(file_, [&](Project& project) {
            if (!setAsideFile_.empty()) refuseProjectAsTarget(project, setAsideFile_);
            report = importFiles(project, request_, progressBar());
        });
        if (!setAsideFile_.empty()) saveSetAsideRows(report, setAsideFile_);
        for (const std::string& warning : report.warnings) say("Warning: " + warning);
        if (!request_.corpus.empty()) sayDetails(report);
        if (json_) return printJson(toJson(report));
        if (!request_.taxonomy.empty() || report.nodesAdded > 0)
            fmt::print("Nodes: {} added.\n", report.nodesAdded);
        if (!request_.corpus.empty())
            fmt::print("Rows: {} read, {} added, {} changed, {} unchanged, {} set aside.\n", report.read,
                       report.added, report.changed, report.unchanged, report.setAside);
    }

    void completeRequest() {
        Mapping& mapping = request_.mapping;
        if (!text_.empty()) mapping.text = text_;
        if (!labels_.empty()) mapping.labels = labels_;
        if (!labelColumns_.empty())
            mapping.labelColumns = labelColumns_ == "levels" ? LabelColumns::Levels : LabelColumns::Separate;
        const auto given = [](const std::string& column) {
            return column == kUnset ? std::nullopt : std::optional(column);
        };
        std::tie(mapping.id, mapping.weight, mapping.split) =
            std::tuple(given(id_), given(weight_), given(splitColumn_));
        std::tie(mapping.group, mapping.date) = std::pair(given(group_), given(date_));
        request_.split = parseSplit(split_);
        if (!header_.empty()) request_.corpusOptions.header = header_ == "yes";
        if (request_.corpus.empty() && (request_.split || !mapping.namedColumns().empty()))
            fail<UsageError>("The split and the columns are those of a corpus. Name one with --corpus.");
        if (ReadOptions& read = request_.taxonomyOptions.read; request_.corpus.empty()) {
            if (read.encoding.empty()) read.encoding = request_.corpusOptions.encoding;
            if (read.sheet.empty()) read.sheet = request_.corpusOptions.sheet;
        }
        if (!setAsideFile_.empty()) exportFormatOf({ExportKind::History, setAsideFile_});
        try {
            if (!mapFile_.empty()) readMap();
        } catch (const EncodingError& error) {
            fail("{} Save it as UTF-8.", error.cause());
        }
    }

    void readMap() {
        TableReader table(mapFile_,
                          {.format = binaryFormatOf(mapFile_).empty() ? "csv" : "", .header = false});
        for (Row row; table.next(row);)
            if (!row[1].empty() && !(row[0].text == "label" && row[1].text == "path"))
                request_.labels.mapped[row[0].text] = row[1].text;
    }

    void sayDetails(const ImportReport& report) const {
        say("Columns: " + describe(report.mapping));
        if (report.mapping.labels->empty() && report.columns.size() > 1)
            say(fmt::format("No column was taken for labels. Choose one with --labels, from: {}.",
                            fmt::join(report.columns, ", ")));
        for (const UnknownLabel& label : report.unknownLabels | std::views::take(kListed))
            say(fmt::format("{} {}, from line {}: {}", label.count, label.count == 1 ? "row" : "rows",
                            label.firstLine, label.explanation));
        if (!report.unknownLabels.empty())
            say(
                fmt::format("Labels without a node: {}. Their texts were kept. Import again with "
                            "--add-labels or --map FILE; --json lists them all.",
                            report.unknownLabels.size()));
        for (const SetAsideRow& row : report.setAsideRows | std::views::take(kListed))
            say(fmt::format("{}, line {}: set aside, since {}", request_.corpus.string(), row.line,
                            row.reason));
        if (report.setAside > 0 && setAsideFile_.empty())
            say("--set-aside FILE.csv saves these rows with their reasons.");
    }

    Path file_;
    ImportRequest request_;
    std::vector<std::string> text_;
    std::vector<std::string> labels_;
    std::string split_;
    std::string labelColumns_;
    std::string header_;
    std::string id_ = kUnset;
    std::string weight_ = kUnset;
    std::string splitColumn_ = kUnset;
    std::string group_ = kUnset;
    std::string date_ = kUnset;
    Path mapFile_;
    Path setAsideFile_;
    bool json_ = false;
};

const Registration<Import> importVerb("import",
                                      "Add a taxonomy or a corpus to a project, which is created if need be");

}  // namespace
}  // namespace taxo::cli
