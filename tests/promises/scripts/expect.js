export function expect(holds, what) {
    if (!holds) throw new Error(`broken promise: ${what}`);
}

export const near = (a, b, margin = 0.01) => Math.abs(a - b) <= margin;
export const at = (v, x, y, margin = 0.01) => near(v.x, x, margin) && near(v.y, y, margin);
