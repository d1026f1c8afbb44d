extends MultiMeshInstance3D
# Pines, wherever the level's ground is high and gentle enough. They are only drawn.

const _Parts := preload("boats/parts.gd")
const _TRIES := 9000

@export var client: TruewakeClient


func _ready() -> void:
	var pine := CylinderMesh.new()
	pine.top_radius = 0.0
	pine.bottom_radius = 0.26
	pine.height = 1.0
	pine.radial_segments = 6
	pine.rings = 0
	pine.cap_bottom = false
	pine.material = _Parts.paint(Color(0.1, 0.25, 0.13), 1.0)
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = pine
	client.joined.connect(_plant)


func _process(_delta: float) -> void:
	visible = client.has_match()


func _plant() -> void:
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	var copses := FastNoiseLite.new()
	var extent := client.get_level().size
	var trees: Array[Transform3D] = []
	for _try in _TRIES:
		var at := Vector3((chance.randf() - 0.5) * extent.x, 0.0, (chance.randf() - 0.5) * extent.y)
		var found := client.probe(at)
		var rise := absf(client.probe(at + Vector3(2, 0, 2)).ground - found.ground)
		if found.water == 0 and found.ground > 4.0 and rise < 1.5 and copses.get_noise_2d(at.x, at.z) > -0.05:
			var height := chance.randf_range(6.0, 12.0)
			at.y = found.ground + 0.45 * height
			trees.append(Transform3D(Basis.from_scale(Vector3.ONE * height), at))
	multimesh.instance_count = trees.size()
	for index in trees.size():
		multimesh.set_instance_transform(index, trees[index])
