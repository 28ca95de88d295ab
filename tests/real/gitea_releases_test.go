//go:build real && linux

package real

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
	"github.com/logosmcp/logos-mcp/tests/real/session"
)

// newRelease returns the id of a new release v1.
func newRelease(t *testing.T, repository *servers.Repository) int64 {
	t.Helper()
	return repository.Post(t, "/releases", `{"tag_name": "v1"}`).Get("id").Int()
}

func downloadAsset(t *testing.T, repository *servers.Repository, name string) []byte {
	t.Helper()
	return gitea.Site.Download(t, "/"+servers.GiteaUser+"/"+repository.Name+"/releases/download/v1/"+name)
}

func randomBytes(size int) []byte {
	content := make([]byte, size)
	rand.Read(content)
	return content
}

func expectSameBytes(t *testing.T, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Errorf("the %d bytes differ from the %d wanted: got %.40q, want %.40q", len(got), len(want), got, want)
	}
}

// expectSavedFile checks that a result names the one file in the folder, and checks its bytes.
func expectSavedFile(t *testing.T, result session.Result, folder string, want []byte) {
	t.Helper()
	files, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	if len(files) != 1 {
		t.Fatalf("%d files were saved: %s", len(files), result)
	}
	expectMention(t, result, files[0].Name())
	saved, err := os.ReadFile(filepath.Join(folder, files[0].Name()))
	if err != nil {
		t.Fatal(err)
	}
	expectSameBytes(t, saved, want)
}

func TestGiteaPublishARelease(t *testing.T) {
	repository := gitea.NewRepository(t)

	openGitea(t).Write("repo_create_release", inRepository(repository, session.Arguments{"tag_name": "v2.0.0-rc1", "name": "Two", "prerelease": true}))

	release := repository.Get(t, "/releases/tags/v2.0.0-rc1")
	expectEqual(t, "release", release.Get("[name,prerelease,draft]").Raw, `["Two",true,false]`)
}

func TestGiteaUploadAReleaseAssetFromAFile(t *testing.T) {
	repository := gitea.NewRepository(t)
	folder := t.TempDir()
	content := randomBytes(1 << 20)
	err := os.WriteFile(filepath.Join(folder, "app.bin"), content, 0o600)
	if err != nil {
		t.Fatal(err)
	}

	openGitea(t, "--files", folder).Write("repo_create_release_attachment", inRepository(repository, session.Arguments{
		"id":         newRelease(t, repository),
		"attachment": session.Arguments{"path": "app.bin"},
	}))

	expectSameBytes(t, downloadAsset(t, repository, "app.bin"), content)
}

func TestGiteaUploadAReleaseAssetFromBase64(t *testing.T) {
	repository := gitea.NewRepository(t)
	content := randomBytes(4096)

	openGitea(t).Write("repo_create_release_attachment", inRepository(repository, session.Arguments{
		"id":         newRelease(t, repository),
		"attachment": session.Arguments{"base64": base64.StdEncoding.EncodeToString(content), "filename": "app.bin"},
	}))

	expectSameBytes(t, downloadAsset(t, repository, "app.bin"), content)
}

// The API has no operation that downloads an asset, so a committed file stands in.
func TestGiteaDownloadABinaryFile(t *testing.T) {
	repository := gitea.NewRepository(t)
	content := append([]byte{0}, randomBytes(100_000)...)
	repository.Commit(t, "main", "dist/app.bin", string(content))
	folder := t.TempDir()

	result := openGitea(t, "--files", folder).Read("repo_get_raw_file", inRepository(repository, session.Arguments{"filepath": "dist/app.bin"}))

	expectSavedFile(t, result, folder, content)
}

func TestGiteaDownloadAnArchive(t *testing.T) {
	repository := gitea.NewRepository(t)
	folder := t.TempDir()

	result := openGitea(t, "--files", folder).Read("repo_get_archive", inRepository(repository, session.Arguments{"archive": "main.tar.gz"}))

	expectSavedFile(t, result, folder, repository.Download(t, "/archive/main.tar.gz"))
}
