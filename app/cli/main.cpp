#include "app/cli/verb.h"

int main(int argc, char** argv) {
    return taxo::cli::runCommandLine(argc, argv);
}
