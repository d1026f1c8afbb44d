extends RefCounted
# A signal's handler may free the node that gave it, or its whole scene. An exported game would crash
# on the way back, so the node lasts until the frame ends, with no parent and no children.

var _depth := 0


func run(work: Callable) -> void:
	_depth += 1
	work.call()
	_depth -= 1


# For NOTIFICATION_PREDELETE.
func put_off_freeing(node: Node) -> void:
	if _depth > 0:
		node.cancel_free()
		node.queue_free()
