#include "files.h"
#include "targets.h"
#include "testing.h"

TEST_CASE("each fuzz target survives its seeds, and all that was ever found with it") {
    for (const FuzzTarget& target : fuzzTargets()) {
        for (const char* kind : {"seeds", "finds"}) {
            std::error_code noFinds;
            const std::filesystem::path folder = std::filesystem::path(TOPPLE_FUZZ_FOLDER) / kind / target.name;
            for (const auto& entry : std::filesystem::directory_iterator(folder, noFinds)) {
                INFO(entry.path());
                CHECK_NOTHROW(target.run(topple::readFile(entry.path())));
            }
        }
    }
}
