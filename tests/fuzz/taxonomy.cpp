#include "core/formats/taxonomy_reader.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace taxo;
    return fuzz::tryBytes(data, size, [](std::string_view bytes) { readTaxonomy(fuzz::asTextFile(bytes)); });
}
