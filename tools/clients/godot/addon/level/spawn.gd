@tool
@icon("../icons/spawn.svg")
class_name TruewakeSpawn
extends Marker3D
## Where a player or a boat starts in a [TruewakeLevel]. It faces this node's -Z.

## A stock class, or one of the level's own. With none, a player starts on foot.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION,
		"dinghy,skiff,launch,speedboat,sloop,amphibian,ship,galleon,catamaran")
var boat_class := "launch":
	set(value):
		boat_class = value
		update_configuration_warnings()
## Whether players start here. Otherwise a boat lies here from the start, with this node's name.
@export var is_for_players := true:
	set(value):
		is_for_players = value
		update_configuration_warnings()
## Whether it starts at this node's height, and not on the water or the ground beneath.
@export var use_height := false


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := preload("exporter.gd").warn_if_astray(self)
	if boat_class.is_empty() and not is_for_players:
		warnings.append("A boat needs a class.")
	return warnings
