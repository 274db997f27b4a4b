// Loads a level that Topple exported into a Phaser 3 scene that has Matter physics. Each export writes this file anew.

const STEP = 1 / 60; // Matter's speeds are in pixels or radians for each such step.
const FORCE = 1e-6; // Its forces are per millisecond squared.
const INERTIA = 4; // It gives every body this many times its true inertia, and stacks creep without that.

const clamp = (value, min, max) => Math.min(Math.max(value, min ?? -Infinity), max ?? Infinity);

/** Call in `preload`. Queues NAME.json, NAME-level.json and then the level's images, all from `folder`. */
export function preloadLevel(scene, name, folder = '.') {
  const urlOf = (path) => `${folder}/${path.split('/').map(encodeURIComponent).join('/')}`;
  const loadImages = (level) => level.images.forEach(({ file }) => scene.load.image(file, urlOf(file)));
  if (scene.cache.json.exists(`${name}-level`)) return;
  scene.load.once(`filecomplete-json-${name}-level`, (key, type, level) => loadImages(level));
  scene.load.json(name, urlOf(`${name}.json`));
  scene.load.json(`${name}-level`, urlOf(`${name}-level.json`));
}

/** Call in `create`. Gives Maps by id of the bodies, joints and images, and the level's own data. */
export function createLevel(scene, name) {
  const { matter } = scene;
  const shapes = scene.cache.json.get(name);
  const level = scene.cache.json.get(`${name}-level`);
  matter.world.setGravity(level.gravity.x / 1000, level.gravity.y / 1000);
  matter.world.engine.constraintIterations = level.constraintIterations;

  const byId = (list, make) => new Map(list.map((data) => [data.id, make(data)]));
  const bodies = byId(level.bodies, (data) => addBody(matter, shapes[data.id], data, level.gravity));
  const joints = byId(level.joints, (data) => addJoint(matter, bodies, data));
  const images = byId(level.images, (data) => addImage(scene, bodies.get(data.body), data));
  letPass(matter, level.ignoring.map((ids) => ids.map((id) => bodies.get(id))));
  const tagged = (tag) => [...bodies.values()].filter((body) => body.plugin.topple.tags.includes(tag));
  return { bodies, joints, images, tagged, data: level };
}

function addBody(matter, shape, data, gravity) {
  const { body: Body, vector: Vector } = matter;
  const body = matter.add.fromPhysicsEditor(0, 0, shape, { isStatic: false });
  body.plugin.topple = data;
  // Matter's circles are polygons, so its centre of mass is not quite the level's.
  if (body.parts.length > 1) Body.setCentre(body, Vector.sub(data.centre, body.centerOffset), true);
  Body.setAngle(body, data.angle);
  Body.setPosition(body, data.position);

  if (data.type === 'dynamic') {
    Body.setMass(body, data.mass);
    Body.setInertia(body, INERTIA * (data.inertia ?? Infinity));
    Body.setVelocity(body, Vector.mult(data.velocity, STEP));
    Body.setAngularVelocity(body, data.angularVelocity * STEP);
    const force = Vector.add(data.force, Vector.mult(gravity, (data.gravityScale - 1) * data.mass));
    if (force.x || force.y || data.torque) {
      matter.world.on('beforeupdate', () => {
        Body.applyForce(body, body.position, Vector.mult(force, FORCE));
        body.torque += data.torque * INERTIA * FORCE;
      });
    }
    return body;
  }
  Body.setStatic(body, true);
  Object.assign(body, { friction: shape.friction, restitution: shape.restitution }); // setStatic replaces them.
  if (data.type === 'kinematic') {
    matter.world.on('beforeupdate', ({ delta }) => {
      Body.translate(body, Vector.mult(data.velocity, delta / 1000), true);
      Body.setAngle(body, body.angle + (data.angularVelocity * delta) / 1000, true);
    });
  }
  return body;
}

