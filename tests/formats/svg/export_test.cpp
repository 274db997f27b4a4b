#include "fields.h"
#include "pictures_compared.h"
#include "render.h"
#include "testing.h"
#include "xml.h"

using namespace topple;

namespace {

const scene::Export asSvg{.type = scene::ExportType::Svg, .copyImages = true};

Aabb pageOf(const TempFolder& folder) {
    std::istringstream numbers{std::string(XmlElement::parse(folder.read("a.svg")).attribute("viewBox").value())};
    Vec2 corner;
    Vec2 size;
    numbers >> corner.x >> corner.y >> size.x >> size.y;
    return {corner, corner + size};
}

} // namespace

TEST_CASE("librsvg draws each sample as our own renderer does") {
    const std::filesystem::path file = GENERATE(from_range(sampleFiles()));
    CAPTURE(file);
    const TempFolder folder;
    const Scene scene = openLevel(file);
    exportTo(folder / "a.svg", scene, asSvg);
    const Aabb page = pageOf(folder);
    const double shrink = std::ceil(std::max(page.size().x, page.size().y) / 1500);
    const QImage theirs = rsvgPicture(folder, "a.svg", "-b '#14171d' -z " + std::to_string(1 / shrink));
    const Vec2 size{1.0 * theirs.width(), 1.0 * theirs.height()};
    // At a zoom of 1, as the widths of our outlines are in screen pixels.
    const QImage ours =
        renderView(indexWithImages(scene), nullptr, {.center = page.min + size * shrink / 2, .viewport = size * shrink},
                   {.pixelRatio = 1 / shrink});
    REQUIRE(ours.size() == theirs.size());

    // Blocks of pixels are compared, since the two smooth edges differently.
    const auto coarse = [](const QImage& image) {
        return image.scaled(image.size() / 4, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const auto apart = [](QRgb a, QRgb b) {
        return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))});
    };
    const QImage a = coarse(ours);
    const QImage b = coarse(theirs);
    double drawn = 0;
    double amiss = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            drawn += apart(a.pixel(x, y), 0x14171d) > 8;
            amiss += apart(a.pixel(x, y), b.pixel(x, y)) > 16;
        }
    }
    CAPTURE(drawn);
    CHECK(amiss / drawn < 0.02);
}

TEST_CASE("each sample's bodies, shapes and images come back from its export") {
    const std::filesystem::path file = GENERATE(from_range(sampleFiles()));
    CAPTURE(file);
    const TempFolder folder;
    const Scene scene = openLevel(file);
    exportTo(folder / "a.svg", scene, asSvg);
    const Scene back = importFrom(folder / "a.svg").scene;
    REQUIRE(back.bodies.size() == scene.bodies.size());
    CHECK(back.layers.size() == scene.layers.size());
    const SceneIndex before = indexWithImages(scene);
    const SceneIndex after = indexWithImages(back);
    const auto gap = [](const Aabb& a, const Aabb& b) { return length(a.min - b.min) + length(a.max - b.max); };
    for (const scene::Body& body : scene.bodies) {
        CAPTURE(body.id);
        const scene::Body& twin = bodyNamed(back, body.id);
        CHECK(twin.type == body.type);
        CHECK(twin.mass == body.mass);
        CHECK(twin.cbTypes.size() == body.cbTypes.size());
        CHECK(back.idOf(twin.layer) == scene.idOf(body.layer));
        CHECK(gap(after.find(twin.key)->bounds, before.find(body.key)->bounds) < 1e-3);
        REQUIRE(twin.shapes.size() == body.shapes.size());
        for (std::size_t i = 0; i < body.shapes.size(); ++i) {
            CHECK(twin.shapes[i].type == body.shapes[i].type);
            CHECK(twin.shapes[i].sensor == body.shapes[i].sensor);
            CHECK(back.idOf(twin.shapes[i].fluid) == scene.idOf(body.shapes[i].fluid));
            CHECK(back.material(twin.shapes[i].material) == scene.material(body.shapes[i].material));
        }
    }
    for (const scene::Image& image : scene.images) {
        const scene::Image* twin = back.images.find(back.keyOf(Kind::Image, image.id));
        REQUIRE(twin);
        CHECK(back.idOf(twin->body) == scene.idOf(image.body));
        CHECK(gap(after.images().bounds(twin->key), before.images().bounds(image.key)) < 1e-3);
    }
}

TEST_CASE("a triangle in the corner of a sprite stays on its turned body") {
    const TempFolder folder;
    QImage sprite(128, 128, QImage::Format_ARGB32);
    sprite.fill(Qt::transparent);
    for (int y = 0; y < 48; ++y)
        for (int x = 0; x + y < 48; ++x) sprite.setPixel(x, y, qRgb(255, 0, 0));
    REQUIRE(sprite.save(qtPath(folder / "a #1 & b.png")));
    const Ring triangle{{-54, -59}, {-6, -59}, {-54, -11}};
    const Scene scene = levelOf(R"("bodies": [{"id": "sail", "position": [300, 200], "rotation": 0.7,
                                     "shapes": [{"type": "polygon", "outline": [[-54, -59], [-6, -59], [-54, -11]]}]}],
                                   "images": [{"id": "art", "path": "a #1 & b.png", "body": "sail", "position": [10, 5]}])",
                                folder.path());
    CHECK(exportTo(folder / "a.svg", scene, {.type = scene::ExportType::Svg}).empty());
    const QImage picture = rsvgPicture(folder, "a.svg");
    const Transform toBody = Transform::pose({300, 200}, 0.7).inverse() * Transform::translation(pageOf(folder).min);
    int inside = 0;
    int outside = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (picture.pixel(x, y) == qRgb(255, 0, 0))
                ++(contains(triangle, toBody.point({x + 0.5, y + 0.5})) ? inside : outside);
    CHECK(inside > 0.8 * area({triangle}));
    CHECK(outside == 0);
}

TEST_CASE("names and properties of any text come back intact, and what is lost is listed") {
    const TempFolder folder;
    const Scene scene = levelOf(R"("layers": [{"id": "<b>&amp;", "hidden": true}], "groups": [{"id": "team"}],
        "bodies": [{"id": "\"it's\" \\ 箱 <i>", "layer": "<b>&amp;", "gravityScale": 0.5,
                    "custom": {"a/b": "]]></svg>\n\u0001", "worth": 3}, "shapes": [{"type": "circle", "radius": 5}]},
                   {"id": "ящик", "type": "static"}, {"id": "ёжик", "type": "static"}])");
    CHECK(exportTo(folder / "a.svg", scene, asSvg) == "group \"team\": left out, as the format has no place for it\n");
    CHECK(!rsvgPicture(folder, "a.svg").isNull());
    const Scene back = importFrom(folder / "a.svg").scene;
    for (const scene::Body& body : scene.bodies) {
        CHECK(bodyNamed(back, body.id).custom == body.custom);
        CHECK(bodyNamed(back, body.id).gravityScale == body.gravityScale);
    }
    REQUIRE(back.layers.size() == 1);
    CHECK(back.layers[0].id == "<b>&amp;");
    CHECK(back.layers[0].hidden);
}
