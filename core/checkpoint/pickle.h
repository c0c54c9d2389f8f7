#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

namespace taxo::checkpoint {

/// A value of a pickle, as inert data: a call is written down and never made.
struct Pickled {
    enum class Kind { Other, Integer, Text, Sequence, Global, Call, Persistent };

    Kind kind = Kind::Other;
    std::int64_t integer = 0;
    std::string_view text;                ///< For a global, "module\nname".
    std::vector<const Pickled*> items;    ///< For a call, the function and its arguments.
    std::vector<const Pickled*> entries;  ///< Keys and values in turn.

    /// These throw std::out_of_range where there is no such thing.
    const Pickled& operator[](std::size_t index) const { return *items.at(index); }
    const Pickled& entry(std::string_view key) const;
    std::vector<std::int64_t> integers() const;
};

/// Reads pickles of protocol 2, which torch.save writes. They point into the bytes, and live as long as the
/// reader.
class PickleReader {
public:
    explicit PickleReader(std::string_view bytes) : rest_(bytes) {}

    /// Throws std::out_of_range if it is cut short or malformed.
    const Pickled& next();
    /// Raw bytes after or between pickles.
    std::string_view take(std::uint64_t count);
    std::int64_t takeInteger(int bytes);

    const std::deque<Pickled>& allValues() const { return values_; }

private:
    struct Machine;

    std::string_view rest_;
    std::deque<Pickled> values_;
};

}  // namespace taxo::checkpoint
