//go:build real && linux

package real

import (
	"encoding/json"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

const (
	patchDeployment = "patch_apps_v1_namespaced_deployment"
	newAppImage     = `{"spec": {"template": {"spec": {"containers": [{"name": "app", "image": "app:2"}]}}}}`
)

// webPatch returns the arguments that patch the deployment "web".
func webPatch(namespace *servers.Namespace, patch string) session.Arguments {
	return session.Arguments{"namespace": namespace.Name, "name": "web", "body": json.RawMessage(patch)}
}

func TestKubernetesAnArrayIsAJSONPatch(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedWebDeployment(t, namespace)

		bridge.Write(patchDeployment, webPatch(namespace, `[{"op": "replace", "path": "/spec/template/spec/containers/1/image", "value": "proxy:2"}]`))

		expectEqual(t, "images", namespace.Apps.Get(t, "/deployments/web").Get(imagesPath).Raw, `["app:1","proxy:2"]`)
	})
}

func TestKubernetesANewImageKeepsTheOtherContainer(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedWebDeployment(t, namespace)

		bridge.Write(patchDeployment, webPatch(namespace, newAppImage))

		expectEqual(t, "images", namespace.Apps.Get(t, "/deployments/web").Get(imagesPath).Raw, `["app:2","proxy:1"]`)
	})
}

func TestKubernetesAChosenMergePatchReplacesTheContainers(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedWebDeployment(t, namespace)
		arguments := webPatch(namespace, newAppImage)
		arguments["_content_type"] = "application/merge-patch+json"

		bridge.Write(patchDeployment, arguments)

		expectEqual(t, "images", namespace.Apps.Get(t, "/deployments/web").Get(imagesPath).Raw, `["app:2"]`)
	})
}

// Sent as server-side apply, the second patch would remove the first label.
func TestKubernetesTwoLabelPatchesBothSurvive(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedWebDeployment(t, namespace)

		for _, label := range []string{`"team": "shop"`, `"tier": "front"`} {
			arguments := webPatch(namespace, `{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"labels": {`+label+`}}}`)
			arguments["fieldManager"] = "assistant"
			bridge.Write(patchDeployment, arguments)
		}

		labels := namespace.Apps.Get(t, "/deployments/web").Get("metadata.labels")
		expectEqual(t, "labels", labels.Raw, `{"stage":"test","team":"shop","tier":"front"}`)
	})
}

func TestKubernetesNullRemovesALabel(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedWebDeployment(t, namespace)

		bridge.Write(patchDeployment, webPatch(namespace, `{"metadata": {"labels": {"stage": null, "team": "shop"}}}`))

		expectEqual(t, "labels", namespace.Apps.Get(t, "/deployments/web").Get("metadata.labels").Raw, `{"team":"shop"}`)
	})
}

func TestKubernetesScaleADeployment(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		seedWebDeployment(t, namespace)

		bridge.Write("patch_apps_v1_namespaced_deployment_scale", webPatch(namespace, `{"spec": {"replicas": 3}}`))

		expectEqual(t, "replicas", namespace.Apps.Get(t, "/deployments/web").Get("spec.replicas").Int(), 3)
	})
}

func TestKubernetesApplyADeployment(t *testing.T) {
	inBothVersions(t, servers.V3Apps, func(t *testing.T, bridge *session.Session, namespace *servers.Namespace) {
		const apply = "application/apply-patch+yaml"
		expectMention(t, bridge.Read("describe_tool", session.Arguments{"name": patchDeployment}), "_content_type", apply)
		arguments := webPatch(namespace, `{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": `+webSpec+`}`)
		arguments["_content_type"] = apply
		arguments["fieldManager"] = "assistant"

		bridge.Write(patchDeployment, arguments)

		deployment := namespace.Apps.Get(t, "/deployments/web")
		expectEqual(t, "images", deployment.Get(imagesPath).Raw, `["app:1","proxy:1"]`)
		expectEqual(t, "managers", deployment.Get("metadata.managedFields.#.[manager,operation]").Raw, `[["assistant","Apply"]]`)
	})
}
