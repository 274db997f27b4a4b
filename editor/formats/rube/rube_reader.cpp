#include "codecs.h"
#include "files.h"
#include "fixture_reader.h"
#include "image_file.h"
#include "image_paths.h"
#include "joint_reader.h"
#include "scene_limits.h"
#include "text.h"
#include "transform.h"

#include <fmt/core.h>

#include <array>

namespace topple::rube {
namespace {

BodyType typeOf(const Node& body) {
    constexpr std::array types{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic};
    return types[body.index("type", types.size(), "types of body")];
}

std::pair<double, double> dampingOf(const Node& body) {
    return {std::max(0.0, body.number("linearDamping")), std::max(0.0, body.number("angularDamping"))};
}

class Reader {
public:
    Reader(ImportJob& job, JsonValue root)
        : job_(job), units_{job.settings().pixelsPerMetre}, world_(root, units_), fixtures_(job, world_, units_) {}

    void read() && {
        const std::vector<Node> bodies = world_.children("body");
        readWorld(bodies);
        for (const Node& body : bodies) bodies_.push_back({readBody(body), body.flag("active", true)});
        fixtures_.finish();
        readJoints(job_, world_, units_, bodies_, [&](const Node& node) { return compoundOf(node); });
        std::vector<std::pair<double, Node>> images;
        for (const Node& image : world_.children("image")) images.emplace_back(image.number("renderOrder"), image);
        std::ranges::stable_sort(images, {}, &std::pair<double, Node>::first);
        for (const auto& image : images) readImage(image.second);
    }

private:
    void readWorld(const std::vector<Node>& bodies) {
        scene::Settings& space = job_.scene().space;
        space.properties.gravity = world_.point("gravity");
        space.properties.sleep = world_.flag("allowSleep");
        if (const double rate = world_.number("stepsPerSecond"); rate > 0) space.stepRate = std::clamp(rate, 0.1, 1e6);
        space.custom = world_.properties(job_);

        // Drag is the whole level's, so it is what most bodies have.
        std::map<std::pair<double, double>, int> votes{{{0, 0}, 0}};
        for (const Node& body : bodies)
            if (typeOf(body) == BodyType::Dynamic && !body.flag("fixedRotation")) ++votes[dampingOf(body)];
        std::tie(space.properties.linearDrag, space.properties.angularDrag) =
            std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
        if (const std::string fault = faultIn(space); !fault.empty()) world_.fail(fault);
    }

    Key compoundOf(const Node& node) {
        const std::string path = node.text("path");
        if (static_cast<std::size_t>(std::ranges::count(path, '/')) >= scene::limits::nesting)
            node.fail(fmt::format("its path is over {} deep", scene::limits::nesting));
        Key parent{};
        for (std::size_t from = 0, to = 0; from < path.size(); from = to + 1) {
            to = std::min(path.find('/', from), path.size());
            const std::string name = path.substr(from, to - from);
            Key& compound = compounds_[{parent, name}];
            if (compound == Key::None)
                compound = job_.add(scene::Compound{.id = name, .parent = parent}, "path " + path.substr(0, to)).key;
            parent = compound;
        }
        return parent;
    }

    Key readBody(const Node& node) {
        Fixtures fixtures = fixtures_.read(node);
        scene::Body body{.id = node.text("name"), .type = typeOf(node), .position = node.point("position")};
        body.rotation = node.angle("angle");
        body.custom = node.properties(job_, &body.cbTypes);
        body.shapes = std::move(fixtures.shapes);
        if (body == scene::Body{.id = "world", .type = BodyType::Static}) return scene::builtin::world;

        body.compound = compoundOf(node);
        if (!node.flag("active", true)) {
            body.type = BodyType::Static;
            fixtures.notices.insert("it is inactive in the file, so here it is static and touches nothing");
        }
        if (body.type != BodyType::Static) {
            body.velocity = node.point("linearVelocity");
            body.angularVel = node.angle("angularVelocity");
        }
        if (body.type == BodyType::Dynamic) readDynamics(node, fixtures.mass, body, fixtures.notices);
        const Ref ref = job_.add(std::move(body), node.part("body"));
        for (const std::string& text : fixtures.notices) job_.notice(ref, text);
        return ref.key;
    }

