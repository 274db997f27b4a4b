#include "maps.h"

using namespace topple;
using scene::ShapeType;

TEST_CASE("each form of object becomes a shape, turned about its x and y") {
    const Imported imported = Maps().import(R"(<group offsetx="1000"><objectgroup name="things" offsety="500">
        <object id="1" name="box" x="10" y="20" width="40" height="20" rotation="90"/>
        <object id="2" name="ball" x="10" y="20" width="40" height="40"><ellipse/></object>
        <object id="3" name="egg" width="200" height="100"><ellipse/></object>
        <object id="4" name="pill" width="20" height="60"><capsule/></object>
        <object id="5" name="start" class="SPAWN" x="7" y="8"><point/></object>
        <object id="6" name="ramp" x="5" rotation="180"><polygon points="1,1 31,1 1,41"/></object>
        <object id="7" name="rail"><polyline points="0,0 10,0 10,10"/></object>
        <object id="8" name="sign" width="9" height="9"><text>Hello</text></object></objectgroup></group>)");
    const Scene& scene = imported.scene;
    const auto shapeOf = [&](const std::string& id) { return bodyNamed(scene, id).shapes.at(0); };
    CHECK(bodyNamed(scene, "box").position == Vec2{1000, 540});
    CHECK(bodyNamed(scene, "box").rotation == Approx(pi / 2));
    CHECK(bodyNamed(scene, "box").layer == scene.keyOf(Kind::Layer, "things"));
    CHECK(shapeOf("box").size == Vec2{40, 20});
    CHECK(bodyNamed(scene, "ball").position == Vec2{1030, 540});
    CHECK(shapeOf("ball").radius == 20);
    CHECK(area({*shapeOf("egg").outline}) == Approx(pi * 100 * 50).epsilon(0.01));
    CHECK(shapeOf("pill").radius == 10);
    CHECK(shapeOf("pill").to - shapeOf("pill").from == Vec2{0, 40});
    CHECK(bodyNamed(scene, "start").shapes.empty());
    CHECK(scene.idOf(bodyNamed(scene, "start").cbTypes.at(0)) == "SPAWN");
    CHECK(same(poseOf(scene, bodyNamed(scene, "ramp").key).point(shapeOf("ramp").outline->at(1)), {974, 499}));
    CHECK(shapeOf("rail").type == ShapeType::Polyline);
    CHECK(messagesOf(imported.notices, scene) == "object 8 \"sign\": text is left out\n");
}

TEST_CASE("physics comes from an object, its template, its tile or its layer, under the map's own names") {
    const Maps maps;
    std::filesystem::create_directory(maps / "parts");
    maps.write("sheet.tsx", R"(<tileset name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/>
        <tile id="1"><properties><property name="elasticity" type="float" value="0.75"/>
                                 <property name="density" type="float" value="9"/></properties></tile></tileset>)");
    maps.write("parts/crate.tj", R"({"type": "template", "tileset": {"firstgid": 50, "source": "../sheet.tsx"},
        "object": {"name": "crate", "gid": 51, "width": 32, "height": 32, "properties": [
          {"name": "bodyType", "type": "string", "value": "Dynamic"}, {"name": "density", "type": "int", "value": 2}]}})");
    const Imported imported = maps.import(Maps::tileset() + R"(<objectgroup>
        <properties><property name="grip" type="float" value="0.25"/></properties>
        <object id="1" template="parts/crate.tj" x="100" y="100">
          <properties><property name="friction" value="the game's own"/><property name="mass" value="heavy"/></properties></object>
        <object id="2" name="bush" gid="1" x="5" y="5"/>
        <object id="3" name="coin" type="COIN" gid="1"/></objectgroup>)",
                                          {.names = {{"friction", std::string("grip")}}});
    const Scene& scene = imported.scene;
    const scene::Body& crate = bodyNamed(scene, "crate");
    CHECK(crate.type == BodyType::Dynamic);
    CHECK(crate.position == Vec2{116, 84});
    CHECK(crate.shapes.at(0).size == Vec2{32, 32});
    CHECK(scene.material(crate.shapes[0].material) == Material{0.75, 0.25, 0.25, 0.001, 2});
    CHECK(crate.custom.size() == 2);
    CHECK_THAT(messagesOf(imported.notices, scene), mentions(R"(object 1 "crate": "mass" is the wrong kind)"));
    CHECK(bodyNamed(scene, "coin").shapes.at(0).sensor);
    CHECK(scene.bodies.size() == 2);
    CHECK(scene.images.size() == 3);
}

