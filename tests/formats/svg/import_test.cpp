#include "figure.h"
#include "pictures_compared.h"
#include "testing.h"

using namespace topple;
using scene::ShapeType;

namespace {

std::string drawing(const std::string& content, const std::string& page = R"(width="100" height="100")") {
    return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
           R"(xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" )" +
           page + ">" + content + "</svg>";
}

Imported imported(const std::string& text) {
    const TempFolder folder;
    return importFrom(folder.write("a.svg", text));
}

/// Of the pixels that librsvg paints wholly or not at all, how many our shapes disagree about.
int pixelsAmiss(const std::string& text) {
    const TempFolder folder;
    const Scene scene = importFrom(folder.write("a.svg", text)).scene;
    const QImage picture = rsvgPicture(folder, "a.svg");
    std::vector<std::pair<Transform, Figure>> figures;
    for (const scene::Body& body : scene.bodies)
        for (const scene::Shape& shape : body.shapes)
            figures.emplace_back(Transform::pose(body.position, body.rotation).inverse(), Figure::of(shape));
    int amiss = 0;
    int painted = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const int alpha = qAlpha(picture.pixel(x, y));
            const bool solid = std::ranges::any_of(figures, [&](const auto& placed) {
                return placed.second.distanceTo(placed.first.point({x + 0.5, y + 0.5})) <= 0;
            });
            painted += alpha == 255;
            amiss += alpha == (solid ? 0 : 255);
        }
    }
    REQUIRE(painted > 100);
    return amiss;
}

} // namespace

TEST_CASE("shapes lie where librsvg paints them") {
    const std::string content = GENERATE(
        as<std::string>{}, R"x(<path d="m10 10 30-5 20.5.5H90v3e1l-20,20L10 90z m5 70h-12v15z"/>)x",
        R"x(<path d="M10 50C10 0 40 0 50 30S90 0 90 50s-20 40-30 30c-9 9-30 9-40 0z"/>)x",
        R"x(<path d="M5 50Q20 0 35 50T65 50t30 0q0 45-45 45S5 90 5 50"/>)x",
        R"x(<path d="M20 30a15 10 30 1020 0zM60 30a15 10 30 1120 0zM10 70A20 15 0 0 0 45 70zM55 80a2 1 -20 0140 0z"/>)x",
        R"x(<rect x="5" y="5" width="50" height="30" rx="12" ry="6"/><ellipse cx="70%" cy="70" rx="25" ry="12"/>)x",
        R"x(<rect x="30" y="10" width="20" height="70" rx="50" ry="10" transform="rotate(30 50 50)"/>)x",
        R"x(<g transform="translate(10)skewX(20),scale(1 .5)"><circle cx="30" cy="40" r="20"/>
            <rect y="90" width="20" height="40" transform="matrix(-1 0 0 1 30 0) skewY(10)"/></g>)x",
        R"x(<polygon points="50,5 78,90 5,36 95,36 22,90"/>)x",
        R"x(<polyline points="50,5 78,90 5,36 95,36 22,90" fill-rule="evenodd"/>)x",
        R"x(<path d="M10 10h20v80h-20zM10 70h80v20h-80z"/>)x",
        R"x(<path d="M10 10h80v80h-80zM30 30v40h40v-40zM10 10h80v80h-80zM30 30v40h40v-40z"/>)x",
        R"x(<svg x="10" y="20" width="80" height="40" viewBox="5 5 10 10" preserveAspectRatio="xMaxYMin">
            <circle cx="10" cy="10" r="5"/></svg>)x",
        R"x(<symbol id="s" viewBox="0 0 2 2"><path d="M0 0H2L0 2"/></symbol><defs><circle id="c" r="9"/></defs>
            <use xlink:href="#s" x="5" width="60" height="30"/><use href="#c" x="30" y="30" transform="scale(2)"/>)x",
        R"x(<style>/* a; {b} */ .a,.b{fill:none} rect.b{fill:red} #c{display:none} .d{fill:blue!important}</style>
            <rect class="a" fill="red" width="20" height="20"/><rect class="x b" x="25" width="20" height="20"/>
            <rect id="c" x="50" width="20" height="20"/><rect class="d" style="fill:none" x="75" width="20" height="20"/>
            <g visibility="hidden"><circle cx="20" cy="70" r="9"/><circle cx="60" cy="70" r="9" visibility="visible"/></g>)x");
    CAPTURE(content);
    CHECK(pixelsAmiss(drawing(content)) == 0);
}

