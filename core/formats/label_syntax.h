#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace taxo {

/// A row's labels as its file has them.
struct WrittenLabels {
    std::vector<std::string> labels;
    /// Each is the text of a cell, which may hold several. Items of a list hold one each.
    bool mayHoldLists = false;
};

/// What people put between the levels of a path, surest first.
inline constexpr std::array<std::string_view, 16> kPathSeparators{
    ">>", "->", "=>", ">", "›", "»", "→", "::", "\\", "/", "--", "|", ":", ".", " - ", "__"};
/// What people put between the labels in one cell.
inline constexpr std::array<std::string_view, 4> kListSeparators{"\n", ";", "|", ","};

/// An export has this column, with `>` in it, if its names would be taken for paths or lists, as `A/V` and
/// `A/B` would.
inline constexpr std::string_view kSeparatorColumn = "path_separator";

/// How a file writes its labels. Only needed for labels that a taxonomy can't explain.
struct LabelSyntax {
    std::string pathSeparator = ">";
    std::string listSeparator;  ///< Empty if a cell holds one label.

    std::vector<std::string> names(std::string_view label) const;
    std::vector<std::string_view> labelsIn(std::string_view cell) const;
};

/// The separator that most of these paths hold, or `>`.
std::string guessPathSeparator(std::span<const std::string_view> paths);

/// Whether a guess from these labels, which are written as Taxoscope writes them, would be wrong.
bool misleadGuess(std::span<const std::string> labels);

/// Separators that are given are kept.
LabelSyntax guessLabelSyntax(std::span<const WrittenLabels> sample, std::string_view pathSeparator = {},
                             std::string_view listSeparator = {});

}  // namespace taxo
