#include "core/formats/label_syntax.h"

#include <algorithm>
#include <set>

#include "core/formats/written.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

std::string topName(const LabelSyntax& syntax, std::string_view label) {
    const auto names = syntax.names(label);
    return names.empty() ? std::string() : names.front();
}

/// A separator lists labels if what follows it starts as cells do. `Kitchen, Garden & Pets` fails that test.
bool separatesLabels(std::span<const std::string_view> cells, const LabelSyntax& syntax) {
    std::set<std::string> starts;
    for (const std::string_view cell : cells)
        starts.insert(topName(syntax, splitAt(cell, syntax.listSeparator).front()));
    std::set<std::string> followers;
    bool allArePaths = true;
    for (const std::string_view cell : cells) {
        const auto labels = syntax.labelsIn(cell);
        for (std::size_t i = 0; labels.size() > 1 && i < labels.size(); ++i) {
            allArePaths = allArePaths && syntax.names(labels[i]).size() > 1;
            if (i > 0) followers.insert(topName(syntax, labels[i]));
        }
    }
    if (followers.empty()) return false;
    if (syntax.listSeparator != "," && (allArePaths || syntax.listSeparator != "|")) return true;
    return std::ranges::count_if(followers, [&](const auto& name) { return starts.contains(name); }) * 2 >
           std::ssize(followers);
}

}  // namespace

std::vector<std::string> LabelSyntax::names(std::string_view label) const {
    std::vector<std::string> names;
    if (pathSeparator == ">")
        names = parsePath(label);
    else
        for (const std::string_view name : splitAt(label, pathSeparator)) names.emplace_back(name);
    for (std::string& name : names) name = onOneLine(name);
    std::erase(names, "");
    return names;
}

std::vector<std::string_view> LabelSyntax::labelsIn(std::string_view cell) const {
    auto labels = splitAt(cell, listSeparator);
    std::erase(labels, "");
    return labels;
}

std::string guessPathSeparator(std::span<const std::string_view> paths) {
    const std::set<std::string_view> distinct(paths.begin(), paths.end());
    const auto holding = [&](std::string_view part) {
        return std::ranges::count_if(distinct, [&](auto path) { return contains(path, part); });
    };
    const auto arrows = holding(" > ");
    // From the colon on they are too common inside names to be trusted without a taxonomy.
    for (const std::string_view separator :
         std::ranges::subrange(kPathSeparators.begin(), std::ranges::find(kPathSeparators, ":"))) {
        const bool isRareInNames = contains("> › » →", separator);
        const auto count = holding(separator);
        // Among plain names, `A/V` is one too: paths would have a top level in common.
        std::set<std::string_view> tops;
        for (const std::string_view path : distinct) tops.insert(path.substr(0, path.find(separator)));
        if (!isRareInNames && tops.size() == distinct.size() &&
            (count < std::ssize(distinct) || (count == 1 && separator == "/")))
            continue;
        if (count > arrows && (isRareInNames ? count * 10 : count * 2) >= std::ssize(distinct) &&
            (arrows == 0 || count > arrows * 10))
            return std::string(separator);
    }
    return ">";
}

LabelSyntax guessLabelSyntax(std::span<const WrittenLabels> sample, std::string_view pathSeparator,
                             std::string_view listSeparator) {
    std::vector<std::string_view> all;
    std::vector<std::string_view> cells;
    for (const WrittenLabels& row : sample) {
        all.insert(all.end(), row.labels.begin(), row.labels.end());
        if (row.mayHoldLists) cells.insert(cells.end(), row.labels.begin(), row.labels.end());
    }
    LabelSyntax syntax{pathSeparator.empty() ? guessPathSeparator(all) : std::string(pathSeparator),
                       std::string(listSeparator)};
    if (pathSeparator.empty() && syntax.pathSeparator == "|" &&
        (listSeparator == "|" || separatesLabels(cells, {">", "|"})))
        syntax.pathSeparator = ">";
    for (const std::string_view separator : kListSeparators)
        if (syntax.listSeparator.empty() && separator != syntax.pathSeparator &&
            separatesLabels(cells, {syntax.pathSeparator, std::string(separator)}))
            syntax.listSeparator = separator;
    // The sample may have no row with several labels, and names rarely hold a semicolon.
    if (syntax.listSeparator.empty()) syntax.listSeparator = kListSeparators[1];
    return syntax;
}

bool misleadGuess(std::span<const std::string> labels) {
    return std::ranges::any_of(std::array{false, true}, [&](bool mayHoldLists) {
        const LabelSyntax guess =
            guessLabelSyntax(std::array{WrittenLabels{{labels.begin(), labels.end()}, mayHoldLists}});
        return guess.pathSeparator != ">" || guess.listSeparator != ";";
    });
}

}  // namespace taxo
