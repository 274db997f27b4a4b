#include "merging.h"

#include "figure.h"
#include "image_paths.h"
#include "names.h"
#include "text.h"
#include "transform.h"

namespace topple {
namespace {

/// What an Import remembers of one object of its file.
struct Part {
    Key key{};
    Vec2 position;
    double rotation = 0;
    std::size_t shapes = 1;
};

using Parts = std::map<std::string, Part>;

Parts partsOf(const scene::Import& import) {
    Parts parts;
    const auto read = [&]<class T>(const std::vector<scene::Property>& properties, T, const auto& store) {
        for (const auto& [name, value] : properties)
            if (const T* typed = std::get_if<T>(&value)) store(parts[name], *typed);
    };
    read(import.parts, Key(), [](Part& part, Key key) { part.key = key; });
    read(import.positions, Vec2(), [](Part& part, Vec2 position) { part.position = position; });
    read(import.rotations, 0.0, [](Part& part, double rotation) { part.rotation = rotation; });
    read(import.shapeCounts, 0.0,
         [](Part& part, double count) { part.shapes = static_cast<std::size_t>(std::clamp(count, 0.0, 1e9)); });
    return parts;
}

void remember(scene::Import& import, const Parts& parts) {
    import.parts = import.positions = import.rotations = import.shapeCounts = {};
    for (const auto& [name, part] : parts) {
        import.parts.push_back({name, part.key});
        if (part.position != Vec2()) import.positions.push_back({name, part.position});
        if (part.rotation != 0) import.rotations.push_back({name, part.rotation});
        if (part.shapes != 1) import.shapeCounts.push_back({name, static_cast<double>(part.shapes)});
    }
}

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

scene::Shape dressedLike(scene::Shape shape, const scene::Shape& model) {
    shape.material = model.material;
    shape.filter = model.filter;
    shape.sensor = model.sensor;
    shape.fluid = model.fluid;
    shape.group = model.group;
    shape.cbTypes = model.cbTypes;
    shape.custom = model.custom;
    shape.simplify = model.simplify;
    shape.decomposition = model.decomposition;
    return shape;
}

class Merger {
public:
    Merger(Scene& level, const scene::Import& settings, const Imported& fresh)
        : level_(level), fresh_(fresh), names_(level), before_(partsOf(settings)),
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
            const std::size_t count = ++votes[{std::round(shift.x), std::round(shift.y), std::round(motion.turn * 1e3)}];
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
            if ((keys_[key] = found) != Key::None) return;
            keys_[key] = level_.newKey();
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
        if (const Record* current = list.find(part.key)) {
            Record record = *current;
            update(record, fresh, before_.at(name));
            if (record != *current) list.set(std::move(record));
        } else {
            Record record = translated(fresh);
            record.key = part.key;
            record.id = names_.claim(kind, record.id);
            introduce(record, fresh);
            list.set(std::move(record));
        }
        merged_.push_back({kind, part.key});
        if constexpr (std::is_same_v<Record, scene::Body>) {
            part = {part.key, fresh.position, fresh.rotation, fresh.shapes.size()};
        } else if constexpr (std::is_same_v<Record, scene::Image>) {
            if (fresh.body == Key::None) part = {part.key, fresh.position, fresh.rotation};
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
    void introduce(scene::Body& body, const scene::Body& fresh) {
        place(body, fresh, common_);
        for (scene::Shape& shape : body.shapes) {
            shape.key = level_.newKey();
            if (!shape.id.empty()) shape.id = names_.claim(Kind::Shape, shape.id);
        }
    }

    static void update(scene::Compound& /*compound*/, const scene::Compound& /*fresh*/, const Part& /*was*/) {}

    void update(scene::Image& image, const scene::Image& fresh, const Part& was) const {
        const bool backdrop = fresh.body == Key::None;
        if (backdrop != (image.body == Key::None)) return; // The designer has attached or detached it.
        backdrop ? follow(image, fresh, was) : place(image, fresh, Motion());
        image.path = fresh.path;
        image.scale = fresh.scale;
    }

    void update(scene::Joint& joint, const scene::Joint& fresh, const Part& /*was*/) {
        const bool hasLengths = fresh.type == scene::JointType::Distance || fresh.type == scene::JointType::Pulley;
        if (hasLengths || joint.type != fresh.type) joint.min = fresh.min, joint.max = fresh.max;
        joint.type = fresh.type;
        joint.phase = fresh.phase;
        joint.direction = fresh.direction;
        anchor(joint, fresh);
    }

    void update(scene::Body& body, const scene::Body& fresh, const Part& was) {
        const Transform oldPose = Transform::pose(body.position, body.rotation);
        follow(body, fresh, was);
        const std::span<const scene::Shape> old(body.shapes.data(), std::min(was.shapes, body.shapes.size()));
        std::vector<scene::Shape> shapes = redrawn(old, fresh);
        const auto theirs = static_cast<std::ptrdiff_t>(shapes.size());
        shapes.insert(shapes.end(), body.shapes.begin() + std::ssize(old), body.shapes.end());

        // Redrawing an outline moves its centre, and what the designer pinned to it must not go along.
        const Transform newPose = Transform::pose(body.position, body.rotation);
        if (!originsAreAuthored_ && newPose != oldPose && !looksTheSame(old, fresh.shapes)) {
            const Transform back = newPose.inverse() * oldPose;
            std::for_each(shapes.begin() + theirs, shapes.end(), [&](scene::Shape& shape) { bake(shape, back); });
            holdInPlace(body.key, back);
        }
        body.shapes = std::move(shapes);
    }

    static bool looksTheSame(std::span<const scene::Shape> old, std::span<const scene::Shape> fresh) {
        return std::ranges::equal(old, fresh, [](const scene::Shape& a, const scene::Shape& b) {
            return sameGeometry(a, b) || length(Figure::of(a).bounds({}).size() - Figure::of(b).bounds({}).size()) < 1e-3;
        });
    }

    /// The file's shapes, each with the settings of the one that it replaces, or else of the last.
    std::vector<scene::Shape> redrawn(std::span<const scene::Shape> old, const scene::Body& fresh) {
        std::vector<scene::Shape> shapes;
        for (const scene::Shape& shape : fresh.shapes) {
            const std::size_t index = shapes.size();
            shapes.push_back(old.empty() ? translated(shape) : dressedLike(shape, old[std::min(index, old.size() - 1)]));
            shapes.back().key = index < old.size() ? old[index].key : level_.newKey();
            shapes.back().id = index < old.size() ? old[index].id : "";
        }
        return shapes;
    }

    void holdInPlace(Key body, const Transform& back) {
        for (const Ref ref : kin_.dependentsOf(body)) {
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
        for (const auto& change : level_.joints.changesSince(whole.joints)) {
            if (const Ref ref{Kind::Joint, change.key}; !change.after && !doomed.contains(ref))
                result_.notices.push_back({{}, Notice{ref, "removed with its body"}.message(whole)});
        }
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
    const Imported& fresh_;
    Names names_;
    Kinship kin_;
    Parts before_;
    Parts after_;
    bool originsAreAuthored_;
    bool takesSettings_ = false;
    std::map<Key, Key> keys_; ///< From the file's scene to the level.
    Motion common_;
    std::vector<Ref> merged_;
    Merged result_;
};

} // namespace

Merged mergeImport(Scene& level, scene::Import settings, const Imported& fresh) {
    Merger merger(level, settings, fresh);
    return merger.merge(std::move(settings));
}

scene::Import importSettingsFor(const Scene& level, const std::filesystem::path& file, scene::ImportType type) {
    const std::string path = absoluteImagePath(toText(file), {});
    const auto known = std::ranges::find(level.imports, path, &scene::Import::path);
    if (known != level.imports.end() && known->type == type) return *known;
    const std::string name = toText(file.filename());
    return {.id = scene::checkId(Kind::Import, name).empty() ? name : "import", .type = type, .path = path};
}

std::filesystem::path artFolderFor(const scene::Import& settings, const std::filesystem::path& levelFile) {
    const std::filesystem::path source = fileOf(settings.path);
    const std::filesystem::path beside = levelFile.empty() ? source : std::filesystem::absolute(levelFile);
    return beside.parent_path() / fileOf(toText(source.stem()) + "-art");
}

} // namespace topple
