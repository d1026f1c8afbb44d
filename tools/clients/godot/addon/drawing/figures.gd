extends RefCounted
# How a boat or a person looks when the game has no scene for it.

const _HULL := preload("hull.tres")

var _hulls: Dictionary[int, Mesh] = {}
var _body: CapsuleMesh


# With flat faces.
static func make_mesh(faces: PackedVector3Array) -> Mesh:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	for corner in faces:
		surface.add_vertex(corner)
	surface.generate_normals()
	return surface.commit()


func make_boat(world: TruewakeWorld, class_index: int) -> Node:
	if not _hulls.has(class_index):
		var faces := world.get_hull_mesh(class_index)
		var boat_class := world.get_boat_class(class_index)
		if boat_class.drive == TruewakeWorld.DRIVE_SAIL:
			faces += _make_sail(boat_class)
		_hulls[class_index] = make_mesh(faces)
	var hull := MeshInstance3D.new()
	hull.name = "Hull"
	hull.mesh = _hulls[class_index]
	hull.material_override = _HULL
	return hull


func make_person() -> Node:
	if _body == null:
		var jacket := StandardMaterial3D.new()
		jacket.albedo_color = Color.ORANGE_RED
		_body = CapsuleMesh.new()
		_body.radius = 0.25
		_body.height = 1.5
		_body.radial_segments = 12
		_body.material = jacket
	var body := MeshInstance3D.new()
	body.name = "Body"
	body.mesh = _body
	body.position.y = _body.height / 2.0
	return body


static func _make_sail(boat_class: TruewakeClassView) -> PackedVector3Array:
	var length := boat_class.length
	var tack := Vector3(0.0, boat_class.height - boat_class.draught, -0.15 * length)
	var head := tack + Vector3.UP * length
	var clew := tack + Vector3(0.15, 0.12, 0.5) * length
	return [tack, head, clew, clew, head, tack]
