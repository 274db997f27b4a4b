#include "collision_bits.h"

#include "flattening.h"

namespace topple {
namespace {

using enum InteractionType;

constexpr std::size_t bitCount = 32;

struct Party {
    InteractionType role;
    Filter filter;

    CollisionBits::Bits ownBits() const {
        if (role == Sensor) return {filter.sensorGroup, filter.sensorMask};
        if (role == Fluid) return {filter.fluidGroup, filter.fluidMask};
        return {filter.collisionGroup, filter.collisionMask};
    }
    bool meets(const Party& other) const {
        if (role == Sensor || other.role == Sensor) return filter.senses(other.filter);
        if (role == Fluid || other.role == Fluid) return filter.flowsWith(other.filter);
        return filter.collidesWith(other.filter);
    }
};

bool ownBitsServe(const std::vector<Party>& parties, CollisionBits::Rule rule) {
    for (const Party& a : parties) {
        for (const Party& b : parties) {
            const bool sees = (a.ownBits().mask & b.ownBits().group) != 0;
            const bool isSeen = (b.ownBits().mask & a.ownBits().group) != 0;
            if ((sees && (isSeen || rule == CollisionBits::Rule::Either)) != a.meets(b)) return false;
        }
    }
    return true;
}

} // namespace

CollisionBits::Sort CollisionBits::sortOf(const scene::Shape& shape) {
    return {roleOf(shape), shape.filter};
}

CollisionBits::CollisionBits(ExportJob& job, Rule rule) {
    job.handlesAll(Kind::Filter);
    // A plain solid shape sorts first, so it keeps the first bit, where the game's own bodies are.
    std::map<Sort, Filter> filters{{{Collision, Key::None}, Filter()}};
    for (const scene::Body& body : job.scene().bodies)
        for (const scene::Shape& shape : body.shapes) filters[sortOf(shape)] = job.filterOf(shape);
    std::vector<Party> parties;
    for (const auto& [sort, filter] : filters) {
        parties.push_back({sort.first, filter});
        bits_[sort] = parties.back().ownBits();
    }
    for (const auto& [sort, filter] : filters) {
        const Party party{sort.first, filter};
        const auto onlyCollides = [&](const Party& other) {
            return !party.meets(other) && party.filter.collidesWith(other.filter);
        };
        if (party.role != Collision && std::ranges::any_of(parties, onlyCollides))
            job.notice({}, "a sensor or fluid never collides there, even with what its filter keeps it from sensing");
    }
    if (ownBitsServe(parties, rule)) return;
    if (parties.size() > bitCount) {
        job.notice({}, "filter bits are tested differently there, and the level has too many filters to renumber");
        return;
    }
    job.notice({}, "filter bits are tested differently there, so they are renumbered to let the same shapes meet");
    std::size_t index = 0;
    for (auto& [sort, bits] : bits_) {
        bits = {1U << index, 0};
        for (std::size_t other = 0; other < parties.size(); ++other)
            if (parties[index].meets(parties[other])) bits.mask |= 1U << other;
        ++index;
    }
}

} // namespace topple
