package audit

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func open(t *testing.T, path string) *Log {
	l := must(Open(path))(t)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func start(t *testing.T, l *Log) *Entry {
	t.Helper()
	e := &Entry{Caller: "ann", Tool: "add", Method: "POST", Path: "/a\nb", RequestBytes: 2}
	if err := l.Start(e, true); err != nil {
		t.Error(err)
	}
	return e
}

func lines(t *testing.T, path string) []string {
	return strings.Split(strings.TrimSuffix(string(must(os.ReadFile(path))(t)), "\n"), "\n")
}

func TestFormat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "audit")
		l := open(t, path)
		e := start(t, l)
		time.Sleep(1500 * time.Microsecond)
		must(0, l.End(e, 201, 0, false))(t)
		common := `"id":"` + e.ID + `","caller":"ann","tool":"add","method":"POST","path":"/a\nb","request_bytes":2`
		want := `{"v":1,"time":"2000-01-01T00:00:00Z","event":"started",` + common + "}\n" +
			`{"v":1,"time":"2000-01-01T00:00:00.0015Z","event":"completed",` + common + `,"status":201,"duration_ms":1.5,"response_bytes":0}`
		if got := strings.Join(lines(t, path), "\n"); got != want || len(e.ID) != 16 {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestVersion1StillReads(t *testing.T) {
	for _, line := range lines(t, "testdata/v1.jsonl") {
		var e Entry
		must(0, json.Unmarshal([]byte(line), &e))(t)
		if got := string(must(json.Marshal(e))(t)); got != line || e.Version != formatVersion {
			t.Errorf("got\n%s\nwant\n%s", got, line)
		}
	}
}

func TestOldFileIsKeptAndMadePrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit")
	const torn = `{"v":1,"ti`
	must(0, os.WriteFile(path, []byte("{}\n"+torn), 0o644))(t)
	l := open(t, path)
	start(t, l)
	start(t, l)
	if got := lines(t, path); len(got) != 4 || got[1] != torn || !json.Valid([]byte(got[2])) {
		t.Errorf("got %q", got)
	}
	if mode := must(os.Stat(path))(t).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the mode is %v", mode)
	}
}

func TestReplicasShareAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit")
	var all sync.WaitGroup
	for _, l := range []*Log{open(t, path), open(t, path)} {
		for range 20 {
			all.Go(func() { start(t, l) })
		}
	}
	all.Wait()
	ids := map[string]bool{}
	for _, line := range lines(t, path) {
		var e Entry
		must(0, json.Unmarshal([]byte(line), &e))(t)
		ids[e.ID] = true
	}
	if len(ids) != 40 {
		t.Errorf("got %d ids, want 40", len(ids))
	}
}

func TestAnotherReplicasTornLineSwallowsNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit")
	first, second := open(t, path), open(t, path)
	start(t, first)
	const torn = `{"v":1,"ti`
	must(open(t, path).file.WriteString(torn))(t)
	next := start(t, first)
	start(t, second)
	got := lines(t, path)
	if len(got) != 4 || got[1] != torn || !json.Valid([]byte(got[2])) || !strings.Contains(got[2], next.ID) {
		t.Errorf("got %q", got)
	}
}

func TestAReplicaThatKeepsTheLockStopsNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "audit")
		unlock := lock(open(t, path).file)
		defer unlock()
		entry := start(t, open(t, path))
		if got := lines(t, path); !strings.Contains(got[0], entry.ID) {
			t.Errorf("got %q", got)
		}
	})
}

func TestRotation(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit")
	l := open(t, path)
	start(t, l)
	if os.Rename(path, path+".1") != nil {
		t.Skip("this system does not rename open files")
	}
	start(t, l)
	start(t, l)
	if old, now, mode := len(lines(t, path+".1")), len(lines(t, path)), must(os.Stat(path))(t).Mode(); old != 1 || now != 2 || mode != 0o600 {
		t.Errorf("got %d old lines and %d new with mode %v", old, now, mode)
	}
}

func TestADeviceNeedsNoSync(t *testing.T) { start(t, open(t, os.DevNull)) }

func TestOpenNamesThePath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "audit")
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
