#include "merging.h"

#include "figure.h"
#include "names.h"
#include "shape_merging.h"
#include "transform.h"

namespace topple {
namespace {

/// How the designer has moved something from where its file had it.
Motion motionSince(const Part& part, Vec2 position, double rotation) {
    const double turn = rotation - part.rotation;
    return {Transform::pose(position - rotate(part.position, turn), turn), turn};
}

template <class Record>
void place(Record& record, const Record& fresh, const Motion& motion) {
    record.position = motion.map.point(fresh.position);
    record.rotation = fresh.rotation + motion.turn;
}

/// The same for one that the level has already. If the file has not moved it, not even rounding does.
template <class Record>
void follow(Record& record, const Record& fresh, const Part& was) {
    if (fresh.position != was.position || fresh.rotation != was.rotation)
        place(record, fresh, motionSince(was, record.position, record.rotation));
}

class Merger {
public:
    Merger(Scene& level, const scene::Import& settings, const Imported& fresh)
        : level_(level),
          fresh_(fresh),
          names_(level),
          before_(partsOf(settings)),
          originsAreAuthored_(settings.type == scene::ImportType::Rube) {
        for (const scene::Builtin& builtin : scene::builtins()) keys_[builtin.key] = builtin.key;
    }

    Merged merge(scene::Import settings) {
        if (before_.empty()) adoptSurroundings();
        matchParts();
        common_ = commonMotion();
        kin_.update(level_);
        forEachPlacedList([&](auto list, Kind kind) {
            for (const auto& record : fresh_.scene.*list) mergeRecord(level_.*list, kind, record);
        });
        eraseLeftovers();
        forEachPlacedList([&](auto list, Kind) {
            for (Part* part : asImported_)
                if (const auto* record = (level_.*list).find(part->key)) part->inLevel = checksumOf(level_, *record);
        });
        if (!level_.imports.find(settings.key)) {
            settings.key = level_.newKey();
            settings.id = names_.claim(Kind::Import, settings.id);
        }
        remember(settings, after_);
        result_.import = settings.key;
        level_.imports.set(std::move(settings));
        result_.parts = existingIn(level_, Selection(std::move(merged_)));
        for (const Notice& notice : fresh_.notices) carryOver(notice);
        return std::move(result_);
    }

private:
    /// Layers come in their order, and a level that has nothing yet takes the file's settings.
    void adoptSurroundings() {
        for (const scene::Layer& layer : fresh_.scene.layers) resolve(layer.key);
        takesSettings_ = level_.bodies.empty() && level_.space == scene::Settings();
        if (!takesSettings_ && fresh_.scene.space.properties.gravity != SpaceDef().gravity &&
            fresh_.scene.space.properties.gravity != level_.space.properties.gravity)
            result_.notices.push_back({{}, "the level keeps its own gravity, which is not the file's"});
    }

    void matchParts() {
        for (const auto& [key, name] : fresh_.parts) {
            const auto known = before_.find(name);
            const Kind kind = fresh_.scene.kindOf(key);
            const bool deleted = known != before_.end() && level_.idOf(known->second.key).empty();
            if (deleted) {
                keys_[key] = Key::None;
            } else if (known != before_.end() && level_.kindOf(known->second.key) == kind) {
                keys_[key] = known->second.key;
            } else {
                keys_[key] = level_.newKey();
            }
            after_[name].key = keys_[key];
            fromFile_.insert(keys_[key]);
        }
        if (takesSettings_) level_.space = translated(fresh_.scene.space);
    }

    /// The motion that most of the file's bodies share, for those that are new to follow.
    Motion commonMotion() const {
        std::map<std::array<double, 3>, std::size_t> votes;
        Motion winner;
        std::size_t most = 0;
        for (const auto& [name, part] : before_) {
            const scene::Body* body = level_.bodies.find(part.key);
            if (!body) continue;
            const Motion motion = motionSince(part, body->position, body->rotation);
            const Vec2 shift = motion.map.origin;
            const std::size_t count =
                ++votes[{std::round(shift.x), std::round(shift.y), std::round(motion.turn * 1e3)}];
            if (count > most) most = count, winner = motion;
        }
        return winner;
    }

