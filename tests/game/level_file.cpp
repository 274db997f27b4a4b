#include "level_file.h"

#include <topple/scene_file.h>

topple::Game LevelFile::load() {
    // The time is noted first, so that a write in mid-read counts as another change.
    std::error_code missing;
    loaded_ = std::filesystem::last_write_time(path_, missing);
    return topple::Game(topple::loadScene(path_));
}

bool LevelFile::changed() const {
    std::error_code missing;
    const std::filesystem::file_time_type written = std::filesystem::last_write_time(path_, missing);
    return !missing && written != loaded_;
}
