#pragma once

#include "import_job.h"
#include "json_reader.h"

namespace topple::phaser {

JsonValue required(JsonValue object, std::string_view key);
double numberOr(JsonValue object, std::string_view key, double fallback);
/// `{"x": 1, "y": 2}`.
Vec2 pointOf(JsonValue value);

/// Reads the entries of a PhysicsEditor file, of either schema.
class EntryReader {
public:
    explicit EntryReader(ImportJob& job) : job_(job) {}

    /// A body at the origin, which is the top left of its sprite. Unset if the entry is something else.
    std::optional<scene::Body> read(const std::string& name, JsonValue entry);

private:
    void readMatter(scene::Body& body, JsonValue entry);
    void readP2(scene::Body& body, JsonValue entry);
    Key groupOf(JsonValue number);
    void addPiece(std::vector<Region>& pieces, JsonValue list);

    ImportJob& job_;
    std::size_t points_ = 0;
};

} // namespace topple::phaser
