#include "testing.h"

#include "level_problems.h"

#include <topple/level.h>
#include <topple/scene_file.h>

using namespace topple;

namespace {

using Lines = std::vector<std::string>;

/// Also checks that there is an error just when a game would refuse the level.
Lines problemsOf(const std::string& lists) {
    const Scene scene = parseScene(R"({"format": "topple-scene", "version": 1, )" + lists + "}");
    Lines lines;
    for (const LevelProblem& problem : findProblems(scene))
        lines.push_back((problem.severity == Severity::Error ? "error " : "warning ") + problem.message());
    Space space;
    if (!lines.empty() && lines.front().starts_with("error")) {
        CHECK_THROWS_AS(Level(space, scene), Error);
    } else {
        CHECK_NOTHROW(Level(space, scene));
    }
    return lines;
}

/// A ball of radius 10.
std::string ball(const std::string& id, int x, const std::string& more = "", const std::string& ofShape = "") {
    return R"({"id": ")" + id + R"(", "position": [)" + std::to_string(x) + ", 0], " + more + R"("shapes": [{)" +
           ofShape + R"("type": "circle", "radius": 10}]})";
}

std::string bodies(const Lines& each) {
    std::string list;
    for (const std::string& body : each) list += (list.empty() ? "" : ", ") + body;
    return R"("bodies": [)" + list + "]";
}

const std::string fixed = R"("type": "static", )";

} // namespace

TEST_CASE("Every fault of a level is found at once, errors first") {
    const Lines found = problemsOf(
        bodies({ball("a", 0), ball("b", 15, "", R"("material": "jelly", )"), ball("post", 100, fixed),
                R"({"id": "ghost"})", R"({"id": "wire", "shapes": [{"type": "polyline", "points": [[0, 0], [9, 0]]}]})",
                ball("nested", 200, R"("compound": "loop", "cbTypes": ["LOST"], )")}) +
        R"(, "compounds": [{"id": "loop", "parent": "loop"}], "joints": [
            {"id": "hinge", "type": "pivot", "body1": "a", "body2": "door"},
            {"id": "idle", "type": "pivot", "body1": "world", "body2": "post"},
            {"id": "haunt", "type": "pivot", "body1": "a", "body2": "ghost"}])");
    const Lines starts{R"(error shape "b/0", key "material": there is no material "jelly")",
                       R"(error body "nested", key "cbTypes": there is no cbType "LOST")",
                       R"(error joint "hinge", key "body2": there is no body "door")",
                       R"(error compound "loop", key "parent": its parents form a cycle)",
                       R"(error joint "idle": none of its bodies is dynamic)",
                       R"(error body "ghost": it is dynamic but has no mass)",
                       R"(error body "wire": it is dynamic but has no mass)",
                       R"(warning body "b": it starts 5 px inside "a")"};
    REQUIRE(found.size() == starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) CHECK(found[i].substr(0, starts[i].size()) == starts[i]);
}

TEST_CASE("Bodies that start inside each other are a problem only if they would collide") {
    CHECK(problemsOf(bodies({ball("a", 0), ball("wall", 12, fixed)})) ==
          Lines{R"(warning body "a": it starts 8 px inside "wall")"});
    CHECK(problemsOf(bodies({ball("a", 0), ball("b", 1), ball("c", 2), ball("d", 3)})).size() == 3);

    CHECK(problemsOf(bodies({ball("a", 0), ball("b", 20)})).empty());
    CHECK(problemsOf(bodies({ball("a", 0, fixed), ball("b", 5, fixed)})).empty());
    CHECK(problemsOf(bodies({ball("a", 0), ball("b", 5, fixed, R"("sensor": true, )")})).empty());
    CHECK(problemsOf(bodies({ball("a", 0), ball("b", 5, "", R"("filter": "none", )")}) +
                     R"(, "filters": [{"id": "none", "collisionMask": 0}])")
              .empty());
    const std::string pair = bodies({ball("a", 0), ball("b", 5)});
    CHECK(problemsOf(pair + R"(, "joints": [{"id": "j", "type": "motor", "body1": "a", "body2": "b", "ignore": true}])")
              .empty());
    CHECK(problemsOf(pair + R"(, "listeners": [{"id": "pass", "event": "pre", "flag": "ignore",
        "options1": {"include": ["ANY_BODY"]}, "options2": {"include": ["ANY_SHAPE"]}}])")
              .empty());
}

TEST_CASE("A stiff joint that starts violated says by how much") {
    const auto joined = [](const std::string& how) {
        return problemsOf(bodies({ball("a", 0), ball("b", 100, R"("rotation": 0.5, )")}) +
                          R"(, "joints": [{"id": "j", "body1": "a", "body2": "b", )" + how + "}]");
    };
    const auto warning = [](const std::string& cause) { return Lines{R"(warning joint "j": )" + cause}; };
    CHECK(joined(R"("type": "pivot", "anchor1": [97, 4])") == warning("its anchors start 5 px apart"));
    CHECK(joined(R"("type": "weld", "anchor1": [100, 0], "phase": 0.4)") == warning("it starts 5.7° off its phase"));
    CHECK(joined(R"("type": "distance", "max": 60)") == warning("it starts 40 px outside its limits"));
    CHECK(joined(R"("type": "angle", "max": 0.25)") == warning("it starts 14.3° outside its limits"));

    CHECK(joined(R"("type": "pivot", "anchor1": [100, 0])").empty());
    CHECK(joined(R"("type": "weld", "anchor1": [100, 0], "phase": 0.5)").empty());
    CHECK(joined(R"("type": "distance", "max": 60, "stiff": false)").empty());
    CHECK(joined(R"("type": "distance", "max": 60, "active": false)").empty());
    CHECK(joined(R"("type": "motor", "rate": 9)").empty());
}

TEST_CASE("A listener is a problem if nothing that it could hear of matches") {
    const auto listening = [](const std::string& how) {
        return problemsOf(bodies({ball("a", 0), ball("pit", 100, fixed + R"("cbTypes": ["LAVA"], )")}) +
                          R"(, "cbTypes": [{"id": "LAVA"}, {"id": "COIN"}], "listeners": [{"id": "l", )" + how + "}]");
    };
    const std::string begin = R"("event": "begin", "options1": {"include": ["ANY_BODY"]})";
    CHECK(listening(begin + R"(, "options2": {"include": ["LAVA"]})").empty());
    CHECK(listening(R"("event": "sleep", "options1": {"include": ["ANY_BODY"]})").empty());

    CHECK(
        listening(begin + R"(, "options2": {"include": ["COIN"]})") ==
        Lines{R"(warning listener "l", key "options2.include": nothing in the level matches, so it is never called)"});
    CHECK(listening(begin).size() == 1);
    CHECK(listening(begin + R"(, "options2": {"include": ["LAVA"], "exclude": ["ANY_BODY"]})").size() == 1);
    CHECK(listening(R"("event": "sleep", "options1": {"include": ["LAVA"]})").size() == 1);
    CHECK(listening(R"("event": "break", "options1": {"include": ["ANY_CONSTRAINT"]})").size() == 1);
}
