#include "level_builder.h"
#include "scene_changes.h"

#include <atomic>
#include <map>
#include <set>
#include <tuple>

namespace topple {
namespace {

using scene::Change;
using scene::Key;

template <class Record>
using Changes = std::vector<Change<Record>>;

bool isUnchanged(const scene::Shape& a, const scene::Shape& b) {
    return a.key == b.key && scene::sameGeometry(a, b);
}

bool isReshaped(const Change<scene::Body>& change) {
    return change.before && change.after &&
           !std::ranges::equal(change.before->shapes, change.after->shapes, isUnchanged);
}

bool samePose(const scene::Body& a, const scene::Body& b) {
    return a.position == b.position && a.rotation == b.rotation;
}

const scene::Shape* findShape(const scene::Body& body, Key key) {
    const auto found = std::ranges::find(body.shapes, key, &scene::Shape::key);
    return found == body.shapes.end() ? nullptr : &*found;
}

/// How a body lay and moved before its shapes changed.
struct RigidMotion {
    Pose pose;
    Vec2 center;
    Vec2 velocity;
    double angularVel = 0;

    /// Sets a body going as though it had been part of that one.
    void passTo(Body body) const {
        if (body.type() == BodyType::Static) return;
        body.setVelocity(velocity + perp(body.center() - center) * angularVel);
        body.setAngularVel(angularVel);
    }
};

} // namespace

/// Works out what an update touches, tries that in a Space of its own, and only then changes the real one.
class Level::Updater {
public:
    Updater(Space& space, const Index& index, const Scene& before, const Scene& after)
        : space_(space),
          before_(before),
          after_(scene::withKeysAbove(index.scene.lastKey, before, after)),
          next_(index.scene) {
        scene::applyChanges(next_, before_, after_);
        cbTypes_ = changesIn(index.cbTypes, &Scene::cbTypes);
        groups_ = changesIn(index.groups, &Scene::groups);
        compounds_ = changesIn(index.compounds, &Scene::compounds);
        bodies_ = changesIn(index.bodies, &Scene::bodies);
        joints_ = changesIn(index.joints, &Scene::joints);
        listeners_ = changesIn(index.listeners, &Scene::listeners);
        keepStartingState(index.scene);
        addUsersOfLibrary(index);
        if (const auto problems = scene::findBrokenLinks(next_, index.scene); !problems.empty())
            throw Error(problems.front().message());
        rehearse(index);
    }

    void apply(Index& index) {
        Builder builder(space_, index, next_);
        if (before_.space.properties != after_.space.properties) {
            SpaceDef def = after_.space.properties;
            if (def.gravity == before_.space.properties.gravity) def.gravity = space_.gravity();
            space_.set(def);
        }
        placeHolders(builder, index);
        // First, because a shape may be passing from one body to another.
        for (const auto& change : bodies_) stripBody(index, change);
        for (const auto& change : bodies_) {
            if (change.after) change.before ? changeBody(builder, index, change) : addBody(builder, index, change);
        }
        for (const auto& change : joints_) changeJoint(builder, index, change);
        for (const auto& change : listeners_) {
            if (change.before && index.listeners.owns(change.key)) space_.remove(index.listeners[change.key]);
            index.listeners.forget(change.key);
            if (change.after) builder.addListener(*change.after);
        }
        removeEach(index.bodies, bodies_, [&](BodyId body) { space_.remove(body); });
        removeEach(index.compounds, compounds_, [&](CompoundId compound) { space_[compound].breakApart(); });
        removeEach(index.groups, groups_, [&](GroupId group) { space_.remove(group); });
        removeEach(index.cbTypes, cbTypes_, [](CbType) {});
        index.scene = next_;
    }

private:
    /// Leaves out what is the same after all, and what the Space no longer has.
    template <class Table, class Record>
    Changes<Record> changesIn(const Table& table, scene::List<Record> Scene::* list) const {
        Changes<Record> changes = (after_.*list).changesSince(before_.*list);
        std::erase_if(changes, [&](const Change<Record>& change) {
            if (!change.before) return false;
            if (change.after && *change.before == *change.after) return true;
            if constexpr (std::is_same_v<Record, scene::CbType>) {
                return false;
            } else {
                return !space_.contains(table[change.key]);
            }
        });
        return changes;
    }

