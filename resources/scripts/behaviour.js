// Each body with this behaviour has its own instance.
// Delete the hooks that you do not need.
export default class Behaviour extends GameObject {
    init() {
        // State on `this` can be rewound.
        // The inspector's values are in `this.params`.
        this.touches = 0;
    }

    update(delta) {
        const canJump = this.body?.type === "dynamic";
        if (canJump && game.keyPressed("Up")) {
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
