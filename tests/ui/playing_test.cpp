#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

#include <set>

using namespace topple;

TEST_CASE("The sample is a chain reaction that ends with the ball in the goal") {
    const Scene scene = loadScene(TOPPLE_SCENES "/first-steps.topple");
    Simulation simulation(scene);
    std::vector<PlayEvent> events;
    for (int i = 0; i < 900; ++i) simulation.step(events);

    std::vector<std::string> reached;
    std::set<std::string> seen{"bob"};
    for (const PlayEvent& event : events)
        for (const std::string& id : {event.first, event.second})
            if (seen.insert(id).second) reached.push_back(id);
    CHECK(reached ==
          std::vector<std::string>{"boulder", "domino1", "domino2", "domino3", "domino4", "domino5", "ball", "goal"});

    const Frame last = simulation.frame();
    const auto placeOf = [&](std::string_view id) {
        return std::ranges::find(last.bodies, id, [&](const Frame::Body& body) { return scene.idOf(body.key); })
            ->position;
    };
    CHECK(length(placeOf("ball") - placeOf("goal")) < 100);
    for (const Frame::Body& body : last.bodies) CHECK(body.position.y < 700);
}

TEST_CASE("A body that is held while paused shows the pull, and follows when the level plays on") {
    WindowDriver editor;
    editor.drawCircle();
    editor.keys("F6");
    const auto& frame = editor.bench().playback.frame();
    REQUIRE(editor.waitFor([&] { return frame && frame->step == 1; }));

    const Vec2 onTheWay{405, 195};
    const QColor before = editor.colorAt(onTheWay);
    editor.press(editor.at({300, 300}));
    editor.moveTo(editor.at({500, 100}));
    CHECK(editor.colorAt(onTheWay).green() > before.green() + 40);
    CHECK_THAT(editor.text("status"), mentions("Keep hold"));

    editor.keys("F5");
    CHECK(editor.waitFor([&] { return length(frame->bodies[0].position - Vec2{500, 100}) < 5; }));
    editor.release(editor.at({500, 100}));
}

TEST_CASE("A body that flies to the coordinate limit is named") {
    WindowDriver editor;
    editor.drawCircle();
    editor.workspace().level()->act([](Workbench& bench) {
        bench.document.edit(Phrase("Edit"), [](Scene& scene, Selection&) {
            scene.bodies.update(scene.bodies[0].key, [](scene::Body& body) {
                body.position.x = 0.99e9;
                body.velocity.x = 1e9;
            });
        });
    });
    editor.keys("F5");
    CHECK(editor.waitFor([&] { return editor.text("status").starts_with("“circle1” has flown"); }));
}
