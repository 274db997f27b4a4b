#include "call.h"

#include "text.h"

namespace topple {
namespace {

using namespace std::string_view_literals;
using enum ApiEntry::Form;

std::string keyName(const Call& call) {
    constexpr std::array named{"left"sv, "right"sv, "up"sv, "down"sv, "space"sv, "enter"sv, "shift"sv};
    const std::string given = call(0, "name").text();
    std::string name = lowerCase(given);
    if (name.size() == 1 ? std::isalnum(static_cast<unsigned char>(name[0])) != 0 : std::ranges::count(named, name) > 0)
        return name;
    throw Error("there is no key " + inQuotes(given) +
                "; there are Left, Right, Up, Down, Space, Enter, Shift, the letters and the digits");
}

/// The Level's index is quick, and the scene's list says what else might have been meant.
template <class Record, class Find>
Key keyOfId(const Call& call, const scene::List<Record>& list, const char* kind, const Find& find) {
    const std::string id = call(0, "id").text();
    try {
        if (const Key key = call.stage.level().keyOf(find(call.stage.level(), id)); list.find(key)) return key;
    } catch (const Error&) { // NOLINT(bugprone-empty-catch)
    }
    return keyNamed(list, id, kind);
}

QJSValue bodyNamed(const Call& call) {
    const auto find = [](const Level& level, const std::string& id) { return level.body(id); };
    return call.values.body(keyOfId(call, call.stage.scene().bodies, "body", find));
}

QJSValue jointNamed(const Call& call) {
    const auto find = [](const Level& level, const std::string& id) { return level.joint(id); };
    return call.values.joint(keyOfId(call, call.stage.scene().joints, "joint", find));
}

QJSValue bodiesIn(const Call& call, const Geometry& geometry) {
    return call.bodies(call.stage.space().bodiesIn({geometry, call(0, "center").point()}), call.cbType(2));
}

QJSValue rayCast(const Call& call) {
    const Vec2 from = call(0, "from").point();
    const Vec2 way = call(1, "to").point() - from;
    const Key cbType = call.cbType(2);
    if (way == Vec2{}) return QJSValue::NullValue;
    const ScriptStage& stage = call.stage;
    const auto accept = [&](ShapeId shape) {
        return stage.hasCbType(stage.level().keyOf(stage.space()[shape].body()), cbType);
    };
    const auto hit = stage.space().rayCast({from, way, length(way)},
                                           {.solidOnly = cbType == scene::builtin::anyBody, .accept = accept});
    if (!hit) return QJSValue::NullValue;
    return call.values.object({{"body", call.values.body(stage.level().keyOf(hit->body))},
                               {"point", call.values.vector(hit->point)},
                               {"normal", call.values.vector(hit->normal)},
                               {"distance", hit->distance}});
}

QJSValue spawn(const Call& call) {
    const Scene& scene = call.stage.scene();
    const std::string id = call(0, "prefab").text();
    const auto compound = std::ranges::find(scene.compounds, id, &scene::Compound::id);
    const Key prefab =
        compound != scene.compounds.end() ? compound->key : keyNamed(scene.bodies, id, "compound or body");
    const Vec2 position = call(1, "position").point();
    const double rotation = call(2, "rotation").given() ? call(2, "rotation").number() : 0;
    const auto before = call.stage.scene().bodies;
    call.stage.game().spawn(prefab, position, rotation);
    std::vector<Key> made;
    for (const auto& change : call.stage.scene().bodies.changesSince(before))
        if (!change.before) made.push_back(change.key);
    return call.values.bodies(made);
}

QJSValue mouse(const Call& call) {
    const input::Mouse& now = call.stage.simulation->mouse();
    return call.values.object({{"position", call.values.vector(now.point)},
                               {"down", now.down},
                               {"pressed", now.down && !call.stage.state.mouseWasDown}});
}

QJSValue outcome(const Call& call) {
    const Game::Outcome now = call.stage.game().outcome();
    if (now == Game::Outcome::Playing) return QJSValue::NullValue;
    return QString(now == Game::Outcome::Won ? "won" : "lost");
}

double counter(const Call& call) {
    const std::string name = call(0, "name").text();
    const Game::Counters& counters = call.stage.game().counters();
    return counters.contains(name) ? counters.at(name) : 0;
}

void count(const Call& call) {
    const Argument amount = call(1, "amount");
    call.stage.game().perform({.type = scene::Action::Count,
                               .counter = call(0, "name").text(),
                               .amount = amount.given() ? amount.number(-1e30, 1e30) : 1});
}

auto telling(scene::Action action) {
    return [action](const Call& call) {
        const Argument text = call(0, "text");
        const bool needed = action == scene::Action::Message;
        call.stage.game().perform({.type = action, .text = needed || text.given() ? text.wording() : ""});
    };
}

/// Takes a body's key, or None, and a behaviour's.
QJSValue parameters(const Call& call) {
    const Scene& scene = call.stage.scene();
    const scene::Behaviour* behaviour = scene.behaviours.find(call(1, "behaviour").key());
    std::vector<scene::Property> list = behaviour ? behaviour->parameters : std::vector<scene::Property>();
    if (const scene::Body* body = scene.bodies.find(call.key())) {
        for (scene::Property& parameter : list) {
            const auto own = std::ranges::find(body->custom, parameter.name, &scene::Property::name);
            if (own != body->custom.end()) parameter = *own;
        }
    }
    return call.values.properties(scene, list);
}

} // namespace

std::vector<ApiEntry> gameApi() {
    return {
        {"game", "time", Getter, [](const Call& c) { return c.stage.space().elapsed(); }},
        {"game", "step", Getter, [](const Call& c) { return static_cast<double>(c.stage.space().stepCount()); }},
        {"game", "gravity", Getter, [](const Call& c) { return c.values.vector(c.stage.space().gravity()); }},
        {"game", "gravity", Setter, [](const Call& c) { c.stage.space().setGravity(c(0, "gravity").vector()); }},
        {"game", "keyDown", Question, [](const Call& c) { return c.stage.game().keyDown(keyName(c)); }},
        {"game", "keyPressed", Question, [](const Call& c) { return c.stage.game().keyPressed(keyName(c)); }},
        {"game", "mouse", Getter, mouse},
        {"game", "body", Question, bodyNamed},
        {"game", "joint", Question, jointNamed},
        {"game", "bodies", Question, [](const Call& c) { return c.bodies(c.stage.space().bodies(), c.cbType(0)); }},
        {"game", "bodiesAt", Question,
         [](const Call& c) { return c.bodies(c.stage.space().bodiesAt(c(0, "point").point()), c.cbType(1)); }},
        {"game", "bodiesInCircle", Question,
         [](const Call& c) { return bodiesIn(c, Circle{c(1, "radius").number()}); }},
        {"game", "bodiesInBox", Question, [](const Call& c) { return bodiesIn(c, Box{c(1, "size").vector()}); }},
        {"game", "rayCast", Question, rayCast},
        {"game", "spawn", Action, spawn},
        {"game", "counter", Question, counter},
        {"game", "count", Action, count},
        {"game", "message", Action, telling(scene::Action::Message)},
        {"game", "win", Action, telling(scene::Action::Win)},
        {"game", "lose", Action, telling(scene::Action::Lose)},
        {"game", "restart", Action, [](const Call& c) { c.stage.game().perform({.type = scene::Action::Restart}); }},
        {"game", "outcome", Getter, outcome},
        {"", "parameters", Question, parameters},
    };
}

} // namespace topple
