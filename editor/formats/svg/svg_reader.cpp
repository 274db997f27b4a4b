#include "codecs.h"
#include "data_attributes.h"
#include "drawing.h"
#include "figure.h"
#include "files.h"
#include "json_reader.h"
#include "pictures.h"
#include "syntax.h"

namespace topple::svg {
namespace {

Aabb boundsOf(const scene::Shape& shape) {
    switch (shape.type) {
    case scene::ShapeType::Polygon: return bounds(*shape.outline);
    case scene::ShapeType::Polyline: return bounds(*shape.points);
    default: return Figure::of(shape).bounds({});
    }
}

/// Makes records of what a drawing shows.
class Reader {
public:
    Reader(ImportJob& job, Drawing& drawing, Budget& budget)
        : job_(job), drawing_(drawing), budget_(budget), pictures_(job, drawing.omissions) {}

    void read(const XmlElement& root) {
        if (const XmlElement* defs = root.child("defs"); defs && root.attribute("data-level"))
            for (const XmlElement& definition : defs->children) at(definition, [&] { define(definition); });
        for (const XmlElement* layer : drawing_.layers) at(*layer, [&] { addLayer(*layer); });
        for (const Mark& mark : drawing_.marks) {
            if (tagOf(*mark.element) == "image") continue;
            if (!mark.body) {
                addBodiesBefore(mark.bodiesBelow);
                at(*mark.element, [&] { addLoneShape(mark); });
            } else {
                at(*mark.element, [&] { gatherShapes(mark); });
            }
        }
        addBodiesBefore(drawing_.bodies.size());
        for (const Mark& mark : drawing_.marks)
            if (tagOf(*mark.element) == "image") at(*mark.element, [&] { addImage(mark); });
    }

private:
    /// An exported material, filter or fluid.
    void define(const XmlElement& element) {
        if (const auto material = element.attribute("data-material")) {
            scene::Material record;
            readData(element, record);
            named_[{Kind::Material, *material}] =
                job_.material(record.properties, std::string(*material), record.color);
        } else if (const auto filter = element.attribute("data-filter")) {
            scene::Filter record;
            readData(element, record);
            named_[{Kind::Filter, *filter}] = job_.filter(record.properties, std::string(*filter));
        } else if (const auto fluid = element.attribute("data-fluid");
                   fluid && !named_.contains({Kind::Fluid, *fluid})) {
            if (const std::string fault = scene::checkId(Kind::Fluid, *fluid); !fault.empty()) throw Error(fault);
            scene::Fluid record{.key = job_.scene().newKey(), .id = std::string(*fluid)};
            readData(element, record);
            named_[{Kind::Fluid, *fluid}] = record.key;
            job_.scene().fluids.set(std::move(record));
        }
    }

    Key reference(const XmlElement& element, std::string_view key, Kind kind, Key otherwise = Key::None) {
        const auto id = element.attribute(key);
        if (!id) return otherwise;
        if (const auto found = named_.find({kind, *id}); found != named_.end()) return found->second;
        for (const scene::Builtin& builtin : scene::builtins())
            if (builtin.kind == kind && builtin.id == *id) return builtin.key;
        drawing_.omissions.add(element, "it names a " + std::string(scene::nameOf(kind)) + " that is not in this file");
        return otherwise;
    }

    std::vector<Key> cbTypesOf(const XmlElement& element) {
        const JsonDocument list(element.attribute("data-cb-types").value_or("[]"));
        std::vector<Key> keys;
        for (const JsonValue name : list.root().items()) keys.push_back(job_.cbType(name.asString()));
        return keys;
    }

    // An export gives a layer a group for each depth, as other layers may come between. The base layer has no name.
    void addLayer(const XmlElement& group) {
        const std::optional<std::string_view> exported = group.attribute("data-layer");
        if (exported == "") return;
        Key& key = layers_[&group];
        if (exported) key = named_[{Kind::Layer, *exported}];
        if (key != Key::None) return;
        scene::Layer layer{.id = std::string(nameOf(group)),
                           .locked = group.attribute("sodipodi:insensitive") == "true"};
        if (exported) readData(group, layer);
        key = job_.add(std::move(layer)).key;
        if (exported) named_[{Kind::Layer, *exported}] = key;
    }

