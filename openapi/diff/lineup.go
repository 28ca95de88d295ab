package diff

import (
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
)

// fewCandidates is how many schemas are simply all compared with an old one.
const fewCandidates = 32

// A lineup holds the new schemas that may have taken an old one's place. In a large
// union it rules most of them out, so that not every pair of branches is compared.
type lineup struct {
	all []*jsonschema.Schema
	// The rest is set only if there are more than a few.
	bySource map[string]*jsonschema.Schema
	byTrait  map[trait][]*jsonschema.Schema
	// open holds those that may take a property without declaring it.
	open []*jsonschema.Schema
}

// A trait is a property that a schema declares. Its value is a key of one that the
// property's enum lists, or else anyValue or unlistedValue.
type trait struct{ name, value string }

// Every declared property has anyValue, and one without an enum has unlistedValue too.
const (
	anyValue      = "any"
	unlistedValue = "unlisted"
)

func newLineup(candidates []*jsonschema.Schema) *lineup {
	l := &lineup{all: candidates}
	if len(candidates) <= fewCandidates {
		return l
	}
	l.bySource = map[string]*jsonschema.Schema{}
	l.byTrait = map[trait][]*jsonschema.Schema{}
	for _, candidate := range candidates {
		l.add(candidate.Resolve())
	}
	return l
}

func (l *lineup) add(candidate *jsonschema.Schema) {
	l.bySource[candidate.Source.String()] = candidate
	if candidate.Names == nil || candidate.Others() != nil || candidate.AnyOf != nil {
		l.open = append(l.open, candidate)
		return
	}
	note := func(t trait) { l.byTrait[t] = append(l.byTrait[t], candidate) }
	for _, name := range candidate.Names {
		note(trait{name: name, value: anyValue})
		property := candidate.Properties[name].Resolve()
		if property.Enum == nil {
			note(trait{name: name, value: unlistedValue})
		}
		for _, value := range property.Enum {
			note(trait{name: name, value: valueKey(value)})
		}
	}
}

// closest returns the faults of the candidate that has the fewest. The traits are
// those that a candidate must allow in order to have none.
func (l *lineup) closest(old *jsonschema.Schema, traits []trait, compare func(*jsonschema.Schema) []fault) []fault {
	if len(l.all) <= fewCandidates {
		return fewestFaults(l.all, compare)
	}
	twin := l.bySource[old.Resolve().Source.String()]
	if twin != nil && len(compare(twin)) == 0 {
		return nil
	}
	shortlist := l.shortlist(traits)
	if len(shortlist) == 0 {
		// All have faults, and any of them shows what is lost.
		shortlist = l.all[:fewCandidates]
	}
	return fewestFaults(shortlist, compare)
}

// shortlist returns the candidates that allow the rarest of the traits.
func (l *lineup) shortlist(traits []trait) []*jsonschema.Schema {
	if len(traits) == 0 {
		return l.all
	}
	rarest := slices.MinFunc(traits, func(a, b trait) int {
		return len(l.byTrait[a]) + len(l.unlisted(a)) - len(l.byTrait[b]) - len(l.unlisted(b))
	})
	return slices.Concat(l.byTrait[rarest], l.unlisted(rarest), l.open)
}

// unlisted returns the candidates that may take a trait's value without listing it.
func (l *lineup) unlisted(t trait) []*jsonschema.Schema {
	if t.value == anyValue {
		return nil
	}
	return l.byTrait[trait{name: t.name, value: unlistedValue}]
}

func fewestFaults(candidates []*jsonschema.Schema, compare func(*jsonschema.Schema) []fault) []fault {
	var fewest []fault
	for _, candidate := range candidates {
		faults := compare(candidate)
		if len(faults) == 0 {
			return nil
		}
		if fewest == nil || len(faults) < len(fewest) {
			fewest = faults
		}
	}
	return fewest
}

// nameTraits returns a trait for each property of a schema.
func nameTraits(s *jsonschema.Schema) []trait {
	var traits []trait
	for _, name := range s.Resolve().Names {
		traits = append(traits, trait{name: name, value: anyValue})
	}
	return traits
}

// tagTraits returns a trait for each property that takes one value, as a union's tag does.
func tagTraits(s *jsonschema.Schema) []trait {
	var traits []trait
	for _, name := range s.Names {
		property := s.Properties[name].Resolve()
		if len(property.Enum) == 1 && takes(property, property.Enum[0]) {
			traits = append(traits, trait{name: name, value: valueKey(property.Enum[0])})
		}
	}
	return traits
}
