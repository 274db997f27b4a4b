#include "grouping.h"

#include "nesting.h"
#include "prefabs.h"
#include "records.h"

namespace topple {
namespace {

void setCompound(Scene& scene, Ref member, Key compound) {
    changeField(scene, member, member.kind == Kind::Compound ? "parent" : "compound",
                [&](const scene::Value&) { return compound; });
}

Key commonCompound(const Scene& scene, const std::vector<Ref>& members) {
    if (members.empty()) return Key::None;
    std::vector<Ref> common = holdersOf(scene, members.front());
    for (const Ref member : members) {
        const Selection owners(holdersOf(scene, member));
        std::erase_if(common, [&](Ref owner) { return !owners.contains(owner); });
    }
    return common.empty() ? Key::None : common.front().key;
}

template <class Record>
void restackList(scene::List<Record>& list, Kind kind, const Selection& moved, bool up, const Selection* rivals) {
    const scene::List<Record> before = list;
    const std::vector<const Record*> records = inListOrder(before, kind, moved);
    if (records.empty()) return;
    const Record* passed = nullptr;
    if (rivals) {
        std::vector<const Record*> others = inListOrder(before, kind, *rivals);
        const std::size_t edge = before.indexOf((up ? records.front() : records.back())->key);
        std::erase_if(others, [&](const Record* other) {
            return moved.contains({kind, other->key}) || (before.indexOf(other->key) > edge) != up;
        });
        if (others.empty()) return;
        passed = up ? others.front() : others.back();
    }
    for (const Record* record : records) list.erase(record->key);
    std::size_t place = passed ? list.indexOf(passed->key) + (up ? 1 : 0) : up ? list.size() : 0;
    for (const Record* record : records) list.insert(place++, *record);
}

} // namespace

Ref group(Scene& scene, const Kinship& kinship, const Selection& selection, Vec2 origin) {
    std::vector<Ref> members;
    std::vector<Ref> solid;
    for (const Ref ref : outermostOf(scene, kinship.loadOf(selection).records)) {
        if (ref.kind == Kind::Body || ref.kind == Kind::Compound) solid.push_back(ref);
        if (ref.kind != Kind::Image && ref.kind != Kind::Shape) members.push_back(ref);
    }
    const Key key = scene.newKey();
    scene.compounds.set({.key = key,
                         .id = IdMaker(scene).next("compound"),
                         .parent = commonCompound(scene, solid),
                         .position = origin});
    for (const Ref member : members) setCompound(scene, member, key);
    return {Kind::Compound, key};
}

Selection ungroup(Scene& scene, const Kinship& kinship, const Selection& selection) {
    std::vector<Ref> freed;
    std::vector<Ref> emptied;
    for (const Ref ref : outermostOf(kinship.scene(), selection)) {
        if (ref.kind != Kind::Compound) continue;
        if (instanceAround(kinship.scene(), ref) == ref.key) unpack(scene, kinship, ref.key);
        for (const Ref member : kinship.dependentsOf(ref.key)) {
            setCompound(scene, member, holderOf(kinship.scene(), ref));
            freed.push_back(member);
        }
        emptied.push_back(ref);
    }
    eraseRecords(scene, Selection(std::move(emptied)));
    return Selection(std::move(freed));
}

void restack(Scene& scene, const Selection& moved, bool up, const Selection* rivals) {
    restackList(scene.bodies, Kind::Body, moved, up, rivals);
    restackList(scene.images, Kind::Image, moved, up, rivals);
}

} // namespace topple
