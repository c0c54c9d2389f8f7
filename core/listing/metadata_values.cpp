#include "core/listing/metadata_values.h"

namespace taxo {

std::map<std::string, std::vector<std::string>> commonMetadata(const Project& project,
                                                               std::size_t valuesEach) {
    constexpr std::int64_t kSample = 5000;
    const std::int64_t last = project.database().value("SELECT max(id) FROM texts").value_or(0);
    std::map<std::string, std::vector<std::string>> columns;
    Query row(project.database(),
              "WITH RECURSIVE sample(id) AS (SELECT ?1 UNION ALL SELECT id - ?2 FROM sample WHERE id > ?2) "
              "SELECT cell.key, CAST(cell.value AS TEXT) AS content "
              "FROM sample CROSS JOIN texts USING (id), json_each(nullif(metadata, '')) AS cell "
              "WHERE content <> '' GROUP BY 1, 2 ORDER BY count(*) DESC, 2",
              last, last / kSample + 1);
    while (row.next())
        if (auto& values = columns[row.text(0)]; values.size() < valuesEach) values.push_back(row.text(1));
    return columns;
}

}  // namespace taxo
