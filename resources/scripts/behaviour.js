// Each body that lists this behaviour gets an instance of its own. Delete the hooks that you do not need.
export default class Behaviour extends GameObject {
    init() {
        // Keep your state on `this`, where it can be rewound. Values from the inspector are in `this.params`.
        this.touches = 0;
    }

    update(delta) {
        if (this.body?.type === "dynamic" && game.keyPressed("Up")) {
            this.applyImpulse(vec(0, -300 * this.mass));
        }
    }

    onBegin(other, contact) {
        this.touches += 1;
        console.log(this.id, "touched", other.id);
    }

    draw(g) {
        if (this.body) g.text(this.touches, this.position);
    }
}
