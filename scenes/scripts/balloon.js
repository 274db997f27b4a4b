// The player. The burner takes a moment to warm the air, and warm air lifts.
export default class Balloon extends GameObject {
    init() {
        this.homeX = this.x;
        this.heat = 0.5;
        this.burning = false;
    }

    update(delta) {
        this.burning = game.keyDown("Space") || game.mouse.down;
        this.heat += ((this.burning ? 1 : 0) - this.heat) * 4 * delta;

        // At half heat it just floats. A soft spring brings it back after a bump.
        const lift = game.gravity.y + (2 * this.heat - 1) * this.params.climb;
        const drag = this.velocity.times(this.params.drag);
        this.applyForce(vec(this.homeX - this.x, -lift).minus(drag).times(this.mass));
    }

    draw(g) {
        if (!this.burning) return;
        const height = 20 + 4 * Math.sin(40 * game.time);
        const flame = [vec(0, 58), vec(-6, 51), vec(0, 58 - height), vec(6, 51)];
        g.polygon(flame.map(point => this.toWorld(point)), {color: "#ffc94d", fill: true});
    }
}
