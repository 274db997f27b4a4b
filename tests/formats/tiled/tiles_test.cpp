#include "maps.h"

#include <random>

using namespace topple;
using scene::ShapeType;

namespace {

std::string repeated(const std::string& cell, int count) {
    std::string cells = cell;
    while (--count > 0) cells += "," + cell;
    return cells;
}

/// Any of the first tiles, with any flips.
std::string randomCells(int count, unsigned tiles) {
    std::mt19937 random(7);
    std::string cells;
    for (int i = 0; i < count; ++i) {
        const std::uint32_t tile = random() % (tiles + 1);
        const std::uint32_t flips = random() % 8 << 29U;
        cells += (i == 0 ? "" : ",") + std::to_string(tile == 0 ? 0 : tile | flips);
    }
    return cells;
}

void checkAgainstTiled(const Maps& maps, const Scene& scene, const std::string& map = "map.tmx") {
    const QImage theirs = tiledsPicture(maps, map);
    QImage blank = theirs;
    blank.fill(Qt::transparent);
    REQUIRE(differences(theirs, blank) > 500);
    CHECK(differences(theirs, artOf(scene, theirs.size())) == 0);
}

bool covers(const scene::Body& body, Vec2 point) {
    return std::ranges::any_of(body.shapes, [&](const scene::Shape& shape) {
        Region region = *shape.holes;
        region.push_back(*shape.outline);
        const Aabb box{shape.center - shape.size / 2, shape.center + shape.size / 2};
        return shape.type == ShapeType::Box ? box.contains(point) : contains(region, point);
    });
}

} // namespace

TEST_CASE("a solid block of tiles is one rectangle") {
    const Maps maps;
    const std::string halves = R"(<tile id="0"><objectgroup><object width="16" height="8"/>
                                  <object y="8" width="16" height="8"/></objectgroup></tile>)";
    const bool byShapes = GENERATE(false, true);
    const Scene scene = maps.import(Maps::tileset(byShapes ? halves : "") +
                                    Maps::layer(10, 3, (byShapes ? "" : solid) + Maps::csv(repeated("1", 30))))
                            .scene;
    const scene::Body& ground = bodyNamed(scene, "ground");
    REQUIRE(ground.shapes.size() == 1);
    CHECK(ground.type == BodyType::Static);
    CHECK(ground.position == Vec2());
    CHECK(ground.shapes[0].type == ShapeType::Box);
    CHECK(ground.shapes[0].center == Vec2{80, 24});
    CHECK(ground.shapes[0].size == Vec2{160, 48});
}

TEST_CASE("merged outlines cover what Tiled draws of the tiles, under every flip") {
    const Maps maps;
    QImage sheet(32, 16, QImage::Format_ARGB32);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    for (const QRect& part : {QRect(0, 0, 16, 4), QRect(0, 0, 6, 10), QRect(16, 0, 16, 16)})
        painter.fillRect(part, Qt::red);
    painter.end();
    REQUIRE(sheet.save(nameOf(maps / "sheet.png")));
    const std::string offset = GENERATE("", R"(<tileoffset x="3" y="-2"/>)");
    const Scene scene = maps.import(Maps::tileset(offset + R"(
        <tile id="0"><objectgroup><object width="16" height="4"/>
                                  <object x="6" width="10" height="6" rotation="90"/></objectgroup></tile>
        <tile id="1"><objectgroup><object><polygon points="0,0 0,16 16,16 16,0"/></object></objectgroup></tile>)") +
                                    Maps::layer(10, 10, Maps::csv(randomCells(100, 2))))
                            .scene;
    const QImage theirs = tiledsPicture(maps, "map.tmx");
    const scene::Body& ground = bodyNamed(scene, "ground");
    int wrong = 0;
    for (int y = 0; y < theirs.height(); y += 3)
        for (int x = 0; x < theirs.width(); x += 3)
            wrong += covers(ground, {x + 0.5, y + 0.5}) != (qAlpha(theirs.pixel(x, y)) > 0);
    CHECK(wrong == 0);
    CHECK(ground.shapes.size() < 20);
}

TEST_CASE("tiles merge only with those that have the same settings") {
    const Scene scene = Maps()
                            .import(Maps::tileset(R"(
        <tile id="1" type="SLIPPERY"><properties><property name="material" value="ice"/></properties></tile>
        <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile>)") +
                                    Maps::layer(6, 1, solid + Maps::csv("1,4,2,2,2,3")))
                            .scene;
    const std::vector<scene::Shape>& shapes = bodyNamed(scene, "ground").shapes;
    REQUIRE(shapes.size() == 2);
    CHECK(shapes[0].size == Vec2{32, 16});
    CHECK(shapes[1].size == Vec2{48, 16});
    CHECK(shapes[1].material == scene::builtin::ice);
    CHECK(shapes[1].cbTypes == std::vector{scene.keyOf(Kind::CbType, "SLIPPERY")});
}