/** A joint is its data and a list of Matter's constraints. Their points are from each body's centre, in world axes. */
function addJoint(matter, bodies, data) {
  const [bodyA, bodyB] = [bodies.get(data.bodyA), bodies.get(data.bodyB)];
  const constraints = data.constraints.map(({ range, line, pointA, pointB, ...settings }) => {
    const ends = { bodyA, bodyB, pointA: { ...pointA }, pointB: { ...pointB } };
    const constraint = matter.constraint.create({ ...settings, ...ends, label: data.id });
    if (range) keepInRange(matter, constraint, range);
    if (line) keepOnLine(matter, constraint, line);
    // Matter turns no point on a static body, which is what a kinematic one is.
    for (const [body, point] of [[bodyA, ends.pointA], [bodyB, ends.pointB]]) {
      if (body?.plugin.topple.type !== 'kinematic' || (line && body === bodyA)) continue;
      matter.world.on('beforeupdate', () => matter.vector.rotate(point, body.angle - body.anglePrev, point));
    }
    matter.world.add(constraint);
    return constraint;
  });
  const joint = { ...data, constraints };
  if (data.motor) drive(matter, bodyA, bodyB, (joint.motor = { ...data.motor }));
  return joint;
}

/** Matter reads `length` in each iteration, so one that follows the anchors leaves the constraint slack. */
function keepInRange(matter, constraint, { min, max }) {
  Object.defineProperty(constraint, 'length', { get: () => clamp(matter.constraint.currentLength(constraint), min, max) });
}

/** The first point slides along its line, to be as near to the second as it may. */
function keepOnLine(matter, constraint, { direction, min, max }) {
  const { vector: Vector } = matter;
  const { bodyA, pointA, angleA } = constraint;
  const nearest = () => {
    const turn = bodyA ? bodyA.angle - angleA : 0;
    const [start, along] = [Vector.rotate(pointA, turn), Vector.rotate(direction, turn)];
    const gap = Vector.sub(matter.constraint.pointBWorld(constraint), bodyA ? Vector.add(bodyA.position, start) : start);
    return Vector.add(start, Vector.mult(along, clamp(Vector.dot(gap, along), min, max)));
  };
  Object.defineProperties(constraint, { pointA: { get: nearest }, angleA: { get: () => bodyA?.angle, set() {} } });
}

/** Keeps ratio * spin of B - spin of A at `motor.rate`, which a game may change. */
function drive(matter, bodyA, bodyB, motor) {
  const spin = (body) => (body ? matter.body.getAngularVelocity(body) / STEP : 0);
  const ease = (body) => body?.inverseInertia ?? 0;
  let load = 0; // The steady torque that it works against, as learnt so far.
  matter.world.on('beforeupdate', ({ delta }) => {
    const give = ease(bodyA) + motor.ratio ** 2 * ease(bodyB);
    if (give === 0 || delta === 0) return;
    const lag = motor.rate - (motor.ratio * spin(bodyB) - spin(bodyA));
    const most = motor.maxTorque ?? Infinity;
    const catchUp = lag / give / (delta / 1000);
    const torque = clamp(load + catchUp, -most, most) * FORCE;
    load = clamp(load + catchUp / 2, -most, most);
    if (bodyA) bodyA.torque -= torque;
    if (bodyB) bodyB.torque += motor.ratio * torque;
  });
}

/** Matter has no filter for one pair of bodies, but it does not part a pair that is a sensor. */
function letPass(matter, pairs) {
  const keys = new Set(pairs.flatMap(([a, b]) => [`${a.id} ${b.id}`, `${b.id} ${a.id}`]));
  matter.world.on('collisionstart', (event) => {
    for (const pair of event.pairs) if (keys.has(`${pair.bodyA.parent.id} ${pair.bodyB.parent.id}`)) pair.isSensor = true;
  });
}

function addImage(scene, body, data) {
  const image = scene.add.image(data.position.x, data.position.y, data.file);
  image.setRotation(data.angle).setScale(data.scale.x, data.scale.y).setAlpha(data.alpha);
  image.setDepth(data.depth).setVisible(data.visible);
  if (body) {
    const follow = () => {
      const offset = scene.matter.vector.rotate(data.position, body.angle);
      image.setPosition(body.position.x + offset.x, body.position.y + offset.y).setRotation(body.angle + data.angle);
    };
    follow();
    scene.matter.world.on('afterupdate', follow);
  }
  return image;
}
