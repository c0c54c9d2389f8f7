#include "core/formats/taxonomy_reader.h"

#include "core/base/text.h"
#include "core/formats/taxonomy_layouts.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

/// Without empty lines and comments. `#1 Sellers` is no comment.
std::vector<TextLine> contentLines(std::string_view text) {
    std::vector<TextLine> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string_view content = trimmed(line);
        const bool isComment = line.starts_with("# ") || content == "#" || isCodeFence(content);
        if (!content.empty() && !isComment)
            lines.push_back({number, line.substr(0, content.end() - line.begin())});
    }
    return lines;
}

}  // namespace

TaxonomyFile readTaxonomy(const Path& file, const TaxonomyOptions& options) {
    TaxonomyDraft draft(inputName(file));
    const std::string text = TextInput(file, options.read.encoding).readAll();
    return draft.finish(readTaxonomyLines(contentLines(text), draft));
}

}  // namespace taxo