    /// `before` may show the level in motion, which is no part of the change.
    void keepStartingState(const Scene& placed) {
        const auto keep = [&](auto list, const auto& change, auto... members) {
            const auto* start = (placed.*list).find(change.key);
            if (!start || !change.before || !change.after) return;
            (next_.*list).update(change.key, [&](auto& record) {
                ((record.*members = change.before->*members == record.*members ? start->*members : record.*members),
                 ...);
            });
        };
        using Record = scene::Body;
        for (const auto& change : bodies_)
            keep(&Scene::bodies, change, &Record::position, &Record::rotation, &Record::velocity, &Record::angularVel,
                 &Record::z);
        for (const auto& change : joints_) keep(&Scene::joints, change, &scene::Joint::active);
    }

    void addUsersOfLibrary(const Index& index) {
        if (before_.materials == after_.materials && before_.filters == after_.filters &&
            before_.fluids == after_.fluids)
            return;
        std::set<Key> listed;
        for (const auto& change : bodies_) listed.insert(change.key);
        const auto isAffected = [&](const scene::Shape& it) {
            return substanceOf(before_, it) != substanceOf(next_, it);
        };
        for (const scene::Body& body : next_.bodies) {
            if (listed.contains(body.key) || !space_.contains(index.bodies[body.key])) continue;
            if (std::ranges::any_of(body.shapes, isAffected)) bodies_.push_back({body.key, &body, &body, false});
        }
    }

    /// Throws what the Space would, by placing only what has changed, with the joints and bodies next to it.
    void rehearse(const Index& index) const {
        Scene part = next_;
        part.compounds = {};
        part.bodies = {};
        part.joints = {};
        part.listeners = {};
        for (const auto& change : listeners_) {
            if (change.after) part.listeners.set(*change.after);
        }
        for (const auto& change : compounds_) {
            for (const auto* it = change.after; it && !part.compounds.find(it->key);
                 it = next_.compounds.find(it->parent))
                part.compounds.set(*it);
        }
        for (const auto& change : bodies_) {
            if (!change.after) continue;
            part.bodies.set(*change.after);
            if (!change.before || change.before->type == change.after->type) continue;
            for (const JointId held : space_[index.bodies[change.key]].joints()) {
                const scene::Joint* joint = next_.joints.find(index.joints.keyOf(held));
                if (joint && space_[held].active()) part.joints.set(*joint);
            }
        }
        for (const auto& change : joints_) {
            if (change.after) part.joints.set(*change.after);
        }
        for (const scene::Joint& joint : scene::List(part.joints)) {
            scene::forEachReference(joint, [&](const scene::FieldInfo& field, Key key) {
                if (field.target != scene::Kind::Body || key == scene::builtin::world || part.bodies.find(key)) return;
                if (!next_.bodies.find(key) || !space_.contains(index.bodies[key])) return part.joints.erase(joint.key);
                // A stand-in: only its type matters to the joint.
                part.bodies.set({.key = key, .type = space_[index.bodies[key]].type(), .mass = 1, .inertia = 1});
            });
        }
        Space stage(next_.space.properties);
        Index cast{.offset = index.offset};
        Builder(stage, cast, part).build();
    }

    /// Adds and changes tags, groups and compounds. Parents come last, so that no cycle forms on the way.
    void placeHolders(Builder& builder, Index& index) {
        for (const auto& [key, was, now, moved] : cbTypes_) {
            if (now) was ? index.cbTypes.rename(key, now->id) : builder.addCbType(*now);
        }
        for (const auto& [key, was, now, moved] : groups_) {
            if (!now) continue;
            was ? index.groups.rename(key, now->id) : builder.addGroup(*now);
            space_[index.groups[key]].setIgnore(now->ignore);
            space_[index.groups[key]].setParent({});
        }
        for (const auto& [key, was, now, moved] : compounds_) {
            if (!now) continue;
            was ? index.compounds.rename(key, now->id) : builder.addCompound(*now);
            Compound compound = space_[index.compounds[key]];
            if (was && was->group != now->group) compound.setGroup(builder.groupOf(now->group));
            if (was && was->cbTypes != now->cbTypes) compound.setCbTypes(builder.tags(now->cbTypes));
            if (was && was->parent != now->parent) compound.setParent({});
        }
        for (const auto& change : groups_) {
            if (change.after) builder.nestGroup(*change.after);
        }
        for (const auto& change : compounds_) {
            if (change.after) builder.nestCompound(*change.after);
        }
    }