    /// The level's key for one of the file's. A material or the like is added when something first needs it.
    Key resolve(Key key) {
        if (const auto known = keys_.find(key); known != keys_.end()) return known->second;
        keys_[key] = Key::None;
        const auto adoptFrom = [&](auto list, Kind kind) {
            const auto* record = (fresh_.scene.*list).find(key);
            if (!record) return;
            Key found = names_.find(kind, record->id);
            // A name says what a tag or layer is, but says nothing of a material's values.
            if constexpr (requires { record->properties; }) {
                const auto twin = std::ranges::find(level_.*list, record->properties,
                                                    &std::remove_cvref_t<decltype(*record)>::properties);
                const auto* namesake = (level_.*list).find(found);
                if (!namesake || namesake->properties != record->properties)
                    found = before_.empty() || twin == (level_.*list).end() ? Key::None : twin->key;
            }
            keys_[key] = found == Key::None ? level_.newKey() : found;
            if (found != Key::None) return;
            auto copy = translated(*record);
            copy.key = keys_[key];
            copy.id = names_.claim(kind, copy.id);
            (level_.*list).set(std::move(copy));
        };
        adoptFrom(&Scene::materials, Kind::Material);
        adoptFrom(&Scene::filters, Kind::Filter);
        adoptFrom(&Scene::fluids, Kind::Fluid);
        adoptFrom(&Scene::groups, Kind::Group);
        adoptFrom(&Scene::cbTypes, Kind::CbType);
        adoptFrom(&Scene::layers, Kind::Layer);
        return keys_[key];
    }

    template <class Record>
    Record translated(Record record) {
        scene::replaceReferences(record, std::function<Key(Key)>([this](Key key) { return resolve(key); }));
        if constexpr (std::is_same_v<Record, scene::Body>)
            for (scene::Shape& shape : record.shapes) shape.key = Key::None;
        return record;
    }

    template <class Record>
    void mergeRecord(scene::List<Record>& list, Kind kind, const Record& fresh) {
        const std::string& name = fresh_.parts.at(fresh.key);
        Part& part = after_[name];
        if (part.key == Key::None || !hasItsBodies(fresh)) {
            part = {};
            return;
        }
        const Record* current = list.find(part.key);
        const Part was = current ? before_.at(name) : Part();
        const bool edited = current && checksumOf(start_, *current) != was.inLevel;
        part.inFile = checksumOf(fresh_.scene, fresh);
        Record record = current ? *current : translated(fresh);
        if (!current) {
            record.key = part.key;
            record.id = names_.claim(kind, record.id);
            introduce(record, fresh);
        } else {
            update(record, fresh, was, part.inFile == was.inFile ? Take::Pose : edited ? Take::Geometry : Take::All);
        }
        if constexpr (std::is_same_v<Record, scene::Body>) {
            giveKeys(record.shapes);
            std::ranges::transform(fresh.shapes, std::back_inserter(part.shapes), geometryChecksum);
        }
        if constexpr (!std::is_same_v<Record, scene::Joint>)
            part.position = fresh.position, part.rotation = fresh.rotation;
        if (!current || record != *current) list.set(std::move(record));
        merged_.push_back({kind, part.key});
        if (!edited) asImported_.push_back(&part);
    }

    void giveKeys(std::vector<scene::Shape>& shapes) {
        for (scene::Shape& shape : shapes) {
            if (shape.key != Key::None) continue;
            shape.key = level_.newKey();
            if (!shape.id.empty()) shape.id = names_.claim(Kind::Shape, shape.id);
        }
    }

    template <class Record>
    bool hasItsBodies(const Record& fresh) {
        const auto remains = [&](Key body) { return body == Key::None || resolve(body) != Key::None; };
        if constexpr (std::is_same_v<Record, scene::Joint>)
            return std::ranges::all_of(std::array{fresh.body1, fresh.body2, fresh.body3, fresh.body4}, remains);
        if constexpr (std::is_same_v<Record, scene::Image>) return remains(fresh.body);
        return true;
    }

