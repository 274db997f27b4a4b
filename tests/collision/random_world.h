#pragma once

#include "outline.h"
#include "random_numbers.h"

/// A Space with every kind of geometry, body and filter, and the outline of each of its shapes.
class RandomWorld {
public:
    struct Item {
        topple::ShapeId shape;
        topple::BodyId body;
        Outline outline;
    };

    static constexpr double reach = 260;

    RandomNumbers random;
    topple::Space space{{.gravity = {}}};
    std::vector<Item> items; ///< By index.

    /// An aged world has been stepped until some bodies sleep, and changed both between steps and since the last.
    RandomWorld(unsigned seed, bool aged) : random(seed) {
        for (int i = 0; i < 30; ++i) addBody();
        for (int round = 0; aged && round < 3; ++round) {
            for (int step = 0; step < 50; ++step) space.step(1.0 / 60);
            disturb();
        }
        for (const topple::BodyId body : space.bodies())
            for (const topple::ShapeId shape : space[body].shapes())
                items.push_back({shape, body, {space[shape].geometry(), space[body].transform()}});
        std::ranges::sort(items, {}, &Item::shape);
    }

    topple::Geometry geometry(double size) {
        using namespace topple;
        switch (random.below(7)) {
        case 0: return Circle{random.between(0.2, 1) * size, random.point(size / 2)};
        case 1: return Box{{random.between(0.2, 2) * size, size}, random.point(size / 2), random.between(-3, 3)};
        case 2: return Capsule{random.point(size), random.point(size), random.between(0.1, 0.6) * size};
        case 3: return Polyline{star(2 + random.below(5), 0.3 * size, 1.5 * size), random.oneIn(3)};
        case 4: {
            const auto sides = static_cast<int>(3 + random.below(random.oneIn(4) ? 198 : 10));
            return Polygon{regular(size, random.between(0.3, 1) * size, sides, random.between(0, 1))};
        }
        case 5: return Polygon{star(5 + random.below(12), 0.3 * size, 1.5 * size)};
        default:
            return Polygon{.outline = star(8 + random.below(8), 0.8 * size, 1.5 * size),
                           .holes = {star(4 + random.below(4), 0.2 * size, 0.6 * size)},
                           .decomposition = random.oneIn(3) ? Decomposition::Triangular : Decomposition::Convex};
        }
    }

    topple::Probe probe(double size) { return {geometry(size), random.point(reach), random.between(-7, 7)}; }

    topple::QueryFilter filter() {
        topple::QueryFilter made{.solidOnly = random.oneIn(4)};
        if (random.oneIn(4)) made.filter = bits();
        if (random.oneIn(4)) made.accept = [](topple::ShapeId shape) { return shape.index % 3 != 0; };
        return made;
    }

    std::vector<const Item*> seenBy(const topple::QueryFilter& filter) const {
        std::vector<const Item*> seen;
        for (const Item& item : items) {
            const topple::Shape shape = space[item.shape];
            if (filter.solidOnly && (shape.sensor() || shape.fluid())) continue;
            if (filter.filter && !shape.filter().collidesWith(*filter.filter)) continue;
            if (!filter.accept || filter.accept(item.shape)) seen.push_back(&item);
        }
        return seen;
    }

private:
    topple::Ring star(std::size_t count, double inner, double outer) {
        topple::Ring ring;
        for (std::size_t i = 0; i < count; ++i) {
            const double share = (static_cast<double>(i) + random.between(0, 0.5)) / static_cast<double>(count);
            ring.push_back(topple::direction(2 * topple::pi * share) * random.between(inner, outer));
        }
        return ring;
    }

    topple::Filter bits() { return {1U << random.below(3), static_cast<std::uint32_t>(1 + random.below(7))}; }

    topple::ShapeDef shapeDef() {
        topple::ShapeDef def{.geometry = geometry(random.between(8, 40)), .filter = bits(), .sensor = random.oneIn(8)};
        if (random.oneIn(8)) def.fluid = topple::Fluid{};
        return def;
    }

    void addBody() {
        using topple::BodyType;
        topple::BodyDef def{.type = random.oneIn(2) ? BodyType::Dynamic : static_cast<BodyType>(random.below(3)),
                            .position = random.point(reach),
                            .rotation = random.between(-7, 7),
                            .mass = 2,
                            .inertia = 900,
                            .shapes = {shapeDef()}};
        if (random.oneIn(4)) def.shapes.push_back(shapeDef());
        if (def.type != BodyType::Static && random.oneIn(3)) {
            def.velocity = random.point(50);
            def.angularVel = random.between(-2, 2);
        }
        space.addBody(def);
    }

    void disturb() {
        for (const topple::BodyId id : space.bodies()) {
            topple::Body body = space[id];
            if (random.oneIn(12)) {
                space.remove(id);
                addBody();
                continue;
            }
            if (body.type() == topple::BodyType::Static) continue;
            switch (random.below(24)) {
            case 0: body.setPosition(random.point(reach)); break;
            case 1: body.setRotation(random.between(-3, 3)); break;
            case 2: body.setVelocity(random.point(100)); break;
            case 3: body.setAngularVel(random.between(-3, 3)); break;
            case 4: space[body.shapes().front()].setGeometry(geometry(30)); break;
            case 5: body.setType(static_cast<topple::BodyType>(random.below(3))); break;
            case 6: body.integrate(1); break;
            case 7: body.transformShapes(topple::Transform::translation(random.point(30))); break;
            case 8: {
                const topple::ShapeId old = body.shapes().front();
                body.addShape(shapeDef());
                space.remove(old);
                break;
            }
            default: break;
            }
        }
    }
};
