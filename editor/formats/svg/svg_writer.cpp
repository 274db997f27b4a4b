#include "codecs.h"
#include "data_attributes.h"
#include "drawing_order.h"
#include "glyphs.h"
#include "joint_ends.h"
#include "layers.h"
#include "text.h"

#include <QByteArray>
#include <fmt/core.h>

namespace topple::svg {
namespace {

constexpr double pageMargin = 16;

std::string number(std::string_view name, double value) {
    return attribute(name, decimal(value));
}

std::string pointsText(std::span<const Vec2> points) {
    std::string text;
    for (const Vec2 point : points) text += (text.empty() ? "" : " ") + decimal(point.x) + "," + decimal(point.y);
    return text;
}

/// Scales, turns and then moves.
std::string placement(Vec2 position, double rotation, Vec2 scale = {1, 1}) {
    std::string steps;
    if (position != Vec2{}) steps += fmt::format(" translate({} {})", decimal(position.x), decimal(position.y));
    if (rotation != 0) steps += fmt::format(" rotate({})", decimal(rotation * 180 / pi));
    if (scale != Vec2{1, 1}) steps += fmt::format(" scale({} {})", decimal(scale.x), decimal(scale.y));
    return steps.empty() ? "" : attribute("transform", steps.substr(1));
}

std::string centredBox(Vec2 size) {
    return number("x", -size.x / 2) + number("y", -size.y / 2) + number("width", size.x) + number("height", size.y);
}

std::string opaque(Color color) {
    return scene::colorText({color.red, color.green, color.blue});
}

/// `role` is "fill" or "stroke".
std::string paint(const std::string& role, Color color) {
    return attribute(role, opaque(color)) +
           (color.alpha == 255 ? "" : attribute(role + "-opacity", fmt::format("{:.2g}", color.alpha / 255.0)));
}

/// A tag and the attributes that give its form.
std::string geometryOf(const scene::Shape& shape) {
    switch (shape.type) {
    case scene::ShapeType::Circle:
        return "circle" + number("cx", shape.center.x) + number("cy", shape.center.y) + number("r", shape.radius);
    case scene::ShapeType::Box: return "rect" + centredBox(shape.size) + placement(shape.center, shape.rotation);
    case scene::ShapeType::Capsule:
        return "rect" + centredBox({length(shape.to - shape.from) + 2 * shape.radius, 2 * shape.radius}) +
               number("rx", shape.radius) + placement((shape.from + shape.to) / 2, angleOf(shape.to - shape.from));
    case scene::ShapeType::Polyline:
        return (shape.closed ? "polygon" : "polyline") + attribute("points", pointsText(*shape.points));
    case scene::ShapeType::Polygon: break;
    }
    std::string data = "M" + pointsText(*shape.outline) + "Z";
    for (const Ring& hole : *shape.holes)
        if (!hole.empty()) data += " M" + pointsText(hole) + "Z";
    return "path" + attribute("d", data) + attribute("fill-rule", "evenodd");
}

class Writer {
public:
    explicit Writer(ExportJob& job) : job_(job), scene_(job.scene()) { index_.update(scene_); }

    std::string document() {
        // Bodies have the first choice of ids, as a page's script looks for them.
        for (const scene::Body& body : scene_.bodies)
            bodyNames_[body.key] = naming({Kind::Body, body.key}, body.id, "data-body");
        writeDefinitions();
        writeLayers();
        writeJoints();
        const Aabb page = (page_.empty() ? Aabb{{}, {}} : page_).inflated(pageMargin);
        const Vec2 corner{std::floor(page.min.x), std::floor(page.min.y)};
        const Vec2 size{std::ceil(page.max.x - corner.x), std::ceil(page.max.y - corner.y)};
        return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
     xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
     xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
     width="{2}" height="{3}" viewBox="{0} {1} {2} {3}" style="background-color:{4}" stroke-linejoin="round"
     data-level="topple"{5}>
  <sodipodi:namedview pagecolor="{4}" inkscape:document-units="px"/>
{6}</svg>
)",
                           decimal(corner.x), decimal(corner.y), decimal(size.x), decimal(size.y),
                           opaque(palette_.canvas), dataOf(scene_, scene_.space, {"behaviours"}), content_);
    }

private:
    void line(std::size_t depth, const std::string& text) { content_ += std::string(2 * depth, ' ') + text + "\n"; }

