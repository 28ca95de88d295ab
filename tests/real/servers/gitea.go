//go:build real && linux

package servers

import (
	"crypto/rand"
	_ "embed"
	"os"
	"path/filepath"
	"strings"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// GiteaUser is the administrator, who owns the token and the repositories.
const GiteaUser = "ops"

//go:embed gitea.ini
var giteaConfig string

// Gitea is a running Gitea. Its client's paths follow /api/v1.
type Gitea struct {
	Client
	// Site reaches what lies outside the API, such as a release's downloads.
	Site Client
	// Token and Password belong to GiteaUser. The token has every scope.
	Token, Password string
}

// DocumentURL returns where Gitea serves its Swagger document.
func (g *Gitea) DocumentURL() string {
	return g.Site.BaseURL + "/swagger.v1.json"
}

// BridgeArgs returns what harness.Command needs to serve this Gitea.
func (g *Gitea) BridgeArgs() []string {
	return []string{
		"GITEA_TOKEN=" + g.Token,
		"--key-env", "GITEA_TOKEN",
		"--spec", g.DocumentURL(),
		"--base-url", g.BaseURL,
	}
}

func startGitea(processes *processGroup, free ports) (*Gitea, error) {
	config, err := writeGiteaConfig(filepath.Join(processes.folder, "gitea"), free.gitea)
	if err != nil {
		return nil, err
	}
	program := harness.Cache("gitea", "bin", "gitea")
	_, err = processes.run(program, "migrate", "--config", config)
	if err != nil {
		return nil, err
	}
	password := rand.Text()
	_, err = processes.run(program, "admin", "user", "create", "--config", config, "--admin",
		"--username", GiteaUser, "--password", password, "--email", GiteaUser+"@example.com", "--must-change-password=false")
	if err != nil {
		return nil, err
	}
	printed, err := processes.run(program, "admin", "user", "generate-access-token", "--config", config,
		"--username", GiteaUser, "--scopes", "all", "--raw")
	if err != nil {
		return nil, err
	}
	// Run as root, Gitea prints a warning before the token.
	token := printed[strings.LastIndex(printed, "\n")+1:]
	server, err := processes.start(program, "web", "--config", config)
	if err != nil {
		return nil, err
	}

	origin := "http://127.0.0.1:" + free.gitea
	gitea := &Gitea{
		Client:   Client{BaseURL: origin + "/api/v1", Authorization: "token " + token},
		Site:     Client{BaseURL: origin, Authorization: "token " + token},
		Token:    token,
		Password: password,
	}
	return gitea, server.await(func() error { return gitea.probe("/user") })
}

// writeGiteaConfig makes Gitea's folder and returns the path of its settings.
func writeGiteaConfig(folder, port string) (string, error) {
	err := os.Mkdir(folder, 0o700)
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "app.ini")
	config := strings.NewReplacer("${FOLDER}", folder, "${PORT}", port).Replace(giteaConfig)
	return path, os.WriteFile(path, []byte(config), 0o600)
}
