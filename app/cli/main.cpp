#include "commands.h"

#include <array>

int main(int argc, char** argv) {
    using namespace topple::cli;
    const std::array commands{
#ifndef TOPPLE_WITHOUT_DYNAMICS
        runCommand(),
#endif
        convertCommand(),
        decomposeCommand(),
        traceCommand(),
    };
    return dispatch(commands, argc, argv);
}
