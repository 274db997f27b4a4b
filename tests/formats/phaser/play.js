// Usage: node play.js PHASER_FOLDER STEPS
// Loads level.json through the exported loader, into Phaser's own World and parser, and prints what it saw.
// The rest of a scene needs a browser, so the file loader and the images are stand-ins.
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createLevel, preloadLevel } from './topple-loader.js';

const [phaser, steps] = process.argv.slice(2);
const part = (name) => createRequire(import.meta.url)(`${phaser}/src/physics/matter-js/${name}`);
const [Matter, Parser, World] = ['CustomMain', 'PhysicsEditorParser', 'World'].map(part);

const files = new Map();
const queue = [];
const load = Object.assign(new EventEmitter(), {
  json: (key, url) => queue.push(['json', key, url]),
  image: (key, url) => queue.push(['image', key, url]),
});
function image(x, y, key) {
  if (!files.has(key)) throw new Error(`${key} was not loaded`);
  const made = { x, y };
  made.setPosition = (newX, newY) => Object.assign(made, { x: newX, y: newY });
  made.setRotation = (rotation) => Object.assign(made, { rotation });
  for (const setter of ['setScale', 'setAlpha', 'setDepth', 'setVisible']) made[setter] = () => made;
  return made;
}
const scene = { load, add: { image }, cache: { json: { get: (key) => files.get(key), exists: (key) => files.has(key) } } };
const world = new World(scene, {});
function fromPhysicsEditor(...given) {
  const body = Parser.parseBody(...given);
  world.add(body);
  return body;
}
scene.matter = { world, body: Matter.Body, vector: Matter.Vector, constraint: Matter.Constraint, add: { fromPhysicsEditor } };

preloadLevel(scene, 'level');
for (const [type, key, url] of queue) {
  const bytes = readFileSync(decodeURIComponent(url));
  files.set(key, type === 'json' ? JSON.parse(bytes) : bytes);
  load.emit(`filecomplete-${type}-${key}`, key, type, files.get(key));
}
const level = createLevel(scene, 'level');

const survey = (objects, see) => Object.fromEntries([...objects].map(([id, object]) => [id, see(object)]));
const finite = (number) => (Number.isFinite(number) ? number : 0);
const blank = { mass: 0, inertia: 0, tags: [], note: '' };
const seeBody = ({ position, angle, mass, inertia, plugin: { topple } }) => ({
  position: [position.x, position.y],
  angle,
  mass: finite(mass),
  inertia: finite(inertia) / Matter.Body._inertiaScale,
  tags: topple.tags,
  note: topple.properties.note ?? '',
});
const start = survey(level.bodies, seeBody);
for (let step = 0; step < Number(steps); ++step) world.step(1000 / 60);
const images = survey(level.images, ({ x, y, rotation }) => ({ ...blank, position: [x, y], angle: rotation }));
console.log(JSON.stringify({ start, end: survey(level.bodies, seeBody), images }));
