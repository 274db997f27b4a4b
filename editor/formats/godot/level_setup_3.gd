extends Node2D
# Gives the world this level's gravity and damping, and does what Godot's nodes have no property for.

export var gravity = Vector2()
export var linear_damp = 0.0
export var angular_damp = 0.0
export var steps_per_second = 60
# Lists of bodies that pass through each other.
export var ignoring = []
# For each kinematic body that moves: its path, velocity and spin.
export var moving = []


func _ready():
	var space = get_world_2d().space
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_GRAVITY, gravity.length())
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_GRAVITY_VECTOR, gravity.normalized())
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_LINEAR_DAMP, linear_damp)
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_ANGULAR_DAMP, angular_damp)
	Engine.iterations_per_second = steps_per_second
	for paths in ignoring:
		for i in range(paths.size()):
			for j in range(i):
				get_node(paths[i]).add_collision_exception_with(get_node(paths[j]))


func _physics_process(delta):
	for motion in moving:
		var body = get_node_or_null(motion[0])
		if body:
			body.transform = Transform2D(body.rotation + motion[2] * delta, body.position + motion[1] * delta)
