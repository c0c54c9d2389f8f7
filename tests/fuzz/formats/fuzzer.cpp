// Any input may be refused with an Error. Any other exception, a crash or a hang is a fault.

#include <random>

#include "core/base/error.h"
#include "core/formats/corpus_reader.h"
#include "core/formats/label_matcher.h"
#include "core/formats/taxonomy_reader.h"
#include "core/taxonomy/builder.h"

namespace taxo {
namespace {

struct Folder {
    Path path =
        std::filesystem::temp_directory_path() / fmt::format("taxoscope-fuzz-{}", std::random_device()());

    Folder() { create_directory(path); }
    ~Folder() { remove_all(path); }
};

void readAsCorpus(const Path& file) {
    static const Taxonomy taxonomy =
        taxonomyOfPaths({"Pets > Cats", "Men > Shoes", "Women > Shoes", "A/V > Salt, Pepper"});
    TableReader table(file);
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

void readAsTaxonomy(const Path& file) {
    readTaxonomy(file);
}

}  // namespace
}  // namespace taxo

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const taxo::Folder folder;
    const taxo::Path file = folder.path / (size % 2 == 0 ? "input.txt" : "input.csv");
    std::ofstream(file, std::ios::binary)
        .write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(size));
    for (const auto read : {taxo::readAsCorpus, taxo::readAsTaxonomy}) {
        try {
            read(file);
        } catch (const taxo::Error&) {
            continue;
        }
    }
    remove(file);
    return 0;
}
