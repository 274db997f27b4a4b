import {at, expect, near} from "./expect.js";

// Lands on the floor, jumps off it, and notes each hook that it hears.
export default class Lander extends GameObject3D {
    init() {
        this.heard = new Set();
        expect(this.body === game.body("crate") && this.id === "crate", "body");
        expect(this.params.jump === 300 && this.custom.jump === 300, "params and custom");
        this.z = 5;
        this.zSpeed = 10;
        this.zAcceleration = 20;
    }

    update(delta) {
        expect(near(delta, 1 / 60, 1e-6), "delta");
        if (game.step === 30) {
            expect(this.touching().length === 1 && this.touching("GROUND")[0].id === "floor", "touching");
            this.velocity = vec(0, -this.params.jump);
        }
        if (game.step === 60)
            expect(near(this.z, 25, 1) && near(this.zSpeed, 30, 1) && this.zAcceleration === 20, "depth");
    }

    onPre(other, contact) {
        this.heard.add("pre");
        return other.id === "floor" && contact.type === "collision";
    }

    onBegin(other, contact) {
        this.heard.add("begin");
        expect(other.is("GROUND") && at(contact.normal, 0, 1, 0.1), "onBegin");
    }

    onOngoing(other, contact) {
        this.heard.add("ongoing");
        if (game.step === 28) expect(near(contact.point.y, 0, 2) && near(contact.impulse, 4, 0.5), "contact");
    }

    onEnd(other) {
        this.heard.add("end");
        expect(other.id === "floor" && game.behaviour("judge").body === null, "onEnd");
    }

    draw(g) {
        this.heard.add("draw");
        g.line(this.position, vec(0, 0), {color: "#f80", width: 3});
        g.circle(this.position, 5, {color: "#ff8800", fill: true});
        g.box(this.position, vec(4, 4), {color: "#ff880080"});
        g.polygon([vec(0, 0), vec(9, 0), {x: 0, y: 9}]);
        g.text("text", vec(8, 8), {size: 12, screen: true});
    }
}
