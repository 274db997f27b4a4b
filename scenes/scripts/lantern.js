// Floats by until the balloon touches it. It is not physical, so it is caught without a bump.
export default class Lantern extends GameObject {
    init() {
        this.setPhysical(false);
    }

    update() {
        this.velocity = vec(-this.params.speed, 20 * Math.sin(2 * game.time));
        if (this.x < -100) this.remove();
    }

    onBegin(other) {
        if (!other.is("PLAYER")) return;
        game.count("Lanterns");
        this.remove();
    }
}
