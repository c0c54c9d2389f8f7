#include "core/base/text.h"
#include "core/formats/json_values.h"
#include "core/formats/sources.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

class LineSource : public TextSource {
public:
    using TextSource::TextSource;

    bool next(Row& row) override {
        row.reset(input().line(), 1);
        std::string_view line;
        if (!input().readLine(line)) return false;
        row.cells[0].text = line;
        return true;
    }
    const std::vector<std::string>* columns() const override { return &columns_; }

private:
    std::vector<std::string> columns_{"text"};
};

class FastTextSource : public TextSource {
public:
    using TextSource::TextSource;

    bool next(Row& row) override {
        row.reset(input().line(), 2);
        std::string_view line;
        if (!input().readLine(line)) return false;
        std::vector<std::string> labels;
        std::string& text = row.cells[0].text;
        // fastText takes a label wherever it stands in the line.
        for (std::size_t start = 0; start < line.size();) {
            const std::size_t end = std::min(line.find_first_of(" \t", start), line.size());
            const std::string_view word = line.substr(start, end - start);
            if (word.starts_with(kFastTextPrefix))
                labels.push_back(
                    replaced(replaced(word.substr(kFastTextPrefix.size()), "%20", " "), "%25", "%"));
            else
                text += line.substr(start, end + 1 - start);
            start = end + 1;
        }
        text = std::string(trimmed(text));
        if (!labels.empty()) row.cells[1] = listCell(std::move(labels));
        return true;
    }
    const std::vector<std::string>* columns() const override { return &columns_; }

private:
    std::vector<std::string> columns_{"text", "labels"};
};

}  // namespace

std::unique_ptr<RowSource> openLines(std::unique_ptr<TextInput> input) {
    return std::make_unique<LineSource>(std::move(input));
}

std::unique_ptr<RowSource> openFastText(std::unique_ptr<TextInput> input) {
    return std::make_unique<FastTextSource>(std::move(input));
}

}  // namespace taxo
