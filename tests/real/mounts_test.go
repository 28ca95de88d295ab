//go:build real && linux

package real

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// mountFlag writes a mount's file, and returns the flag that names it.
func mountFlag(t *testing.T, name, settings string) string {
	file := filepath.Join(t.TempDir(), name+".env")
	err := os.WriteFile(file, []byte(settings), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	return "--mount=" + name + "=" + file
}

func TestOneScriptJoinsGiteaAndKubernetes(t *testing.T) {
	repository := gitea.NewRepository(t)
	namespace := kubernetes.NewNamespace(t)
	for n, level := range []string{"info", "debug", "info", "debug"} {
		namespace.Core.Post(t, "/configmaps", fmt.Sprintf(`{"metadata": {"name": "app-%d"}, "data": {"level": %q}}`, n, level))
	}
	// Both files use one name for their token, and one of them leaves it to the environment.
	const settings = "LOGOS_SPEC=%s\nLOGOS_BASE_URL=%s\nLOGOS_KEY_ENV=TOKEN\n"
	git := fmt.Sprintf(settings, gitea.DocumentURL(), gitea.BaseURL)
	cluster := fmt.Sprintf(settings+"TOKEN=%s\nLOGOS_CA_CERT=%s\nLOGOS_READ_ONLY=true\n",
		kubernetes.BaseURL+string(servers.V2), kubernetes.BaseURL, kubernetes.Token, kubernetes.CertificateFile)
	bridge := session.Open(t, "TOKEN="+gitea.Token, "--timeout=1m", mountFlag(t, "git", git), mountFlag(t, "k8s", cluster))

	expectEqual(t, "the tool for an issue", bridge.Find("create an issue"), "git_issue_create_issue")
	expectEqual(t, "the tool for a log", bridge.Find("read the log of a pod"), "k8s_read_core_v1_namespaced_pod_log")
	result := bridge.Call("call_write", session.Arguments{
		"tools":     []string{"git_issue_create_issue"},
		"arguments": inRepository(repository, session.Arguments{"namespace": namespace.Name}),
		"script": `
			const {namespace, ...repository} = args;
			for await (const map of items("k8s_list_core_v1_namespaced_config_map", {namespace}))
				if (map.data?.level === "debug")
					await call("git_issue_create_issue", {...repository, title: map.metadata.name + " logs too much"});
			return "done";`,
	})

	expectMention(t, result, "Writes made: 2 of git_issue_create_issue.")
	expectEqual(t, "the issues", repository.Get(t, "/issues").Get("#.title").Raw, `["app-3 logs too much","app-1 logs too much"]`)
	expectError(t, bridge.TryWrite("k8s_delete_core_v1_namespaced_config_map", session.Arguments{"namespace": namespace.Name, "name": "app-0"}), "there is no tool")
}
