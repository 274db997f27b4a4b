#include "library.h"

#include "listener_matches.h"
#include "nesting.h"
#include "records.h"

namespace topple {
namespace {

/// It reads the members directly, since the field tables are too slow to go through a whole level on each edit.
template <class Record>
bool uses(const Record& record, Key key) {
    bool used = std::ranges::any_of(record.custom, [&](const scene::Property& property) {
        const Key* named = std::get_if<Key>(&property.value);
        return named && *named == key;
    });
    if constexpr (requires { record.material; })
        used = used || record.material == key || record.filter == key || record.fluid == key;
    if constexpr (requires { record.group; }) used = used || record.group == key;
    if constexpr (requires { record.layer; }) used = used || record.layer == key;
    if constexpr (requires { record.cbTypes; }) used = used || std::ranges::count(record.cbTypes, key) > 0;
    if constexpr (requires { record.behaviours; }) used = used || std::ranges::count(record.behaviours, key) > 0;
    return used;
}

} // namespace

bool isPreset(Ref ref) {
    return ref.kind == Kind::Material && std::ranges::count(scene::builtins(), ref.key, &scene::Builtin::key) > 0;
}

std::span<const FluidPreset> fluidPresets() {
    // Water is denser than the default material, so that a new body floats. The others keep their true ratio to it.
    static const auto presets = std::to_array<FluidPreset>({
        {"water", Phrase("Water"), {.density = 2, .viscosity = 2}},
        {"oil", Phrase("Oil"), {.density = 1.8, .viscosity = 6}},
        {"honey", Phrase("Honey"), {.density = 2.8, .viscosity = 30}},
    });
    return presets;
}

Ref addFluid(Scene& scene, const FluidPreset& preset) {
    const bool taken = std::ranges::any_of(scene.fluids, [&](const auto& fluid) { return fluid.id == preset.id; });
    const Ref added = addRecord(scene, Kind::Fluid, taken ? IdMaker(scene).next(preset.id) : preset.id);
    scene.fluids.update(added.key, [&](scene::Fluid& fluid) { fluid.properties = preset.properties; });
    return added;
}

std::vector<Ref> recordsNaming(const Scene& scene, Key entry) {
    std::vector<Ref> users;
    if (entry == Key::None) return users;
    if (const scene::Import* import = scene.imports.find(entry)) {
        scene::forEachReference(*import, [&](const scene::FieldInfo&, Key part) {
            if (const Kind kind = scene.kindOf(part); kind != Kind::Space) users.push_back({kind, part});
        });
        return users;
    }
    const auto gather = [&](Kind kind, const auto& records, Key owner = Key::None) {
        for (const auto& record : records)
            if (uses(record, entry)) users.push_back({kind, record.key, owner});
    };
    gather(Kind::Compound, scene.compounds);
    gather(Kind::Body, scene.bodies);
    for (const scene::Body& body : scene.bodies) gather(Kind::Shape, body.shapes, body.key);
    gather(Kind::Joint, scene.joints);
    gather(Kind::Image, scene.images);
    return users;
}

Selection usersOf(const Scene& scene, const Selection& entries) {
    std::vector<Ref> users;
    const auto add = [&](const std::vector<Ref>& refs) {
        for (const Ref ref : refs) users.push_back(ref.kind == Kind::Shape ? Ref{Kind::Body, ref.owner} : ref);
    };
    for (const Ref entry : entries) {
        if (const scene::Listener* listener = scene.listeners.find(entry.key)) {
            add(matchesOf(scene, *listener, listener->options1));
            if (hearsOfPairs(*listener)) add(matchesOf(scene, *listener, listener->options2));
        } else if (isInLibrary(entry.kind) || entry.kind == Kind::Layer) {
            add(recordsNaming(scene, entry.key));
        }
    }
    return Selection(std::move(users));
}

std::optional<Ref> LibraryOutline::parentOf(Ref ref) const {
    if (ref.key == Key::None) return std::nullopt;
    const bool flat = searching() || liesInAny(scene(), ref, {ref});
    return Ref{ref.kind, flat ? Key::None : holderOf(scene(), ref)};
}

std::size_t LibraryOutline::childCount(Ref ref) const {
    const auto found = children_.find(ref);
    return found == children_.end() ? 0 : found->second.size();
}

bool LibraryOutline::follow(const Scene* before) {
    const Scene& now = scene();
    if (before && now.materials.sameAs(before->materials) && now.fluids.sameAs(before->fluids) &&
        now.filters.sameAs(before->filters) && now.groups.sameAs(before->groups) &&
        now.cbTypes.sameAs(before->cbTypes) && now.listeners.sameAs(before->listeners) &&
        now.rules.sameAs(before->rules) && now.behaviours.sameAs(before->behaviours) &&
        now.imports.sameAs(before->imports))
        return false;

    children_.clear();
    const auto list = [&](Ref ref) {
        if (matches(ref)) children_[parentOf(ref).value_or(Ref{})].push_back(ref);
    };
    for (const Kind kind : libraryKinds)
        for (std::size_t i = 0; i < countOf(now, kind); ++i)
            if (const Ref ref = recordAt(now, kind, i); !isPreset(ref)) list(ref);
    for (const scene::Builtin& builtin : scene::builtins())
        if (builtin.kind == Kind::Material) list({builtin.kind, builtin.key});
    for (const Kind kind : libraryKinds)
        if ((!searching() && kind != Kind::Import) || children_.contains({kind})) children_[{}].push_back({kind});
    return true;
}

void LibraryOutline::addChildren(Ref parent, int depth) {
    if (const auto found = children_.find(parent); found != children_.end())
        for (const Ref child : found->second) addRow(child, depth);
}

} // namespace topple
