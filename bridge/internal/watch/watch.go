// Package watch reloads a catalog when the files or URLs behind it change.
//
// It polls. A file is known by what its path leads to, so atomic saves, swapped
// links and mounted volumes need no cases of their own.
package watch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	fileInterval = 200 * time.Millisecond
	urlInterval  = 2 * time.Second
)

// A Watcher follows one catalog.
type Watcher struct {
	// Load compiles the catalog anew, and reads URLs through Remote.Fetch.
	Load   func(context.Context) (*catalog.Catalog, error)
	Remote *Remote
	// Apply serves a catalog that differs from the last one.
	Apply  func(*catalog.Catalog) error
	Logger *slog.Logger
	// Hints are added to the failures that are logged.
	Hints catalog.Hints

	current   *catalog.Catalog
	locations []string
	// files holds nil for a missing file, and no entry for one not yet seen.
	files map[string]os.FileInfo
}

// Run follows the catalog until the context ends.
func (w *Watcher) Run(ctx context.Context, cat *catalog.Catalog) {
	w.current, w.locations, w.files = cat, cat.Files, map[string]os.FileInfo{}
	files, urls := time.Tick(fileInterval), time.Tick(urlInterval)
	var loadFault, pollFault string
	for pending := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-files:
			// Wait for one quiet interval, as a save may be half done.
			changed := w.filesChanged()
			if pending && !changed {
				w.report(ctx, &loadFault, w.reload(ctx))
			}
			pending = changed
		case <-urls:
			changed, err := w.Remote.changed(ctx, w.locations)
			if w.report(ctx, &pollFault, err); changed {
				w.report(ctx, &loadFault, w.reload(ctx))
			}
		}
	}
}

// filesChanged counts a file's first sight as a change, since it may have been
// saved after it was read.
func (w *Watcher) filesChanged() (changed bool) {
	for _, path := range w.locations {
		if catalog.IsURL(path) {
			continue
		}
		now, _ := os.Stat(path)
		was, seen := w.files[path]
		same := was == nil && now == nil || os.SameFile(was, now) && was.ModTime().Equal(now.ModTime()) && was.Size() == now.Size() && was.Mode() == now.Mode()
		w.files[path], changed = now, changed || !seen || !same
	}
	return changed
}

func (w *Watcher) reload(ctx context.Context) error {
	cat, err := w.Load(ctx)
	if err != nil {
		return err
	}
	w.locations = cat.Files // even if it is refused: the cure may be in a new file
	if bytes.Equal(compact(cat), compact(w.current)) {
		return nil
	}
	if err := damage(w.current, cat); err != nil {
		return err
	}
	if err := w.Apply(cat); err != nil {
		return err
	}
	w.current = cat
	w.Logger.Info("reloaded")
	return nil
}

// report logs a failure once, however long it lasts.
func (w *Watcher) report(ctx context.Context, last *string, err error) {
	if err == nil {
		*last = ""
	} else if err.Error() != *last && ctx.Err() == nil {
		*last = err.Error()
		w.Logger.Error("not reloaded; the last good tools stay", "error", w.Hints.Explain(err))
	}
}

func compact(cat *catalog.Catalog) []byte {
	var text bytes.Buffer
	for _, member := range cat.Joined {
		text.Write(compact(member))
	}
	if cat.Joined != nil {
		return text.Bytes()
	}
	if json.Compact(&text, cat.Document()) != nil {
		return cat.Document()
	}
	return text.Bytes()
}

// damage finds the broken saves that still load: a document cut off before its
// paths, and a reference that has stopped resolving, which is only a warning.
func damage(old, now *catalog.Catalog) error {
	for i := range min(len(old.Joined), len(now.Joined)) {
		if err := damage(old.Joined[i], now.Joined[i]); err != nil {
			return fmt.Errorf("document %d: %w", i+1, err)
		}
	}
	if len(now.Tools) == 0 && len(old.Tools) > 0 {
		return errors.New("the document has no operations")
	}
	known := brokenReferences(old)
	for _, reference := range brokenReferences(now) {
		if !slices.Contains(known, reference) {
			return errors.New(reference)
		}
	}
	return nil
}

func brokenReferences(cat *catalog.Catalog) []string {
	warnings := slices.Clone(cat.Warnings)
	for _, t := range cat.Tools {
		warnings = append(warnings, t.Detail().Warnings...)
	}
	var found []string
	for _, warning := range warnings {
		if i := strings.Index(warning, `$ref "`); i >= 0 {
			found = append(found, warning[i:])
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
