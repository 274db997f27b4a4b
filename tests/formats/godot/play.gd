extends SceneTree
# Plays res://levels/level.tscn for $STEPS steps, and writes what it saw to report.json.

var level
var report = {}
var steps_left = int(OS.get_environment("STEPS"))


func _initialize():
	level = load("res://levels/level.tscn").instance()
	root.add_child(level)


func _iteration(_delta):
	if report.empty():
		report.start = survey(level, "CollisionObject2D", {})
	steps_left -= 1
	# Nodes show a step's result at the start of the next.
	if steps_left >= -1:
		return false
	report.end = survey(level, "CollisionObject2D", {})
	report.images = survey(level, "Sprite", {})
	var file = File.new()
	file.open("res://report.json", File.WRITE)
	file.store_string(to_json(report))
	file.close()
	return true


func survey(node, type, seen):
	var is_part = type != "Sprite" and node.get_parent() is CollisionObject2D
	if node.is_class(type) and not is_part and (type != "Sprite" or node.texture):
		var rigid = node is RigidBody2D
		seen[node.name] = {
			"position": [node.global_position.x, node.global_position.y],
			"angle": node.global_rotation,
			"mass": node.mass if rigid else 0,
			"inertia": node.inertia if rigid else 0,
			"tags": node.get_groups(),
			"note": node.get_meta("note") if node.has_meta("note") else "",
		}
	for child in node.get_children():
		survey(child, type, seen)
	return seen
