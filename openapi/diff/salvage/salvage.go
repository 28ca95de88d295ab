// Package salvage compiles a document that its overlays or its x-mcp no longer
// fit, so that a diff can report those parts and still compare the rest.
package salvage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/diff"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/internal/tree"
)

// Load is openapi.Load, but leaves out each overlay action, compound and x-mcp
// setting that the document breaks, and returns a breaking change for it.
// The source needs its Fetch if it names a URL.
func Load(ctx context.Context, source catalog.Source) (*catalog.Catalog, []diff.Change, error) {
	cat, err := openapi.Load(ctx, source)
	if err == nil {
		return cat, nil, nil
	}
	doc, changes, err := overlaid(ctx, source)
	for err == nil {
		source.Document, source.Overlays = doc.Root.JSON(), nil
		if cat, err = openapi.Load(ctx, source); err == nil {
			return cat, changes, nil
		}
		if change, ok := drop(doc, err); ok {
			changes, err = append(changes, change), nil
		}
	}
	return nil, nil, err
}

// drop removes the part of x-mcp that an error is about.
func drop(doc *spec.Document, err error) (diff.Change, bool) {
	if e, ok := errors.AsType[*openapi.CompoundError](err); ok {
		compounds := doc.Root.Get("x-mcp", "compounds")
		found := compounds.Get(e.Name) != nil
		compounds.Remove(e.Name)
		return diff.Change{Breaking: true, Kind: diff.CompoundBroken, Tool: e.Name, Message: "the compound is broken: " + e.Err.Error()}, found
	}
	operations, _ := doc.Operations()
	for _, op := range operations {
		reason, ok := strings.CutPrefix(err.Error(), op.String()+": x-mcp: ")
		if !ok {
			continue
		}
		extension := op.Node.Get("x-mcp")
		if holder, key := culprit(extension, reason); holder.Get(key) != nil {
			holder.Remove(key)
			return diff.Change{Breaking: true, Kind: diff.OverlayBroken, Tool: extension.Get("name").Str(), Message: err.Error()}, true
		}
	}
	return diff.Change{}, false
}

// culprit finds the setting that a reason names, if it depends on the document.
func culprit(extension *tree.Node, reason string) (holder *tree.Node, key string) {
	if key, _, _ = strings.Cut(reason, ":"); key == "poll" || key == "resource" {
		return extension, key
	}
	holder = extension.Get("arguments")
	for _, m := range holder.Members() {
		if key == "arguments."+m.Key || key == "arguments" && strings.Contains(reason, strconv.Quote(m.Key)) {
			return holder, m.Key
		}
	}
	return nil, ""
}

// An action is an overlay that holds one action of a file.
type action struct {
	file, target string
	overlay      []byte
}

// overlaid applies the actions that still fit. The loader is handed each as an
// overlay of its own, so the last one that it asks for is the one that failed.
func overlaid(ctx context.Context, source catalog.Source) (*spec.Document, []diff.Change, error) {
	actions, err := readActions(ctx, source)
	if err != nil {
		return nil, nil, err
	}
	var changes []diff.Change
	for {
		last, trial := -1, source
		trial.Overlays = nil
		for i := range actions {
			trial.Overlays = append(trial.Overlays, fmt.Sprint("http://action.invalid/", i))
		}
		trial.Fetch = func(ctx context.Context, location string) (*http.Response, error) {
			if last = slices.Index(trial.Overlays, location); last < 0 {
				return source.Fetch(ctx, location)
			}
			r, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
			return &http.Response{StatusCode: http.StatusOK, Request: r, Body: io.NopCloser(bytes.NewReader(actions[last].overlay))}, err
		}
		doc, err := spec.Load(ctx, trial)
		if err == nil || last < 0 {
			return doc, changes, err
		}
		for errors.Unwrap(err) != nil {
			err = errors.Unwrap(err)
		}
		changes = append(changes, diff.Change{Breaking: true, Kind: diff.OverlayBroken, Message: fmt.Sprintf("%s: %s: %v", actions[last].file, actions[last].target, err)})
		actions = slices.Delete(actions, last, last+1)
	}
}

func readActions(ctx context.Context, source catalog.Source) ([]action, error) {
	var actions []action
	for i, location := range source.Overlays {
		name := location
		if catalog.IsURL(location) { // it may hold a secret
			name = fmt.Sprint("overlay ", i+1)
		}
		overlay, err := read(ctx, location, source.Fetch)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, item := range overlay.Get("actions").Items() {
			single := tree.Raw(`{"overlay":"1.1.0"}`)
			single.Set("actions", tree.NewArray(item.Value))
			actions = append(actions, action{name, item.Value.Get("target").Str(), single.JSON()})
		}
	}
	return actions, nil
}

func read(ctx context.Context, location string, fetch catalog.Fetch) (*tree.Node, error) {
	var in io.ReadCloser
	if catalog.IsURL(location) {
		response, err := fetch(ctx, location) //nolint:bodyclose // closed as in
		if err != nil || response.StatusCode != http.StatusOK {
			return nil, errors.New("it could not be fetched again")
		}
		in = response.Body
	} else {
		file, err := os.Open(location)
		if err != nil {
			return nil, err
		}
		in = file
	}
	defer in.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), tree.MaxSize))
	if err != nil {
		return nil, err
	}
	node, _, err := tree.Parse(data)
	return node, err
}
