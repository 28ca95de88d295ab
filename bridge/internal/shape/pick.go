package shape

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// These bound the work that a caller's _fields can ask for on each key.
const (
	maxPaths = 256
	maxSteps = 4096
)

// pick applies the report's selectors to the body, and notes what came of it.
func (r *report) pick(body string) projection {
	var picked projection
	if r.IsDefault {
		picked, r.selectors = projectDefault(body, r.selectors)
		// A note may hand these to a call that takes them for the caller's own.
		r.Fields = r.selectors.String()
	} else {
		picked = r.pickAsked(body)
	}
	if r.LeftOut != nil && picked.text != body {
		r.leftOut = r.LeftOut()
	}
	return picked
}

// pickAsked applies the caller's own selectors, and names those that match nothing.
func (r *report) pickAsked(body string) projection {
	r.boundSelectors()
	picked := project(body, r.selectors)
	r.selectors = nil
	var names []string
	var missed []*search
	keeps := 0
	for _, s := range picked.searches {
		if s.found || !s.Excludes {
			r.selectors = append(r.selectors, s.Selector)
		}
		if s.missed() {
			names = append(names, clip.Text(s.String(), 80))
		}
		if s.Excludes {
			continue
		}
		keeps++
		if s.missed() {
			missed = append(missed, s)
		}
	}
	if names != nil {
		r.remark("_fields matched nothing: %s", listed(names, min(r.limit()/8, 200)))
	}
	if missed == nil {
		return picked
	}
	r.existing = newDocument(body).outline(missed)
	if len(missed) == keeps {
		return projection{text: emptied(body)}
	}
	return picked
}

func (r *report) boundSelectors() {
	if len(r.selectors) > maxPaths {
		r.selectors = r.selectors[:maxPaths]
		r.remark("_fields takes %d paths; the rest were ignored", maxPaths)
	}
	steps := 0
	for i, s := range r.selectors {
		steps += len(s.Path)
		if steps > maxSteps {
			r.selectors = r.selectors[:i]
			r.remark("_fields takes %d keys in all; the paths past that were ignored", maxSteps)
			return
		}
	}
}

// projectDefault applies those selectors that match something, and returns them
// too. A default is written for many answers, so it must not empty one that it
// does not fit.
func projectDefault(body string, selectors tree.Selectors) (projection, tree.Selectors) {
	picked := project(body, selectors)
	keepsSomething := slices.ContainsFunc(picked.searches, func(s *search) bool { return s.found && !s.Excludes })
	var matching tree.Selectors
	isStale := false
	for _, s := range picked.searches {
		switch {
		case s.found, keepsSomething && !s.Excludes && !s.missed():
			matching = append(matching, s.Selector)
		case !s.Excludes:
			// The path may have left empty objects behind, or be why all else is gone.
			isStale = true
		}
	}
	if isStale {
		picked = project(body, matching)
	}
	return picked, matching
}

// PartDefaults joins the default fields of a compound's parts into one default
// for the whole, which then has one note and is resumed like any other answer.
type PartDefaults struct {
	selectors tree.Selectors
	leavesOut bool
}

// Add takes a part's key, its JSON and its default fields, which may be empty. It
// reports whether they leave something out.
func (d *PartDefaults) Add(key, body, fields string) bool {
	at := tree.Path{tree.Key(key)}
	picked, selectors := projectDefault(body, parseFields(fields))
	if picked.text == body {
		selectors = nil
	}
	d.leavesOut = d.leavesOut || selectors != nil
	kept, _ := split(selectors)
	if kept == nil {
		d.selectors = append(d.selectors, tree.Selector{Path: at})
	}
	for _, s := range selectors {
		d.selectors = append(d.selectors, tree.Selector{Path: slices.Concat(at, s.Path), Excludes: s.Excludes})
	}
	return selectors != nil
}

// String returns the default as _fields, or "" if it leaves nothing out.
func (d *PartDefaults) String() string {
	if !d.leavesOut {
		return ""
	}
	return d.selectors.String()
}
