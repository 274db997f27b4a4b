#pragma once

#include "art.h"
#include "traits.h"

// The steps that turn a Map into a level.
namespace topple::tiled {

/// What the steps share.
struct Builder {
    Builder(ImportJob& importJob, const Map& source) : job(importJob), map(source), glossary(job), art(job, map) {}

    /// A tile's collision shapes with their own settings, mapped from its pixels. `user` is what places the tile.
    std::vector<scene::Shape> shapesOfTile(const TileUse& tile, const Transform& place, const std::string& subject,
                                           const Layer& layer, const Object* user);
    /// Adds a body, which is made static if it could not play otherwise.
    Key add(scene::Body body, const std::string& part);

    ImportJob& job;
    const Map& map;
    Glossary glossary;
    Art art;
    Budget corners = Budget::corners();
    std::map<const Layer*, Key> layers;
};

/// Whether a tile collides, as far as properties say: by "solid", or else by being given a body's type or a role.
std::optional<bool> solidity(Traits& traits);

/// One body for all the tiles of the layer that collide.
Key addTileBody(Builder& builder, const Layer& layer);

/// Bodies, images and joints for the objects of all layers.
void addObjects(Builder& builder);

} // namespace topple::tiled
