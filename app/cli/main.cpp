#include "commands.h"

#include <array>

int main(int argc, char** argv) {
    using namespace topple::cli;
    const std::array commands{
        runCommand(),     checkCommand(),     testCommand(),  renderCommand(),
        convertCommand(), decomposeCommand(), traceCommand(),
    };
    return dispatch(commands, argc, argv);
}
