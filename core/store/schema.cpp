#include "core/store/schema.h"

#include <array>

#include "core/base/error.h"

namespace taxo {
namespace {

constexpr std::int64_t kApplicationId = 0x5441584F;  // "TAXO"

constexpr const char* kVersion1 = R"sql(
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- A removed node keeps its row, so that history and old runs can still name it.
CREATE TABLE nodes (
    id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, name TEXT NOT NULL, external_id TEXT NOT NULL,
    description TEXT NOT NULL, position INTEGER NOT NULL, removed INTEGER NOT NULL, successor INTEGER);

-- Texts lie apart, so that a pass over all labels reads little. `labels` holds 64-bit node ids.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, weight REAL NOT NULL, split INTEGER NOT NULL,
    labels BLOB, origin INTEGER NOT NULL, reviewed INTEGER NOT NULL, flagged INTEGER NOT NULL,
    pinned INTEGER NOT NULL, displaced INTEGER NOT NULL, note TEXT NOT NULL);
CREATE INDEX pinned_documents ON documents (id) WHERE pinned;
CREATE TABLE texts (id INTEGER PRIMARY KEY, metadata TEXT NOT NULL, text TEXT NOT NULL);
CREATE VIRTUAL TABLE text_index USING fts5 (
    text, content = texts, content_rowid = id, columnsize = 0, tokenize = 'unicode61 remove_diacritics 2');

CREATE TABLE steps (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, author TEXT NOT NULL, kind INTEGER NOT NULL, why TEXT NOT NULL);
CREATE TABLE changes (
    step INTEGER NOT NULL, subject INTEGER NOT NULL, id INTEGER NOT NULL, before TEXT NOT NULL,
    after TEXT NOT NULL, PRIMARY KEY (step, subject, id)) WITHOUT ROWID;
CREATE TABLE undo_stack (step INTEGER PRIMARY KEY, undone INTEGER NOT NULL);
CREATE INDEX undone_steps ON undo_stack (undone, step);

-- Another person's labels for a document, where they were merged in.
CREATE TABLE opinions (
    labeller TEXT NOT NULL, document INTEGER NOT NULL, labels BLOB NOT NULL,
    PRIMARY KEY (labeller, document)) WITHOUT ROWID;

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, time TEXT NOT NULL, state INTEGER NOT NULL,
    history_position INTEGER NOT NULL, settings TEXT NOT NULL, rule TEXT NOT NULL, summary TEXT NOT NULL);
CREATE TABLE run_trees (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, nodes TEXT NOT NULL);
CREATE TABLE run_curves (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, epoch INTEGER NOT NULL, seconds REAL NOT NULL,
    loss REAL, micro_f1 REAL, macro_f1 REAL, PRIMARY KEY (run, epoch)) WITHOUT ROWID;
CREATE TABLE run_files (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, file INTEGER NOT NULL, piece INTEGER NOT NULL,
    bytes BLOB NOT NULL, PRIMARY KEY (run, file, piece));
-- `scores` holds pairs of a 32-bit index into the run's tree and a 32-bit probability.
CREATE TABLE predictions (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, source INTEGER NOT NULL, document INTEGER NOT NULL,
    scores BLOB NOT NULL, PRIMARY KEY (run, source, document)) WITHOUT ROWID;

-- A cache of sentence vectors, by hashes of the encoder and the text.
CREATE TABLE vectors (
    encoder INTEGER NOT NULL, text INTEGER NOT NULL, vector BLOB NOT NULL, PRIMARY KEY (encoder, text));
)sql";

std::int64_t checkedVersion(Database& database, bool mayBeNew, std::int64_t latest) {
    const Transaction snapshot(database, Transaction::Mode::Read);
    const bool ours = database.value("PRAGMA application_id") == kApplicationId;
    if (!ours && mayBeNew && database.value("SELECT count(*) FROM sqlite_schema") == 0) return 0;
    const std::int64_t version = database.value("PRAGMA user_version").value_or(0);
    if (!ours || version < 1)
        fail("{}: this is not a Taxoscope project. Name a .taxo file.", database.file().string());
    if (version > latest)
        fail(
            "{}: this project comes from a newer Taxoscope (format {}; this one reads up to {}). Update "
            "Taxoscope.",
            database.file().string(), version, latest);
    return version;
}

}  // namespace

std::span<const char* const> projectMigrations() {
    static constexpr std::array kMigrations{kVersion1};
    return kMigrations;
}

void upgradeSchema(Database& database, bool mayBeNew, std::span<const char* const> migrations) {
    const std::int64_t latest = std::ssize(migrations);
    const std::int64_t found = checkedVersion(database, mayBeNew, latest);
    if (found == latest) return;
    if (found == 0) {
        database.script(
            "PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
    } else {
        replaceFile(fmt::format("{}.v{}.backup", database.file().string(), found),
                    [&](const Path& copy) { database.run("VACUUM INTO ?", copy.string()); });
    }
    Transaction transaction(database);
    // Another program may have upgraded the file meanwhile.
    for (const char* migration : migrations.subspan(checkedVersion(database, mayBeNew, latest)))
        database.script(migration);
    database.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, latest).c_str());
    transaction.commit();
}

}  // namespace taxo