    /// Takes away the shapes that a body loses. A static one is let go until `changeBody`, if it must move or change.
    void stripBody(Index& index, const Change<scene::Body>& change) {
        if (!change.before) return;
        Body body = space_[index.bodies[change.key]];
        const bool reshaped = isReshaped(change);
        if (reshaped) {
            reshaped_.emplace(
                change.key,
                RigidMotion{{body.position(), body.rotation()}, body.center(), body.velocity(), body.angularVel()});
        }
        if (change.after && body.type() == BodyType::Static && (reshaped || !samePose(*change.before, *change.after))) {
            body.setType(BodyType::Kinematic);
            loosened_.insert(change.key);
        }
        for (const scene::Shape& shape : change.before->shapes) {
            if (change.after && findShape(*change.after, shape.key)) continue;
            if (change.after && space_.contains(index.shapes[shape.key])) space_.remove(index.shapes[shape.key]);
            index.shapes.forget(shape.key);
        }
    }

    void addBody(Builder& builder, const Index& index, const Change<scene::Body>& change) {
        const auto whole = std::ranges::find_if(
            reshaped_, [&](const auto& it) { return samePose(*before_.bodies.find(it.first), *change.after); });
        if (whole == reshaped_.end()) return builder.addBody(*change.after);
        scene::Body piece = *change.after;
        piece.position = whole->second.pose.position - index.offset;
        piece.rotation = whole->second.pose.rotation;
        builder.addBody(piece);
        whole->second.passTo(space_[index.bodies[change.key]]);
    }

    void changeShapes(const Builder& builder, Index& index, const Change<scene::Body>& change) {
        for (std::size_t i = 0; i < change.after->shapes.size(); ++i) {
            const scene::Shape& now = change.after->shapes[i];
            const scene::Shape* was = findShape(*change.before, now.key);
            const std::string name = scene::shapeName(*change.after, i);
            if (!was) {
                index.shapes.add(now.key, name, space_[index.bodies[change.key]].addShape(builder.shapeDef(now)));
                continue;
            }
            index.shapes.rename(now.key, name);
            if (!space_.contains(index.shapes[now.key])) continue;
            Shape shape = space_[index.shapes[now.key]];
            const auto [oldMaterial, oldFilter, oldFluid] = substanceOf(before_, *was);
            const auto [material, filter, fluid] = substanceOf(next_, now);
            if (!isUnchanged(*was, now)) shape.setGeometry(builder.geometryOf(now));
            if (material != oldMaterial) shape.setMaterial(material);
            if (filter != oldFilter) shape.setFilter(filter);
            if (fluid != oldFluid) shape.setFluid(fluid);
            if (now.sensor != was->sensor) shape.setSensor(now.sensor);
            if (now.group != was->group) shape.setGroup(builder.groupOf(now.group));
            if (now.cbTypes != was->cbTypes) shape.setCbTypes(builder.tags(now.cbTypes));
        }
    }

