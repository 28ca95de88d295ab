//go:build real && linux

package real

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

const widgetDocument servers.Document = "/openapi/v3/apis/example.com/v1"

// defineWidgets adds a custom resource, and waits until both documents describe it.
func defineWidgets(t *testing.T) {
	t.Helper()
	kubernetes.Post(t, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", `{
		"metadata": {"name": "widgets.example.com"},
		"spec": {
			"group": "example.com",
			"scope": "Namespaced",
			"names": {"plural": "widgets", "kind": "Widget"},
			"versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {
				"type": "object",
				"properties": {"spec": {"type": "object", "properties": {"colour": {"type": "string"}, "size": {"type": "integer"}}}}
			}}}]
		}
	}`)
	eventually(t, "the version 3 document exists", func() bool {
		return kubernetes.Exists(t, string(widgetDocument))
	})
	eventually(t, "the version 2 document has widgets", func() bool {
		return bytes.Contains(kubernetes.Download(t, string(servers.V2)), []byte("/apis/example.com/v1/widgets"))
	})
}

// A custom resource offers no strategic merge, so an object must go as a plain merge patch.
func TestKubernetesCreateAndPatchACustomResource(t *testing.T) {
	defineWidgets(t)
	inBothVersions(t, widgetDocument, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		bridge.Write("create_example_com_v1_namespaced_widget", session.Arguments{
			"namespace":  namespace.Name,
			"apiVersion": "example.com/v1",
			"kind":       "Widget",
			"metadata":   json.RawMessage(`{"name": "bolt"}`),
			"spec":       json.RawMessage(`{"colour": "red", "size": 1}`),
		})
		bridge.Write("patch_example_com_v1_namespaced_widget", session.Arguments{
			"namespace": namespace.Name,
			"name":      "bolt",
			"body":      json.RawMessage(`{"spec": {"size": 2}}`),
		})

		widget := kubernetes.Get(t, "/apis/example.com/v1/namespaces/"+namespace.Name+"/widgets/bolt")
		expectEqual(t, "spec", widget.Get("spec").Raw, `{"colour":"red","size":2}`)
	})
}
