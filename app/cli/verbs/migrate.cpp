#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/taxonomy_options.h"
#include "core/base/error.h"
#include "core/editing/migration.h"
#include "core/formats/taxonomy_reader.h"

namespace taxo::cli {
namespace {

class Migrate : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.file("--taxonomy", taxonomy_, "The new version", Options::Need::Required);
        declareTaxonomyOptions(options, options_, "--");
        options.flag("--dry-run", dryRun_, "Only list the changes");
        options.flag("--no-guesses", noGuesses_, "Match by external id and path alone");
    }

    void run() override {
        Project project = Project::open(file_);
        TaxonomyFile read = readTaxonomy(taxonomy_, options_);
        for (const std::string& warning : read.warnings) say(warning);
        Migration migration = planMigration(project, std::move(read.taxonomy));
        if (noGuesses_) rejectGuesses(migration, migration.guessed);
        list(migration);
        if (dryRun_) return say("Nothing was changed.");
        const auto waiting =
            applyMigration(project, migration, "Migrate to " + taxonomy_.filename().string());
        say(fmt::format("Migrated. Documents to review with `queue displaced`: {}", waiting));
    }

    static void list(const Migration& migration) {
        std::array<int, 5> counts{};
        for (const auto& [kind, old, next] : differences(migration)) {
            ++counts[number(kind)];
            printJson({{"change", kindName(kind)},
                       {"from", old ? Json(migration.old->path(*old)) : Json()},
                       {"to", next ? Json(migration.next.path(*next)) : Json()},
                       {"guessed", old && migration.guessed[*old]},
                       {"documents", old ? migration.documents[*old] : 0}});
        }
        say(fmt::format("Nodes: {} added, {} renamed, {} moved, {} merged, {} removed.", counts[0], counts[1],
                        counts[2], counts[3], counts[4]));
    }

    Path file_;
    Path taxonomy_;
    TaxonomyOptions options_;
    bool dryRun_ = false;
    bool noGuesses_ = false;
};

const Registration<Migrate> migrateVerb("migrate", "Move the project to a new version of its taxonomy");

}  // namespace
}  // namespace taxo::cli
