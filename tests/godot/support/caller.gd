extends Node
# Remote calls of each kind. It notes the sender and the value of each that it gets.

var heard: Array[Array] = []


func _init(client: TruewakeClient) -> void:
	name = "Caller"
	client.get_parent().add_child(self)


func list_values() -> Array:
	return heard.map(func(each: Array) -> Variant: return each[1])


@rpc("any_peer", "reliable")
func say(value: Variant) -> void:
	heard.append([multiplayer.get_remote_sender_id(), value])


@rpc("any_peer", "unreliable_ordered", "call_remote", 2)
func stream(value: Variant) -> void:
	say(value)


@rpc("authority", "call_local", "reliable")
func decree(value: Variant) -> void:
	say(value)