    void changeBody(const Builder& builder, Index& index, const Change<scene::Body>& change) {
        using Record = scene::Body;
        const Record& was = *change.before;
        const Record& now = *change.after;
        Body body = space_[index.bodies[change.key]];
        index.bodies.rename(change.key, now.id);
        changeShapes(builder, index, change);
        if (now.position != was.position) body.setPosition(now.position + index.offset);
        if (now.rotation != was.rotation) body.setRotation(now.rotation);
        const bool retyped = now.type != was.type;
        if (retyped || loosened_.contains(change.key)) body.setType(retyped ? now.type : BodyType::Static);
        if (const auto motion = reshaped_.find(change.key); motion != reshaped_.end()) motion->second.passTo(body);

        const auto follow = [&](auto member, auto set, bool regardless = false) {
            if (regardless || now.*member != was.*member) (body.*set)(now.*member);
        };
        if (body.type() != BodyType::Static) {
            follow(&Record::velocity, &Body::setVelocity);
            follow(&Record::angularVel, &Body::setAngularVel);
        }
        if (body.type() == BodyType::Dynamic) {
            follow(&Record::force, &Body::setForce, retyped);
            follow(&Record::torque, &Body::setTorque, retyped);
        }
        follow(&Record::surfaceVel, &Body::setSurfaceVel);
        follow(&Record::kinematicVel, &Body::setKinematicVel);
        follow(&Record::kinAngVel, &Body::setKinAngVel);
        follow(&Record::allowMovement, &Body::setAllowMovement);
        follow(&Record::allowRotation, &Body::setAllowRotation);
        follow(&Record::bullet, &Body::setBullet);
        follow(&Record::disableCCD, &Body::setDisableCCD);
        follow(&Record::gravityScale, &Body::setGravityScale);
        follow(&Record::mass, &Body::setMass);
        follow(&Record::inertia, &Body::setInertia);
        if (now.compound != was.compound) body.setCompound(builder.compoundOf(now.compound));
        if (now.group != was.group) body.setGroup(builder.groupOf(now.group));
        if (now.cbTypes != was.cbTypes) body.setCbTypes(builder.tags(now.cbTypes));
    }

    void changeJoint(Builder& builder, Index& index, const Change<scene::Joint>& change) {
        bool holds = change.after != nullptr;
        if (holds) {
            scene::forEachReference(*change.after, [&](const scene::FieldInfo& field, Key key) {
                holds = holds && (field.target != scene::Kind::Body || space_.contains(index.bodies[key]));
            });
        }
        if (!holds) {
            if (change.before) space_.remove(index.joints[change.key]);
            return index.joints.forget(change.key);
        }
        if (!change.before) return builder.addJoint(*change.after);

        const scene::Joint& was = *change.before;
        const scene::Joint& now = *change.after;
        Joint joint = space_[index.joints[change.key]];
        index.joints.rename(change.key, now.id);
        // Rules and games set a running joint's rate, limits, strength and switch, which stay unless they are changed.
        Constraint constraint = builder.constraintOf(now);
        std::visit(
            [&]<class Kind>(Kind& kind) {
                const Kind* running = std::get_if<Kind>(&joint.constraint());
                if constexpr (requires { kind.rate; }) {
                    if (running && now.rate == was.rate) kind.rate = running->rate;
                } else if constexpr (requires { kind.min; }) {
                    if (running && now.min == was.min && now.max == was.max)
                        std::tie(kind.min, kind.max) = std::pair(running->min, running->max);
                }
            },
            constraint);
        JointSettings settings = builder.settingsOf(now);
        if (now.active == was.active) settings.active = joint.active();
        if (now.maxForce == was.maxForce) settings.maxForce = joint.settings().maxForce;
        settings.userData = joint.settings().userData;
        joint.set(constraint);
        joint.setSettings(settings);
    }

    template <class Table, class Record, class Remove>
    static void removeEach(Table& table, const Changes<Record>& changes, const Remove& remove) {
        for (const Change<Record>& change : changes) {
            if (change.after) continue;
            remove(table[change.key]);
            table.forget(change.key);
        }
    }

    Space& space_;
    Scene before_;
    Scene after_;
    Scene next_; ///< The level's scene, once it has been updated.
    Changes<scene::CbType> cbTypes_;
    Changes<scene::Group> groups_;
    Changes<scene::Compound> compounds_;
    Changes<scene::Body> bodies_;
    Changes<scene::Joint> joints_;
    Changes<scene::Listener> listeners_;
    std::map<Key, RigidMotion> reshaped_;
    std::set<Key> loosened_;
};

void Level::update(Space& space, const Scene& before, const Scene& after) {
    Updater updater(space, *index_, before, after);
    if (index_.use_count() > 1) index_ = std::make_shared<Index>(*index_);
    // The last other owner may have been reading it on another thread.
    std::atomic_thread_fence(std::memory_order_acquire);
    updater.apply(*index_);
}

} // namespace topple
