#include "testing.h"
#include "window_driver.h"

#include "edits.h"
#include "qt_text.h"
#include "records.h"

#include <topple/level.h>

using namespace topple;

namespace {

constexpr QSize tall{1440, 880};

/// Selects the last of them.
void drawBoxes(WindowDriver& editor, int count) {
    editor.workspace().level()->act([count](Workbench& bench) {
        bench.document.edit(Phrase("Add"), [count](Scene& scene, Selection& selection) {
            for (int i = 0; i < count; ++i)
                selection = {
                    addBody(scene, "box", {150.0 + 150 * i, 200}, {.type = scene::ShapeType::Box, .size = {100, 100}})};
        });
    });
}

void select(WindowDriver& editor, const Selection& selection) {
    editor.workspace().level()->act([&](Workbench& bench) { bench.document.select(selection); });
}

void add(WindowDriver& editor, const QString& what) {
    editor.click("menu.Add");
    editor.click("menu.add." + what);
}

QVariant role(const InspectorModel& model, int row, const char* name) {
    return model.data(model.index(row), model.roleNames().key(name));
}

/// The first row of that name, or that shows an entry of that list; -1 if there is none.
int rowNamed(const InspectorModel& model, const QString& name) {
    for (int row = 0; row < model.rowCount(); ++row)
        if ((role(model, row, "name").toString() + '.').startsWith(name + '.')) return row;
    return -1;
}

/// Does what the row's control would.
void operate(InspectorModel& model, int row) {
    const QString editor = role(model, row, "editor").toString();
    const QString shown = role(model, row, "texts").toStringList().value(0);
    if (editor == "Flag") return model.toggle(row);
    if (editor == "Properties") return model.setPropertyType(row, 1);
    if (role(model, row, "numeric").toBool())
        return model.step(row, 0, role(model, row, "name") == "image.opacity" ? -1 : 1);
    if (editor != "Choice" && editor != "Tags") return model.setText(row, 0, editor == "Color" ? "123456" : "77");
    for (const QVariant& option : model.options(row, "")) {
        const qint64 value = option.toMap()["value"].toLongLong();
        const bool isNone = value < 0 || (value == 0 && model.isSearchable(row));
        if (option.toMap()["text"] != shown && !isNone) return model.choose(row, value, "");
    }
}

/// Two records of each kind, and one of each type of shape, joint and listener.
std::vector<Ref> addEverything(Scene& scene) {
    std::vector<Ref> refs{Ref{}};
    scene::forEachList(scene, [&](std::string_view, Kind kind, auto&) {
        for (int i = 0; i < 2 && kind != Kind::Joint && kind != Kind::Export; ++i)
            refs.push_back(addRecord(scene, kind, IdMaker(scene).next("a")));
    });
    for (int type = 0; type <= static_cast<int>(scene::ShapeType::Polygon); ++type) {
        const Ring triangle{{0, 0}, {50, 0}, {0, 50}};
        const Ref body = addBody(scene, "b", {},
                                 {.type = scene::ShapeType(type),
                                  .radius = 5,
                                  .size = {9, 9},
                                  .to = {9, 0},
                                  .points = triangle,
                                  .outline = triangle});
        refs.push_back({Kind::Shape, scene.bodies.find(body.key)->shapes[0].key, body.key});
    }
    for (int type = 0; type <= static_cast<int>(scene::JointType::Symbolic); ++type) {
        refs.push_back(addRecord(scene, Kind::Joint, IdMaker(scene).next("j")));
        scene.joints.update(refs.back().key, [type](scene::Joint& joint) {
            joint.type = scene::JointType(type);
            joint.body1 = joint.body2 = joint.body3 = joint.body4 = scene::builtin::world;
            joint.stiff = false;
            joint.source = "body a scalar s constraint a.rotation - s";
            joint.bodies = {{"a", scene::builtin::world}};
        });
    }
    for (int type = 0; type <= static_cast<int>(scene::Action::Restart); ++type) {
        refs.push_back(addRecord(scene, Kind::Rule, IdMaker(scene).next("r")));
        scene.rules.update(refs.back().key, [type](scene::Rule& rule) { rule.type = scene::Action(type); });
        for (const scene::Target target : {scene::Target::Named, scene::Target::Tagged}) {
            refs.push_back(addRecord(scene, Kind::Rule, IdMaker(scene).next("r")));
            scene.rules.set({.key = refs.back().key,
                             .id = std::string(scene.idOf(refs.back().key)),
                             .type = scene::Action(type),
                             .when = scene::Trigger::Held,
                             .needs = "n",
                             .target = target});
        }
    }
    for (int type = 0; type <= static_cast<int>(scene::CheckType::Rests); ++type) {
        refs.push_back(addRecord(scene, Kind::Check, IdMaker(scene).next("c")));
        scene.checks.update(refs.back().key, [type](scene::Check& check) { check.type = scene::CheckType(type); });
    }
    for (int type = 0; type <= static_cast<int>(scene::ImportType::Image); ++type) {
        refs.push_back(addRecord(scene, Kind::Import, IdMaker(scene).next("i")));
        scene.imports.update(refs.back().key, [type](scene::Import& import) { import.type = scene::ImportType(type); });
    }
    for (const CbEvent event : {CbEvent::Pre, CbEvent::Wake}) {
        refs.push_back(addRecord(scene, Kind::Listener, IdMaker(scene).next("l")));
        scene.listeners.update(refs.back().key, [event](scene::Listener& listener) { listener.event = event; });
    }
    return refs;
}

bool belongsToTool(Kind kind, std::string_view key) {
    if (key == "outline" || key == "holes" || key == "points") return true; // Edit Vertices.
    if (key == "input") return true;                                        // Saving a run as a test.
    if (key == "parts" || key == "positions" || key == "rotations" || key == "checksums") return true; // Importing.
    if (key == "type")
        return kind != Kind::Body && kind != Kind::Rule && kind != Kind::Check; // The tool that draws it.
    if (kind == Kind::Compound && key == "scale") return true; // The grips; only an instance shows its row.
    return key == "original";                                  // The commands for prefabs.
}

} // namespace

