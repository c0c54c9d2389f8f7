#include "core/checkpoint/pickle.h"

#include <cstring>
#include <stdexcept>
#include <unordered_map>

namespace taxo::checkpoint {
namespace {

/// A checkpoint has a few thousand. Each takes far more memory than the byte that asks for it.
constexpr std::size_t kMostOperations = 2'000'000;

using Kind = Pickled::Kind;

void require(bool condition) {
    if (!condition) throw std::out_of_range("pickle");
}

}  // namespace

const Pickled& Pickled::entry(std::string_view key) const {
    for (std::size_t i = 0; i + 1 < entries.size(); i += 2)
        if (entries[i]->text == key) return *entries[i + 1];
    throw std::out_of_range("key");
}

std::vector<std::int64_t> Pickled::integers() const {
    std::vector<std::int64_t> result;
    for (const Pickled* item : items) {
        require(item->kind == Kind::Integer);
        result.push_back(item->integer);
    }
    return result;
}

struct PickleReader::Machine {
    PickleReader& in;
    std::vector<Pickled*> stack;
    std::vector<std::size_t> marks;
    std::unordered_map<std::int64_t, Pickled*> memo;

    void push(Pickled value) { stack.push_back(&in.values_.emplace_back(std::move(value))); }
    Pickled& top() { return *stack.at(stack.size() - 1); }

    std::vector<const Pickled*> pop(std::size_t count) {
        require(count <= stack.size());
        std::vector<const Pickled*> items(stack.end() - static_cast<std::ptrdiff_t>(count), stack.end());
        stack.resize(stack.size() - count);
        return items;
    }

    std::size_t sinceMark() {
        const std::size_t mark = marks.at(marks.size() - 1);
        marks.pop_back();
        return stack.size() - mark;
    }

    void extend(std::vector<const Pickled*> Pickled::* list, std::size_t count) {
        for (const Pickled* item : pop(count)) (top().*list).push_back(item);
    }

    void pushOther(std::uint64_t bytes) {
        in.take(bytes);
        push({});
    }

    void pushGlobal() {
        const std::size_t end = in.rest_.find('\n', in.rest_.find('\n') + 1);
        push({Kind::Global, 0, in.take(end)});
        in.take(1);
    }

    /// The cases bear the names of Python's pickletools.
    void run(unsigned char opcode) {
        // clang-format off
        switch (opcode) {
            case 0x80: in.take(1); return;                                            // PROTO
            case '(': return marks.push_back(stack.size());                           // MARK
            case 'N': case 0x88: case 0x89: case '}': return pushOther(0);            // NONE, NEWTRUE, NEWFALSE, EMPTY_DICT
            case 'G': return pushOther(8);                                            // BINFLOAT
            case 0x8a: return pushLong(in.takeInteger(1));                            // LONG1
            case 'K': return push({Kind::Integer, in.takeInteger(1)});                // BININT1
            case 'M': return push({Kind::Integer, in.takeInteger(2)});                // BININT2
            case 'J': return push({Kind::Integer, static_cast<std::int32_t>(in.takeInteger(4))});  // BININT
            case 'U': return push({Kind::Text, 0, in.take(in.takeInteger(1))});       // SHORT_BINSTRING
            case 'X': case 'T': return push({Kind::Text, 0, in.take(in.takeInteger(4))});  // BINUNICODE, BINSTRING
            case ')': case ']': return push({Kind::Sequence});                        // EMPTY_TUPLE, EMPTY_LIST
            case 't': return push({Kind::Sequence, 0, {}, pop(sinceMark())});         // TUPLE
            case 0x85: case 0x86: case 0x87: return push({Kind::Sequence, 0, {}, pop(opcode - 0x84)});  // TUPLE1 to 3
            case 'a': return extend(&Pickled::items, 1);                              // APPEND
            case 'e': return extend(&Pickled::items, sinceMark());                    // APPENDS
            case 's': return extend(&Pickled::entries, 2);                            // SETITEM
            case 'u': return extend(&Pickled::entries, sinceMark());                  // SETITEMS
            case 'c': return pushGlobal();                                            // GLOBAL
            case 'R': return push({Kind::Call, 0, {}, pop(2)});                       // REDUCE
            case 'Q': return push({Kind::Persistent, 0, {}, pop(1)});                 // BINPERSID
            case 'b': pop(1); return;                                                 // BUILD
            case 'q': case 'r': memo[in.takeInteger(opcode == 'q' ? 1 : 4)] = &top(); return;  // BINPUT, LONG_BINPUT
            case 'h': case 'j': return stack.push_back(memo.at(in.takeInteger(opcode == 'h' ? 1 : 4)));  // BINGET, LONG_BINGET
            default: require(false);
        }
        // clang-format on
    }

    /// Only sizes matter here, which are never negative and fit in eight bytes.
    void pushLong(std::int64_t bytes) {
        if (bytes > 8) return pushOther(bytes);
        push({Kind::Integer, in.takeInteger(static_cast<int>(bytes))});
    }
};

const Pickled& PickleReader::next() {
    Machine machine{*this};
    for (std::size_t count = 0; !rest_.starts_with('.'); ++count) {
        require(count < kMostOperations);
        machine.run(takeInteger(1));
    }
    take(1);
    return machine.top();
}

std::string_view PickleReader::take(std::uint64_t count) {
    require(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
}

std::int64_t PickleReader::takeInteger(int bytes) {
    std::int64_t value = 0;
    std::memcpy(&value, take(bytes).data(), bytes);
    return value;
}

}  // namespace taxo::checkpoint
