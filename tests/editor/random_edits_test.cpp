#include "arranging.h"
#include "machines.h"
#include "random_numbers.h"
#include "testing.h"

using namespace topple;

namespace {

/// Does what a designer might, at random.
class Monkey {
public:
    Monkey(BenchDriver& bench, unsigned seed) : bench_(bench), random_(seed) {}

    void act() {
        try {
            if (random_.oneIn(2)) choose();
            const std::size_t sort = random_.below(4);
            sort == 0 ? useTool() : sort == 1 ? setField() : command();
        } catch (const Error&) {
            // The window would show the refusal, and carry on.
            ++refusals;
        }
        bench_.interrupt();
    }

    int refusals = 0;

private:
    Pointer anywhere() {
        return {random_.point(300) + Vec2{200, 0}, random_.oneIn(5), random_.oneIn(5), random_.oneIn(9)};
    }
    Axis anyAxis() { return random_.oneIn(2) ? Axis::X : Axis::Y; }

    void choose() {
        std::vector<Ref> refs;
        for (std::size_t left = 1 + random_.below(3); left > 0; --left) {
            const Kind kind =
                std::array{Kind::Body, Kind::Body, Kind::Compound, Kind::Joint, Kind::Image}[random_.below(5)];
            const std::size_t count = countOf(bench_.scene(), kind);
            if (count == 0) continue;
            Ref ref = recordAt(bench_.scene(), kind, random_.below(count));
            const scene::Body* body = bench_.scene().bodies.find(ref.key);
            if (body && !body->shapes.empty() && random_.oneIn(4)) ref = {Kind::Shape, body->shapes[0].key, ref.key};
            refs.push_back(ref);
        }
        bench_.document.select(Selection(std::move(refs)));
    }

    void useTool() {
        bench_.chooseTool(random_.oneIn(3) ? "select" : toolTable()[random_.below(toolTable().size())].name);
        for (int i = 0; i < 3; ++i)
            random_.oneIn(2) ? bench_.click(anywhere()) : bench_.drag(anywhere().position, anywhere());
        bench_.tool().key(ToolKey::Enter);
    }

    void setField() {
        if (bench_.document.selection().empty()) return;
        const Ref ref = *bench_.document.selection().begin();
        std::string_view key;
        scene::Value value;
        visitRecord(bench_.scene(), ref, [&]<class Record>(const Record& record) {
            if (scene::fieldsOf<Record>().empty()) return;
            const auto& field = scene::fieldsOf<Record>()[random_.below(scene::fieldsOf<Record>().size())];
            key = field.key;
            value = field.get(record);
            if (field.type == scene::FieldType::Flag) value = random_.oneIn(2);
            if (field.type == scene::FieldType::Number) value = random_.between(-2, 20);
            if (field.type == scene::FieldType::Vector) value = random_.point(60);
            if (const std::size_t count = countOf(bench_.scene(), field.target);
                field.type == scene::FieldType::Reference && count > 0)
                value = recordAt(bench_.scene(), field.target, random_.below(count)).key;
        });
        bench_.set(ref, key, value);
    }

    void command() {
        const std::vector<std::function<void()>> commands{
            [&] { bench_.nudge(random_.point(20)); },
            [&] { bench_.duplicateSelection(); },
            [&] { bench_.deleteSelection(); },
            [&] { bench_.combineSelection(Combination::Union); },
            [&] { bench_.inflateSelection(1); },
            [&] { bench_.addToLibrary(random_.oneIn(2) ? Kind::Material : Kind::Layer); },
            [&] { flipSelection(bench_, anyAxis()); },
            [&] { turnSelection(bench_, random_.between(-4, 4)); },
            [&] { alignSelection(bench_, anyAxis(), 0.5); },
            [&] { distributeSelection(bench_, anyAxis()); },
            [&] { restackSelection(bench_, random_.oneIn(2), random_.oneIn(2)); },
            [&] { groupSelection(bench_); },
            [&] { ungroupSelection(bench_); },
            [&] { pasteText(bench_, copySelection(bench_), random_.oneIn(2)); },
            [&] { placeInstance(bench_); },
            [&] { placeInstance(bench_); },
            [&] { revertSelection(bench_); },
            [&] { unpackSelection(bench_); },
            [&] {
                random_.oneIn(2) ? repeatInRow(bench_) : repeatInRing(bench_);
                bench_.tool().fields().front().set(2);
                bench_.tool().key(ToolKey::Enter);
            },
        };
        commands[random_.below(commands.size())]();
    }

    BenchDriver& bench_;
    RandomNumbers random_;
};

} // namespace

TEST_CASE("Random edits all save and reopen, undo to the first file and redo to the last", "[arrange]") {
    const unsigned seed = GENERATE(range(1U, 13U));
    CAPTURE(seed);
    Scene scene = machine();
    scene.images.set({.key = scene.newKey(), .id = "art", .path = "/art/a.png", .body = scene.bodies[0].key});
    BenchDriver bench{Document(scene)};
    const std::string first = bench.bytes();
    Monkey monkey(bench, seed);
    for (int i = 0; i < 120; ++i) {
        CAPTURE(i);
        monkey.act();
        const std::string bytes = bench.bytes();
        REQUIRE(serializeScene(parseScene(bytes), SceneFormat::Text) == bytes);
    }
    const std::string last = bench.bytes();

    int steps = 0;
    for (; bench.document.undoLabel(); ++steps) bench.document.undo();
    CHECK(bench.bytes() == first);
    while (bench.document.redoLabel()) bench.document.redo();
    CHECK(bench.bytes() == last);
    CHECK(steps > 30);
    CHECK(monkey.refusals < 20);
}
