// Runs once, for the level: releases the lanterns, and ends the game when enough are caught.
export default class Festival extends GameObject {
    init() {
        this.released = 0;
        game.count("Lanterns", 0);
    }

    update() {
        if (game.time >= this.released * this.params.interval) {
            this.released += 1;
            game.spawn("lantern1", vec(1380, 320 + 170 * Math.sin(1.3 * this.released)));
        }
        if (game.counter("Lanterns") >= this.params.goal) game.win("A fine night's catch.");
    }
}
