#include "level_problems.h"

#include "behaviours.h"
#include "image_paths.h"
#include "joint_ends.h"
#include "listener_matches.h"
#include "problems.h"
#include "records.h"
#include "rule_problems.h"
#include "text.h"

#include <topple/level.h>

#include <cmath>
#include <numbers>

namespace topple {
namespace {

// Anything less is put right in a step or two, unseen.
constexpr double slackPixels = 0.5;
constexpr double slackRadians = 0.01;

std::string inTenths(double value) {
    const long long tenths = std::llround(std::min(value, 1e15) * 10);
    return std::to_string(tenths / 10) + (tenths % 10 == 0 ? "" : "." + std::to_string(tenths % 10));
}

Ref refOf(const scene::Problem& problem) {
    return problem.kind == Kind::Shape ? Ref{Kind::Shape, problem.shape, problem.key} : Ref{problem.kind, problem.key};
}

/// How a joint that is off by `error` starts out of place, or "". A spring is meant to be stretched.
std::string violationOf(const Scene& scene, const scene::Joint& joint, double error) {
    using Type = scene::JointType;
    if (!joint.active || !joint.stiff || joint.type == Type::Motor) return {};
    const auto degrees = [](double radians) { return inTenths(radians * 180 / std::numbers::pi) + "°"; };
    if (joint.type == Type::Angle)
        return error > slackRadians ? "it starts " + degrees(error) + " outside its limits" : "";
    if (joint.type == Type::Pivot || joint.type == Type::Weld) {
        const std::vector<Vec2> anchors = placesOf(scene, joint);
        const double gap = length(anchors[1] - anchors[0]);
        if (gap > slackPixels) return "its anchors start " + inTenths(gap) + " px apart";
        const double twist = std::abs(rotationOf(scene, joint.body2) - rotationOf(scene, joint.body1) - joint.phase);
        return joint.type == Type::Weld && twist > slackRadians ? "it starts " + degrees(twist) + " off its phase" : "";
    }
    if (error <= slackPixels) return {};
    return "it starts " + inTenths(error) + (joint.type == Type::Symbolic ? "" : " px") + " outside its limits";
}

/// A Level stops at the first record that it refuses. So that the engine's own rules can find them all, records are
/// placed one at a time, and those at fault are mended or taken out of a copy until the rest can be placed together.
class Examination {
public:
    Examination(const Scene& scene, std::filesystem::path file, std::stop_token stop)
        : scene_(scene), file_(std::move(file)), sound_(scene), stop_(std::move(stop)) {}

    std::vector<LevelProblem> run() {
        checkLinks();
        checkTests();
        checkImages();
        checkScripts();
        checkListeners();
        findRuleProblems(scene_, problems_);
        checkJoints();
        if (!stop_.stop_requested()) checkBodies();
        std::ranges::stable_sort(problems_, {}, &LevelProblem::severity);
        return std::move(problems_);
    }

private:
    void checkLinks() {
        std::vector<scene::Problem> broken = scene::findBrokenLinks(scene_);
        for (const scene::Problem& link : broken)
            problems_.push_back({Severity::Error, refOf(link), link.id, link.field, link.cause});
        // Cutting a chain of parents that is too long may leave a tail that still is.
        for (; !broken.empty(); broken = scene::findBrokenLinks(sound_))
            for (const scene::Problem& link : broken) cut(link);
    }

    void checkTests() {
        for (const scene::Problem& fault : scene::findBrokenTests(scene_))
            problems_.push_back({Severity::Warning, refOf(fault), fault.id, fault.field, fault.cause});
    }

    void cut(const scene::Problem& link) {
        if (link.kind == Kind::Joint) return sound_.joints.erase(link.key);
        if (link.kind == Kind::Rule) return sound_.rules.erase(link.key);
        if (link.kind == Kind::Listener) return sound_.listeners.erase(link.key);
        changeField(sound_, refOf(link), link.field, [](const scene::Value& value) {
            return std::visit([]<class Held>(const Held&) { return scene::Value(Held()); }, value);
        });
    }

