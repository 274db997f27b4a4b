#include <topple/scene.h>

#include "fields.h"

#include <algorithm>

namespace topple {
namespace {

const scene::Builtin* findBuiltin(scene::Key key) {
    const auto all = scene::builtins();
    const auto found = std::ranges::find(all, key, &scene::Builtin::key);
    return found == all.end() ? nullptr : &*found;
}

Material preset(scene::Key key) {
    namespace builtin = scene::builtin;
    if (key == builtin::wood) return Material::wood();
    if (key == builtin::steel) return Material::steel();
    if (key == builtin::ice) return Material::ice();
    if (key == builtin::rubber) return Material::rubber();
    if (key == builtin::glass) return Material::glass();
    if (key == builtin::sand) return Material::sand();
    return {};
}

struct Identity {
    scene::Kind kind = scene::Kind::Space;
    std::string_view id;
};

Identity identify(const Scene& scene, scene::Key key) {
    std::optional<Identity> listed;
    scene::forEachList(scene, [&](std::string_view, scene::Kind kind, const auto& list) {
        if (const auto* record = listed ? nullptr : list.find(key)) listed = {kind, record->id};
    });
    if (listed) return *listed;
    if (const scene::Builtin* builtin = findBuiltin(key)) return {builtin->kind, builtin->id};
    const scene::Missing* missing = scene.missing.find(key);
    return missing ? Identity{missing->kind, missing->id} : Identity();
}

} // namespace

std::string_view Scene::idOf(scene::Key key) const {
    return identify(*this, key).id;
}

scene::Kind Scene::kindOf(scene::Key key) const {
    return identify(*this, key).kind;
}

scene::Key Scene::keyOf(scene::Kind kind, std::string_view id) const {
    scene::Key found{};
    for (const scene::Builtin& builtin : scene::builtins())
        if (builtin.kind == kind && builtin.id == id) found = builtin.key;
    scene::forEachList(*this, [&](std::string_view, scene::Kind listed, const auto& list) {
        if (listed != kind) return;
        const auto record = std::ranges::find_if(list, [&](const auto& each) { return each.id == id; });
        if (record != list.end()) found = record->key;
    });
    return found;
}

Material Scene::material(scene::Key key) const {
    if (const scene::Material* listed = materials.find(key)) return listed->properties;
    const scene::Builtin* builtin = findBuiltin(key);
    if (!builtin || builtin->kind != scene::Kind::Material) return material(scene::builtin::defaultMaterial);
    // A file names a preset by id, so a record of that id replaces it whatever its key.
    const auto namesake = std::ranges::find(materials, builtin->id, &scene::Material::id);
    return namesake == materials.end() ? preset(key) : namesake->properties;
}

bool operator==(const Scene& a, const Scene& b) {
    return a.space == b.space && a.materials == b.materials && a.filters == b.filters && a.fluids == b.fluids &&
           a.groups == b.groups && a.cbTypes == b.cbTypes && a.compounds == b.compounds && a.bodies == b.bodies &&
           a.joints == b.joints && a.listeners == b.listeners && a.layers == b.layers && a.images == b.images &&
           a.behaviours == b.behaviours && a.rules == b.rules && a.tests == b.tests && a.checks == b.checks &&
           a.imports == b.imports && a.exports == b.exports;
}

} // namespace topple
