//go:build real && linux

package real

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/session"
)

func toBase64(text string) string {
	return base64.StdEncoding.EncodeToString([]byte(text))
}

func TestGiteaCommitAFile(t *testing.T) {
	repository := gitea.NewRepository(t)
	const content = "Grüße, 世界\n"

	result := openGitea(t).Write("repo_create_file", inRepository(repository, session.Arguments{
		"filepath": "hello.txt",
		"content":  toBase64(content),
		"message":  "Say hello",
	}))

	head := repository.Get(t, "/branches/main").Get("commit")
	expectEqual(t, "commit", result.Get("commit.sha").String(), head.Get("id").String())
	expectEqual(t, "message", head.Get("message").String(), "Say hello\n")
	expectEqual(t, "content", string(repository.Download(t, "/raw/hello.txt")), content)
}

func TestGiteaCommitAndReadAPathWithSlashes(t *testing.T) {
	repository := gitea.NewRepository(t)
	bridge := openGitea(t)
	const path = "docs/how to/50% #1.md"

	bridge.Write("repo_create_file", inRepository(repository, session.Arguments{"filepath": path, "content": toBase64("# Steps\n")}))
	read := bridge.Read("repo_get_raw_file", inRepository(repository, session.Arguments{"filepath": path}))

	tree := repository.Get(t, "/git/trees/main?recursive=true")
	expectEqual(t, "paths", tree.Get("tree.#.path").Raw, `["README.md","docs","docs/how to","docs/how to/50% #1.md"]`)
	expectEqual(t, "content", read.Body, "# Steps\n")
}

func TestGiteaEditAFile(t *testing.T) {
	repository := gitea.NewRepository(t)
	bridge := openGitea(t)

	current := bridge.Read("repo_get_contents", inRepository(repository, session.Arguments{"filepath": "README.md", "_fields": "sha"}))
	bridge.Write("repo_update_file", inRepository(repository, session.Arguments{
		"filepath": "README.md",
		"sha":      current.Get("sha").String(),
		"content":  toBase64("Rewritten\n"),
	}))

	expectEqual(t, "content", string(repository.Download(t, "/raw/README.md")), "Rewritten\n")
}

// Gitea takes the arguments of this DELETE in a body.
func TestGiteaDeleteAFile(t *testing.T) {
	repository := gitea.NewRepository(t)
	sha := repository.Get(t, "/contents/README.md").Get("sha").String()

	openGitea(t).Write("repo_delete_file", inRepository(repository, session.Arguments{"filepath": "README.md", "sha": sha}))

	expectEqual(t, "the file exists", repository.Exists(t, "/raw/README.md"), false)
}

func TestGiteaCommitTwoFilesAtOnce(t *testing.T) {
	repository := gitea.NewRepository(t)
	files := fmt.Sprintf(`[
		{"operation": "create", "path": "a.txt", "content": %q},
		{"operation": "create", "path": "src/b.txt", "content": %q}]`, toBase64("a"), toBase64("b"))

	openGitea(t).Write("repo_change_files", inRepository(repository, session.Arguments{"files": json.RawMessage(files)}))

	commits := repository.Get(t, "/commits")
	expectEqual(t, "files of the last commit", commits.Get("0.files.#.filename").Raw, `["a.txt","src/b.txt"]`)
}

// A file that happens to be JSON keeps its layout, or an edit would rewrite every line.
func TestGiteaReadARawPackageJSON(t *testing.T) {
	repository := gitea.NewRepository(t)
	const content = "{\n  \"name\": \"shop\",\n  \"version\": \"1.0.0\",\n  \"files\": [ \"dist\" ]\n}\n"
	repository.Commit(t, "main", "package.json", content)

	result := openGitea(t).Read("repo_get_raw_file", inRepository(repository, session.Arguments{"filepath": "package.json"}))

	expectEqual(t, "content", result.Body, content)
}

func TestGiteaCommitAndReadAnEmptyFile(t *testing.T) {
	repository := gitea.NewRepository(t)
	bridge := openGitea(t)

	bridge.Write("repo_create_file", inRepository(repository, session.Arguments{"filepath": ".gitkeep", "content": ""}))
	result := bridge.Read("repo_get_raw_file", inRepository(repository, session.Arguments{"filepath": ".gitkeep"}))

	expectEqual(t, "content at the server", string(repository.Download(t, "/raw/.gitkeep")), "")
	expectMention(t, result, "empty")
}
