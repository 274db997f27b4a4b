#include "bench_scenes.h"

#include <algorithm>
#include <random>
#include <utility>

namespace topple::bench {
namespace {

using scene::Key;

constexpr double crate = 60; ///< px: the side of a crate, and the thickness of floors and walls.

scene::Shape box(Vec2 size, Vec2 center = {}) {
    return {.type = scene::ShapeType::Box, .center = center, .size = size};
}

scene::Shape disc(double radius) {
    return {.type = scene::ShapeType::Circle, .radius = radius};
}

scene::Shape regularPolygon(double radius, int sides) {
    Ring outline;
    for (int i = 0; i < sides; ++i) outline.push_back(direction(2 * pi * i / sides) * radius);
    return {.type = scene::ShapeType::Polygon, .outline = outline};
}

int scaled(int count, double factor) {
    return std::max(1, static_cast<int>(std::lround(count * factor)));
}

/// The standard distributions differ between libraries; the generator's own bits do not.
double between(std::mt19937& random, double low, double high) {
    return low + (high - low) * (static_cast<double>(random()) / 0x1p32);
}

/// Fills a scene with no drag, no sleep and friction 0.6, which every engine can match.
class Builder {
public:
    Builder() {
        scene.space.properties = {.linearDrag = 0, .angularDrag = 0, .sleep = false};
        plain_ = material("plain", 1);
    }

    Key add(scene::Body body) {
        const Key key = body.key = scene.newKey();
        body.id = "body" + std::to_string(scene.bodies.size());
        for (scene::Shape& shape : body.shapes) {
            shape.key = scene.newKey();
            if (shape.material == scene::builtin::defaultMaterial) shape.material = plain_;
        }
        scene.bodies.set(std::move(body));
        return key;
    }
    Key loose(Vec2 at, const scene::Shape& shape) { return add({.position = at, .shapes = {shape}}); }
    Key fixed(Vec2 at, const scene::Shape& shape) {
        return add({.type = BodyType::Static, .position = at, .shapes = {shape}});
    }
    Key load(Vec2 at, scene::Shape shape, double density) {
        shape.material = material("load", density);
        return loose(at, shape);
    }
    void ground(Vec2 middleOfTop, double width) { fixed(middleOfTop + Vec2{0, crate / 2}, box({width, crate})); }

    void pyramid(Vec2 middleOfBase, int base) {
        Vec2 rowStart = middleOfBase - Vec2{base - 1.0, 1} * (crate / 2);
        for (int width = base; width > 0; --width, rowStart += {crate / 2, -crate}) {
            for (int i = 0; i < width; ++i) loose(rowStart + Vec2{i * crate, 0}, box({crate, crate}));
        }
    }

    void pin(Key first, Key second, Vec2 at) {
        join({.body1 = first, .body2 = second, .anchor1 = local(first, at), .anchor2 = local(second, at)});
    }
    void limit(Key first, Key second, double radians) {
        join({.type = scene::JointType::Angle, .body1 = first, .body2 = second, .min = -radians, .max = radians});
    }

    Scene scene;

private:
    Key material(const char* id, double density) {
        const Key key = scene.newKey();
        scene.materials.set(
            {key, id, {.dynamicFriction = 0.6, .staticFriction = 0.6, .rollingFriction = 0, .density = density}});
        return key;
    }
    Vec2 local(Key key, Vec2 point) const {
        const scene::Body& body = *scene.bodies.find(key);
        return rotate(point - body.position, -body.rotation);
    }
    void join(scene::Joint joint) {
        joint.key = scene.newKey();
        joint.id = "joint" + std::to_string(scene.joints.size());
        joint.ignore = true;
        scene.joints.set(std::move(joint));
    }

