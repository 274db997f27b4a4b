#include "our_level.h"

using namespace topple;

namespace {

/// Without what the export says that Box2D lacks, and that would hold a body up.
Scene withinBox2d(Scene scene) {
    for (const scene::Body& body : Scene(scene).bodies) {
        scene.bodies.update(body.key, [](scene::Body& changed) {
            changed.surfaceVel = changed.kinematicVel = {};
            for (scene::Shape& shape : changed.shapes)
                if (shape.fluid != Key::None) shape.fluid = Key::None, shape.sensor = true;
        });
    }
    for (const scene::Material& material : Scene(scene).materials)
        scene.materials.update(material.key, [](scene::Material& changed) { changed.properties.rollingFriction = 0; });
    for (const scene::Joint& joint : Scene(scene).joints)
        if (joint.type == scene::JointType::Symbolic) scene.joints.erase(joint.key);
    return scene;
}

} // namespace

TEST_CASE("Each sample has the same masses and places in Box2D") {
    for (const auto& file : sampleFiles()) {
        const Scene scene = openLevel(file);
        const Exported exported(scene);
        OurLevel ours(scene);
        CHECK(listIn(exported.box2d.json(), "image").size() == scene.images.size());
        for (const scene::Body& record : scene.bodies) {
            INFO(file.stem() << " " << record.id);
            const b2Body& theirs = exported.box2d.body(record.id);
            const Body mine = ours.body(record.id);
            CHECK(length(exported.box2d.positionOf(record.id) - record.position) < 1e-3);
            CHECK(exported.box2d.rotationOf(record.id) == within(1e-6, record.rotation));
            if (record.type != BodyType::Dynamic) continue;
            CHECK(theirs.GetMass() == Approx(mine.mass()));
            CHECK(length(exported.box2d.pixels(theirs.GetWorldCenter()) - mine.center()) < 1e-3);
            const double inertia = theirs.GetInertia() - theirs.GetMass() * theirs.GetLocalCenter().LengthSquared();
            if (record.allowRotation) CHECK(inertia * 32 * 32 == Approx(mine.inertia()).epsilon(1e-3));
        }
    }
}

TEST_CASE("What rests in a sample rests in Box2D, and its joints hold") {
    int resting = 0;
    for (const auto& file : sampleFiles()) {
        const Scene scene = withinBox2d(openLevel(file));
        Exported exported(scene);
        Box2dLevel& box2d = exported.box2d;
        OurLevel ours(scene);
        ours.run(180);
        box2d.run(180);
        for (const scene::Body& body : scene.bodies) {
            if (body.type != BodyType::Dynamic || length(ours.body(body.id).position() - body.position) > 1) continue;
            INFO(file.stem() << " " << body.id);
            CHECK(length(box2d.positionOf(body.id) - body.position) < 4);
            ++resting;
        }
        for (const scene::Joint& joint : scene.joints) {
            const auto endOn = [&](Key body, Vec2 anchor) {
                const std::string id(scene.idOf(body));
                return box2d.positionOf(id) + rotate(anchor, box2d.rotationOf(id));
            };
            if (!joint.stiff || !joint.active) continue;
            INFO(file.stem() << " " << joint.id);
            const Vec2 gap = endOn(joint.body2, joint.anchor2) - endOn(joint.body1, joint.anchor1);
            const double first = box2d.rotationOf(std::string(scene.idOf(joint.body1)));
            const double second = box2d.rotationOf(std::string(scene.idOf(joint.body2)));
            const auto excess = [&](double value) {
                return std::max(joint.min.value_or(-infinity) - value, value - joint.max.value_or(infinity));
            };
            const Vec2 axis = rotate(unit(joint.direction), first);
            using enum scene::JointType;
            if (joint.type == Pivot || joint.type == Weld) CHECK(length(gap) < 1);
            if (joint.type == Distance) CHECK(excess(length(gap)) < 1);
            if (joint.type == Angle) CHECK(excess(joint.ratio * second - first) < 0.06);
            if (joint.type == Line) CHECK(std::max(std::abs(cross(axis, gap)), excess(dot(axis, gap))) < 1);
        }
    }
    CHECK(resting > 40);
}

TEST_CASE("The sample car drives as far in Box2D") {
    Scene scene = openLevel(sourceFolder / "scenes/hill-climb.topple");
    for (const scene::Joint& joint : Scene(scene).joints)
        if (joint.type == scene::JointType::Motor) scene.joints.update(joint.key, [](auto& motor) { motor.rate = 8; });
    Exported exported(scene);
    OurLevel ours(scene);
    ours.run(180);
    exported.box2d.run(180);
    const Vec2 start = bodyNamed(scene, "chassis").position;
    CHECK(exported.box2d.joint("rear-strut").GetType() == e_wheelJoint);
    CHECK(ours.body("chassis").position().x - start.x > 200);
    CHECK(length(exported.box2d.positionOf("chassis") - ours.body("chassis").position()) < 20);
}

TEST_CASE("Each sample comes back from RUBE with its outlines, masses and art") {
    for (const auto& file : sampleFiles()) {
        const Scene scene = openLevel(file);
        const Exported exported(scene);
        const Scene back = importFrom(exported.file).scene;
        OurLevel before(scene), after(back);
        REQUIRE(back.bodies.size() == scene.bodies.size());
        for (const scene::Body& body : scene.bodies) {
            INFO(file.stem() << " " << body.id);
            const scene::Body& twin = bodyNamed(back, body.id);
            CHECK(length(twin.position - body.position) < 1e-3);
            CHECK(twin.cbTypes.size() == body.cbTypes.size());
            CHECK(back.idOf(twin.compound) == scene.idOf(body.compound));
            CHECK(after.body(body.id).mass() == Approx(before.body(body.id).mass()).epsilon(2e-3));
            if (body.allowRotation)
                CHECK(after.body(body.id).inertia() == Approx(before.body(body.id).inertia()).epsilon(2e-3));
            const auto capsules = std::ranges::count(body.shapes, scene::ShapeType::Capsule, &scene::Shape::type);
            CHECK(twin.shapes.size() <= body.shapes.size() + 2 * capsules);
        }
        for (const scene::Image& image : scene.images) {
            INFO(file.stem() << " " << image.id);
            const scene::Image& twin = *back.images.find(back.keyOf(Kind::Image, image.id));
            CHECK(std::filesystem::equivalent(fileOf(twin.path), fileOf(image.path)));
            CHECK(length(twin.position - image.position) < 1e-3);
            CHECK(length(rotate(twin.scale, twin.rotation) - rotate(image.scale, image.rotation)) < 1e-4);
        }
        after.run(10);
    }
}