TEST_CASE("scribbles are filled as librsvg fills them, by either rule") {
    std::mt19937 random(GENERATE(1U, 2U, 3U, 4U));
    std::string data;
    // On a coarse grid, so that edges often meet and run along each other.
    for (int i = 0; i < 36; ++i) data += (i % 12 ? " " : "M") + std::to_string(5 + random() % 7 * 15);
    const std::string rest = "' d='" + data + "'/>";
    CHECK(pixelsAmiss(drawing("<path fill-rule='nonzero" + rest)) == 0);
    CHECK(pixelsAmiss(drawing("<path fill-rule='evenodd" + rest)) == 0);
}

TEST_CASE("a page in millimetres has 96 pixels to an inch, and a dot and an L keep their spacing") {
    const Scene scene = imported(drawing(R"(<circle id="dot" cx="10" cy="20" r="5"/>
                                            <path id="L" d="M100 0h10v40h30v10h-40z"/>)",
                                         R"(width="254mm" height="127mm" viewBox="0 0 480 240")"))
                            .scene;
    const scene::Body& dot = bodyNamed(scene, "dot");
    CHECK(dot.type == BodyType::Static);
    CHECK(dot.shapes[0].type == ShapeType::Circle);
    CHECK(dot.shapes[0].radius == Approx(10));
    CHECK(length(dot.position - Vec2{20, 40}) < 1e-9);
    CHECK(length(bodyNamed(scene, "L").position - Vec2{240, 50}) < 1e-9);
    CHECK(area({*bodyNamed(scene, "L").shapes[0].outline}) == Approx(4 * 800));
}

TEST_CASE("a curve keeps within the tolerance, and a small one keeps its look") {
    for (const double radius : {3.0, 4000.0}) {
        const std::string r = std::to_string(radius);
        const Scene scene = imported(drawing("<circle fill='none' stroke='red' r='" + r + "'/>")).scene;
        const scene::Shape& shape = scene.bodies[0].shapes[0];
        REQUIRE(shape.type == ShapeType::Polyline);
        CHECK(shape.closed);
        Vec2 last = shape.points->back();
        for (const Vec2 point : *shape.points)
            CHECK(length((point + std::exchange(last, point)) / 2) == within(std::min(0.5, radius / 100), radius));
    }
}

