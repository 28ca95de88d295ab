//go:build real && linux

package real

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// webSpec has two containers, so that a patch which drops one shows.
const webSpec = `{
	"replicas": 1,
	"selector": {"matchLabels": {"app": "web"}},
	"template": {
		"metadata": {"labels": {"app": "web"}},
		"spec": {"containers": [{"name": "app", "image": "app:1"}, {"name": "proxy", "image": "proxy:1"}]}
	}
}`

// imagesPath is the gjson path of a deployment's images.
const imagesPath = "spec.template.spec.containers.#.image"

func seedWebDeployment(t *testing.T, namespace *servers.Namespace) {
	t.Helper()
	namespace.Apps.Post(t, "/deployments", `{"metadata": {"name": "web", "labels": {"stage": "test"}}, "spec": `+webSpec+`}`)
}

func seedConfigMap(t *testing.T, namespace *servers.Namespace, name, stage string) {
	t.Helper()
	namespace.Core.Post(t, "/configmaps", fmt.Sprintf(`{"metadata": {"name": %q, "labels": {"stage": %q}}, "data": {"colour": "red"}}`, name, stage))
}

func configMapNames(t *testing.T, namespace *servers.Namespace) string {
	t.Helper()
	return namespace.Core.Get(t, "/configmaps").Get("items.#.metadata.name").Raw
}

func TestKubernetesCreateADeployment(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		bridge.Write("create_apps_v1_namespaced_deployment", session.Arguments{
			"namespace": namespace.Name,
			"metadata":  json.RawMessage(`{"name": "web"}`),
			"spec":      json.RawMessage(webSpec),
		})

		expectEqual(t, "images", namespace.Apps.Get(t, "/deployments/web").Get(imagesPath).Raw, `["app:1","proxy:1"]`)
	})
}

// A target port is a number or a name, which version 2 calls a string.
func TestKubernetesCreateAServiceWithBothKindsOfPort(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		bridge.Write("create_core_v1_namespaced_service", session.Arguments{
			"namespace": namespace.Name,
			"metadata":  json.RawMessage(`{"name": "web"}`),
			"spec": json.RawMessage(`{"ports": [
				{"name": "http", "port": 80, "targetPort": 8080},
				{"name": "admin", "port": 81, "targetPort": "admin"}]}`),
		})

		expectEqual(t, "target ports", namespace.Core.Get(t, "/services/web").Get("spec.ports.#.targetPort").Raw, `[8080,"admin"]`)
	})
}

func TestKubernetesReadAndReplaceAConfigMap(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedConfigMap(t, namespace, "settings", "test")

		current := bridge.Read("read_core_v1_namespaced_config_map", session.Arguments{"namespace": namespace.Name, "name": "settings"})
		replacement := session.Arguments{
			"namespace": namespace.Name,
			"name":      "settings",
			"metadata":  json.RawMessage(current.Get("metadata").Raw),
			"data":      json.RawMessage(`{"size": "large"}`),
		}
		bridge.Write("replace_core_v1_namespaced_config_map", replacement)
		expectEqual(t, "data", namespace.Core.Get(t, "/configmaps/settings").Get("data").Raw, `{"size":"large"}`)

		stale := bridge.TryWrite("replace_core_v1_namespaced_config_map", replacement)
		expectError(t, stale, "HTTP 409", "has been modified")
	})
}

func TestKubernetesListByLabel(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedConfigMap(t, namespace, "a", "test")
		seedConfigMap(t, namespace, "b", "live")
		seedConfigMap(t, namespace, "c", "demo")

		result := bridge.Read("list_core_v1_namespaced_config_map", session.Arguments{
			"namespace":     namespace.Name,
			"labelSelector": "stage in (test, demo)",
			"_fields":       "items.metadata.name",
		})

		expectEqual(t, "list", result.Body, `{"items":[{"metadata":{"name":"a"}},{"metadata":{"name":"c"}}]}`)
	})
}

func TestKubernetesWatchConfigMaps(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		start := namespace.Core.Get(t, "/configmaps").Get("metadata.resourceVersion").String()
		seedConfigMap(t, namespace, "a", "test")
		seedConfigMap(t, namespace, "b", "test")
		namespace.Core.Send(t, http.MethodDelete, "/configmaps/a", "")

		result := bridge.Read("list_core_v1_namespaced_config_map", session.Arguments{
			"namespace":       namespace.Name,
			"watch":           true,
			"resourceVersion": start,
			"timeoutSeconds":  2,
		})

		events := result.Get("#.[type,object.metadata.name]").Raw
		if events != `[["ADDED","a"],["ADDED","b"],["DELETED","a"]]` {
			t.Errorf("the events are %s: %s", events, result)
		}
	})
}

func TestKubernetesAShortWatchIsStillAnArray(t *testing.T) {
	inBothVersions(t, servers.V3Core, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		const list = "list_core_v1_namespaced_config_map"
		watch := session.Arguments{"namespace": namespace.Name, "watch": true, "timeoutSeconds": 1}
		expectEqual(t, "no event", bridge.Read(list, watch).Get("@this").Raw, `[]`)

		seedConfigMap(t, namespace, "a", "test")
		expectEqual(t, "one event", bridge.Read(list, watch).Get("#.type").Raw, `["ADDED"]`)

		delete(watch, "watch")
		expectEqual(t, "by the older route", bridge.Read("watch_core_v1_namespaced_config_map_list", watch).Get("#.type").Raw, `["ADDED"]`)
		expectEqual(t, "a plain list", bridge.Read(list, watch).Get("kind").Str, "ConfigMapList")
	})
}