TEST_CASE("Every field has a control that changes it, or else a tool", "[inspector]") {
    WindowDriver editor;
    OpenLevel& level = *editor.workspace().level();
    InspectorModel& model = *level.inspector();
    std::vector<Ref> refs;
    level.act([&](Workbench& bench) {
        bench.document.edit(Phrase("Add"), [&](Scene& scene, Selection&) { refs = addEverything(scene); });
    });
    const Scene start = editor.scene();
    std::set<const scene::FieldInfo*> proven;
    for (const Ref ref : refs) {
        const QString prefix = toQString(scene::nameOf(ref.kind)) + '.';
        const auto valueOf = [&](std::string_view key) {
            scene::Value value;
            visitRecord(editor.scene(), ref,
                        [&](const auto& record) { value = scene::findField(record, key)->get(record); });
            return value;
        };
        select(editor, ref.kind == Kind::Space ? Selection{} : Selection{ref});
        if (const int more = rowNamed(model, prefix + "more"); more >= 0 && !role(model, more, "on").toBool())
            model.toggle(more);
        const std::vector<Section> sections = inspect(start, {ref});
        for (const SharedField& field : sections.front().fields) {
            const std::string_view key = field.info->key;
            // Which of a rule's fields show depends on its trigger and target, and another rule has each.
            if (ref.kind == Kind::Rule && rowNamed(model, prefix + toQString(key)) < 0) continue;
            if (!proven.insert(field.info).second || belongsToTool(ref.kind, key)) continue;
            INFO(prefix.toStdString() << key);
            const int row = rowNamed(model, prefix + toQString(key));
            REQUIRE(row >= 0);
            const QString name = role(model, row, "name").toString();
            CHECK((editor.shows(name) || editor.shows(name + ".x")));
            CHECK_FALSE(role(model, row, "help").toString().isEmpty());
            operate(model, row);
            CHECK((valueOf(key) != field.value));
            level.act([&](Workbench& bench) {
                while (!(bench.document.scene() == start)) bench.document.undo();
            });
        }
    }
    std::size_t total = scene::fieldsOf<scene::Settings>().size() + scene::fieldsOf<scene::Shape>().size();
    scene::forEachList(start, [&]<class Record>(std::string_view, Kind kind, const scene::List<Record>&) {
        if (kind != Kind::Export) total += scene::fieldsOf<Record>().size(); // Those have a panel of their own.
    });
    CHECK(proven.size() == total);
}