    /// Places `sample`, in which only the record `ref` can be at fault, and hands it to `look`.
    /// If it is refused, reports why and returns false.
    bool tryAlone(const Scene& sample, Ref ref, const std::string& id,
                  const std::function<void(const Level&)>& look = {}) {
        try {
            const Level level(scratch_, sample);
            if (look) look(level);
            level.removeFrom(scratch_);
            return true;
        } catch (const Error& error) {
            LevelProblem problem{Severity::Error, ref, id};
            const std::string_view said = error.what();
            const std::string naming = problem.message();
            problem.cause = said.substr(said.starts_with(naming) ? naming.size() : 0);
            problems_.push_back(std::move(problem));
            return false;
        }
    }

    /// Reports a file once, however many images share it, since relinking one mends them all.
    void checkImages() {
        std::set<std::string_view> seen;
        for (const scene::Image& image : scene_.images) {
            std::error_code absent;
            if (!seen.insert(image.path).second || is_regular_file(fileOf(image.path), absent)) continue;
            problems_.push_back({Severity::Warning,
                                 {Kind::Image, image.key},
                                 image.id,
                                 "path",
                                 image.path.empty() ? "it names no file" : "there is no file " + image.path});
        }
    }

    void checkScripts() {
        for (const scene::Behaviour& behaviour : scene_.behaviours) {
            const auto report = [&](const std::string& cause) {
                problems_.push_back(
                    {Severity::Warning, {Kind::Behaviour, behaviour.key}, behaviour.id, "script", cause});
            };
            if (std::error_code absent; !is_regular_file(fileOf(behaviour.script), absent))
                report(behaviour.script.empty() ? "it names no file" : "there is no file " + behaviour.script);
            else if (!mayRun(behaviour, file_))
                report("it is outside the level's folder, so it will not run");
        }
    }

    void checkListeners() {
        sound_.rules = {}; // They may name what is about to be left out.
        const ListenerMatches matches(scene_);
        const auto listeners = sound_.listeners;
        for (const scene::Listener& listener : listeners) {
            const Ref ref{Kind::Listener, listener.key};
            const auto check = [&](const scene::Options& options, const char* field) {
                if (matches.any(listener, options)) return;
                problems_.push_back({Severity::Warning, ref, listener.id, field,
                                     options.include.empty() ? "it includes no CbType, so it is never called"
                                                             : "nothing in the level matches, so it is never called"});
            };
            check(listener.options1, "options1.include");
            if (hearsOfPairs(listener)) check(listener.options2, "options2.include");

            scene::Listener bare = listener;
            bare.options1 = bare.options2 = {};
            Scene sample;
            sample.listeners.set(std::move(bare));
            if (!tryAlone(sample, ref, listener.id)) sound_.listeners.erase(listener.key);
        }
    }

    /// Clears the record's references to whatever the sample lacks.
    template <class Record>
    static void keepReferencesTo(const Scene& sample, Record& record) {
        scene::replaceReferences(record, [&](Key key) { return sample.idOf(key).empty() ? Key::None : key; });
    }

    /// The joint, on stand-ins for its bodies that cannot be at fault themselves.
    Scene sampleOf(scene::Joint joint) const {
        Scene sample;
        for (const JointEnd& end : endsOf(joint)) {
            if (const scene::Body* body = scene_.bodies.find(end.body)) {
                sample.bodies.set({.key = body->key,
                                   .id = body->id,
                                   .type = body->type,
                                   .position = body->position,
                                   .rotation = body->rotation,
                                   .mass = 1,
                                   .inertia = 1});
            }
        }
        keepReferencesTo(sample, joint);
        sample.joints.set(std::move(joint));
        return sample;
    }

