#pragma once

#include "temp_folder.h"

#include <cstdlib>
#include <string>
#include <vector>

#include <sys/wait.h>

struct ProgramResult {
    int exitCode; ///< -1 if it was killed.
    std::string output;
    std::string errors;
};

/// Runs the real `topple` in the folder, with no display.
inline ProgramResult runTopple(const TempFolder& folder, const std::vector<std::string>& arguments) {
    const auto forShell = [](const std::string& word) {
        std::string text = " '";
        for (const char letter : word) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
        return text + "'";
    };
    std::string line = "unset DISPLAY; cd" + forShell(folder.path().string()) + " && exec" + forShell(TOPPLE_PROGRAM);
    for (const std::string& argument : arguments) line += forShell(argument);
    const int status = std::system((line + " >.output 2>.errors").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder.read(".output"), folder.read(".errors")};
}