TEST_CASE("properties keep their types, and classes and lists are flattened") {
    const Maps maps;
    const std::string xml = R"(<map tilewidth="8" tileheight="8"><objectgroup><object id="1" name="key"><properties>
        <property name="a" type="bool" value="true"/><property name="b" type="color" value="#80ff0000"/>
        <property name="c" type="class"><properties><property name="d" type="class"><properties>
          <property name="n" type="int" value="3"/></properties></property></properties></property>
        <property name="e" type="list"><item value="one"/></property>
        <property name="f" type="object" value="2"/></properties></object>
        <object id="2" name="door"/></objectgroup></map>)";
    const std::string json = R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [
        {"id": 1, "name": "key", "properties": [{"name": "a", "type": "bool", "value": true},
          {"name": "b", "type": "color", "value": "#80ff0000"}, {"name": "c", "type": "class", "value": {"d": {"n": 3}}},
          {"name": "e", "type": "list", "value": [{"type": "string", "value": "one"}]},
          {"name": "f", "type": "object", "value": 2}]}, {"id": 2, "name": "door"}]}]})";
    const Scene scene = importFrom(GENERATE(true, false) ? maps.write("a.tmx", xml) : maps.write("a.tmj", json)).scene;
    CHECK(bodyNamed(scene, "key").custom == std::vector<scene::Property>{{"a", true},
                                                                         {"b", scene::Color{255, 0, 0, 128}},
                                                                         {"c.d.n", 3.0},
                                                                         {"e.0", std::string("one")},
                                                                         {"f", bodyNamed(scene, "door").key}});
}

TEST_CASE("a joint drawn as a point pins its body there") {
    const Scene scene = Maps()
                            .import(R"(<objectgroup>
        <object id="1" x="10" y="15"><properties><property name="jointType" value="pivot"/>
          <property name="body1" type="object" value="2"/></properties><point/></object>
        <object id="2" name="plank" y="10" width="100" height="10">
          <properties><property name="bodyType" value="dynamic"/></properties></object></objectgroup>)")
                            .scene;
    REQUIRE(scene.joints.size() == 1);
    CHECK(scene.joints[0].body1 == bodyNamed(scene, "plank").key);
    CHECK(scene.joints[0].body2 == scene::builtin::world);
    CHECK(scene.joints[0].anchor1 == Vec2{-40, 0});
    CHECK(scene.joints[0].anchor2 == Vec2{10, 15});
}

TEST_CASE("an object that is renamed and moved in the map is still the same body") {
    const Maps maps;
    Scene level;
    const auto merge = [&](const std::string& objects) {
        const Imported fresh = maps.import("<objectgroup>" + objects + "</objectgroup>");
        mergeImport(level, importSettingsFor(level, maps / "map.tmx", scene::ImportType::Tiled), fresh);
    };
    merge(R"(<object id="4" name="wall" width="10" height="10"/>)");
    const Key wall = bodyNamed(level, "wall").key;
    merge(R"(<object id="5" width="2" height="2"/><object id="4" name="cliff" x="30" width="10" height="10"/>)");
    CHECK(level.bodies.size() == 2);
    CHECK(level.bodies.find(wall)->position == Vec2{35, 5});
}

TEST_CASE("a point that names a body, and a layer's own words, are kept") {
    const Imported imported = Maps().import(R"(<objectgroup name="foes">
        <properties><property name="group" value="enemies"/><property name="material" value="lava"/></properties>
        <object id="1" name="tank" width="40" height="20"/>
        <object id="2" name="muzzle" x="7" y="8"><point/>
          <properties><property name="body" type="object" value="1"/></properties></object></objectgroup>)");
    CHECK(bodyNamed(imported.scene, "muzzle").position == Vec2{7, 8});
    CHECK_THAT(messagesOf(imported.notices, imported.scene), mentions("a point is no shape"));
    CHECK(imported.scene.layers[0].custom ==
          std::vector<scene::Property>{{"group", std::string("enemies")}, {"material", std::string("lava")}});
}