    /// An id that XML and CSS both allow, and the record's own id as a label and under `role`.
    std::string naming(Ref ref, const std::string& id, std::string_view role) {
        const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
        std::string plain = isLetter(id.front()) ? "" : "_";
        for (const char c : id) plain += isLetter(c) || (c >= '0' && c <= '9') || c == '-' ? c : '_';
        if (id.find("\xEF\xBF\xBE") != std::string::npos || id.find("\xEF\xBF\xBF") != std::string::npos)
            job_.notice(ref, "its id has a character that XML cannot hold, which becomes U+FFFD");
        return attribute("id", ids_.claim(plain)) + attribute("inkscape:label", id) + attribute(role, id);
    }

    void writeDefinitions() {
        line(1, "<defs>");
        const auto define = [&](const auto& list, std::string_view role) {
            for (const auto& record : list) line(2, "<g" + attribute(role, record.id) + dataOf(scene_, record) + "/>");
        };
        define(scene_.materials, "data-material");
        define(scene_.filters, "data-filter");
        define(scene_.fluids, "data-fluid");
        line(1, "</defs>");
    }

    // Depth comes before layer in the order of drawing, so a layer gets a group for each unbroken run of it.
    void writeLayers() {
        DrawingOrder order;
        order.update(index_, nullptr);
        std::set<Key> seen;
        std::optional<Key> open;
        for (const auto& batch : order.pile().batches()) {
            for (const Pile::Item& item : batch->items) {
                if (open != item.layer) {
                    if (open) line(1, "</g>");
                    line(1, layerTag(item.layer) + ">");
                    seen.insert(*(open = item.layer));
                }
                item.isBody ? writeBody(*scene_.bodies.find(item.key))
                            : writeImage(*scene_.images.find(item.key), false);
            }
        }
        if (open) line(1, "</g>");
        for (const scene::Layer& layer : scene_.layers)
            if (!seen.contains(layer.key)) line(1, layerTag(layer.key) + "/>");
    }

    std::string layerTag(Key key) {
        const scene::Layer* layer = scene_.layers.find(key);
        if (!layer) return unlistedLayerTag("Base");
        return R"(<g inkscape:groupmode="layer")" + naming({Kind::Layer, key}, layer->id, "data-layer") +
               (layer->hidden ? attribute("style", "display:none") : "") +
               (layer->locked ? attribute("sodipodi:insensitive", "true") : "") + dataOf(scene_, *layer, {"locked"});
    }

    std::string unlistedLayerTag(const std::string& label) {
        return R"(<g inkscape:groupmode="layer")" + attribute("id", ids_.claim(lowerCase(label))) +
               attribute("inkscape:label", label) + attribute("data-layer", "");
    }

    void writeBody(const scene::Body& body) {
        line(2, "<g" + bodyNames_[body.key] + placement(body.position, body.rotation) + typeAttribute(body) +
                    dataOf(scene_, body, {"type", "position", "rotation", "layer", "compound", "group", "behaviours"}) +
                    ">");
        bool hasArt = false;
        for (const scene::Image* art : index_.images().artOf(body.key)) {
            hasArt = hasArt || art->opacity > 0;
            if (art->z == 0) writeImage(*art, true);
        }
        for (const scene::Shape& shape : body.shapes) writeShape(body, shape, hasArt);
        line(2, "</g>");
        page_.include(index_.find(body.key)->bounds);
    }

    /// It is given even where it is the default, so that a page can select by it.
    std::string typeAttribute(const scene::Body& body) const {
        const auto& field = *scene::findField(body, "type");
        return attribute("data-type", textOf(scene_, field, field.get(body)));
    }

    void writeShape(const scene::Body& body, const scene::Shape& shape, bool overArt) {
        const bool hollow = shape.type == scene::ShapeType::Polyline;
        Ink ink = inkOf(scene_, body, shape, false, palette_);
        if (overArt) ink = {ink.fill.faded(0), ink.outline.faded(0.55), 1};
        line(3, "<" + geometryOf(shape) + (shape.id.empty() ? "" : naming(refTo(body, shape), shape.id, "data-shape")) +
                    (hollow ? attribute("fill", "none") : paint("fill", ink.fill)) + paint("stroke", ink.outline) +
                    number("stroke-width", ink.width + (hollow ? 1 : 0)) +
                    dataOf(scene_, shape,
                           {"type", "radius", "center", "size", "rotation", "from", "to", "points", "closed", "outline",
                            "holes", "group"}) +
                    "/>");
    }