    void introduce(scene::Compound& compound, const scene::Compound& fresh) const { place(compound, fresh, common_); }
    void introduce(scene::Joint& joint, const scene::Joint& fresh) { anchor(joint, fresh); }
    void introduce(scene::Image& image, const scene::Image& fresh) const {
        if (image.body == Key::None) place(image, fresh, common_);
    }
    void introduce(scene::Body& body, const scene::Body& fresh) const { place(body, fresh, common_); }

    /// How much of the file's version of a record to take: all that the designer has left alone.
    enum class Take : std::uint8_t { Pose, Geometry, All };

    /// Becomes the file's version, but for its name and its pose.
    template <class Record>
    void replace(Record& record, const Record& fresh) {
        Record next = translated(fresh);
        next.key = record.key;
        next.id = record.id;
        if constexpr (requires { next.position; }) next.position = record.position, next.rotation = record.rotation;
        record = std::move(next);
    }

    void update(scene::Compound& compound, const scene::Compound& fresh, const Part& /*was*/, Take take) {
        if (take == Take::All) replace(compound, fresh);
    }

    void update(scene::Image& image, const scene::Image& fresh, const Part& was, Take take) {
        if (take == Take::All) replace(image, fresh);
        image.path = fresh.path;
        if (take == Take::Geometry) image.scale = fresh.scale;
        if (fresh.body == Key::None && image.body == Key::None) {
            follow(image, fresh, was);
        } else if (take != Take::Pose && resolve(fresh.body) == image.body) {
            place(image, fresh, Motion());
        }
    }

    void update(scene::Joint& joint, const scene::Joint& fresh, const Part& /*was*/, Take take) {
        if (take == Take::Pose) return;
        if (take == Take::All) replace(joint, fresh);
        joint.type = fresh.type;
        joint.min = fresh.min;
        joint.max = fresh.max;
        joint.phase = fresh.phase;
        joint.direction = fresh.direction;
        anchor(joint, fresh);
    }

    void update(scene::Body& body, const scene::Body& fresh, const Part& was, Take take) {
        const Transform oldPose = Transform::pose(body.position, body.rotation);
        follow(body, fresh, was);
        const Transform newPose = Transform::pose(body.position, body.rotation);
        // Redrawing an outline moves its centre, and what the designer pinned to it must not go along.
        const bool recentred =
            take != Take::Pose && !originsAreAuthored_ && newPose != oldPose && !hasSameSize(body, fresh, was);
        if (newPose != oldPose && !recentred) carryPins(body.key, newPose * oldPose.inverse());
        if (take == Take::Pose) return;

        const Transform back = recentred ? newPose.inverse() * oldPose : Transform();
        if (recentred) holdInPlace(body.key, back);
        if (take == Take::All) {
            const std::vector<scene::Shape> old = body.shapes;
            replace(body, fresh);
            for (scene::Shape& shape : body.shapes) {
                const auto twin = std::ranges::find(old, shape.id, &scene::Shape::id);
                if (!shape.id.empty() && twin != old.end()) shape.key = twin->key;
            }
            return;
        }
        MergedShapes merged = mergeShapes(body.shapes, translated(fresh).shapes, was.shapes, back);
        body.shapes = std::move(merged.shapes);
        if (merged.conflict)
            result_.notices.push_back(
                {{Kind::Body, body.key}, "you and the file both changed a shape, so it has both"});
    }

    /// Whether the file's shapes cover as much as they did, so that they have been moved rather than redrawn.
    static bool hasSameSize(const scene::Body& body, const scene::Body& fresh, const Part& was) {
        const std::set<Checksum> files(was.shapes.begin(), was.shapes.end());
        Aabb before;
        Aabb after;
        for (const scene::Shape& shape : body.shapes)
            if (files.contains(geometryChecksum(shape))) before.include(Figure::of(shape).bounds({}));
        for (const scene::Shape& shape : fresh.shapes) after.include(Figure::of(shape).bounds({}));
        return length(before.size() - after.size()) < 1e-3;
    }

