#include "core/report/report.h"

#include <map>

#include "core/base/error.h"
#include "core/evaluation/evaluation.h"
#include "core/report/html.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

using html::escaped;
using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t kLosses = 20;
constexpr std::size_t kExamples = 5;
constexpr std::size_t kExampleBytes = 300;
constexpr std::size_t kWorstNodes = 15;
constexpr std::size_t kTreeNodes = 3000;

std::string decimal(double value) {
    return fmt::format("{:.1f}", value);
}

std::string excerpt(std::string_view text) {
    if (text.size() <= kExampleBytes) return escaped(text);
    std::size_t end = kExampleBytes;
    while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
    return escaped(text.substr(0, end)) + "…";
}

std::string aside(std::string_view text) {
    return fmt::format("<p class=\"muted\">{}</p>\n", escaped(text));
}

std::string headline(const Run& run, const HeldOut& cases, const Evaluation& evaluation) {
    const std::string weighted =
        evaluation.weighting == Weighting::Traffic ? phrase(", weighted by traffic") : "";
    std::string text =
        aside(phrase("Run {} ({}), of {}, on {}: {} texts{}.", number(run.id), run.name,
                     run.time.substr(0, 10), describe(cases.scope()), cases.size(), weighted)) +
        R"(<div class="figures">)";
    const auto& [value, low, high] = evaluation.estimate;
    for (const MetricField& field : kMetricFields)
        text += fmt::format("<div><b>{:.1f}</b>{}<br><small>{:.1f}–{:.1f}</small></div>", value.*field.member,
                            field.name(), low.*field.member, high.*field.member);
    text += "</div>" + aside(phrase("In percent, with 95% bootstrap intervals. A label counts with its "
                                    "ancestors. By the HiAGM paper's rule (each node at 0.5 or more, "
                                    "Macro-F1 over all nodes), Micro-F1 is {:.1f} and Macro-F1 {:.1f}.",
                                    evaluation.paperRule.microF1, evaluation.paperRule.macroF1));
    if (cases.scope().split == Split::Train && cases.scope().source == PredictionSource::Model)
        text +=
            fmt::format("<p><b>{}</b></p>",
                        phrase("The model trained on these texts, so the figures don't tell its quality."));
    if (evaluation.precisionTarget)
        text += fmt::format(
            "<p>{}</p>", phrase("Doubtful labels back off to an ancestor, for a target of {:g}% precision.",
                                100 * *evaluation.precisionTarget));
    if (evaluation.editedTestLabels > 0)
        text += fmt::format("<p>{}</p>", phrase("Test labels edited since the run: {}. Agreeing with a model "
                                                "raises its score without making it better.",
                                                evaluation.editedTestLabels));
    return text;
}

/// The heaviest texts of each loss.
std::map<Pairing, std::multimap<double, DocumentId>> examplesOf(const HeldOut& cases,
                                                                const std::vector<Loss>& losses) {
    std::map<Pairing, std::multimap<double, DocumentId>> examples;
    for (const Loss& loss : losses) examples[loss.pairing];
    for (const Case& text : cases)
        for (const Pairing pairing : pairLabels(cases.taxonomy(), text.labelled, text.predicted)) {
            const auto found = examples.find(pairing);
            if (found == examples.end()) continue;
            found->second.emplace(-text.traffic, text.id);
            if (found->second.size() > kExamples) found->second.erase(std::prev(found->second.end()));
        }
    return examples;
}

std::string lossList(const Project& project, const HeldOut& cases, const std::vector<Loss>& losses,
                     bool withTexts) {
    const Taxonomy& taxonomy = cases.taxonomy();
    const auto path = [&](NodeIndex node) {
        return node == kRoot ? phrase("no label") : escaped(taxonomy.path(node));
    };
    const auto examples = examplesOf(cases, losses);
    std::string list;
    for (const Loss& loss : losses) {
        list += fmt::format(
            R"(<details><summary><span class="aside">{}</span>{}</summary><p class="muted">{}: {} → {}</p><ul>)",
            describe(cases, loss.amount), escaped(describe(taxonomy, loss.pairing)),
            errorKindName(errorKind(taxonomy, loss.pairing)), path(loss.pairing.labelled),
            path(loss.pairing.predicted));
        if (withTexts)
            for (const auto& [weight, id] : examples.at(loss.pairing))
                list += fmt::format("<li>{}</li>", excerpt(readDocument(project, id).text));
        list += "</ul></details>\n";
    }
    return list;
}

std::string errorTables(const ErrorCounts& errors) {
    if (errors.all.texts == 0) return {};
    const auto row = [&](std::string name, const Amount& amount) {
        return std::vector{std::move(name), html::meter(static_cast<double>(amount.texts) / errors.all.texts,
                                                        std::to_string(amount.texts), true)};
    };
    Rows kinds;
    Rows levels;
    for (const ErrorKind kind : kErrorKinds)
        kinds.push_back(row(errorKindName(kind), errors.byKind[number(kind)]));
    for (std::size_t level = 0; level < errors.byLevel.size(); ++level)
        levels.push_back(row(phrase("Level {}", level + 1), errors.byLevel[level]));
    return html::table({phrase("Kind"), phrase("Texts")}, kinds) +
           html::table({phrase("Where the path first goes wrong"), phrase("Texts")}, levels);
}

