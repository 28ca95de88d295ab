package tree

import "strings"

// A Selector is one path of _fields. A minus before the path excludes it.
type Selector struct {
	Path     Path
	Excludes bool
}

// Selectors are the paths of one _fields, which has commas between them.
type Selectors []Selector

// ParseSelectors reads _fields as a model writes it. No spelling is an error: what
// is not syntax is part of a key.
func ParseSelectors(list string) Selectors {
	var all Selectors
	for list != "" {
		var selector Selector
		selector, _, list = parseSelector(list)
		if selector.Path != nil {
			all = append(all, selector)
		}
	}
	return all
}

// CheckSelectors reads _fields from an overlay, where a slip is an error.
func CheckSelectors(list string) error {
	for list != "" {
		selector, text, rest := parseSelector(list)
		flaw := selector.Path.flaw(text)
		if text == "-" {
			flaw = "nothing follows the minus"
		}
		if flaw != "" {
			return notAPath(text, flaw)
		}
		list = rest
	}
	return nil
}

// parseSelector reads the first selector of a list. It returns the text of its path too.
func parseSelector(list string) (selector Selector, text, rest string) {
	list = strings.TrimSpace(list)
	afterMinus, hasMinus := strings.CutPrefix(list, "-")
	afterMinus = strings.TrimSpace(afterMinus)
	if hasMinus && afterMinus != "" && afterMinus[0] != ',' {
		selector.Excludes = true
		list = afterMinus
	}
	selector.Path, rest = parsePath(list)
	text = strings.TrimSuffix(list[:len(list)-len(rest)], ",")
	return selector, strings.TrimSpace(text), rest
}

// String spells the selector so that parsing it selects the same values.
func (s Selector) String() string {
	if s.Excludes {
		return "-" + s.Path.String()
	}
	return s.Path.String()
}

// String spells the selectors as _fields.
func (all Selectors) String() string {
	texts := make([]string, len(all))
	for i, selector := range all {
		texts[i] = selector.String()
	}
	return strings.Join(texts, ",")
}