    void readDynamics(const Node& node, const Mass& ofShapes, scene::Body& body, std::set<std::string>& notices) {
        body.bullet = node.flag("bullet");
        body.gravityScale = node.number("gravityScale", 1);
        body.allowRotation = !node.flag("fixedRotation");
        // Loaders set the velocity before the mass, when Box2D takes it for the origin's.
        body.velocity += perp(rotate(ofShapes.center, body.rotation)) * body.angularVel;
        readMass(node, ofShapes, body, notices);

        const SpaceDef& space = job_.scene().space.properties;
        const auto [linear, angular] = dampingOf(node);
        if (linear != space.linearDrag || (body.allowRotation && angular != space.angularDrag))
            notices.insert(
                fmt::format("it has the level's drag, not its own damping of {:g} and {:g}", linear, angular));
        if (!node.flag("awake")) notices.insert("it is asleep in the file, but starts awake here");
    }

    /// Mass and inertia are left to follow the shapes, unless the file's differ.
    void readMass(const Node& node, const Mass& ofShapes, scene::Body& body, std::set<std::string>& notices) const {
        const double stated = node.number("massData-mass");
        if (stated <= 0 && ofShapes.mass > 0) {
            notices.insert("the file gives it no mass, so it has that of its shapes; RUBE's loaders give it 1 kg");
            return;
        }
        constexpr double leeway = 1e-3, rounding = 1e-6;
        const double mass = stated > 0 ? stated : 1;
        if (std::abs(mass - ofShapes.mass) > leeway * mass) body.mass = mass;

        const Vec2 center = node.point("massData-center");
        const double aboutOrigin = units_.squarePixels(node.number("massData-I"));
        const double inertia = aboutOrigin - mass * dot(center, center);
        if (aboutOrigin <= 0 || (inertia <= 0 && ofShapes.inertia <= 0))
            body.allowRotation = false;
        else if (inertia > 0 && std::abs(inertia - ofShapes.inertia) > leeway * inertia + rounding * aboutOrigin)
            body.inertia = inertia;

        if (const double shift = length(center - ofShapes.center); shift > 0.1 && body.allowRotation)
            notices.insert(fmt::format("its centre of mass follows its shapes, {:.3g} px from the file's", shift));
    }

    void readImage(const Node& node) {
        const std::string file = node.text("file");
        if (file.empty())
            return job_.notice({}, fmt::format("image {} is left out, as it has no file", inQuotes(node.text("name"))));
        scene::Image image{.id = node.text("name"), .path = ImportJob::pathFrom(job_.file(), file)};
        if (node.integer("body", -1) >= 0) image.body = bodies_[node.index("body", bodies_.size(), "bodies")].key;
        if (image.body == scene::builtin::world) image.body = Key::None;
        image.position = node.point("center");
        image.rotation = node.angle("angle");
        image.opacity = std::clamp(node.number("opacity"), 0.0, 1.0);
        image.custom = node.properties(job_);

        const auto [known, isNew] = sizes_.try_emplace(image.path);
        std::string failure;
        try {
            if (isNew) known->second = imageSize(fileOf(image.path));
        } catch (const Error& error) {
            failure = error.what();
        }
        const std::optional<Vec2> size = known->second;
        const double scale = node.pixels("scale") / size.value_or(Bitmap().size).y;
        image.scale = {scale * node.number("aspectScale", 1), scale};
        if (const Ring corners = node.points("corners"); !size && corners.size() == 4)
            image.scale.x = length(corners[1] - corners[0]) / Bitmap().size.x;
        if (node.flag("flip")) image.scale.x = -image.scale.x;

        const Ref ref = job_.add(std::move(image), node.part("image", file));
        if (!failure.empty())
            job_.notice(ref, fmt::format("cannot read {}, so a placeholder of its size stands in: {}", inQuotes(file),
                                         failure));
        if (isTinted(node)) job_.notice(ref, "its tint is left out");
    }

    static bool isTinted(const Node& image) {
        if (const auto tint = image.find("colorTint"))
            for (const JsonValue channel : tint->items())
                if (channel.asNumber() != 255) return true;
        return false;
    }

    ImportJob& job_;
    Units units_;
    Node world_;
    FixtureReader fixtures_;
    std::vector<ReadBody> bodies_;
    std::map<std::pair<Key, std::string>, Key> compounds_; ///< By parent and name.
    std::map<std::string, std::optional<Vec2>> sizes_;     ///< Of each image file; unset if it cannot be read.
};

} // namespace
} // namespace topple::rube

namespace topple {

void readRube(ImportJob& job) {
    const JsonDocument document(readFile(job.file()));
    rube::Reader(job, document.root()).read();
}

} // namespace topple