TEST_CASE("Numbers are scrubbed, stepped and worked out", "[inspector]") {
    WindowDriver editor({}, tall);
    drawBoxes(editor, 2);
    editor.keys("Ctrl+A");
    const Scene before = editor.scene();
    const QPoint label = editor.pointIn("body.position.label");
    editor.press(label);
    for (const int across : {10, 20, 30}) editor.moveTo(label + QPoint(across, 0));
    editor.release(label + QPoint(30, 0));
    CHECK(editor.scene().bodies[0].position == Vec2{180, 200});
    CHECK(editor.scene().bodies[1].position == Vec2{330, 200});
    editor.keys("Ctrl+Z");
    CHECK(editor.scene() == before);

    editor.press(label);
    editor.moveTo(label + QPoint(0, 20));
    CHECK(editor.scene().bodies[0].position == Vec2{150, 220});
    editor.keys("Esc");
    editor.moveTo(label + QPoint(0, 30));
    editor.release(label + QPoint(0, 30));
    CHECK(editor.scene() == before);

    editor.enter("shape.size.x", "32*3+0,5");
    editor.click("shape.size.x");
    for (const QString key : {"Up", "Shift+Up", "Ctrl+Down"}) editor.keys(key);
    CHECK(editor.scene().bodies[0].shapes[0].size.x == 107.4);
    CHECK(editor.text("mass.total") == "21.48 kg");
    CHECK(editor.text("mass.center") == "225, 200 px");
}

TEST_CASE("One shape of a body is edited alone, and its preset material in place", "[inspector]") {
    WindowDriver editor({}, tall);
    drawBoxes(editor, 1);
    editor.workspace().level()->act([](Workbench& bench) {
        bench.document.edit(Phrase("Add"), [](Scene& scene, Selection& selection) {
            scene.bodies.update(selection.begin()->key, [&](scene::Body& body) {
                body.shapes.push_back({.key = scene.newKey(), .radius = 20, .center = {80, 0}});
            });
        });
    });
    editor.click("shape.which.2");
    CHECK(editor.text("shape.radius") == "20");
    editor.choose("shape.material", "steel");
    CHECK(editor.scene().bodies[0].shapes[0].material == scene::builtin::defaultMaterial);

    editor.click("shape.material.unfold");
    CHECK(editor.scene().materials.empty());
    editor.enter("shape.material.density", "9");
    CHECK(editor.scene().material(scene::builtin::steel).density == 9);
    CHECK(editor.scene().material(scene::builtin::steel).elasticity == Material::steel().elasticity);
    editor.enter("shape.material.color", "ff0000");
    CHECK(editor.scene().materials[0].color == scene::Color{255, 0, 0});
    editor.click("shape.material.color.swatch");
    editor.click("color.shade");
    editor.keys("Esc");
    CHECK(std::abs(editor.scene().materials[0].color.value().red - 128) < 4);
    editor.click("shape.which.0");
    CHECK(editor.shows("body.position.x"));
}

TEST_CASE("Properties are added, edited, retyped, renamed and removed on several objects", "[inspector]") {
    WindowDriver editor({}, tall);
    drawBoxes(editor, 2);
    editor.keys("Ctrl+A");
    const auto allHave = [&](const Properties& list) {
        return editor.scene().bodies[0].custom == list && editor.scene().bodies[1].custom == list;
    };
    const auto pick = [&](const QString& button, const QString& entry) {
        editor.click(button);
        editor.click("property." + entry);
    };
    pick("body.custom", "Number");
    editor.type("health");
    editor.keys("Return");
    editor.enter("body.custom.health", "2.5");
    CHECK(allHave({{"health", 2.5}}));
    pick("body.custom.health.menu", "Text");
    CHECK(allHave({{"health", std::string("2.5")}}));

    pick("body.custom", "Object");
    editor.type("health");
    editor.keys("Return");
    CHECK_THAT(editor.text("body.custom.property1.note"), mentions("already"));
    pick("body.custom.health.menu", "Remove");
    pick("body.custom.property1.menu", "Rename");
    editor.type("target");
    editor.keys("Return");
    select(editor, {{Kind::Body, editor.scene().bodies[0].key}});
    editor.choose("body.custom.target", "box2");
    CHECK(editor.scene().bodies[0].custom == Properties{{"target", editor.scene().bodies[1].key}});
}

