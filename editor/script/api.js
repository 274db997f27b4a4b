// What scripts see. `members` lists the calls that C++ answers, as {owner, name, form}, and `bridge` makes them.
(function (global, bridge, members, seed) {
    "use strict";

    const KEY = Symbol("key");
    const ROLE = Symbol("role");
    const [GETTER, SETTER] = [0, 1];

    function shown(value, depth = 0) {
        if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
        if (typeof value === "function") return "a function";
        if (typeof value !== "object" || value === null) return String(value);
        if (value instanceof Vector || value instanceof Handle || value instanceof Error) return String(value);
        if (depth > 2) return "…";
        if (Array.isArray(value)) return `[${value.map(item => shown(item, depth + 1)).join(", ")}]`;
        return `{${Object.keys(value).map(name => `${name}: ${shown(value[name], depth + 1)}`).join(", ")}}`;
    }

    function number(value, name) {
        if (typeof value !== "number" || value - value !== 0)
            throw new Error(`${name} must be a finite number, not ${shown(value, 1)}`);
        return value;
    }

    function vector(value, name) {
        if (value instanceof Vector) return value;
        if (typeof value !== "object" || value === null)
            throw new Error(`${name} must be a vector such as vec(1, 2), not ${shown(value, 1)}`);
        return new Vector(value.x, value.y);
    }

    class Vector {
        constructor(x, y) {
            this.x = number(x, "a vector's x");
            this.y = number(y, "a vector's y");
            Object.freeze(this);
        }
        get length() { return Math.sqrt(this.x * this.x + this.y * this.y); }
        get angle() { return Math.atan2(this.y, this.x); }
        plus(v) { v = vector(v, "plus: v"); return new Vector(this.x + v.x, this.y + v.y); }
        minus(v) { v = vector(v, "minus: v"); return new Vector(this.x - v.x, this.y - v.y); }
        dot(v) { v = vector(v, "dot: v"); return this.x * v.x + this.y * v.y; }
        times(n) { number(n, "times: n"); return new Vector(this.x * n, this.y * n); }
        unit() { const size = this.length || 1; return new Vector(this.x / size, this.y / size); }
        rotated(angle) {
            const [cos, sin] = [Math.cos(number(angle, "rotated: angle")), Math.sin(angle)];
            return new Vector(this.x * cos - this.y * sin, this.x * sin + this.y * cos);
        }
        toString() { return `(${this.x}, ${this.y})`; }
    }

    // A handle holds only a key, so it is good at any step. There is one for each key, so that === compares them.
    class Handle {
        constructor(key) {
            this[KEY] = key;
            Object.freeze(this);
        }
    }
    class Body extends Handle {
        toString() { return `body "${this.id}"`; }
    }
    class Joint extends Handle {
        toString() { return `joint "${this.id}"`; }
    }
    const handles = (Kind, made = []) => key => made[key] || (made[key] = new Kind(key));
    const makeBody = handles(Body);

    const inner = {}; // The calls that scripts do not see.
    let casting = null; // The role of the instance that is being constructed.
    let edition = 0; // Parameters that were read in an earlier one may be out of date.

    class GameObject {
        constructor() {
            if (!casting) throw new Error("a behaviour is made by attaching it or by game.spawn, not by new");
            Object.defineProperty(this, KEY, {value: casting.body});
            Object.defineProperty(this, ROLE, {value: casting});
            casting = null;
        }
        get body() { return this[KEY] ? makeBody(this[KEY]) : null; }
        get params() {
            const role = this[ROLE];
            if (role.edition !== edition) {
                role.params = Object.freeze(inner.parameters(role.body, role.behaviour));
                role.edition = edition;
            }
            return role.params;
        }
    }
    class GameObject3D extends GameObject {}

    const game = {};
    const g = {};
    const holders = {
        body: [Body.prototype, GameObject.prototype],
        depth: [GameObject3D.prototype],
        joint: [Joint.prototype],
        game: [game],
        g: [g],
        "": [inner],
    };
    members.forEach(({owner, name, form}, index) => {
        const keyOf = self => {
            if (!self || !self[KEY]) throw new Error(`${name} belongs to a body, and a behaviour on the level has none`);
            return self[KEY];
        };
        const keyed = owner === "body" || owner === "depth" || owner === "joint";
        const call = keyed ? function (a, b) { return bridge.call(index, [keyOf(this), a, b]); }
                           : function (a, b, c) { return bridge.call(index, [a, b, c]); };
        const refuse = () => { throw new Error(`${name} can be read but not set`); };
        const part = form === GETTER ? {get: call, set: refuse} : form === SETTER ? {set: call} : {value: call};
        part.configurable = true;
        for (const holder of holders[owner]) Object.defineProperty(holder, name, part);
    });

    const say = tone => (...values) => {
        inner.say(tone, values.map(value => shown(value)).join(" "), new Error().stack);
    };
    Object.assign(global, {
        GameObject,
        GameObject3D,
        game: Object.freeze(game),
        vec: (x, y) => new Vector(x, y),
        console: Object.freeze({log: say(0), warn: say(1), error: say(2)}),
    });

    // Whatever reads a clock or waits for an event loop would differ from run to run.
    for (const name of ["Date", "Promise", "Atomics", "SharedArrayBuffer"]) {
        const get = () => { throw new Error(`scripts have no ${name}; count time with game.time or delta`); };
        Object.defineProperty(global, name, {get});
    }

    // Tommy Ettinger's Mulberry32.
    const random = {state: seed | 0};
    Math.random = () => {
        let bits = random.state = (random.state + 0x6d2b79f5) | 0;
        bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
        bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
        return ((bits ^ (bits >>> 14)) >>> 0) / 4294967296;
    };

    // C++ cannot tell a thrown value that is not an Error from a returned one.
    const guarded = work => (a, b, c, d) => {
        try {
            return work(a, b, c, d);
        } catch (thrown) {
            return thrown instanceof Error ? thrown : new Error(`it threw ${shown(thrown, 1)}`);
        }
    };

    return {
        random,
        g: Object.freeze(g),
        makeVector: (x, y) => new Vector(x, y),
        makeBody,
        makeJoint: handles(Joint),
        warnOfUnsaved: inner.warnOfUnsaved,
        isConstant: value => value instanceof Vector || value instanceof Handle || value === game || value === g,
        forgetParameters: () => { ++edition; },
        classOf: guarded(module => {
            if (typeof module.default === "function" && module.default.prototype instanceof GameObject)
                return module.default;
            throw new Error("it must have `export default class Name extends GameObject`");
        }),
        construct: guarded((Class, body, behaviour) => {
            casting = {body, behaviour, edition: -1, params: null};
            return new Class();
        }),
        has: guarded((instance, hook) => {
            if (instance[hook] === undefined || typeof instance[hook] === "function") return !!instance[hook];
            throw new Error(`${hook} must be a method`);
        }),
        invoke: guarded((instance, hook, a, b) => {
            const answer = instance[hook](a, b);
            if (hook !== "onPre" || answer === undefined) return undefined;
            if (typeof answer === "boolean") return answer;
            throw new Error(`onPre must return true, false or nothing, not ${shown(answer, 1)}`);
        }),
    };
})
