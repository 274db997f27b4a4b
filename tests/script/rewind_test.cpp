#include "scripted_level.h"

#include "random_numbers.h"
#include "timeline.h"

using namespace topple;

TEST_CASE_METHOD(ScriptedLevel, "A scripted level rewound to any step plays on to the same bits") {
    write("wild.js", R"(
        const MOODS = {calm: {push: 1}, cross: {push: 3}};
        export default class Wild extends GameObject3D {
            init() {
                Wild.made = (Wild.made ?? 0) + 1;
                this.mood = MOODS.calm;
                this.deep = {self: this, trail: [], seen: new Map(), met: new Set(), sums: new Float64Array(2)};
                this.deep.ring = this.deep;
                this.fixed = Object.freeze({inner: {n: 0}});
                this.bump = () => ++this.fixed.inner.n;
                this.friend = game.body("ball").behaviour("wild");
            }
            update() {
                const {trail, seen, met, sums} = this.deep.ring;
                trail.push(this.position);
                if (trail.length > 5) trail.shift();
                seen.set(game.step % 7, Math.random());
                sums[1] += seen.get(0) ?? 0;
                if (game.step % 13 === 0) this.flag ? delete this.flag : this.flag = true;
                if (game.keyPressed("A")) this.mood = this.mood === MOODS.calm ? MOODS.cross : MOODS.calm;
                const sum = sums[1] + met.size + this.bump() + Wild.made + trail[0].x + this.friend.deep.sums[1];
                this.applyImpulse(vec(Math.sin(sum) * this.mood.push, this.flag ? -2 : 0));
                this.zSpeed = sum;
                if (game.step % 50 === 40) this.setPhysical(!this.physical);
                if (this.id !== "ball" && this.fixed.inner.n > 45) return this.remove();
                if (this.id === "ball" && game.mouse.pressed) game.spawn("shot", game.mouse.position);
                if (game.keyPressed("R")) game.restart();
            }
            onPre() { return Math.random() < 0.9; }
            onBegin(other) { this.deep.met.add(other); }
            draw(g) { g.text(Math.random(), this.position); }
        })");
    attach("wild", "ball");
    attach("wild", "shot");

    constexpr std::size_t steps = 240;
    const auto advance = [&] {
        const std::uint64_t step = run().game().steps();
        run().apply(input::Button{"A", step % 17 == 3});
        run().apply(input::Button{"R", step == 130});
        run().apply(input::Mouse{{5, 20}, step % 25 > 20});
        const Frame frame = run(1).frame();
        return std::tuple(run().game().level().hash(run().game().space()), frame.bodies,
                          frame.marks.empty() ? "" : frame.marks.back().text);
    };
    std::vector<decltype(advance())> straight;
    straight.reserve(steps);
    for (std::size_t i = 0; i < steps; ++i) straight.push_back(advance());
    REQUIRE(run().game().restarts() == 1);

    simulation.reset();
    std::vector<Simulation::Snapshot> snapshots;
    for (std::size_t i = 0; i < steps; ++i) {
        snapshots.push_back(run().save());
        REQUIRE((advance() == straight[i]));
    }
    RandomNumbers random(1);
    for (int round = 0; round < 30; ++round) {
        const std::size_t from = round == 0 ? 0 : random.below(steps);
        run().restore(snapshots[from]);
        for (std::size_t i = from; i < std::min(steps, from + 60); ++i) {
            CAPTURE(from, i);
            REQUIRE((advance() == straight[i]));
        }
    }
}

TEST_CASE_METHOD(ScriptedLevel, "A restart starts the scripts afresh") {
    add("a",
        R"(init() { const own = this.constructor; own.n = (own.n ?? 0) + 1; console.log(own.n, game.time, Math.random()); }
                update() { if (game.step === 5) game.restart(); })");
    run(8);
    REQUIRE(lines.size() == 2);
    CHECK(lines[0].text == lines[1].text);

    simulation.reset();
    ++scene.space.seed;
    run(1);
    CHECK(lines[2].text != lines[0].text);
}

TEST_CASE_METHOD(ScriptedLevel, "A step that is played again logs only what is new") {
    add("a", "update() { console.log(game.keyDown('A')); }");
    const Simulation::Snapshot start = run().save();
    run(2).restore(start);
    run(1).apply(input::Button{"A", true});
    run(1);
    CHECK(said() == "false|false|true");
}

TEST_CASE_METHOD(ScriptedLevel, "State that cannot be rewound gets a warning") {
    write("a.js", "\nlet n = 0;\nexport default class extends GameObject { init() { this.w = new WeakSet(); } }");
    attach("a", "ball");
    run(1).save();
    REQUIRE(lines.size() == 2);
    CHECK(lines[0].place() == "a.js:2");
    CHECK(lines[1].tone == ScriptLine::Tone::Warning);
}

TEST_CASE_METHOD(ScriptedLevel, "A timeline takes a scripted level with recorded input to any step", "[timeline]") {
    add("restless", R"(
        init() { this.temper = 0; }
        update() {
            this.temper = game.keyDown("A") ? this.temper + Math.random() : this.temper * 0.9;
            this.applyImpulse(vec(Math.sin(this.temper) * 3, -Math.random()));
            if (game.keyPressed("S")) game.spawn("shot", vec(Math.random() * 100, -50));
        }
        draw(g) { g.text(Math.random(), this.position); })");
    Timeline timeline(scene, scriptLoader(file()), std::nullopt, {.bytes = 200'000, .spacing = 0});
    const auto hash = [&] { return timeline.simulation().game().level().hash(timeline.simulation().game().space()); };
    RandomNumbers random(3);
    std::vector<std::uint64_t> played;
    for (int step = 0; step < 300; ++step) {
        if (random.oneIn(10)) timeline.apply(input::Button{random.oneIn(3) ? "S" : "A", random.oneIn(2)});
        played.push_back(hash());
        timeline.step();
        timeline.simulation().frame();
    }
    REQUIRE(timeline.simulation().frame().bodies.size() > scene.bodies.size());

    for (int round = 0; round < 25; ++round) {
        const std::size_t step = random.below(280);
        timeline.seek(step);
        REQUIRE(hash() == played[step]);
        for (int on = 0; on < 19; ++on) timeline.step();
        REQUIRE(hash() == played[step + 19]);
    }
}
