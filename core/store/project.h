#pragma once

#include "core/store/database.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// An open .taxo file. Each thread opens its own; any number of them, in any programs, may share a file.
class Project {
public:
    static Project open(const Path& file);
    static Project openOrCreate(const Path& file);
    /// Runs `work` on the project, which is created if need be. If `work` fails, a new one is removed again.
    static void change(const Path& file, const std::function<void(Project&)>& work);
    /// Whether the file is a SQLite database, as opposed to a model file.
    static bool looksLikeOne(const Path& file);

    const Path& file() const { return database_->file(); }
    Database& database() const { return *database_; }

    /// Today's tree. It is the same object until the tree changes, here or in another program.
    std::shared_ptr<const Taxonomy> taxonomy() const;

    /// Small named values, such as a remembered column mapping or saved filters.
    std::optional<std::string> setting(std::string_view name) const;
    void setSetting(std::string_view name, std::string_view value);

    /// Changes whenever another connection commits.
    std::int64_t outsideVersion() const;
    /// Returns the pages that deleted data has left to the file system.
    void shrink();

private:
    Project(const Path& file, Database::Access access);

    std::unique_ptr<Database> database_;
    mutable std::shared_ptr<const Taxonomy> taxonomy_;
    mutable std::string taxonomyStamp_;
};

/// Fails if writing this file would overwrite a project, or a part of this one.
void refuseProjectAsTarget(const Project& project, const Path& file);

}  // namespace taxo
