#pragma once

#include <memory>

#include "core/formats/table.h"
#include "core/formats/text_input.h"

/// The row source of each container format. Others reach them through TableReader.
namespace taxo {

/// CSV and its dialects. The delimiter is recognised from the first rows.
std::unique_ptr<RowSource> openDelimited(std::unique_ptr<TextInput> input);
/// JSON Lines, an array of records, or records one after another.
std::unique_ptr<RowSource> openJson(std::unique_ptr<TextInput> input);
/// A text a line, empty lines included.
std::unique_ptr<RowSource> openLines(std::unique_ptr<TextInput> input);
std::unique_ptr<RowSource> openFastText(std::unique_ptr<TextInput> input);

std::unique_ptr<RowSource> openParquet(const Path& file);

inline constexpr std::string_view kFastTextPrefix = "__label__";

/// A source that reads a TextInput.
class TextSource : public RowSource {
public:
    explicit TextSource(std::unique_ptr<TextInput> input) : input_(std::move(input)) {}
    double progress() const override { return input_->progress(); }

protected:
    TextInput& input() { return *input_; }

private:
    std::unique_ptr<TextInput> input_;
};

}  // namespace taxo