    void writeImage(const scene::Image& image, bool inBody) {
        const ExportJob::Picture& picture = job_.pictureOf(image);
        const Transform inWorld = job_.poseOf(image.body) * Transform::pose(image.position, image.rotation);
        for (const Vec2 corner : box(picture.size.x, picture.size.y))
            page_.include(inWorld.point({corner.x * image.scale.x, corner.y * image.scale.y}));
        const std::string link = QByteArray::fromStdString(picture.path).toPercentEncoding("/").toStdString();
        const std::string place = inBody ? placement(image.position, image.rotation, image.scale)
                                         : placement(inWorld.origin, angleOf(inWorld.xAxis), image.scale);
        line(inBody ? 3 : 2,
             "<image" + naming({Kind::Image, image.key}, image.id, "data-image") + attribute("xlink:href", link) +
                 centredBox(picture.size) + place + (image.opacity < 1 ? number("opacity", image.opacity) : "") +
                 (inBody || image.body == Key::None ? "" : attribute("data-art-of", scene_.idOf(image.body))) +
                 dataOf(scene_, image, {"path", "body", "position", "rotation", "scale", "opacity", "layer"}) + "/>");
    }

    void writeJoints() {
        if (scene_.joints.empty()) return;
        line(1, unlistedLayerTag("Joints") + attribute("fill", opaque(palette_.canvas)) + number("stroke-width", 1.75) +
                    ">");
        for (const scene::Joint& joint : scene_.joints) {
            const Ref ref{Kind::Joint, joint.key};
            line(2, "<g" + naming(ref, joint.id, "data-joint") +
                        paint("stroke", joint.active ? palette_.joint : palette_.faintText) +
                        (isHidden(scene_, ref) ? attribute("style", "display:none") : "") +
                        dataOf(scene_, joint, {"compound"}) + ">");
            writeMarks(joint);
            line(2, "</g>");
        }
        line(1, "</g>");
    }

    /// A pin at each end, and a line between those that are apart: solid for a rod or a rope over wheels.
    void writeMarks(const scene::Joint& joint) {
        using enum scene::JointType;
        Ring places = placesOf(scene_, joint);
        const bool taut = joint.type == Pulley || (joint.type == Distance && joint.stiff && joint.min == joint.max);
        // A pulley's four ends are those of two stretches of rope.
        for (std::size_t i = 1; i < places.size(); i += joint.type == Pulley ? 2 : 1) {
            if (length(places[i] - places[i - 1]) < 2) continue;
            line(3, "<polyline" + attribute("points", pointsText(std::span(places).subspan(i - 1, 2))) +
                        (taut ? "" : attribute("stroke-dasharray", "5 4")) + "/>");
        }
        const auto repeats = std::ranges::unique(places, [](Vec2 a, Vec2 b) { return length(a - b) < 2; });
        places.erase(repeats.begin(), repeats.end());
        for (const Vec2 place : places) {
            page_.include(place);
            const bool turns = joint.type == Motor || joint.type == Angle;
            const double radius = turns ? 11 : joint.type == Pivot ? 6 : 4;
            const scene::Shape pin =
                joint.type == Weld ? scene::Shape{.type = scene::ShapeType::Box, .center = place, .size = {12, 12}}
                                   : scene::Shape{.radius = radius, .center = place};
            line(3, "<" + geometryOf(pin) + (turns ? attribute("fill", "none") : "") + "/>");
        }
    }

    ExportJob& job_;
    const Scene& scene_;
    Palette palette_;
    SceneIndex index_;
    UniqueNames ids_;
    std::map<Key, std::string> bodyNames_;
    std::string content_;
    Aabb page_;
};

/// Says that the export holds every key of the kind but these.
template <class Record>
void handlesAllBut(ExportJob& job, Kind kind, std::initializer_list<std::string_view> lost) {
    for (const auto& field : scene::fieldsOf<Record>())
        if (std::ranges::count(lost, field.key) == 0) job.handles(kind, {field.key});
}

} // namespace
} // namespace topple::svg

void topple::writeSvg(ExportJob& job) {
    for (const Kind kind : {Kind::Material, Kind::Filter, Kind::Fluid, Kind::CbType, Kind::Layer, Kind::Image})
        job.handlesAll(kind);
    // A compound or group that is left out has one notice, which stands for those of its members.
    job.handlesAll(Kind::Shape);
    job.handlesAll(Kind::Joint);
    svg::handlesAllBut<scene::Body>(job, Kind::Body, {"behaviours"});
    svg::handlesAllBut<scene::Settings>(job, Kind::Space, {"behaviours"});
    job.write(svg::Writer(job).document());
}
