#pragma once

#include "core/base/ids.h"
#include "core/corpus/split.h"
#include "core/store/database.h"

namespace taxo {

/// Collects the dates of a file's rows, in a temporary table so that memory doesn't grow with them. Whether
/// 01/02/2024 has the day or the month first follows from all of them.
class DateSplitter {
public:
    DateSplitter(Database& database, std::string file);

    /// Fails on what is no date, or none in the order of the earlier ones.
    void add(DocumentId id, std::string_view date, std::size_t line);
    /// The oldest 80% train, the next 10% validate and the latest 10% test. Equal moments stay together.
    /// Fails if the dates fit both orders.
    void finish(const std::function<void(DocumentId, Split)>& assign);

private:
    Database& database_;
    std::string file_;
    std::int64_t count_ = 0;
    bool mayBeDayFirst_ = true;
    bool mayBeMonthFirst_ = true;
    std::size_t doubtfulLine_ = 0;
    std::string doubtfulDate_;
};

}  // namespace taxo
