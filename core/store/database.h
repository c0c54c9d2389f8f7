#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/files.h"

struct sqlite3;
struct sqlite3_stmt;

namespace taxo {

class Database;

/// Bytes that are bound as a BLOB and not as text.
struct Blob {
    std::string_view bytes;
};

/// A running statement. Bound text isn't copied, so it must outlive the last `next()`.
class Query {
public:
    Query(Database& database, const std::string& sql);
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    template <class... Values>
    Query(Database& database, const std::string& sql, const Values&... values) : Query(database, sql) {
        (bind(values), ...);
    }
    ~Query();

    /// Each call binds the next parameter.
    template <class Value>
    void bind(const Value& value) {
        if constexpr (requires { value.has_value(); })
            value ? bind(*value) : bindNull();
        else if constexpr (std::is_same_v<Value, Blob>)
            bindBlob(value.bytes);
        else if constexpr (std::is_floating_point_v<Value>)
            bindReal(value);
        else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>)
            bindInteger(static_cast<std::int64_t>(value));
        else
            bindText(value);
    }

    /// Moves to the next row, if there is one.
    bool next();

    bool isNull(int column) const;
    std::int64_t integer(int column) const;
    double real(int column) const;
    /// A text or a BLOB, valid until `next()`.
    std::string_view bytes(int column) const;
    std::string text(int column) const { return std::string(bytes(column)); }
    template <class Value>
    Value as(int column) const {
        return static_cast<Value>(integer(column));
    }

private:
    void bindNull();
    void bindInteger(std::int64_t value);
    void bindReal(double value);
    void bindText(std::string_view value);
    void bindBlob(std::string_view value);

    Database& database_;
    std::vector<sqlite3_stmt*>& pool_;
    sqlite3_stmt* statement_ = nullptr;
    int bound_ = 0;
};

/// One SQLite connection, for one thread at a time. It keeps statements prepared, so SQL never holds values.
class Database {
public:
    enum class Access { Existing, Create, Unchanging };

    Database(const Path& file, Access access);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    const Path& file() const { return file_; }

    /// Several statements, without parameters.
    void script(const char* sql);

    template <class... Values>
    void run(const std::string& sql, const Values&... values) {
        for (Query query(*this, sql, values...); query.next();) {
        }
    }

    /// The first column of the first row, unless there is none or it is NULL.
    template <class Result = std::int64_t, class... Values>
    std::optional<Result> value(const std::string& sql, const Values&... values) {
        Query query(*this, sql, values...);
        if (!query.next() || query.isNull(0)) return std::nullopt;
        if constexpr (std::is_same_v<Result, std::string>)
            return query.text(0);
        else
            return query.as<Result>(0);
    }

    std::int64_t lastInsertedId() const;
    bool inTransaction() const;
    /// Running statements throw Cancelled once `stop` returns true. An empty function ends that.
    void cancelWhen(std::function<bool()> stop);

private:
    friend class Query;
    void check(int status) const;

    Path file_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::unordered_map<std::string, std::vector<sqlite3_stmt*>> idleStatements_;
    std::function<bool()> stop_;
};

/// Rolls back unless it is committed. One inside another is a savepoint. A reading one sees one snapshot.
class Transaction {
public:
    enum class Mode { Write, Read };

    explicit Transaction(Database& database, Mode mode = Mode::Write);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    Database& database_;
    bool nested_;
    bool open_;
};

}  // namespace taxo
