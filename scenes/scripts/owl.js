// Swoops out of the distance and back. Nothing collides along z, so it says for itself when it is near enough to hit.
export default class Owl extends GameObject3D {
    init() {
        this.home = this.position;
    }

    update() {
        this.zAcceleration = 0.4 * (this.params.meanDepth - this.z);
        this.velocity = vec(-this.params.speed, 60 * Math.sin(3 * game.time));
        if (this.x < -600) this.position = vec(1900, this.home.y);
    }

    onPre(other) {
        return other.is("PLAYER") && Math.abs(this.z) < 80;
    }
}
