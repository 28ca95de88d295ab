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