    void checkJoints() {
        const auto joints = sound_.joints;
        for (const scene::Joint& joint : joints) {
            if (stop_.stop_requested()) return;
            const Ref ref{Kind::Joint, joint.key};
            const bool placed = tryAlone(sampleOf(joint), ref, joint.id, [&](const Level& level) {
                std::string cause = violationOf(scene_, joint, scratch_[level.joint(joint.key)].error());
                if (!cause.empty()) problems_.push_back({Severity::Warning, ref, joint.id, "", std::move(cause)});
            });
            if (!placed) sound_.joints.erase(joint.key);
        }
    }

    /// The body, with only what bears on its geometry and mass.
    Scene sampleOf(scene::Body body) const {
        Scene sample{.materials = scene_.materials, .fluids = scene_.fluids, .baked = scene_.baked};
        keepReferencesTo(sample, body);
        sample.bodies.set(std::move(body));
        return sample;
    }

    void checkBodies() {
        // Usually none is at fault, and placing them all is the quickest way to know it.
        if (placeAndCheckOverlaps().empty()) return;
        std::vector<Ref> refused;
        for (const scene::Body& body : sound_.bodies) {
            if (stop_.stop_requested()) return;
            if (const Ref ref{Kind::Body, body.key}; !tryAlone(sampleOf(body), ref, body.id)) refused.push_back(ref);
        }
        eraseRecords(sound_, Selection(std::move(refused)));
        if (std::string refusal = placeAndCheckOverlaps(); !refusal.empty())
            problems_.push_back({.cause = std::move(refusal)});
    }

    /// Returns why the level was refused, or "".
    std::string placeAndCheckOverlaps() {
        try {
            Space space(sound_.space.properties);
            const Level level(space, sound_);
            const ListenerMatches matches(sound_);
            for (const scene::Body& body : sound_.bodies) {
                if (stop_.stop_requested()) break;
                if (body.type == BodyType::Dynamic) checkOverlaps(space, level, matches, body);
            }
            return {};
        } catch (const Error& error) {
            return error.what();
        }
    }

    /// Reports only one for a body, so that a heap of n bodies gives fewer than n problems.
    void checkOverlaps(const Space& space, const Level& level, const ListenerMatches& matches,
                       const scene::Body& body) {
        for (const ShapeId theirs : space.shapesTouching(level.body(body.key))) {
            const scene::Body& other = *sound_.bodies.find(level.keyOf(space[theirs].body()));
            const bool later = sound_.bodies.indexOf(other.key) > sound_.bodies.indexOf(body.key);
            if (later && other.type == BodyType::Dynamic) continue;
            for (const scene::Shape& shape : body.shapes) {
                const ShapeId ours = level.shape(shape.key);
                if (space.interaction(ours, theirs).type != InteractionType::Collision) continue;
                const double depth = -space.distance(ours, theirs).distance;
                if (depth <= slackPixels ||
                    matches.mayPass({Kind::Shape, shape.key, body.key}, {Kind::Shape, level.keyOf(theirs), other.key}))
                    continue;
                problems_.push_back({.severity = Severity::Warning,
                                     .ref = {Kind::Body, body.key},
                                     .id = body.id,
                                     .cause = "it starts " + inTenths(depth) + " px inside " + inQuotes(other.id)});
                return;
            }
        }
    }

    const Scene& scene_;
    std::filesystem::path file_;
    Scene sound_; ///< Less what has been found at fault so far.
    std::stop_token stop_;
    Space scratch_;
    std::vector<LevelProblem> problems_;
};

} // namespace

std::string LevelProblem::message() const {
    return scene::Problem{.kind = ref.kind, .id = id, .field = field, .cause = cause}.message();
}

std::vector<LevelProblem> findProblems(const Scene& scene, const std::filesystem::path& file,
                                       const std::stop_token& stop) {
    return Examination(scene, file, stop).run();
}

} // namespace topple
