#include "filter_matrix.h"

#include <topple/error.h>

#include <bit>

namespace topple {
namespace {

struct Bits {
    std::uint32_t group = 0;
    std::uint32_t mask = 0;
};
/// The default filter, which cannot change, and then the scene's.
using Table = std::vector<Bits>;
using Matrix = std::vector<std::vector<bool>>;

std::pair<std::uint32_t Filter::*, std::uint32_t Filter::*> membersFor(InteractionType type) {
    switch (type) {
    case InteractionType::Sensor: return {&Filter::sensorGroup, &Filter::sensorMask};
    case InteractionType::Fluid: return {&Filter::fluidGroup, &Filter::fluidMask};
    default: return {&Filter::collisionGroup, &Filter::collisionMask};
    }
}

Bits bitsOf(const scene::Filter* listed, InteractionType type) {
    const Filter filter = listed ? listed->properties : Filter{};
    const auto [group, mask] = membersFor(type);
    return {filter.*group, filter.*mask};
}

bool meets(Bits a, Bits b) {
    return (a.group & b.mask) != 0 && (b.group & a.mask) != 0;
}

Matrix matrixOf(const Table& table) {
    Matrix matrix(table.size());
    for (std::size_t i = 0; i < table.size(); ++i)
        for (const Bits other : table) matrix[i].push_back(meets(table[i], other));
    return matrix;
}

void assign(std::uint32_t& mask, std::uint32_t bits, bool on) {
    mask = on ? mask | bits : mask & ~bits;
}

/// Tries the masks of both of the pair, and then of either.
std::optional<Table> byMasks(const Table& table, std::size_t a, std::size_t b, const Matrix& wanted) {
    for (const auto& [ofA, ofB] : {std::pair(true, true), std::pair(true, false), std::pair(false, true)}) {
        Table tried = table;
        if (ofA && a != 0) assign(tried[a].mask, table[b].group, wanted[a][b]);
        if (ofB && b != 0) assign(tried[b].mask, table[a].group, wanted[a][b]);
        if (matrixOf(tried) == wanted) return tried;
    }
    return std::nullopt;
}

/// Gives a filter a group bit that no other has, if it lacks one and one is free. Its pairs stay as they were.
void isolate(Table& table, std::size_t which) {
    std::uint32_t taken = 0;
    for (std::size_t i = 0; i < table.size(); ++i) taken |= i == which ? 0 : table[i].group;
    const Bits old = table[which];
    if (which == 0 || taken == ~0U || (std::has_single_bit(old.group) && (old.group & taken) == 0)) return;
    const std::uint32_t bit = 1U << std::countr_one(taken);
    for (std::size_t i = 1; i < table.size(); ++i) assign(table[i].mask, bit, meets(table[i], old));
    table[which].group = bit;
}

/// A bit for each distinct row, since filters that behave alike can share one.
Table afresh(const Matrix& wanted) {
    Matrix distinct;
    Table table;
    for (const std::vector<bool>& row : wanted) {
        const auto place = std::ranges::find(distinct, row) - distinct.begin();
        if (place == 32) throw Error("there are 32 bits, too few to tell more than 32 kinds of filter apart");
        if (place == std::ssize(distinct)) distinct.push_back(row);
        table.push_back({1U << place, ~0U});
    }
    for (std::size_t i = 0; i < table.size(); ++i)
        for (std::size_t j = 0; j < table.size(); ++j) assign(table[i].mask, table[j].group, wanted[i][j]);
    return table;
}

Table solve(Table table, std::size_t a, std::size_t b, const Matrix& wanted) {
    std::vector<std::size_t> order{a, b};
    // The default filter cannot move to another bit, so those that share its bit must.
    for (std::size_t i = 1; i < table.size(); ++i)
        if ((a == 0 || b == 0) && (table[i].group & table[0].group) != 0) order.push_back(i);
    for (const std::size_t next : order) {
        if (auto solved = byMasks(table, a, b, wanted)) return *solved;
        isolate(table, next);
    }
    auto solved = byMasks(table, a, b, wanted);
    return solved ? *solved : afresh(wanted);
}

} // namespace

bool filtersMeet(const Scene& scene, InteractionType type, Key first, Key second) {
    return meets(bitsOf(scene.filters.find(first), type), bitsOf(scene.filters.find(second), type));
}

void setFiltersMeet(Scene& scene, InteractionType type, Key first, Key second, bool meet) {
    if (filtersMeet(scene, type, first, second) == meet) return;
    const auto placeOf = [&](Key key) { return scene.filters.find(key) ? scene.filters.indexOf(key) + 1 : 0; };
    const std::size_t a = placeOf(first);
    const std::size_t b = placeOf(second);
    if (a == 0 && b == 0) throw Error("the default filter always meets itself; give the shapes a filter of their own");

    Table table{bitsOf(nullptr, type)};
    for (const scene::Filter& filter : scene.filters) table.push_back(bitsOf(&filter, type));
    Matrix wanted = matrixOf(table);
    wanted[a][b] = meet;
    wanted[b][a] = meet;
    table = solve(std::move(table), a, b, wanted);

    const auto [group, mask] = membersFor(type);
    for (std::size_t i = 1; i < table.size(); ++i) {
        scene::Filter filter = scene.filters[i - 1];
        filter.properties.*group = table[i].group;
        filter.properties.*mask = table[i].mask;
        scene.filters.set(std::move(filter));
    }
}

} // namespace topple