std::string sliceTables(const Slicings& slicings) {
    std::string tables;
    for (const Slicing* slicing : slicings.all()) {
        Rows rows;
        for (const Slice& slice : slicing->slices)
            rows.push_back({excerpt(slice.name), std::to_string(slice.texts),
                            html::meter(slice.metrics.microF1 / 100, decimal(slice.metrics.microF1)),
                            decimal(slice.metrics.macroF1), decimal(slice.metrics.precision),
                            decimal(slice.metrics.recall)});
        tables += html::table({escaped(slicing->name), phrase("Texts"), "Micro-F1", "Macro-F1",
                               phrase("Precision"), phrase("Recall")},
                              rows);
    }
    return tables;
}

std::string f1Of(const NodeFigures& node, Weighting weighting) {
    const double f1 = node.tally(weighting).f1();
    return html::meter(f1, fmt::format("{}{:.0f}", node.isUncertain() ? "≈ " : "", 100 * f1));
}

std::string worstTable(const Taxonomy& taxonomy, const std::vector<NodeFigures>& nodes, Weighting weighting) {
    Rows rows;
    for (const NodeIndex node : worstNodes(taxonomy, nodes, weighting, kWorstNodes)) {
        const Tally& tally = nodes[node].tally(weighting);
        rows.push_back({escaped(taxonomy.path(node)), fmt::format("{:.0f}", nodes[node].texts.wanted),
                        std::to_string(nodes[node].errors), f1Of(nodes[node], weighting),
                        decimal(100 * tally.precision()), decimal(100 * tally.recall())});
    }
    return html::table(
        {phrase("Node"), phrase("Texts"), phrase("Errors"), "F1", phrase("Precision"), phrase("Recall")},
        rows);
}

std::string branches(const Taxonomy& taxonomy, const std::vector<NodeFigures>& nodes, Weighting weighting,
                     NodeIndex parent, double leastTexts) {
    std::string list;
    for (const NodeIndex node : taxonomy.children(parent)) {
        if (nodes[node].texts.wanted < leastTexts) continue;
        const std::string line =
            fmt::format(R"(<span class="aside">{}</span>{} <small>{:.0f}</small>)",
                        f1Of(nodes[node], weighting), escaped(taxonomy.name(node)), nodes[node].texts.wanted);
        const std::string below = branches(taxonomy, nodes, weighting, node, leastTexts);
        list += below.empty() ? fmt::format("<div class=\"leaf\">{}</div>\n", line)
                              : fmt::format("<details><summary>{}</summary>\n{}</details>\n", line, below);
    }
    return list;
}

std::string tree(const Taxonomy& taxonomy, const std::vector<NodeFigures>& nodes, Weighting weighting) {
    double least = 1;
    while (std::ranges::count_if(nodes, [&](const NodeFigures& node) { return node.texts.wanted >= least; }) >
           kTreeNodes)
        least *= 2;
    return aside(phrase("Each branch with its texts and its F1. ≈ marks one with fewer than {} texts, and "
                        "those with {} are left out.",
                        kFewTexts, least == 1 ? phrase("none") : phrase("fewer than {:.0f}", least))) +
           branches(taxonomy, nodes, weighting, kRoot, least);
}

std::string reliability(const Calibration& calibration) {
    if (calibration.bins.empty()) return {};
    std::string marks;
    for (const Calibration::Bin& bin : calibration.bins)
        marks += fmt::format(
            R"svg(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="var(--accent)"><title>{}</title></circle>)svg",
            200 * bin.confidence, 200 - 200 * bin.accuracy, 2 + std::log10(bin.texts) * 1.5,
            phrase("{} texts, {:.0f}% right", bin.texts, 100 * bin.accuracy));
    return aside(phrase("Points on the diagonal mean that a confidence can be taken at its word. The "
                        "expected calibration error is {:.3f}.",
                        calibration.error)) +
           fmt::format(
               R"svg(<svg viewBox="-40 -15 260 255" role="img" aria-label="{}"><path d="M0 0V200H200M0 200L200 0" fill="none" stroke="var(--muted)" stroke-width=".5"/>{}
<text x="-12" y="214">0</text><text x="197" y="214">1</text><text x="-14" y="4">1</text><text x="100" y="226" text-anchor="middle">{}</text>
<text transform="translate(-20 100) rotate(-90)" text-anchor="middle">{}</text></svg>)svg",
               phrase("Reliability"), marks, phrase("Confidence"), phrase("Share that is right"));
}

}  // namespace

void writeReport(const Project& project, const HeldOut& cases, const Path& file, const ReportOptions& options,
                 const Progress& progress) {
    refuseProjectAsTarget(project, file);
    const Evaluation evaluation = evaluate(project, cases, options.weighting, kLosses, progress);
    const std::vector<NodeFigures> nodes = nodeFigures(cases);
    const std::string body =
        headline(readRun(project, cases.scope().run), cases, evaluation) +
        html::section(phrase("Largest losses"),
                      lossList(project, cases, evaluation.losses, options.withTexts)) +
        html::section(phrase("Nodes that lose most"),
                      worstTable(cases.taxonomy(), nodes, options.weighting)) +
        html::section(phrase("Errors"), errorTables(evaluation.errors)) +
        html::section(phrase("Slices"), sliceTables(evaluation.slicings)) +
        html::section(phrase("Reliability"), reliability(evaluation.calibration)) +
        html::section(phrase("The tree"), tree(cases.taxonomy(), nodes, options.weighting));
    writeFile(file,
              [&](std::ostream& out) { out << html::page(escaped(project.file().stem().string()), body); });
}

}  // namespace taxo