TEST_CASE("A symbolic joint shows its fault as it is typed, and its rows follow its source", "[inspector]") {
    WindowDriver editor({}, tall);
    drawBoxes(editor, 2);
    editor.keys("Ctrl+A");
    add(editor, "symbolic");
    CHECK(editor.text("joint.parameters.gap") == "150");
    editor.click("joint.source");
    editor.keys("Ctrl+End");
    editor.type("+ slack");
    CHECK_THAT(editor.text("joint.source.fault"), mentions("Line 6, column 3"));
    editor.type(" scalar slack = 4");
    CHECK_FALSE(editor.shows("joint.source.fault"));
    editor.keys("Esc");
    CHECK(editor.text("joint.parameters.slack") == "4");
    editor.enter("joint.parameters.slack", "7");
    Space space;
    CHECK(space[Level(space, editor.scene()).joint("symbolic1")].error() == Approx(7));
}

TEST_CASE("Balls, boxes and doughnuts take a few clicks", "[inspector]") {
    WindowDriver editor({}, tall);
    drawBoxes(editor, 6);
    editor.click("dock.filters");
    const QStringList names{"balls", "boxes", "doughnuts"};
    const auto pair = [&](int a, int b) {
        select(editor, {{Kind::Body, editor.scene().bodies[a].key}, {Kind::Body, editor.scene().bodies[b].key}});
    };
    for (int i = 0; i < 3; ++i) {
        editor.enter("filters.new", names[i]);
        pair(i, i + 3);
        editor.click("filters.assign." + names[i]);
    }
    for (const QString tick : {"balls.boxes", "balls.doughnuts", "doughnuts.doughnuts"})
        editor.click("filters.tick." + tick);

    Space space;
    const Level level(space, editor.scene());
    const auto shapeAt = [&](int i) { return level.shape(editor.scene().bodies[i].shapes[0].key); };
    std::string table;
    for (int i = 0; i < 9; ++i) table += space.interaction(shapeAt(i / 3), shapeAt(3 + i % 3)).type ? 'Y' : '-';
    CHECK(table == "Y---YY-Y-");
    pair(0, 1);
    CHECK(editor.text("interaction") ==
          "box1 and box2 pass through each other: the filters “balls” and “boxes” do not collide.");

    editor.click("filters.Sensor");
    editor.click("filters.tick.balls.Default");
    CHECK_FALSE(editor.scene().filters[0].properties.senses({}));
    CHECK(editor.scene().filters[0].properties.collidesWith({}));

    editor.enter("filters.name.boxes", "crates");
    editor.click("filters.remove.balls");
    CHECK(editor.scene().filters[0].id == "crates");
    CHECK(editor.scene().bodies[0].shapes[0].filter == Key::None);
}

TEST_CASE("A listener says what it hears, and marks what matches", "[inspector]") {
    WindowDriver editor({}, tall);
    drawBoxes(editor, 2);
    const QColor plain = editor.colorAt({130, 180});
    add(editor, "oneWayListener");
    CHECK(editor.text("listener.sentence") == "Lets any body pass one way through PLATFORM.");
    CHECK(editor.text("listener.matches1") == "First: 2 bodies");
    CHECK(editor.text("listener.matches2") == "Second: 1 body");
    CHECK(editor.colorAt({130, 180}).blue() > plain.blue());
    CHECK(editor.colorAt({280, 180}).red() > editor.colorAt({130, 180}).red());

    select(editor, {{Kind::CbType, editor.scene().cbTypes[0].key}});
    CHECK(editor.text("cbType.users") == "Used by 1 body");
    add(editor, "breakListener");
    CHECK(editor.text("listener.sentence") == "Hears when any joint breaks.");
    CHECK(editor.text("listener.matches1") == "Matches: nothing");
}

TEST_CASE("A picker closes when its row goes", "[inspector]") {
    WindowDriver editor({}, tall);
    drawBoxes(editor, 1);
    editor.click("shape.material");
    REQUIRE(editor.shows("picker.search"));
    select(editor, {});
    editor.settle();
    CHECK_FALSE(editor.shows("picker.search"));
}

TEST_CASE("What is typed for one shape does not pass to the next that is chosen", "[inspector]") {
    WindowDriver editor({}, tall);
    editor.drawCircle();
    editor.bench().options.destination = Workbench::Destination::SelectedBody;
    editor.drag({{400, 300}, {440, 300}});
    editor.click("shape.which.1");
    editor.click("shape.radius");
    editor.keys("Ctrl+A");
    editor.type("7");
    editor.click("shape.which.2");
    editor.keys("Return");
    CHECK(editor.scene().bodies[0].shapes[0].radius == 7);
    CHECK(editor.scene().bodies[0].shapes[1].radius != 7);
}
