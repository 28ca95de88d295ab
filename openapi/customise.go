package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// customise applies x-mcp's settings for arguments.
func (in *input) customise(settings ordered[argumentExtension]) error {
	// Look everything up first, since a rename changes what a name means.
	targets := make([]*argument, len(settings))
	problems := make([]error, len(settings))
	for i, x := range settings {
		targets[i], problems[i] = in.lookup(x.name)
	}
	for i, x := range settings {
		if targets[i] == nil {
			continue
		} else if err := targets[i].customise(x.value); err != nil {
			problems[i] = fmt.Errorf("arguments.%s: %w", x.name, err)
		}
	}
	for _, target := range targets {
		for i := range in.arguments {
			if other := &in.arguments[i]; target != nil && other != target && other.Name == target.Name {
				return fmt.Errorf("arguments: two are named %q", target.Name)
			}
		}
	}
	return cmp.Or(problems...)
}

func (in *input) lookup(name string) (*argument, error) {
	var names []string
	var byWire []*argument
	for i := range in.arguments {
		a := &in.arguments[i]
		if a.Name == name {
			return a, nil
		}
		if a.Wire == name {
			byWire = append(byWire, a)
		}
		names = append(names, a.Name)
	}
	if len(byWire) == 1 {
		return byWire[0], nil
	}
	return nil, fmt.Errorf("arguments: there is no %q; the operation has %s", name, cmp.Or(strings.Join(names, ", "), "none"))
}

func (a *argument) customise(x argumentExtension) error {
	if x.Name != "" && cleanName(x.Name) != x.Name {
		return fmt.Errorf("clients refuse the name %q", x.Name)
	}
	if x.Slashes != nil && a.In != catalog.Path {
		return errors.New("slashes applies only to a path parameter")
	}
	a.schema = a.schema.Copy()
	a.Name, a.Message, a.Slashes = cmp.Or(x.Name, a.Name), x.Message, choose(x.Slashes, a.Slashes)
	a.schema.Description = cmp.Or(x.Description, a.schema.Description)
	a.unlisted, a.Fixed = false, false
	if x.Default != nil {
		a.Default, a.Required = []byte(x.Default), false
		a.schema.Set("default", tree.Raw(string(x.Default)))
		a.schema.Set("examples", nil)
	}
	if x.Schema != nil {
		if err := a.guard(x.Schema); err != nil {
			return fmt.Errorf("schema: %w", err)
		}
	} else if x.Message != "" {
		return errors.New("message needs a schema, whose refusal it explains")
	}
	if x.Default == nil {
		return nil
	}
	return a.checkDefault()
}

// checkDefault finds a default with which every call would be refused.
func (a *argument) checkDefault() error {
	value := tree.Raw(string(a.Default))
	if a.In != catalog.BodyField && a.In != catalog.WholeBody && a.schema.Is("string") && value.Str() != "" {
		value = tree.Text(value.Str()) // in a URL or a header, 7 and "7" are the same text
	}
	mended, problems := validate.Compile(schema.Deep(a.schema)).Mend(string(value.JSON()), "default")
	if problems = append(problems, validate.Compile(a.Guard).Check(mended, "default")...); problems != nil {
		return errors.New(problems[0].String())
	}
	return nil
}

// guard adds a schema that is checked by itself. Showing its plain keywords
// spares the model a refused call.
func (a *argument) guard(source []byte) error {
	if err := validate.Strict(source); err != nil {
		return err
	}
	a.Guard = source
	a.schema.InsistOnType() // A rule for an object's keys would not stop a list.
	for _, m := range tree.Raw(string(source)).Members() {
		switch m.Key {
		case "type", "description", "format", "default", "examples", "$ref", "$defs",
			"properties", "required", "additionalProperties", "items", "prefixItems", "anyOf":
		case "enum":
			a.schema.SetEnum(m.Value.Items())
		default:
			if !m.Value.MayHold("$ref") {
				a.schema.Set(m.Key, m.Value)
			}
		}
	}
	return nil
}
