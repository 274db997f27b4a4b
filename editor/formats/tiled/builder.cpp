#include "builder.h"

#include "outlines.h"

namespace topple::tiled {

std::optional<bool> solidity(Traits& traits) {
    if (const std::optional<bool> solid = traits.flag("solid")) return solid;
    if (traits.has("bodyType") || traits.flag("sensor") == true || traits.flag("fluid").value_or(traits.has("fluid")))
        return true;
    return {};
}

std::vector<scene::Shape> Builder::shapesOfTile(const TileUse& tile, const Transform& place, const std::string& subject,
                                                const Layer& layer, const Object* user) {
    const Tile& own = tile.tileset->tile(tile.id);
    std::vector<scene::Shape> shapes;
    for (const Object& part : own.collision) {
        corners.spend(static_cast<double>(std::max<std::size_t>(4, part.points.size())));
        if (part.form == Form::Tile) continue;
        auto shape = shapeOf(part, place * Transform::pose(part.position, part.rotation), job.tolerance());
        if (!shape) continue;
        std::vector<const Properties*> sources{&part.properties, &own.properties, &tile.tileset->properties};
        if (user) sources.insert(sources.begin(), &user->properties);
        Traits traits(glossary, subject, std::move(sources), &layer.properties);
        traits.dress(*shape);

        Traits alone(glossary, subject, {&part.properties});
        shape->cbTypes = alone.cbTypes(part.type);
        alone.dropPhysics();
        shape->custom = alone.custom();
        shapes.push_back(std::move(*shape));
    }
    return shapes;
}

Key Builder::add(scene::Body body, const std::string& part) {
    const auto weighs = [&](const scene::Shape& shape) {
        return shape.type != scene::ShapeType::Polyline && job.scene().material(shape.material).density > 0;
    };
    const bool massless =
        body.type == BodyType::Dynamic && body.allowMovement && !body.mass && std::ranges::none_of(body.shapes, weighs);
    if (massless) body.type = BodyType::Static;
    const Ref ref = job.add(std::move(body), part);
    if (massless) job.notice(ref, "it is static, as a dynamic body needs a mass, or an area and a density");
    return ref.key;
}

} // namespace topple::tiled