    Key plain_{};
};

/// One deep stack, 100 crates at its base.
Scene pyramid(double size) {
    const int base = scaled(100, std::sqrt(size));
    Builder builder;
    builder.ground({}, 2 * crate * base);
    builder.pyramid({}, base);
    return builder.scene;
}

/// Many small islands: ten shelves of ten pyramids.
Scene pyramids(double size) {
    const int count = scaled(10, std::sqrt(size));
    const Vec2 pitch{12 * crate, -800};
    Builder builder;
    for (int shelf = 0; shelf < count; ++shelf) {
        builder.ground({0, shelf * pitch.y}, count * pitch.x + 200);
        for (int i = 0; i < count; ++i) builder.pyramid({(2 * i + 1 - count) * pitch.x / 2, shelf * pitch.y}, 10);
    }
    return builder.scene;
}

/// Contacts that keep changing: small boxes in a turning drum.
Scene tumbler(double size) {
    const int across = scaled(45, std::sqrt(size));
    const double reach = 40 + 14 * across;
    const Vec2 upright{crate, 2 * reach}, flat{2 * reach, crate};
    Builder builder;
    builder.add({.type = BodyType::Kinematic,
                 .angularVel = 0.4 / std::sqrt(size),
                 .shapes = {box(upright, {-reach, 0}), box(upright, {reach, 0}), box(flat, {0, -reach}),
                            box(flat, {0, reach})}});
    for (int row = 0; row < across; ++row) {
        for (int i = 0; i < across; ++i) builder.loose(Vec2{i - across / 2.0, row - across / 2.0} * 24, box({16, 16}));
    }
    return builder.scene;
}

/// Forty layers poured into a bin: a third are discs, and the rest have 3 to 6 sides.
Scene pile(double size) {
    const int across = scaled(100, size);
    const double pitch = 44, height = 2400, reach = across * pitch / 2 + crate;
    Builder builder;
    builder.ground({}, 2 * reach);
    builder.fixed({-reach, -height / 2}, box({crate, height}));
    builder.fixed({reach, -height / 2}, box({crate, height}));
    std::mt19937 random(1);
    for (int layer = 0; layer < 40; ++layer) {
        for (int i = 0; i < across; ++i) {
            const Vec2 at{(2 * i + 1 - across) * pitch / 2 + between(random, -2, 2), -40 - layer * pitch};
            const double radius = between(random, 12, 19);
            const int sides = static_cast<int>(between(random, 1, 7));
            builder.loose(at, sides < 3 ? disc(radius) : regularPolygon(radius, sides));
        }
    }
    return builder.scene;
}

/// Joints in loops: a square mesh that hangs from every sixth knot of its top edge.
Scene net(double size) {
    const int across = scaled(60, std::sqrt(size));
    const double pitch = 40;
    Builder builder;
    std::vector<Key> lowest(across);
    for (int row = 0; row < across; ++row) {
        for (int i = 0; i < across; ++i) {
            const Vec2 at{i * pitch, row * pitch};
            const Key knot = row == 0 && i % 6 == 0 ? builder.fixed(at, disc(8)) : builder.loose(at, disc(8));
            if (i > 0) builder.pin(lowest[i - 1], knot, at - Vec2{pitch / 2, 0});
            if (row > 0) builder.pin(lowest[i], knot, at - Vec2{0, pitch / 2});
            lowest[i] = knot;
        }
    }
    return builder.scene;
}

void addRagdoll(Builder& builder, Vec2 chest) {
    const Key torso = builder.loose(chest, box({28, 50}));
    const auto attach = [&](Key parent, Vec2 joint, Vec2 toCenter, const scene::Shape& shape) {
        const Key part = builder.loose(chest + joint + toCenter, shape);
        builder.pin(parent, part, chest + joint);
        builder.limit(parent, part, 0.9);
        return part;
    };
    const auto limb = [&](Vec2 root, Vec2 bone, Vec2 boneSize) {
        attach(attach(torso, root, bone / 2, box(boneSize)), root + bone, bone / 2, box(boneSize));
    };
    attach(torso, {0, -26}, {0, -12}, disc(12));
    for (const double side : {-1.0, 1.0}) {
        limb({14 * side, -18}, {26 * side, 0}, {26, 10});
        limb({8 * side, 25}, {0, 32}, {12, 32});
    }
}

/// Joints, limits and contacts together: ten staggered ranks of figures fall in a heap.
Scene ragdolls(double size) {
    const int across = scaled(30, size);
    const double pitch = 150;
    Builder builder;
    builder.ground({across * pitch / 2, 0}, across * pitch + 3000);
    for (int rank = 0; rank < 10; ++rank) {
        for (int i = 0; i < across; ++i) addRagdoll(builder, {i * pitch + rank % 3 * 37, -150.0 - rank * 170});
    }
    return builder.scene;
}

/// A game's level, nearly all asleep: twenty storeys of tiles, resting crates and pendulums.
Scene level(double size) {
    Builder builder;
    builder.scene.space.properties.sleep = true;
    for (int storey = 0; storey < scaled(20, size); ++storey) {
        const double y = -500.0 * storey;
        for (int tile = -250; tile < 250; ++tile) builder.ground({tile * crate, y}, crate);
        for (int heap = -12; heap <= 12; ++heap) builder.pyramid({heap * 1000.0, y}, 3);
        for (int x = -9500; x < 10000; x += 2000) {
            const Vec2 at{static_cast<double>(x), y - 300};
            const Key hook = builder.fixed(at, disc(4));
            builder.pin(hook, builder.loose(at + Vec2{120, 0}, disc(15)), at);
        }
    }
    return builder.scene;
}

/// A ball as heavy as 1,000 links, on a chain of 30 that starts level.
Scene wreckingBall(double size) {
    const Vec2 link{20, 5}, along{link.x, 0};
    const double radius = 30;
    Builder builder;
    Vec2 end;
    Key held = builder.fixed(end, disc(2));
    for (int i = 0; i < 30; ++i, end += along) {
        const Key next = builder.loose(end + along / 2, box(link));
        builder.pin(std::exchange(held, next), next, end);
    }
    const double density = 1000 * size * link.x * link.y / (pi * radius * radius);
    builder.pin(held, builder.load(end + Vec2{radius, 0}, disc(radius), density), end);
    return builder.scene;
}

/// Forty planks hang in a V across 96% of their length, and catch a crate as heavy as 100 of them.
Scene bridge(double size) {
    const Vec2 plank{30, 10}, cargo{80, 80};
    const double slope = angleOf({0.96, 0.28});
    Builder builder;
    Vec2 end;
    Key held = builder.fixed(end, disc(2));
    for (int i = 0; i < 40; ++i) {
        const double rotation = i < 20 ? slope : -slope;
        const Vec2 along = direction(rotation) * plank.x;
        const Key next = builder.add({.position = end + along / 2, .rotation = rotation, .shapes = {box(plank)}});
        builder.pin(std::exchange(held, next), next, end);
        end += along;
    }
    builder.pin(held, builder.fixed(end, disc(2)), end);
    builder.load({end.x / 2, 60}, box(cargo), 100 * size * plank.x * plank.y / (cargo.x * cargo.y));
    return builder.scene;
}

/// A column of five crates carries one that is 100 times as dense.
Scene heavyTop(double size) {
    Builder builder;
    builder.ground({}, 2000);
    Vec2 at{0, -crate / 2};
    for (int i = 0; i < 5; ++i, at.y -= crate) builder.loose(at, box({crate, crate}));
    builder.load(at, box({crate, crate}), 100 * size);
    return builder.scene;
}

/// A column of twenty, stacked to within a pixel.
Scene tower(double size) {
    const double side = 40;
    Builder builder;
    builder.ground({}, 4000);
    std::mt19937 random(2);
    for (int i = 0; i < scaled(20, size); ++i) {
        builder.loose({between(random, -1, 1), -(i + 0.5) * side}, box({side, side}));
    }
    return builder.scene;
}

} // namespace

std::vector<BenchScene> benchScenes() {
    using enum Purpose;
    using enum ErrorMeasure;
    return {
        {"pyramid", Speed, Drift, pyramid},
        {"pyramids", Speed, Drift, pyramids},
        {"tumbler", Speed, Escaped, tumbler},
        {"pile", Speed, Escaped, pile},
        {"net", Speed, Gap, net},
        {"ragdolls", Speed, Gap, ragdolls},
        {"level", Speed, Gap, level},
        {"wrecking-ball", Quality, Gap, wreckingBall, true},
        {"bridge", Quality, Gap, bridge},
        {"heavy-top", Quality, Drift, heavyTop},
        {"tower", Quality, Drift, tower},
    };
}

} // namespace topple::bench
