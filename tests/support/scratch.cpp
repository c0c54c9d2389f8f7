#include "tests/support/scratch.h"

#include <fmt/ranges.h>

#include "core/store/document_writer.h"
#include "core/store/documents.h"
#include "core/taxonomy/builder.h"

namespace taxo::test {

Path Scratch::write(const Path& name, std::string_view content) const {
    std::ofstream(*this / name, std::ios::binary) << content;
    return *this / name;
}

Project makeProject(const Path& file, const std::vector<std::string>& paths,
                    const std::vector<Sample>& samples) {
    Project project = Project::openOrCreate(file);
    {
        Edit edit(project, "Import", StepKind::Import);
        edit.putNodes(taxonomyOfPaths(paths).nodes());
        DocumentWriter writer(edit);
        int count = 0;
        for (const Sample& sample : samples) {
            Document document{.key = fmt::format("d{}", ++count),
                              .text = sample.text,
                              .weight = sample.weight,
                              .split = sample.split};
            if (sample.labels) {
                auto& labels = document.annotation.labels.emplace();
                for (const std::string& path : *sample.labels) labels.push_back(nodeAt(project, path));
            }
            writer.add(document);
        }
        writer.finish();
        edit.commit();
    }
    return project;
}

NodeId nodeAt(const Project& project, std::string_view path) {
    return project.taxonomy()->id(project.taxonomy()->findPath(path).value());
}

std::string labelsOf(const Project& project, std::int64_t document) {
    const auto labels = readDocument(project, DocumentId{document}).annotation.labels;
    const auto taxonomy = project.taxonomy();
    return labels ? fmt::format("{}", fmt::join(taxonomy->paths(taxonomy->indices(*labels)), " | ")) : "null";
}

}  // namespace taxo::test
