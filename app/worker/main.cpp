#include <csignal>
#include <iostream>

#include "core/base/translation.h"
#include "core/base/worker_process.h"
#include "core/engine/worker.h"

int main(int argc, char** argv) {
    taxo::useTranslations();
    const bool streaming = argc > 1;
    std::FILE* const answers = streaming ? stderr : stdout;
    std::signal(SIGPIPE, SIG_IGN);
    taxo::platform::exitWhenUnread(answers);
    taxo::platform::keepFreedMemory();
    {
        taxo::engine::Worker worker(answers);
        if (streaming) worker.handle(argv[1]);
        for (std::string line; !streaming && std::getline(std::cin, line);) worker.handle(line);
    }
    std::_Exit(0);  // without waiting for libtorch to tear itself down
}
