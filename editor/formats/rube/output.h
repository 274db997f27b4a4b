#pragma once

#include "export_job.h"
#include "json_writer.h"
#include "units.h"

namespace topple::rube {

/// A RUBE file that is being written. Each call adds a member to the open object, in Box2D's units.
class Output {
public:
    explicit Output(const Scene& scene) : scene_(scene) {}

    JsonWriter json;

    void flag(std::string_view key, bool value) { json.key(key).boolean(value); }
    void integer(std::string_view key, std::int64_t value) { json.key(key).integer(value); }
    void text(std::string_view key, std::string_view value) { json.key(key).string(value); }
    /// Rounded to single precision, as are the next three.
    void number(std::string_view key, double value);
    void numbers(std::string_view key, const std::vector<double>& values);
    void vector(std::string_view key, Vec2 value);
    void vertices(std::string_view key, const Ring& points);

    void properties(std::vector<scene::Property> custom, const std::vector<Key>& cbTypes = {});
    /// The compounds that a record is in, as RUBE names its instances: "car/wheel".
    void path(Key compound);

private:
    const Scene& scene_;
};

/// How places in the level are written.
class Frames {
public:
    explicit Frames(ExportJob& job);

    const Units units;

    /// Where the written body's origin is, in pixels of the frame of ours.
    Vec2 originOf(Key body) const;
    /// A point on a body of ours, on the written one.
    Vec2 local(Key body, Vec2 point) const { return units.metres(point - originOf(body)); }

private:
    std::map<Key, Vec2> moved_;
};

} // namespace topple::rube
