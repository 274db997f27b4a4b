// Carries a piece of scenery past the balloon, and brings it round again.
// Everything drifts at one speed: it is depth alone that makes far things seem slow.
export default class Drift extends GameObject {
    init() {
        this.velocity = vec(-this.params.speed, 0);
    }

    update() {
        if (this.x < this.params.left) this.x += this.params.right - this.params.left;
    }
}
