#include "inspection.h"

#include "edits.h"
#include "joint_ends.h"
#include "records.h"

namespace topple {
namespace {

template <class Record>
void include(Section& section, Ref ref, const Record& record) {
    if (section.records.empty()) {
        for (const scene::Field<Record>& field : scene::fieldsOf<Record>())
            if (field.appliesTo(record)) section.fields.push_back({&field, field.get(record)});
    } else {
        const auto rowOf = [](const SharedField& shared) {
            return static_cast<const scene::Field<Record>*>(shared.info);
        };
        std::erase_if(section.fields, [&](const SharedField& shared) { return !rowOf(shared)->appliesTo(record); });
        for (SharedField& shared : section.fields) merge(shared, rowOf(shared)->get(record));
    }
    section.records.push_back(ref);
}

/// A point that is local to one body, as local to another.
Vec2 carried(const Scene& scene, Vec2 point, Key from, Key to) {
    if (from == to) return point;
    const Vec2 offset = poseOf(scene, from).point(point) - poseOf(scene, to).point({});
    return tidy(Transform::pose({}, -rotationOf(scene, to)).vector(offset));
}

void keepPlace(const Scene& scene, const scene::Joint& old, scene::Joint& joint) {
    const std::vector<JointEnd> was = endsOf(old);
    const std::vector<JointEnd> now = endsOf(joint);
    for (std::size_t i = 0; i < now.size(); ++i)
        if (now[i].member) joint.*now[i].member = carried(scene, was[i].anchor, was[i].body, now[i].body);
    const double firstTurn = rotationOf(scene, joint.body1) - rotationOf(scene, old.body1);
    const double secondTurn = rotationOf(scene, joint.body2) - rotationOf(scene, old.body2);
    if (joint.type == scene::JointType::Weld) joint.phase += secondTurn - firstTurn;
    if (joint.type == scene::JointType::Line && firstTurn != 0)
        joint.direction = tidy(Transform::pose({}, -firstTurn).vector(joint.direction));
    if (joint.type != scene::JointType::Angle) return;
    for (std::optional<double>* limit : {&joint.min, &joint.max})
        if (*limit) **limit += joint.ratio * secondTurn - firstTurn;
}

} // namespace

void merge(SharedField& shared, const scene::Value& value) {
    if (value == shared.value) return;
    const auto* vector = std::get_if<Vec2>(&value);
    if (const auto* first = std::get_if<Vec2>(&shared.value); first && vector) {
        shared.mixed[0] |= first->x != vector->x;
        shared.mixed[1] |= first->y != vector->y;
        return;
    }
    shared.mixed = {true, true};
    if (auto* keys = std::get_if<std::vector<Key>>(&shared.value))
        for (const Key key : std::get<std::vector<Key>>(value))
            if (std::ranges::find(*keys, key) == keys->end()) keys->push_back(key);
}

std::vector<Ref> shapesIn(const Scene& scene, const Selection& selection) {
    std::vector<Ref> shapes;
    for (const Ref ref : selection) {
        if (ref.kind == Kind::Shape && !selection.contains({Kind::Body, ref.owner}))
            visitRecord(scene, ref, [&](const auto&) { shapes.push_back(ref); });
        if (const scene::Body* body = ref.kind == Kind::Body ? scene.bodies.find(ref.key) : nullptr)
            for (const scene::Shape& shape : body->shapes) shapes.push_back({Kind::Shape, shape.key, ref.key});
    }
    return shapes;
}

Ref listMaterial(Scene& scene, Key material) {
    if (scene.materials.find(material)) return {Kind::Material, material};
    const std::string id(scene.idOf(material));
    const auto namesake = std::ranges::find(scene.materials, id, &scene::Material::id);
    if (namesake != scene.materials.end()) return {Kind::Material, (*namesake).key};
    scene.materials.set({.key = material, .id = id, .properties = scene.material(material)});
    return {Kind::Material, material};
}

void changeInPlace(Scene& scene, Ref ref, std::string_view field, const ValueChange& change) {
    const Scene before = scene;
    changeField(scene, ref, field, change);
    if (ref.kind == Kind::Joint && field.starts_with("body"))
        scene.joints.update(ref.key,
                            [&](scene::Joint& joint) { keepPlace(scene, *before.joints.find(ref.key), joint); });
    if (ref.kind == Kind::Image && field == "body") {
        scene.images.update(ref.key, [&](scene::Image& image) {
            const Key old = before.images.find(ref.key)->body;
            image.position = carried(scene, image.position, old, image.body);
            image.rotation += rotationOf(scene, old) - rotationOf(scene, image.body);
        });
    }
}

std::vector<Section> inspect(const Scene& scene, const Selection& selection) {
    std::map<Kind, Section> byKind;
    for (const Ref ref : selection.empty() ? Selection{Ref{}} : selection) {
        if (ref.kind == Kind::Shape && selection.contains({Kind::Body, ref.owner})) continue;
        visitRecord(scene, ref, [&]<class Record>(const Record& record) {
            include(byKind[ref.kind], ref, record);
            if constexpr (std::is_same_v<Record, scene::Body>)
                for (const scene::Shape& shape : record.shapes)
                    include(byKind[Kind::Shape], {Kind::Shape, shape.key, ref.key}, shape);
        });
    }
    std::vector<Section> sections;
    for (auto& [kind, section] : byKind) {
        section.kind = kind;
        sections.push_back(std::move(section));
    }
    return sections;
}

} // namespace topple
