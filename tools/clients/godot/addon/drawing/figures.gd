extends RefCounted
# How a boat or a person looks when the game has no scene for it.

const _BARE_HULL := "TruewakeHull"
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


# It has no shape until reshape_boat.
func make_boat() -> Node:
	var hull := MeshInstance3D.new()
	hull.name = _BARE_HULL
	hull.material_override = _HULL
	return hull


# Boats share their class's mesh, until they are built on.
func reshape_boat(world: TruewakeWorld, boat: TruewakeBoat) -> void:
	var hull := boat.get_node_or_null(_BARE_HULL) as MeshInstance3D
	if hull == null:
		return
	var class_index := world.get_boat(boat.id).class_index
	if boat.hull.revision == 0 and _hulls.has(class_index):
		hull.mesh = _hulls[class_index]
		return
	var faces := world.get_boat_mesh(boat.id)
	if boat.boat_class.drive == TruewakeWorld.DRIVE_SAIL:
		faces += _make_sail(boat.hull)
	hull.mesh = make_mesh(faces)
	if boat.hull.revision == 0:
		_hulls[class_index] = hull.mesh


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


static func _make_sail(hull: TruewakeHullView) -> PackedVector3Array:
	var length := hull.length
	var tack := hull.middle + Vector3(0.0, hull.height - hull.draught, -0.15 * length)
	var head := tack + Vector3.UP * length
	var clew := tack + Vector3(0.15, 0.12, 0.5) * length
	return [tack, head, clew, clew, head, tack]
