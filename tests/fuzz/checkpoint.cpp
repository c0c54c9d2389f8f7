#include "core/checkpoint/released_model.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/using_model.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace taxo;
    return fuzz::tryBytes(data, size, [](std::string_view bytes) {
        fuzz::useModel(
            checkpoint::readReleasedModel("tests/fuzz/hiagm/config.json", fuzz::asFile(bytes, "checkpoint")));
    });
}
