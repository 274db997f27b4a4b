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
	if steps_left != -1:
		return
	report.end = survey(level, "CollisionObject2D", {})
	report.images = survey(level, "Sprite", {})
	var file = File.new()
	file.open("res://report.json", File.WRITE)
	file.store_string(to_json(report))
	file.close()
	quit()


func survey(node, type, seen):
	var is_part = type != "Sprite" and node.get_parent() is CollisionObject2D
	if node.is_class(type) and not is_part and (type != "Sprite" or node.texture):
		# What the simulation uses, which a node's property need not be.
		var rigid = node is RigidBody2D and node.mode != RigidBody2D.MODE_KINEMATIC
		var state = Physics2DServer.body_get_direct_state(node.get_rid()) if rigid else null
		seen[node.name] = {
			"position": [node.global_position.x, node.global_position.y],
			"angle": node.global_rotation,
			"mass": 1 / state.inverse_mass if rigid else 0,
			"inertia": 1 / state.inverse_inertia if rigid and state.inverse_inertia > 0 else 0,
			"tags": node.get_groups(),
			"note": node.get_meta("note") if node.has_meta("note") else "",
		}
	for child in node.get_children():
		survey(child, type, seen)
	return seen
