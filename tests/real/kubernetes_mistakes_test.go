//go:build real && linux

package real

import (
	"encoding/json"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

const createConfigMap = "create_core_v1_namespaced_config_map"

// Kubernetes drops a field that it does not know, and says so only in a Warning header.
func TestKubernetesAMisspeltFieldShowsTheWarning(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		result := bridge.Write(createConfigMap, session.Arguments{
			"namespace": namespace.Name,
			"metadata":  json.RawMessage(`{"name": "settings", "lables": {"stage": "test"}}`),
		})

		expectMention(t, result, "unknown field", "metadata.lables")
		expectEqual(t, "it has labels", namespace.Core.Get(t, "/configmaps/settings").Get("metadata.labels").Exists(), false)
	})
}

func TestKubernetesAMisspeltArgumentIsRefusedUnlessUnchecked(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		arguments := session.Arguments{
			"namespace": namespace.Name,
			"metadata":  json.RawMessage(`{"name": "settings"}`),
			"imutable":  true,
		}

		expectError(t, bridge.TryWrite(createConfigMap, arguments), "imutable", "immutable", "_unchecked")
		expectEqual(t, "it exists after the refusal", namespace.Core.Exists(t, "/configmaps/settings"), false)

		arguments["_unchecked"] = true
		expectMention(t, bridge.Write(createConfigMap, arguments), "unknown field", "imutable")
		expectEqual(t, "it exists", namespace.Core.Exists(t, "/configmaps/settings"), true)
	})
}

func TestKubernetesTheServersRefusalIsPassedOn(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		result := bridge.TryWrite(createConfigMap, session.Arguments{"namespace": namespace.Name, "metadata": json.RawMessage(`{"name": "Not_Valid"}`)})

		expectError(t, result, "HTTP 422", "metadata.name")
		expectEqual(t, "config maps", configMapNames(t, namespace), `[]`)
	})
}

func TestKubernetesAMisplacedBodyIsToldWhereItGoes(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		wrapped := session.Arguments{"namespace": namespace.Name, "body": json.RawMessage(`{"metadata": {"name": "a"}}`)}
		expectError(t, bridge.TryWrite(createConfigMap, wrapped), "pass its fields directly")
	})
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		bare := session.Arguments{"namespace": namespace.Name, "name": "web", "spec": json.RawMessage(`{"replicas": 2}`)}
		expectError(t, bridge.TryWrite("patch_apps_v1_namespaced_deployment_scale", bare), "spec: unknown argument; put it inside body")
	})
}