    void addLoneShape(const Mark& mark) {
        scene::Body body{.id = mark.name.empty() ? std::string(tagOf(*mark.element)) : mark.name,
                         .type = BodyType::Static,
                         .layer = layers_[mark.layer],
                         .shapes = mark.outline.shapes(false, budget_)};
        if (body.shapes.empty()) return drawing_.omissions.add(*mark.element, "what has no area or length is left out");
        Aabb whole;
        for (const scene::Shape& shape : body.shapes) whole.include(boundsOf(shape));
        body.position = whole.center();
        if (body.shapes[0].type == scene::ShapeType::Box || body.shapes[0].type == scene::ShapeType::Circle) {
            if (body.shapes.size() == 1) body.position = body.shapes[0].center;
            body.rotation = std::exchange(body.shapes[0].rotation, 0);
        }
        for (scene::Shape& shape : body.shapes) {
            shape = shifted(shape, -body.position);
            // Black is what a shape has if nobody chose, and would not show on a dark canvas.
            if (mark.color && std::max({mark.color->red, mark.color->green, mark.color->blue}) > 40)
                shape.material = job_.material({}, "fill-" + scene::colorText(*mark.color).substr(1), mark.color);
        }
        job_.add(std::move(body), mark.part);
    }

    void gatherShapes(const Mark& mark) {
        const XmlElement& element = *mark.element;
        for (scene::Shape& shape : mark.outline.shapes(true, budget_)) {
            shape.id = element.attribute("data-shape").value_or("");
            readData(element, shape, {"type", "original"});
            shape.material = reference(element, "data-material", Kind::Material, shape.material);
            shape.filter = reference(element, "data-filter", Kind::Filter);
            shape.fluid = reference(element, "data-fluid", Kind::Fluid);
            shape.cbTypes = cbTypesOf(element);
            gathered_[*mark.body].push_back(std::move(shape));
        }
    }

    void addBodiesBefore(std::size_t end) {
        while (bodies_.size() < end) {
            const Instance& group = drawing_.bodies[bodies_.size()];
            at(*group.element, [&] { addExportedBody(group, std::move(gathered_[bodies_.size()])); });
        }
    }

    void addExportedBody(const Instance& group, std::vector<scene::Shape> shapes) {
        scene::Body body{.id = group.name,
                         .position = group.map.origin,
                         .rotation = angleOf(group.map.xAxis),
                         .cbTypes = cbTypesOf(*group.element),
                         .layer = layers_[group.layer],
                         .shapes = std::move(shapes)};
        readData(*group.element, body);
        bodies_.push_back(job_.add(std::move(body), group.part).key);
        named_.try_emplace({Kind::Body, *group.element->attribute("data-body")}, bodies_.back());
    }

    void addImage(const Mark& mark) {
        // Art that is not at its body's depth lies outside that body's group.
        const Key owner = mark.body ? bodies_[*mark.body] : reference(*mark.element, "data-art-of", Kind::Body);
        Mark local = mark;
        if (const scene::Body* body = job_.scene().bodies.find(owner); body && !mark.body)
            local.map = Transform::pose(body->position, body->rotation).inverse() * mark.map;
        std::optional<scene::Image> image = pictures_.imageOf(local);
        if (!image) return;
        image->body = owner;
        if (owner == Key::None) image->layer = layers_[mark.layer];
        if (mark.element->attribute("data-image")) readData(*mark.element, *image);
        job_.add(std::move(*image), mark.part);
    }

    ImportJob& job_;
    Drawing& drawing_;
    Budget& budget_;
    Pictures pictures_;
    std::map<const XmlElement*, Key> layers_;
    std::map<std::pair<Kind, std::string_view>, Key> named_;    ///< By the ids that an export gave them.
    std::map<std::size_t, std::vector<scene::Shape>> gathered_; ///< For each of the drawing's bodies.
    std::vector<Key> bodies_;                                   ///< Those of them that have been added.
};

} // namespace
} // namespace topple::svg

void topple::readSvg(ImportJob& job) {
    const std::string bytes = readFile(job.file());
    const XmlElement root = XmlElement::parse(bytes);
    svg::Budget budget(bytes.size());
    svg::Drawing drawing = svg::Drawing::of(root, job.tolerance(), budget);
    svg::Reader(job, drawing, budget).read(root);

    const std::vector<std::string> omissions = drawing.omissions.messages();
    if (job.scene().bodies.empty() && job.scene().images.empty()) {
        std::string message = "it shows no shape or image";
        for (const std::string& omission : omissions) message += "\n" + omission;
        throw Error(message);
    }
    for (const std::string& omission : omissions) job.notice({}, omission);
}
