import {at, expect, near} from "./expect.js";

// Wins once every name has answered as the manual says. A wrong answer is an error, which fails the play-test.
export default class Judge extends GameObject {
    init() {
        const v = vec(3, 4);
        expect(near(v.length, 5) && near(v.angle, Math.atan2(4, 3)) &&
               near(v.dot({x: 1, y: 1}), 7), "measuring a vector");
        expect(at(v.plus(v).minus(vec(1, 1)).times(2), 10, 14), "vector sums");
        expect(at(v.unit(), 0.6, 0.8) && at(v.rotated(Math.PI / 2), -4, 3), "unit and rotated");
        const {tint, spot, pet, cord, tag} = this.params;
        expect(tint === "#10203040" && at(spot, 3, 4) && pet.id === "puck" && cord.id === "cord" &&
               tag === "HERO", "params");
        expect(Math.random() < 1 && game.outcome === null, "the start");
        for (const say of [console.log, console.warn, console.error]) expect(typeof say === "function", "console");
    }

    update() {
        game.count("steps");
        if (game.keyPressed("L")) game.lose("Gave up");
        if (game.keyPressed("R")) game.restart();
        if (game.step === 0) this.look();
        if (game.step === 1) this.push();
        if (game.step === 2) this.measure();
        if (game.step === 5) this.pressed = game.keyPressed("Space") && game.mouse.pressed;
        if (game.step === 40) this.rig();
        if (game.step === 100) this.finish();
    }

    look() {
        expect(game.bodies().length === 5 && game.bodies("HERO")[0].id === "crate", "bodies");
        expect(game.bodiesAt(vec(0, 50)).length === 1 && game.bodiesAt(vec(0, 50), "HERO").length === 0, "bodiesAt");
        expect(game.bodiesInCircle(vec(0, 0), 50).length === 2 &&
               game.bodiesInCircle(vec(0, 0), 50, "HERO").length === 1, "bodiesInCircle");
        expect(game.bodiesInBox(vec(0, 0), vec(90, 90)).length === 2 &&
               game.bodiesInBox(vec(0, 0), vec(90, 90), "HERO").length === 1, "bodiesInBox");
        const hit = game.rayCast(vec(0, -100), vec(0, 100), "GROUND");
        expect(hit.body.id === "floor" && at(hit.point, 0, 0) && at(hit.normal, 0, -1) &&
               near(hit.distance, 100), "a hit");
        expect(game.rayCast(vec(0, -100), vec(0, -200)) === null, "a miss");
        game.body("ghost").setPhysical(false);
    }

    push() {
        const puck = game.body("puck");
        puck.position = vec(1, 2);
        puck.x += 299;
        puck.y -= 402;
        puck.rotation = Math.PI / 2;
        expect(at(puck.toWorld(vec(1, 0)), 300, -399) && at(puck.toLocal(vec(300, -399)), 1, 0), "toWorld and toLocal");
        expect(near(puck.mass, 2) && puck.gravityScale === 0 && !puck.sleeping && puck.physical, "reading a body");
        puck.angularVel = 1;
        puck.applyImpulse(vec(2, 0));
        puck.applyImpulse(vec(0, 10), vec(310, -400));
        puck.applyAngularImpulse(100);
        puck.applyForce(vec(120, 0));
        puck.applyForce(vec(0, 120), puck.position);
        puck.applyTorque(6000);
    }

    measure() {
        const puck = game.body("puck");
        expect(at(puck.velocity, 2, 6, 0.1) && near(puck.angularVel, 4, 0.1), "forces and impulses");
        puck.gravityScale = 1;
        puck.type = "kinematic";
        expect(puck.type === "kinematic" && game.body("floor").type === "static" &&
               puck.behaviour("lander") === null, "type");
    }

    rig() {
        const [cord, motor] = [game.joint("cord"), game.joint("motor")];
        expect(near(cord.force, 600, 60) && cord.active && cord.min === 10 && cord.max === 100 &&
               motor.rate === 1, "a joint");
        cord.min = 20;
        cord.max = 120;
        motor.rate = 3;
        motor.maxForce = 1e6;
        expect(motor.maxForce === 1e6, "maxForce");
    }

    finish() {
        expect(near(game.time, 100 / 60, 0.02), "time");
        expect(this.pressed && game.keyDown("Space") && game.mouse.down && at(game.mouse.position, 12, 34), "input");
        expect(game.body("crate").behaviour("lander").heard.size === 5, "hooks");
        expect(near(game.body("lamp").y, -280, 2) && near(game.body("lamp").angularVel, 3, 0.2), "changing a joint");
        const [ghost, cord] = [game.body("ghost"), game.joint("cord")];
        expect(!ghost.physical && ghost.y > 100, "setPhysical");
        cord.active = false;
        expect(!cord.active && cord.exists && ghost.exists, "exists");
        cord.remove();
        ghost.remove();
        expect(!cord.exists && !ghost.exists, "remove");
        const [copy] = game.spawn("puck", vec(0, -600), 1);
        expect(at(copy.position, 0, -600) && near(copy.rotation, 1), "spawn");
        expect(at(game.gravity, 0, 600), "gravity");
        game.gravity = vec(0, 100);
        game.count("points", 5);
        expect(game.counter("points") === 5 && at(game.gravity, 0, 100), "counter");
        game.message("All answered");
        console.log("All answered");
        game.win("Kept");
        expect(game.outcome === "won", "outcome");
    }
}
