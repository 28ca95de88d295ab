package setup

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A decoded file is made of these, strings, booleans, int64, float64 and TOML's dates. nil stands for absent.
type (
	object = map[string]any
	array  = []any
	null   struct{}
)

// keyPath leads to a value: a string steps into an object, an int into an array.
type keyPath []any

func (p keyPath) to(steps ...any) keyPath { return slices.Concat(p, steps) }

func (p keyPath) parent() keyPath { return p[:len(p)-1] }

// within reports whether p is outer or lies inside it.
func (p keyPath) within(outer keyPath) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}

func (p keyPath) String() string {
	if len(p) == 0 {
		return "the top level"
	}
	steps := make([]string, len(p))
	for i, step := range p {
		steps[i] = fmt.Sprint(step)
	}
	return strings.Join(steps, ".")
}

func kindOf(value any) string {
	switch value.(type) {
	case object:
		return "an object"
	case array:
		return "an array"
	case string:
		return "a string"
	case int64, float64:
		return "a number"
	case bool:
		return "a boolean"
	case null:
		return "null"
	}
	return "a date or time"
}

// with returns a copy of root that has value at the path, or nothing there if value is nil.
func with(root any, at keyPath, value any) any {
	if len(at) == 0 {
		return value
	}
	if key, ok := at[0].(string); ok {
		old, _ := root.(object)
		members := object{}
		maps.Copy(members, old)
		members[key] = with(old[key], at[1:], value)
		return members
	}
	i, _ := at[0].(int)
	old, _ := root.(array)
	items := append(slices.Clone(old), nil)
	items[i] = with(items[i], at[1:], value)
	return slices.DeleteFunc(items, func(item any) bool { return item == nil })
}

// same counts an empty object as absent, since an implicit TOML table goes with its last key.
func same(a, b any) bool {
	if a == nil {
		a = object{}
	}
	if b == nil {
		b = object{}
	}
	switch a := a.(type) {
	case object:
		b, ok := b.(object)
		for key, value := range a {
			ok = ok && same(value, b[key])
		}
		for key, value := range b {
			ok = ok && (a[key] != nil || same(nil, value))
		}
		return ok
	case array:
		b, ok := b.(array)
		return ok && slices.EqualFunc(a, b, same)
	case string, int64, bool:
		return a == b
	}
	return kindOf(a) == kindOf(b) && fmt.Sprint(a) == fmt.Sprint(b) // == fails for NaN and for time zones
}
