//go:build real && linux

package real

import (
	"encoding/json"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

const deleteConfigMaps = "delete_core_v1_collection_namespaced_config_map"

func TestKubernetesDeleteADeployment(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedWebDeployment(t, namespace)

		bridge.Write("delete_apps_v1_namespaced_deployment", session.Arguments{"namespace": namespace.Name, "name": "web"})

		expectEqual(t, "the deployment exists", namespace.Apps.Exists(t, "/deployments/web"), false)
	})
}

// Kubernetes reads a delete's options from the query only if there is no body,
// so even an empty object there would turn a dry run into a real one.
func TestKubernetesADryRunDeletesNothing(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedWebDeployment(t, namespace)

		bridge.Write("delete_apps_v1_namespaced_deployment", session.Arguments{"namespace": namespace.Name, "name": "web", "dryRun": "All"})

		expectEqual(t, "the deployment exists", namespace.Apps.Exists(t, "/deployments/web"), true)
	})
}

func TestKubernetesDeleteByLabel(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedConfigMap(t, namespace, "a", "test")
		seedConfigMap(t, namespace, "b", "live")

		bridge.Write(deleteConfigMaps, session.Arguments{"namespace": namespace.Name, "labelSelector": "stage=test"})

		expectEqual(t, "config maps left", configMapNames(t, namespace), `["b"]`)
	})
}

// expectFilterRefused tries a delete that, without its filter, would remove every config map.
func expectFilterRefused(t *testing.T, filter string) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedConfigMap(t, namespace, "a", "live")

		result := bridge.TryWrite(deleteConfigMaps, session.Arguments{"namespace": namespace.Name, "labelSelector": json.RawMessage(filter)})

		expectError(t, result, "labelSelector", "nothing was sent")
		expectEqual(t, "config maps left", configMapNames(t, namespace), `["a"]`)
	})
}

func TestKubernetesADeleteWithAnEmptyListAsFilterIsRefused(t *testing.T) {
	expectFilterRefused(t, `[]`)
}

func TestKubernetesADeleteWithAnEmptyStringAsFilterIsRefused(t *testing.T) {
	expectFilterRefused(t, `""`)
}

func TestKubernetesADeleteWithNullAsFilterIsRefused(t *testing.T) {
	expectFilterRefused(t, `null`)
}

func TestKubernetesADryRunWithABodyDeletesNothing(t *testing.T) {
	const deleteConfigMap = "delete_core_v1_namespaced_config_map"
	const advice = `put "dryRun":["All"] in body`
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedConfigMap(t, namespace, "a", "live")
		dryRun := func(more session.Arguments) session.Arguments {
			more["namespace"] = namespace.Name
			more["dryRun"] = "All"
			return more
		}

		for _, body := range []string{`{}`, `{"propagationPolicy": "Background"}`, `{"dryRun": []}`} {
			expectError(t, bridge.TryWrite(deleteConfigMap, dryRun(session.Arguments{"name": "a", "body": json.RawMessage(body)})), advice)
			expectError(t, bridge.TryWrite(deleteConfigMaps, dryRun(session.Arguments{"body": json.RawMessage(body)})), advice)
		}
		expectError(t, bridge.TryWrite(deleteConfigMap, dryRun(session.Arguments{"name": "a", "force": true, "_unchecked": true})), advice)

		advised := json.RawMessage(`{"propagationPolicy": "Background", "dryRun": ["All"]}`)
		bridge.Write(deleteConfigMap, dryRun(session.Arguments{"name": "a", "body": advised}))
		bridge.Write(deleteConfigMaps, dryRun(session.Arguments{"body": advised}))
		expectEqual(t, "config maps left", configMapNames(t, namespace), `["a"]`)
	})
}
