//go:build real && linux

package real

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// Both of these operations have ids of over 48 characters.
func TestKubernetesShortenedNamesTellAReadFromADelete(t *testing.T) {
	namespace := kubernetes.NewNamespace(t)
	const route = "/apis/rbac.authorization.k8s.io/v1/namespaces/{namespace}/rolebindings"
	bindings := strings.Replace(route, "{namespace}", namespace.Name, 1)
	kubernetes.Post(t, bindings, `{"metadata": {"name": "viewers"}, "roleRef": {"kind": "ClusterRole", "name": "view"}}`)
	arguments := session.Arguments{"namespace": namespace.Name, "name": "viewers"}
	bridge := openKubernetes(t, servers.V2)

	read := bridge.Find("GET " + route + "/{name}")
	expectEqual(t, "the verb of "+read, firstWord(read), "read")
	expectEqual(t, "role", bridge.Read(read, arguments).Get("roleRef.name").String(), "view")

	remove := bridge.Find("DELETE " + route + "/{name}")
	expectEqual(t, "the verb of "+remove, firstWord(remove), "delete")
	bridge.Write(remove, arguments)
	expectEqual(t, "it exists", kubernetes.Exists(t, bindings+"/viewers"), false)
}

// A filter such as --exclude 'delete_*' is safe only if no name loses its verb.
func TestKubernetesEveryNameKeepsItsVerb(t *testing.T) {
	args := append(kubernetes.BridgeArgs(servers.V2), "tools", "--mode", "tools")
	listing, err := harness.Command(t, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	tools := map[string]int{}
	for line := range strings.Lines(string(listing)) {
		isBridgesOwn := strings.HasPrefix(line, "read_answer")
		if !isBridgesOwn {
			tools[firstWord(line)]++
		}
	}

	operations := operationIDs(kubernetes.Get(t, string(servers.V2)))
	for _, verb := range []string{"connect", "create", "delete", "list", "patch", "read", "replace", "watch"} {
		want := countWithPrefix(operations, verb)
		if want == 0 || tools[verb] != want {
			t.Errorf("%d tools and %d operations begin with %q", tools[verb], want, verb)
		}
	}
}

func firstWord(toolName string) string {
	word, _, _ := strings.Cut(toolName, "_")
	return word
}

func operationIDs(document gjson.Result) []string {
	var ids []string
	for _, item := range document.Get("paths").Map() {
		for _, id := range item.Get("@values.#.operationId").Array() {
			ids = append(ids, id.String())
		}
	}
	return ids
}

func countWithPrefix(names []string, prefix string) int {
	count := 0
	for _, name := range names {
		if strings.HasPrefix(name, prefix) {
			count++
		}
	}
	return count
}