TEST_CASE("tile art is what Tiled draws, in either syntax") {
    const Maps maps;
    savePattern(maps / "tall.png", 20, 28);
    maps.write("cut.tsx", R"(<tileset name="cut" tilewidth="12" tileheight="14" margin="1" spacing="2">
                             <tileoffset x="2" y="-1"/><image source="sheet.png"/></tileset>)");
    const std::string grid = GENERATE(R"(orientation="orthogonal" tileheight="16" renderorder="left-up")",
                                      R"(orientation="isometric" tileheight="8")");
    const Scene scene = maps.import(R"(<tileset firstgid="1" source="cut.tsx"/>
        <tileset firstgid="9" name="loose" tilewidth="20" tileheight="28" objectalignment="top">
          <tile id="0"><image source="tall.png"/></tile></tileset>)" +
                                        Maps::layer(10, 10, Maps::csv(randomCells(100, 9))) + R"(
        <group opacity="0.5"><imagelayer id="2" name="sky"><image source="tall.png" trans="ff00ff"/></imagelayer>
          <group visible="0"><imagelayer id="3"><image source="sheet.png"/></imagelayer></group></group>
        <objectgroup id="4" draworder="index">
          <object id="1" gid="2147483651" x="40" y="60" width="24" height="28"/>
          <object id="2" gid="1073741833" x="60" y="40" width="20" height="28" rotation="90"/></objectgroup>)",
                                    {}, grid)
                            .scene;
    CHECK(scene.bodies.empty());
    checkAgainstTiled(maps, scene);
    runTiled(maps, "tiled --export-map json --embed-tilesets map.tmx map.tmj");
    checkAgainstTiled(maps, importFrom(maps / "map.tmj").scene);
}

TEST_CASE("every encoding gives the same cells") {
    const Maps maps;
    const std::string data =
        GENERATE(R"(<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="3"/></data>)",
                 R"(<data encoding="base64"> AQAAAAAAAAACAACAAwAAAA== </data>)",
                 R"(<data encoding="base64" compression="zlib">eJxjZIAAJgaGBmYgDQACvACH</data>)",
                 R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA</data>)",
                 R"(<data encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAAAAAACAACAAwAAAA==</data>)",
                 R"(<data encoding="csv"><chunk x="0" y="1" width="2" height="1">2147483650,3</chunk>
                                <chunk x="-1" y="-1" width="2" height="2">0,0,0,1</chunk></data>)");
    const Imported plain = maps.import(Maps::tileset() + Maps::layer(2, 2, solid + Maps::csv("1,0,\n2147483650,3\n")));
    const Imported other = maps.import(Maps::tileset() + Maps::layer(2, 2, solid + data));
    CHECK(other.scene == plain.scene);
    CHECK(other.art.at(0).bytes == plain.art.at(0).bytes);
}

TEST_CASE("an infinite map's art comes in chunks whose names last") {
    const Maps maps;
    maps.write("sheet.tsj", R"({"name": "sheet", "tilewidth": 16, "tileheight": 16, "image": "sheet.png"})");
    const auto read = [&](const std::string& more) {
        return importFrom(
            maps.write("map.tmj", R"({"tilewidth": 16, "tileheight": 16, "infinite": true,
            "tilesets": [{"firstgid": 1, "source": "sheet.tsj"}],
            "layers": [{"type": "tilelayer", "id": 7, "name": "far", "offsetx": 5, "chunks": [)" +
                                      more + R"({"x": 1000, "y": -1, "width": 1, "height": 1, "data": [2]}]}]})"));
    };
    const Imported before = read("");
    const Imported after = read(R"({"x": -129, "y": 0, "width": 2, "height": 1, "data": [1, 1]},)");
    REQUIRE(before.scene.images.size() == 1);
    REQUIRE(after.scene.images.size() == 3);
    CHECK(before.scene.images[0].position == Vec2{16013, -8});
    CHECK(after.scene.images[0].path == before.scene.images[0].path);
    CHECK(after.parts.at(after.scene.images[0].key) == before.parts.at(before.scene.images[0].key));
}

TEST_CASE("a faulty map is refused with the place and the cause") {
    const Maps maps;
    const auto refused = [&](const std::string& inside, const std::string& cause) {
        CHECK_THROWS_WITH(maps.import(inside), mentions(cause));
    };
    const std::string sheet = Maps::tileset();
    refused(R"(<tileset firstgid="1" source="gone.tsx"/>)", "gone.tsx");
    refused(R"(<objectgroup><object template="gone.tx"/></objectgroup>)", "gone.tx");
    refused(R"(<imagelayer><image source="gone.png"/></imagelayer>)", "gone.png");
    maps.write("loop.tx", R"(<template><object template="loop.tx"/></template>)");
    refused(R"(<objectgroup><object template="loop.tx"/></objectgroup>)", "too deeply");
    refused(R"(<objectgroup><object x="nan"/></objectgroup>)", "line 1, <object>: x must be a number");
    refused(R"(<objectgroup><object><polygon points="0,0 1"/></object></objectgroup>)", "a point must be x,y");
    refused(Maps::layer(1, 1, Maps::csv("5")), "tile 5 is in no tileset");
    refused(sheet + Maps::layer(2, 2, Maps::csv("1,1,1")), "holds 3 of its 4 cells");
    refused(sheet + Maps::layer(1, 1, R"(<data encoding="base64" compression="zlib">eJxjZIAAJgaGBmYgDQACvACH</data>)"),
            "over its 1 cells");
    refused(sheet +
                Maps::layer(
                    1, 1, R"(<data encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAAAAAACAACAAwAAAA==</data>)"),
            "over its 1 cells");
    refused(sheet + Maps::layer(100000, 100000, Maps::csv("1")), "over 16777216 cells");
    CHECK_THROWS_WITH(
        maps.import(sheet + Maps::layer(128, 999, Maps::csv(repeated("1", 128 * 999))), {}, R"(tileheight="512")"),
        mentions("pixels in the pictures of its tiles"));
    CHECK_THROWS_WITH(maps.import("", {}, R"(orientation="hexagonal" tileheight="16")"), mentions("hexagonal"));
}
