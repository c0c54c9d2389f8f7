#pragma once

#include <optional>

#include "core/base/json.h"
#include "core/formats/table_reader.h"

namespace taxo {

/// What several label columns are.
enum class LabelColumns { Levels, Separate };

/// Which columns of a corpus hold what, by name or by number from 1. A member without a value is guessed;
/// an empty one means that there is no such column.
struct Mapping {
    std::optional<std::vector<std::string>> text;  ///< Joined with spaces.
    std::optional<std::vector<std::string>> labels;
    std::optional<LabelColumns> labelColumns;
    std::optional<std::string> id;
    std::optional<std::string> weight;
    std::optional<std::string> split;
    /// Rows without a split get one by their group, or by their date with the latest in the test split.
    std::optional<std::string> group;
    std::optional<std::string> date;

    std::vector<std::string> namedColumns() const;
    /// Takes from `other` what has no value here.
    void fillFrom(const Mapping& other);
    bool operator==(const Mapping&) const = default;
};

/// Gives every member a value, with names as the table spells them. Fails on a column that isn't there.
Mapping completeMapping(const TableReader& table, Mapping given);

/// The options of the command line that choose a complete mapping.
std::string describe(const Mapping& mapping);

void to_json(Json& json, const Mapping& mapping);
void from_json(const Json& json, Mapping& mapping);

}  // namespace taxo
