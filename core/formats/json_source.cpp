#include "core/base/text.h"
#include "core/formats/json_rows.h"
#include "core/formats/json_values.h"
#include "core/formats/sources.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

bool isComment(std::string_view text) {
    return text.starts_with("//") || text.starts_with("```");
}

/// Where the records start in `{"total": 2, "data": [{…`, the wrapper that many services put around them.
std::optional<std::size_t> wrappedListStart(std::string_view head) {
    // pandas' orient="table" lists the columns first.
    const bool hasSchema =
        trimmed(head.substr(std::min<std::size_t>(head.size(), 1), 200)).starts_with("\"schema\"");
    const std::size_t bracket =
        hasSchema ? head.find('[', head.find("\"data\":")) : head.substr(0, 4096).find('[');
    if (bracket == std::string_view::npos || !trimmed(head.substr(bracket + 1, 200)).starts_with('{'))
        return std::nullopt;
    const bool isAlone = !contains(head.substr(jsonValueLength(head).value_or(head.size())), "{");
    const std::string opening = replaced(folded(head.substr(0, bracket)), " ", "");
    const std::string key = opening.substr(opening.rfind('"', opening.size() - 3) + 1);
    const bool holdsLabels = contains("labels\": annotations\": categories\": category\":", key);
    return isAlone && !holdsLabels && !contains(opening, "\"text\":") ? std::optional(bracket) : std::nullopt;
}

class JsonSource : public TextSource {
public:
    using TextSource::TextSource;

    bool next(Row& row) override {
        try {
            if (layout_ == Layout::Unknown) recogniseLayout();
            const auto record = layout_ == Layout::Lines ? nextLine() : nextValue();
            if (record) parser_.parse(*record, line_, row);
            return record.has_value();
        } catch (const Error& error) {
            if (std::string_view(error.what()).starts_with(input().name())) throw;
            failAt(input().name(), input().line(), error.what());
        }
    }
    const std::vector<std::string>* columns() const override { return &parser_.columns(); }

private:
    enum class Layout { Unknown, Lines, List, Sequence, Finished };

    /// Moves to the next value or bracket. Returns false at the end of the file.
    bool skipFiller() {
        while (true) {
            input().consume(input().buffered().find_first_not_of(", \t\r\n"));
            if (input().buffered().size() < 3 && input().fill()) continue;
            if (!isComment(input().buffered())) return !input().buffered().empty();
            std::string_view comment;
            input().readLine(comment);
        }
    }

    void recogniseLayout() {
        skipFiller();
        const std::string_view head = input().buffered();
        const auto listStart = head.starts_with('[') ? 0 : wrappedListStart(head);
        const std::string_view firstLine = trimmed(head.substr(0, head.find('\n')));
        // A record that spans lines breaks after a bracket or a comma, and its next line opens no record.
        const std::string_view rest =
            head.substr(std::min(head.find_first_not_of(kSpace, firstLine.size()), head.size()));
        const bool spansLines = !jsonValueLength(firstLine) && !rest.starts_with('{');
        layout_ = listStart ? Layout::List : spansLines ? Layout::Sequence : Layout::Lines;
        if (listStart) input().consume(*listStart + 1);
    }

    std::optional<std::string_view> nextLine() {
        for (std::string_view line; line_ = input().line(), input().readLine(line);) {
            line = trimmed(line);
            if (line.ends_with(',')) line.remove_suffix(1);
            if (!line.empty() && !isComment(line)) return line;
        }
        return std::nullopt;
    }

    /// As in `{"train": […], "test": […]}`: a later list opens with the same key as the records.
    bool moreRecordsFollow() {
        if (parser_.columns().empty()) return false;
        input().fill();
        std::string rest(input().buffered().substr(0, 4096));
        std::erase_if(rest, [](char byte) { return kSpace.find(byte) != std::string_view::npos; });
        return contains(rest, "[{\"" + replaced(parser_.columns().front(), " ", "") + '"');
    }

    std::optional<std::string_view> nextValue() {
        if (layout_ == Layout::Finished) return std::nullopt;
        if (!skipFiller()) {
            if (layout_ == Layout::List) fail("the list of records is never closed. Is the file cut off?");
            return std::nullopt;
        }
        if (layout_ == Layout::List && input().buffered().starts_with(']')) {
            input().consume(1);
            if (skipFiller() && (contains("[{", input().buffered().substr(0, 1)) || moreRecordsFollow()))
                fail(
                    "more JSON follows the list of records. Put all records in one list, or write an object "
                    "a line.");
            layout_ = Layout::Finished;
            return std::nullopt;
        }
        auto length = jsonValueLength(input().buffered());
        while (!length && input().fill()) length = jsonValueLength(input().buffered());
        if (!length) fail("this record is never closed. Look for a missing quote or bracket.");
        const std::string_view record = input().buffered().substr(0, *length);
        line_ = input().line();
        input().consume(*length);
        return record;
    }

    JsonRowParser parser_;
    Layout layout_ = Layout::Unknown;
    std::size_t line_ = 0;
};

}  // namespace

std::unique_ptr<RowSource> openJson(std::unique_ptr<TextInput> input) {
    return std::make_unique<JsonSource>(std::move(input));
}

}  // namespace taxo
