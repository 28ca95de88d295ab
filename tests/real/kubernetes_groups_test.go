//go:build real && linux

package real

import (
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

func TestKubernetesGroupsAreServedTogether(t *testing.T) {
	bridge := openKubernetes(t, servers.V3Core, "--spec", kubernetes.BaseURL+string(servers.V3Apps))
	namespace := kubernetes.NewNamespace(t)
	seedConfigMap(t, namespace, "settings", "live")
	inNamespace := session.Arguments{"namespace": namespace.Name}

	found := bridge.Find("list the deployments in a namespace")
	configMaps := bridge.Read("list_core_v1_namespaced_config_map", inNamespace)
	deployments := bridge.Read("list_apps_v1_namespaced_deployment", inNamespace)

	expectEqual(t, "search finds the second group", strings.Contains(found, "list_apps_v1_namespaced_deployment"), true)
	expectMention(t, configMaps, "settings")
	expectMention(t, deployments, "DeploymentList")
}