    /// Moves the other ends of the designer's joints between the body and the world.
    void carryPins(Key body, const Transform& map) {
        for (const Ref ref : kin_.dependentsOf(body)) {
            if (fromFile_.contains(ref.key)) continue;
            level_.joints.update(ref.key, [&](scene::Joint& joint) {
                if (joint.type == scene::JointType::Pulley) return;
                for (const auto& [holder, point] : ends)
                    if (joint.*holder == scene::builtin::world) joint.*point = map.point(joint.*point);
            });
        }
    }

    void holdInPlace(Key body, const Transform& back) {
        for (const Ref ref : kin_.dependentsOf(body)) {
            if (fromFile_.contains(ref.key)) continue;
            level_.images.update(ref.key, [&](scene::Image& image) {
                image.position = back.point(image.position);
                image.rotation += angleOf(back.xAxis);
            });
            level_.joints.update(ref.key, [&](scene::Joint& joint) {
                for (const auto& [holder, point] : ends)
                    if (joint.*holder == body) joint.*point = back.point(joint.*point);
            });
        }
    }

    void anchor(scene::Joint& joint, const scene::Joint& fresh) {
        for (const auto& [holder, point] : ends) {
            joint.*holder = fresh.*holder == Key::None ? Key::None : resolve(fresh.*holder);
            joint.*point = fresh.*holder == scene::builtin::world ? common_.map.point(fresh.*point) : fresh.*point;
        }
    }

    void eraseLeftovers() {
        std::vector<Ref> gone;
        for (const auto& [name, part] : before_) {
            const auto now = after_.find(name);
            if ((now != after_.end() && now->second.key == part.key) || level_.idOf(part.key).empty()) continue;
            const Kind kind = level_.kindOf(part.key);
            gone.push_back({kind, part.key});
            result_.notices.push_back({{}, Notice{gone.back(), "removed, as it has left the file"}.message(level_)});
        }
        const Scene whole = level_;
        const Selection doomed(std::move(gone));
        if (!doomed.empty()) eraseRecords(level_, doomed);
        forEachPlacedList([&](auto list, Kind kind) {
            for (const auto& change : (level_.*list).changesSince(whole.*list)) {
                if (const Ref ref{kind, change.key}; !change.after && !doomed.contains(ref))
                    result_.notices.push_back({{}, Notice{ref, "removed with its body"}.message(whole)});
            }
        });
    }

    void carryOver(Notice notice) {
        if (notice.subject.kind == Kind::Shape) notice.subject = {Kind::Body, notice.subject.owner};
        if (notice.subject.kind != Kind::Space) {
            const auto known = keys_.find(notice.subject.key);
            if (known == keys_.end() || level_.idOf(known->second).empty()) return;
            notice.subject.key = known->second;
        }
        result_.notices.push_back(std::move(notice));
    }

    static constexpr std::array<std::pair<Key scene::Joint::*, Vec2 scene::Joint::*>, 4> ends{{
        {&scene::Joint::body1, &scene::Joint::anchor1},
        {&scene::Joint::body2, &scene::Joint::anchor2},
        {&scene::Joint::body3, &scene::Joint::anchor3},
        {&scene::Joint::body4, &scene::Joint::anchor4},
    }};

    Scene& level_;
    const Scene start_ = level_;
    const Imported& fresh_;
    Names names_;
    Kinship kin_;
    Parts before_;
    Parts after_;
    bool originsAreAuthored_;
    bool takesSettings_ = false;
    std::map<Key, Key> keys_; ///< From the file's scene to the level.
    std::set<Key> fromFile_;
    std::vector<Part*> asImported_; ///< Those that the designer has not changed.
    Motion common_;
    std::vector<Ref> merged_;
    Merged result_;
};

} // namespace

Merged mergeImport(Scene& level, scene::Import settings, const Imported& fresh) {
    Merger merger(level, settings, fresh);
    return merger.merge(std::move(settings));
}

} // namespace topple
