package signin

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/tests/internal/issuer"
)

func TestTwelveProcessesShareARotatingToken(t *testing.T) {
	// A token with a second to live counts as expired, so that every call rotates.
	u := newUser(t, codeScheme, issuer.Options{Lifetime: 1})
	u.supplyRefreshToken(u.issuer.NewRefreshToken())
	var bridges []func(string) string
	for range 12 {
		bridges = append(bridges, u.serve())
	}
	var all sync.WaitGroup
	for _, call := range bridges {
		all.Go(func() {
			for range 10 {
				equal(t, "result", call("read"), accepted)
			}
		})
	}
	all.Wait()
	equal(t, "rotations", len(u.issuer.Requests("/token")), 120)
	equal(t, "invalid grants", u.issuer.InvalidGrants(), 0)
}

func TestTwelveProcessesRefreshOnce(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{})
	u.supplyRefreshToken(u.issuer.NewRefreshToken())
	var all sync.WaitGroup
	for range 12 {
		all.Go(func() { u.run(0, "call", "read") })
	}
	all.Wait()
	equal(t, "refreshes", len(u.issuer.Requests("/token")), 1)
}

func TestAKillMidWriteLeavesAStoreThatOpens(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{Lifetime: 1})
	// Another API's large entry makes a write last long enough to be hit.
	bystander := strings.Repeat("x", 4<<20)
	u.write("tokens.json", `{"version":1,"tokens":[{"api":"https://other.test","access_token":"`+bystander+`"}]}`)
	draft := u.store() + ".new"
	hits := 0
	for round := 0; round < 40 && hits < 4; round++ {
		_ = os.Remove(draft)
		u.supplyRefreshToken(u.issuer.NewRefreshToken())
		// The first draft only tries the folder out. Every other round waits for the real one.
		awaited := len(u.issuer.Requests("/token")) + round%2
		command := u.command("call", "read")
		check(t, command.Start())
		deadline := time.Now().Add(3 * time.Second)
		for time.Now().Before(deadline) && (len(u.issuer.Requests("/token")) < awaited || !exists(draft)) {
			runtime.Gosched()
		}
		_ = command.Process.Kill()
		_ = command.Wait()
		if exists(draft) {
			hits++
		}
		equal(t, "the other entry is whole", gjson.Get(read(t, u.store()), "tokens.0.access_token").Str == bystander, true)
	}
	equal(t, "kills mid-write", hits, 4)
	u.supplyRefreshToken(u.issuer.NewRefreshToken())
	u.run(0, "call", "read")
	equal(t, "a draft is left", exists(draft), false)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestDoctorKeepsARotation(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{Lifetime: 1})
	supplied := u.issuer.NewRefreshToken()
	u.supplyRefreshToken(supplied)
	mentions(t, u.run(0, "doctor"), "read worked with it, and is refused without it")
	u.run(0, "call", "read")
	equal(t, "invalid grants", u.issuer.InvalidGrants(), 0)
	equal(t, "the supplied token is stored", strings.Contains(read(t, u.store()), supplied), false)
}

func TestANewSuppliedTokenReplacesTheRotation(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{})
	u.supplyRefreshToken(u.issuer.NewRefreshToken())
	u.run(0, "call", "read")
	second := u.issuer.NewRefreshToken()
	u.supplyRefreshToken(second)
	u.run(0, "call", "read")
	equal(t, "spent", u.issuer.Requests("/token")[1].Form.Get("refresh_token"), second)
}

func TestAStoreThatCannotBeReadIsLeftAlone(t *testing.T) {
	for reason, text := range map[string]string{
		"is damaged":                `{"version":1,"tokens":[{"refresh_token":"` + issuer.TokenPrefix,
		"is damaged, and":           `{"tokens":[]}`,
		"version 2, from a newer r": `{"tokens":{"another":"shape"},"version":2}`,
	} {
		t.Run(reason, func(t *testing.T) {
			u := newUser(t, codeScheme, issuer.Options{})
			u.write("tokens.json", text)
			mentions(t, u.login(2), reason, u.store())
			mentions(t, u.run(2, "logout"), reason)
			u.supplyRefreshToken(u.issuer.NewRefreshToken())
			mentions(t, u.run(1, "call", "read"), reason, "nothing was sent")
			equal(t, "the store", read(t, u.store()), text)
			equal(t, "tokens spent", len(u.issuer.Requests("/token")), 0)
		})
	}
}

func TestATokenIsNotSpentIfTheNextCannotBeSaved(t *testing.T) {
	u := newUser(t, codeScheme, issuer.Options{})
	check(t, os.MkdirAll(filepath.Join(u.store()+".new", "in the way"), 0o700))
	u.supplyRefreshToken(u.issuer.NewRefreshToken())
	mentions(t, u.run(1, "call", "read"), "cannot be used", "--token-store")
	equal(t, "tokens spent", len(u.issuer.Requests("/token")), 0)
}

func TestTheStoreIsPrivateAndInTheConfigFolder(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the folder and the modes are Linux's")
	}
	u := newUser(t, codeScheme, issuer.Options{})
	u.flags = u.flags[:slices.Index(u.flags, "--token-store")]
	u.login(0)
	folder := filepath.Join(u.home, ".config", "logos-mcp")
	for path, want := range map[string]os.FileMode{folder: 0o700, filepath.Join(folder, "tokens.json"): 0o600} {
		info, err := os.Stat(path)
		check(t, err)
		equal(t, path, info.Mode().Perm(), want)
	}
}
