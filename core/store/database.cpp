#include "core/store/database.h"

#include <sqlite3.h>

#include "core/base/error.h"

namespace taxo {
namespace {

constexpr int kBusyTimeoutMs = 60'000;
constexpr int kInstructionsBetweenCancelChecks = 10'000;

std::string unchangingUri(const Path& file) {
    std::string uri = "file:";
    for (const char byte : std::filesystem::absolute(file).string())
        uri += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    return uri + "?immutable=1";
}

std::string advice(int status) {
    switch (status & 0xFF) {
        case SQLITE_NOTADB:
            return phrase("this is not a Taxoscope project. Name a .taxo file");
        case SQLITE_FULL:
            return phrase("the disk is full. Free some space and try again");
        case SQLITE_IOERR:
            return phrase("the disk refused to read or write. Check its free space and try again");
        case SQLITE_READONLY:
            return phrase("the project or its folder is read-only. Copy it to a folder of your own");
        case SQLITE_CANTOPEN:
            return phrase("can't be opened. Check that its folder exists and may be written");
        case SQLITE_BUSY:
            return phrase("another program is writing to the project. Try again when it is done");
        case SQLITE_CORRUPT:
            return phrase("the file is damaged. Restore it from a backup");
        default:
            return {};
    }
}

}  // namespace

Query::Query(Database& database, const std::string& sql)
    : database_(database), pool_(database.idleStatements_[sql]) {
    if (pool_.empty()) {
        database.check(sqlite3_prepare_v3(database.connection_.get(), sql.c_str(), -1,
                                          SQLITE_PREPARE_PERSISTENT, &statement_, nullptr));
    } else {
        statement_ = pool_.back();
        pool_.pop_back();
    }
}

Query::~Query() {
    sqlite3_reset(statement_);
    sqlite3_clear_bindings(statement_);
    pool_.push_back(statement_);
}

bool Query::next() {
    const int status = sqlite3_step(statement_);
    if (status != SQLITE_ROW && status != SQLITE_DONE) database_.check(status);
    return status == SQLITE_ROW;
}

bool Query::isNull(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t Query::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

double Query::real(int column) const {
    return sqlite3_column_double(statement_, column);
}

std::string_view Query::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Query::bindNull() {
    database_.check(sqlite3_bind_null(statement_, ++bound_));
}

void Query::bindInteger(std::int64_t value) {
    database_.check(sqlite3_bind_int64(statement_, ++bound_, value));
}

void Query::bindReal(double value) {
    database_.check(sqlite3_bind_double(statement_, ++bound_, value));
}

// SQLite takes a null pointer for NULL, and an empty view may have one.
void Query::bindText(std::string_view value) {
    database_.check(sqlite3_bind_text64(statement_, ++bound_, value.empty() ? "" : value.data(), value.size(),
                                        SQLITE_STATIC, SQLITE_UTF8));
}

void Query::bindBlob(std::string_view value) {
    database_.check(sqlite3_bind_blob64(statement_, ++bound_, value.empty() ? "" : value.data(), value.size(),
                                        SQLITE_STATIC));
}

Database::Database(const Path& file, Access access) : file_(file), connection_(nullptr, sqlite3_close) {
    // The allocation statistics cost a global lock for each allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    const bool unchanging = access == Access::Unchanging;
    const int flags = SQLITE_OPEN_NOMUTEX | (access == Access::Create ? SQLITE_OPEN_CREATE : 0) |
                      (unchanging ? SQLITE_OPEN_READONLY | SQLITE_OPEN_URI : SQLITE_OPEN_READWRITE);
    const std::string name = unchanging ? unchangingUri(file) : std::filesystem::absolute(file).string();
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
    connection_.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, kBusyTimeoutMs);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    // Otherwise a statement whose plan could depend on a bound value is compiled anew each time it runs.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_QPSG, 1, nullptr);
}

Database::~Database() {
    for (const auto& [sql, statements] : idleStatements_)
        for (sqlite3_stmt* statement : statements) sqlite3_finalize(statement);
}

void Database::script(const char* sql) {
    check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::lastInsertedId() const {
    return sqlite3_last_insert_rowid(connection_.get());
}

bool Database::inTransaction() const {
    return sqlite3_get_autocommit(connection_.get()) == 0;
}

void Database::cancelWhen(std::function<bool()> stop) {
    stop_ = std::move(stop);
    const auto ask = [](void* self) { return static_cast<Database*>(self)->stop_() ? 1 : 0; };
    sqlite3_progress_handler(connection_.get(), stop_ ? kInstructionsBetweenCancelChecks : 0, ask, this);
}

void Database::check(int status) const {
    if (status == SQLITE_OK) return;
    if (status == SQLITE_INTERRUPT) throw Cancelled();
    const std::string known = advice(status);
    fail("{}: {}.", file_.string(), known.empty() ? sqlite3_errmsg(connection_.get()) : known);
}

Transaction::Transaction(Database& database, Mode mode)
    : database_(database), nested_(database.inTransaction()), open_(!nested_ || mode == Mode::Write) {
    if (open_) database.run(nested_ ? "SAVEPOINT nested" : mode == Mode::Write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
    // After a full disk SQLite has rolled back by itself.
    if (!open_ || !database_.inTransaction()) return;
    try {
        database_.script(nested_ ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): closing the connection rolls back as well.
    }
}

void Transaction::commit() {
    if (open_) database_.run(nested_ ? "RELEASE nested" : "COMMIT");
    open_ = false;
}

}  // namespace taxo
