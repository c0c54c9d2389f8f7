#include "core/formats/corpus_reader.h"
#include "core/formats/label_matcher.h"
#include "core/taxonomy/builder.h"
#include "tests/fuzz/fuzzing.h"

namespace taxo::fuzz {
namespace {

void readLabels(std::string_view bytes) {
    static const Taxonomy taxonomy =
        taxonomyOfPaths({"Pets > Cats", "Men > Shoes", "Women > Shoes", "A/V > Salt, Pepper"});
    TableReader table(asTextFile(bytes));
    RecordMaker maker(table, completeMapping(table, {}));
    LabelMatcher matcher(taxonomy);
    std::vector<WrittenLabels> sample;
    Record record;
    for (Row row; table.next(row);) {
        maker.make(row, record);
        if (!record.labels) continue;
        for (const UnmatchedLabel& unmatched : matcher.match(sample.emplace_back(*record.labels)).unmatched)
            matcher.nearest(unmatched.label);
    }
    guessLabelSyntax(sample);
}

}  // namespace
}  // namespace taxo::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return taxo::fuzz::tryBytes(data, size, taxo::fuzz::readLabels);
}