TEST_CASE("labels, layers and colours carry over, and the rest gets a notice") {
    const Imported result = imported(drawing(R"x(
        <linearGradient id="a"><stop style="stop-color:teal"/></linearGradient><linearGradient id="b" href="#a"/>
        <g inkscape:groupmode="layer" inkscape:label="Ground" fill="rgb(255, 50%, 0)">
          <rect id="rect7" inkscape:label="ramp" width="40" height="10" transform="rotate(30)" clip-path="url(#c)"/>
          <line id="wire" x2="30" y2="40" stroke="red"/><circle id="ball" r="4" fill="url(#b)"/>
          <text>one</text><text>two</text></g>)x"));
    const Scene& scene = result.scene;
    const scene::Body& ramp = bodyNamed(scene, "ramp");
    CHECK(result.parts.at(ramp.key) == "rect7");
    CHECK(scene.idOf(ramp.layer) == "Ground");
    CHECK(ramp.shapes[0].type == ShapeType::Box);
    CHECK(ramp.rotation == Approx(pi / 6));
    CHECK(scene.materials.find(ramp.shapes[0].material)->color == scene::Color{255, 128, 0});
    CHECK(scene.materials.find(bodyNamed(scene, "ball").shapes[0].material)->color == scene::Color{0, 128, 128});
    CHECK(*bodyNamed(scene, "wire").shapes[0].points == Ring{{-15, -20}, {15, 20}});
    CHECK_THAT(messagesOf(result.notices, scene), mentions("line 6, <text> and 1 more: text is left out"));
    CHECK_THAT(messagesOf(result.notices, scene), mentions("line 4, <rect>: the clip-path is ignored"));
}

TEST_CASE("an image beside the drawing or in it becomes a backdrop, and one behind a URL does not") {
    const TempFolder folder;
    QImage sky(8, 4, QImage::Format_RGB32);
    sky.fill(Qt::blue);
    REQUIRE(sky.save(qtPath(folder / "the sky.png")));
    const std::string data = QByteArray::fromStdString(folder.read("the sky.png")).toBase64().toStdString();
    const Imported result = importFrom(folder.write(
        "a.svg", drawing("<image href='the%20sky.png' x='10' width='80' height='80'/><image href='made-up:sky.png'/>"
                         "<image xlink:href='data:image/png;base64," +
                         data + "' transform='scale(-1 1)'/>")));
    REQUIRE(result.scene.images.size() == 2);
    CHECK(result.scene.images[0].position == Vec2{50, 40});
    CHECK(result.scene.images[0].scale == Vec2{10, 10});
    CHECK(result.scene.images[1].scale == Vec2{-1, 1});
    CHECK(QImage(qtPath(fileOf(result.scene.images[1].path))).size() == sky.size());
    CHECK_THAT(messagesOf(result.notices, result.scene), mentions("nothing is fetched"));
}

TEST_CASE("a bad drawing is refused with the place and the cause") {
    const auto [content, message] = GENERATE(table<std::string, std::string>({
        {"<path d='M0 0L5'/>", "line 1, <path>: expected a number at the end"},
        {"<path d='L0 0'/>", "expected M"},
        {"<path d='M0 0h5v5z 4'/>", "expected a path command"},
        {"<path d='M0 0L-nan 1'/>", "expected a number"},
        {"<path d='M0 0L1e20 1 0 5'/>", "from the origin"},
        {"<circle r='big'/>", "r must be a length"},
        {"<g transform='spin(3)'/>", "no transform \"spin\""},
        {"<g id='a'><use href='#a'/></g>", "a <use> of itself"},
        {"<text>alone</text>", "it shows no shape"},
    }));
    CHECK_THROWS_WITH(imported(drawing(content)), mentions(message));
}

TEST_CASE("copies that multiply are refused") {
    const auto copies = [](const std::string& first) {
        std::string defs = "<g id='n0'>" + first + "</g>";
        for (int i = 1; i <= 20; ++i) {
            const std::string use = "<use href='#n" + std::to_string(i - 1) + "'/>";
            defs.append("<g id='n" + std::to_string(i) + "'>").append(use).append(use).append("</g>");
        }
        return drawing("<defs>" + defs + "</defs><use href='#n20'/>");
    };
    CHECK_THROWS_WITH(imported(copies("<circle r='1'/>")), mentions("over 200,000 elements"));
    CHECK_THROWS_WITH(imported(copies("<ellipse rx='1e6' ry='2e6'/>")), mentions("over 1,000,000 vertices"));
}

TEST_CASE("a body that is written by hand keeps its name, and no flag is misread") {
    const auto withFlag = [](const std::string& word) {
        return imported(drawing(R"(<g data-body="a" data-bullet=")" + word + R"("><rect width="9" height="9"/></g>)"));
    };
    for (const char* word : {"0", "False"}) CHECK_FALSE(bodyNamed(withFlag(word).scene, "a").bullet);
    CHECK(bodyNamed(withFlag("true").scene, "a").bullet);
    CHECK_THROWS_WITH(withFlag("no"), mentions("data-bullet") && mentions("true or false"));
}
