#pragma once

#include <QTemporaryDir>

#include "core/corpus/document.h"
#include "core/store/project.h"

namespace taxo::test {

/// A folder that goes with the object.
class Scratch {
public:
    Path operator/(const Path& name) const { return Path(folder_.path().toStdString()) / name; }
    Path write(const Path& name, std::string_view content) const;

private:
    QTemporaryDir folder_;
};

struct Sample {
    std::string text;
    std::optional<std::vector<std::string>> labels;  ///< Paths.
    Split split = Split::Train;
    double weight = 1;
};

/// A project with these paths and documents. The documents' ids are 1, 2, … and their keys d1, d2, …
Project makeProject(const Path& file, const std::vector<std::string>& paths,
                    const std::vector<Sample>& samples = {});

NodeId nodeAt(const Project& project, std::string_view path);
/// A document's paths joined by " | ", or "null".
std::string labelsOf(const Project& project, std::int64_t document);

}  // namespace taxo::test
