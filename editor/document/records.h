#pragma once

#include "selection.h"

#include <map>

// Reading and changing a record of any kind, by way of the scene's field tables.
namespace topple {

/// The record that stands for a preset material that the scene does not list; unset for anything else.
std::optional<scene::Material> unlistedPreset(const Scene& scene, Ref ref);

/// Calls `visit(const Record&)` if the record exists, or is a preset.
template <class Visit>
void visitRecord(const Scene& scene, Ref ref, Visit&& visit) {
    if (ref.kind == Kind::Space) {
        visit(scene.space);
    } else if (const auto preset = unlistedPreset(scene, ref)) {
        visit(*preset);
    } else if (ref.kind == Kind::Shape) {
        if (const scene::Body* body = scene.bodies.find(ref.owner))
            for (const scene::Shape& shape : body->shapes)
                if (shape.key == ref.key) visit(shape);
    } else {
        scene::forEachList(scene, [&](std::string_view, Kind kind, const auto& list) {
            if (const auto* record = kind == ref.kind ? list.find(ref.key) : nullptr) visit(*record);
        });
    }
}

/// Calls `change(Record&)` if the record exists. A preset that it changes comes to be listed, which overrides it.
template <class Change>
void updateRecord(Scene& scene, Ref ref, Change&& change) {
    if (ref.kind == Kind::Space) {
        change(scene.space);
    } else if (auto preset = unlistedPreset(scene, ref)) {
        change(*preset);
        if (preset != unlistedPreset(scene, ref)) scene.materials.set(std::move(*preset));
    } else if (ref.kind == Kind::Shape) {
        scene.bodies.update(ref.owner, [&](scene::Body& body) {
            for (scene::Shape& shape : body.shapes)
                if (shape.key == ref.key) change(shape);
        });
    } else {
        scene::forEachList(scene, [&](std::string_view, Kind kind, auto& list) {
            if (kind == ref.kind) list.update(ref.key, change);
        });
    }
}

/// How many records of the kind the scene lists. Shapes and built-in records are not listed.
std::size_t countOf(const Scene& scene, Kind kind);
/// `index` must be below `countOf`.
Ref recordAt(const Scene& scene, Kind kind, std::size_t index);
/// The record's place in its list.
std::size_t indexOf(const Scene& scene, Ref ref);
/// Those of the records that the scene has.
Selection existingIn(const Scene& scene, const Selection& selection);

/// Replaces a field's value with what `change` makes of it. A record without that field is left alone.
/// Throws Error, saying why, if the field does not allow the result.
void changeField(Scene& scene, Ref ref, std::string_view field,
                 const std::function<scene::Value(const scene::Value&)>& change);

/// Throws Error, saying why, if the id is malformed or taken.
void rename(Scene& scene, Ref ref, const std::string& id);

/// Throws Error if so many copies are too many for one edit to make, or for the level's file to hold.
void requireRoom(const Scene& scene, std::size_t copies);

/// Adds a record with default values. Throws Error as `rename` does.
Ref addRecord(Scene& scene, Kind kind, const std::string& id);

/// The listed record of that id, which is added with default values if there is none.
Key findOrAdd(Scene& scene, Kind kind, const std::string& id);

/// Removes the records, the joints and art of a removed body, and the checks of a removed test. Other references go
/// back to their defaults, but for those of play-tests, which dangle.
void eraseRecords(Scene& scene, const Selection& doomed);

/// Makes ids that are free in a scene: "box1", "box2". It reads the scene once for each stem.
class IdMaker {
public:
    explicit IdMaker(Scene scene) : scene_(std::move(scene)) {}
    /// A number at the end of `like` is ignored.
    std::string next(std::string_view like);

private:
    Scene scene_;
    std::map<std::string, std::uint64_t, std::less<>> highest_;
};

} // namespace topple
