#!/bin/bash
# Runs every command with every option, and looks for each key of its output. Usage: every_option.sh TOPPLE
set -eu
program=$1
level=$(cd "$(dirname "$0")" && pwd)/drop.topple
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "topple $asked: $1" >&2
  cat output errors >&2
  exit 1
}

# topple EXIT_CODE ARGUMENT...
topple() {
  local code=0
  asked=${*:2}
  "$program" "${@:2}" >output 2>errors || code=$?
  [ "$code" = "$1" ] || fail "it exits $code, not $1"
  if [[ $asked == *--json ]]; then flatten; fi >values
}

# writes FILE ARGUMENT...: the command succeeds and makes that file.
writes() {
  rm -f "$1"
  topple 0 "${@:2}"
  [ -s "$1" ] || fail "it does not write $1"
}

# Prints a line for each value in the output, such as "bodies/ball/mass number 0.3".
flatten() {
  python3 -S -c '
import json
types = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}
def show(path, value):
    print(path[1:], types.get(type(value)), "" if isinstance(value, (list, dict)) else value)
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []
    for key, member in members:
        show(f"{path}/{key}", member)
show("", json.load(open("output")))'
}

# expect TYPE PATH...
expect() {
  for path in "${@:2}"; do
    grep -q "^$path $1 " values || fail "$path is no $1"
  done
}

# expect_value PATH VALUE
expect_value() {
  grep -qx "$1 [a-z]* $2" values || fail "$1 is not $2"
}

topple 0 --version
topple 0 --help
for command in run test check render convert decompose trace; do
  topple 0 $command --help
done
topple 2 run absent.topple --json
expect string error

topple 0 run "$level" --steps 90 --threads 2 --json
expect_value steps 90
expect_value outcome won
expect_value message Landed
expect_value events/0/event begin
expect string hash events/0/listener events/0/first events/0/second
expect number stepMs/total stepMs/median stepMs/max bytes counters/points events/0/step bodies/ball/position/1 \
    bodies/ball/rotation bodies/ball/velocity/1 bodies/ball/angularVel bodies/ball/mass bodies/ball/inertia
expect boolean bodies/ball/sleeping joints/leash/active

writes results.xml test "$level" --jitter 1 --runs 2 --junit results.xml --json
expect_value passed 1
expect_value failed 0
expect_value tests/0/id drop
expect_value tests/0/jitter/runs 2
expect string tests/0/scene
expect boolean tests/0/passed
expect number tests/0/steps tests/0/jitter/pixels tests/0/jitter/passed
expect array tests/0/failures tests/0/jitter/failures
# So much jitter takes the ball off the floor.
topple 0 test "$level" --jitter 1000 --json
expect number tests/0/jitter/failures/0/seed tests/0/jitter/failures/0/step
expect string tests/0/jitter/failures/0/check tests/0/jitter/failures/0/message

mkdir failing
sed 's/"type": "won"/"type": "lost"/' "$level" >failing/level.topple
topple 1 test failing --json
expect_value tests/0/failures/0/check wins
expect number tests/0/failures/0/step
expect string tests/0/failures/0/message

topple 0 check "$level"
sed 's/"body2": "ball"/"body2": "nobody"/' "$level" >dangling.topple
topple 1 check dangling.topple --json
expect_value problems/0/severity error
expect_value problems/0/kind joint
expect_value problems/0/id leash
expect string problems/0/message

writes picture.png render "$level" picture.png --size 64x32 --view xz --theme light --joints hide
writes picture.png render "$level" picture.png --size 64x32 --view perspective
writes picture.png render "$level" picture.png --steps 5 --size 64x32 --view xy --area -100,-50,200,100 --theme dark \
    --joints show --json
expect_value steps 5
expect_value size/0 64
expect number area/3
expect array warnings

for ending in topple topplebin tmj svg tscn; do
  writes out.$ending convert "$level" out.$ending --json
  expect array warnings
done
for format in rube phaser godot3 godot4 tiled svg; do
  writes as.$format convert "$level" as.$format --format $format
done
writes as.topplebin convert "$level" as.topplebin --format topple
writes rube.json convert "$level" rube.json --format rube --pixels-per-metre 50 --copy-images
writes from-rube.topple convert rube.json from-rube.topple --pixels-per-metre 50
writes from-tiled.topple convert out.tmj from-tiled.topple --names friction=grip
writes from-image.topple convert picture.png from-image.topple
echo '<svg xmlns="http://www.w3.org/2000/svg"><rect id="wall" width="9" height="9"/></svg>' >wall.svg
topple 0 convert wall.svg out.topple --update --scale 2 --tolerance 0.25
topple 0 run out.topple --json
expect_value steps 60
expect object bodies/ball bodies/wall

echo '[[[0, 0], [40, 0], [40, 10], [10, 10], [10, 40], [0, 40]]]' >ell.json
for mode in convex triangular monotone simple; do
  topple 0 decompose ell.json --mode $mode --simplify 0.5 --json
  expect number pieces/0/2/1 ms
done
topple 0 trace picture.png --threshold 100 --simplify 0.5 --json
expect number pieces/0/2/1 ms
