//go:build real && linux

package real

import (
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

func TestKubernetesCallReadDoesNotDelete(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedConfigMap(t, namespace, "settings", "live")

		result := bridge.TryRead("delete_core_v1_namespaced_config_map", session.Arguments{"namespace": namespace.Name, "name": "settings"})

		expectError(t, result, "call_write")
		expectEqual(t, "it exists", namespace.Core.Exists(t, "/configmaps/settings"), true)
	})
}

// Exec is a GET, yet it runs a command.
func TestKubernetesExecIsNotARead(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		const exec = "connect_core_v1_get_namespaced_pod_exec"
		arguments := session.Arguments{"namespace": namespace.Name, "name": "absent", "command": "true"}

		expectError(t, bridge.TryRead(exec, arguments), "call_write")
		// Only the server can know that there is no such pod, so this call reached it.
		expectError(t, bridge.TryWrite(exec, arguments), "HTTP 404", "absent")
	})
}
