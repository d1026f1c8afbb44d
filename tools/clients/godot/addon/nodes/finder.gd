extends RefCounted
# In the editor: whether a node that draws a match will find a client.


static func warnings(node: Node, client: TruewakeClient) -> PackedStringArray:
	if client != null or _holds_client(node.owner if node.owner != null else node) or _has_autoload():
		return []
	return ["This node shows a TruewakeClient's match, and the scene has none. Add one."]


static func _holds_client(node: Node) -> bool:
	return node is TruewakeClient or node.get_children().any(_holds_client)


static func _has_autoload() -> bool:
	for setting in ProjectSettings.get_property_list():
		if str(setting["name"]).begins_with("autoload/"):
			return true
	return false
