# The game plays an exported sample to the same bits as `topple run` plays its source. Scripts do not carry over.
source "$(dirname "$0")/support.sh"

mapfile -t samples < <(grep --files-without-match '"script"' "$SOURCE"/scenes/*.topple)
((${#samples[@]})) || fail "there is no sample"
for sample in "${samples[@]}"; do
    "$topple" convert "$sample" level.topplebin
    expected=$(hash_from "$topple" run "$sample" --steps 300)
    expect "$sample: $("$game" level.topplebin --steps 300)" "300 steps, $expected"
done
