#include "library.h"

#include "nesting.h"
#include "records.h"

namespace topple {
namespace {

template <class Record>
bool namesAny(const Record& record, const std::set<Key>& keys) {
    bool found = false;
    scene::forEachReference(record, [&](const scene::FieldInfo&, Key key) { found = found || keys.contains(key); });
    if constexpr (std::is_same_v<Record, scene::Body>)
        for (const scene::Shape& shape : record.shapes) found = found || namesAny(shape, keys);
    return found;
}

bool hasBuiltinTag(Kind kind, const std::set<Key>& tags) {
    namespace builtin = scene::builtin;
    return (kind == Kind::Body && (tags.contains(builtin::anyBody) || tags.contains(builtin::anyShape))) ||
           (kind == Kind::Compound && tags.contains(builtin::anyCompound)) ||
           (kind == Kind::Joint && tags.contains(builtin::anyConstraint));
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

Selection usersOf(const Scene& scene, const Selection& entries) {
    std::set<Key> keys;
    for (const Ref entry : entries) {
        if (const scene::Listener* listener = scene.listeners.find(entry.key)) {
            keys.insert(listener->options1.include.begin(), listener->options1.include.end());
            if (scene::findField(*listener, "options2.include"))
                keys.insert(listener->options2.include.begin(), listener->options2.include.end());
        } else if (isInLibrary(entry.kind) || entry.kind == Kind::Layer) {
            keys.insert(entry.key);
        }
    }
    std::vector<Ref> users;
    const auto gather = [&](Kind kind, const auto& list) {
        for (const auto& record : list)
            if (hasBuiltinTag(kind, keys) || namesAny(record, keys)) users.push_back({kind, record.key});
    };
    gather(Kind::Compound, scene.compounds);
    gather(Kind::Body, scene.bodies);
    gather(Kind::Joint, scene.joints);
    gather(Kind::Image, scene.images);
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
        now.cbTypes.sameAs(before->cbTypes) && now.listeners.sameAs(before->listeners))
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
        if (!searching() || children_.contains({kind})) children_[{}].push_back({kind});
    return true;
}

void LibraryOutline::addChildren(Ref parent, int depth) {
    if (const auto found = children_.find(parent); found != children_.end())
        for (const Ref child : found->second) addRow(child, depth);
}

} // namespace topple
