#include "core/store/project.h"

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/store/nodes.h"
#include "core/store/schema.h"
#include "core/store/shared_trees.h"

namespace taxo {
namespace fs = std::filesystem;

Project::Project(const Path& file, Database::Access access)
    : database_(std::make_unique<Database>(file, access)) {
    upgradeSchema(*database_, access == Database::Access::Create);
    database_->script(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA cache_size = -32000; PRAGMA "
        "journal_size_limit = 16000000");
}

Project Project::open(const Path& file) {
    if (!fs::exists(file))
        fail("{}: there is no such project. Check the path, or import into it first.", file.string());
    // SQLite can't make its log in a read-only folder, but without a log the file alone is the project.
    const bool frozen =
        !platform::isWritable(fs::absolute(file).parent_path()) && !fs::exists(file.string() + "-wal");
    return {file, frozen ? Database::Access::Unchanging : Database::Access::Existing};
}

Project Project::openOrCreate(const Path& file) {
    return {file, Database::Access::Create};
}

void Project::change(const Path& file, const std::function<void(Project&)>& work) {
    const bool isNew = !fs::exists(file);
    std::optional<Project> project = openOrCreate(file);
    try {
        work(*project);
    } catch (...) {
        const bool unused = isNew && project->database().value("SELECT count(*) FROM steps") == 0;
        project.reset();
        // A log that is still there means that another program has the project open.
        if (unused && !fs::exists(file.string() + "-wal")) fs::remove(file);
        throw;
    }
}

bool Project::looksLikeOne(const Path& file) {
    constexpr std::string_view kMagic = "SQLite format 3";
    std::string start(kMagic.size(), '\0');
    openForReading(file).read(start.data(), std::ssize(start));
    return start == kMagic;
}

std::shared_ptr<const Taxonomy> Project::taxonomy() const {
    const Transaction snapshot(*database_, Transaction::Mode::Read);
    std::string stamp = taxonomyStamp(*this);
    if (!taxonomy_ || stamp != taxonomyStamp_) {
        static SharedTrees trees;
        taxonomy_ =
            trees.get(stamp, [this] { return std::make_shared<const Taxonomy>(readLiveNodes(*this)); });
        taxonomyStamp_ = std::move(stamp);
    }
    return taxonomy_;
}

std::optional<std::string> Project::setting(std::string_view name) const {
    return database_->value<std::string>("SELECT value FROM settings WHERE name = ?", name);
}

void Project::setSetting(std::string_view name, std::string_view value) {
    database_->run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value);
}

std::int64_t Project::outsideVersion() const {
    return database_->value("PRAGMA data_version").value_or(0);
}

void Project::shrink() {
    database_->script("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(PASSIVE)");
}

void refuseProjectAsTarget(const Project& project, const Path& file) {
    const std::string target = weakly_canonical(absolute(file)).string();
    const std::string own = weakly_canonical(absolute(project.file())).string();
    if (target == own + "-wal" || target == own + "-shm" || target == own ||
        (is_regular_file(file) && (file.extension() == ".taxo" || Project::looksLikeOne(file))))
        fail("{} is a project, which this would overwrite. Choose another name.", file.string());
}

}  // namespace taxo
