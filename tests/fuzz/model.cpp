#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/using_model.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace taxo;
    // Past the checksum, which would stop nearly every input and which a forged file would pass.
    return fuzz::tryBytes(data, size, [](std::string_view bytes) {
        fuzz::useModel(TensorFile::parse(std::string(bytes), "input"));
    });
}
