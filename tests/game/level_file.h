#pragma once

#include <topple/game.h>

#include <filesystem>

/// A level's file, which may be exported again at any moment.
class LevelFile {
public:
    explicit LevelFile(std::filesystem::path path) : path_(std::move(path)) {}

    /// Starts the level as the file now has it. Throws topple::Error if it is missing, damaged or unplayable.
    topple::Game load();
    /// Whether it has been written since the last `load`, successful or not.
    bool changed() const;
    std::string name() const { return path_.stem().string(); }

private:
    std::filesystem::path path_;
    std::filesystem::file_time_type loaded_;
};
