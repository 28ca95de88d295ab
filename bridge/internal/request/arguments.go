// Package request checks a call's arguments and turns them into an HTTP request.
package request

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Rules say which arguments a tool takes.
type Rules struct {
	Args []catalog.Arg
	Body *catalog.Body
	// Input is the JSON Schema of the arguments.
	Input []byte
	// Write adds the checks that keep a write from losing data or growing wider.
	Write bool
}

// A Checker holds one tool's compiled rules, and is safe for concurrent use.
type Checker struct {
	Rules
	index map[string]int
	// renamed holds the API's names for body fields. As undeclared fields they
	// would pass by the argument's rules, and be sent twice.
	renamed map[string]bool
	schema  *validate.Schema
	guards  []*validate.Schema
}

// NewChecker compiles the rules.
func NewChecker(rules Rules) *Checker {
	c := &Checker{
		Rules:   rules,
		index:   map[string]int{},
		renamed: map[string]bool{},
		schema:  validate.Compile(rules.Input),
		guards:  make([]*validate.Schema, len(rules.Args)),
	}
	for i, arg := range rules.Args {
		c.index[arg.Name] = i
		if arg.In == catalog.BodyField && arg.Wire != arg.Name {
			c.renamed[arg.Wire] = true
		}
		if arg.Guard != nil {
			c.guards[i] = validate.Compile(arg.Guard)
		}
	}
	return c
}

// Check returns the arguments, mended and with their defaults, or one error
// that lists every problem.
func (c *Checker) Check(arguments []byte) (Values, error) {
	given, err := parse(arguments)
	if err != nil {
		return nil, err
	}
	var problems []string
	var extra Values
	values := make(Values, len(c.Args))
	hasBody := c.Body != nil && c.Body.Required
	for key, value := range given.ForEach {
		i, known := c.index[key.Str]
		switch {
		case known:
			values[i].JSON = value
			hasBody = hasBody || c.Args[i].In == catalog.BodyField
		case c.Body != nil && c.Body.Open && !c.renamed[key.Str]:
			extra, hasBody = append(extra, Value{&catalog.Arg{Name: key.Str, Wire: key.Str, In: catalog.BodyField}, value}), true
		case len(problems) < maxProblems:
			problems = append(problems, fmt.Sprintf("%.80s: unknown argument%s", key.Str, validate.Suggest(key.Str, c.names())))
		}
	}
	values = append(values, extra...)
	for i := range values {
		var guard *validate.Schema
		if i < len(c.Args) {
			values[i].Arg, guard = &c.Args[i], c.guards[i]
		}
		problems = append(problems, c.check(&values[i], guard, hasBody)...)
	}
	if problems != nil {
		return nil, errors.New("invalid arguments; nothing was sent:\n- " + strings.Join(problems[:min(len(problems), maxProblems)], "\n- "))
	}
	return slices.DeleteFunc(values, func(v Value) bool { return !v.JSON.Exists() }), nil
}

const maxProblems = 50

func (c *Checker) names() []string {
	names := make([]string, len(c.Args))
	for i, arg := range c.Args {
		names[i] = arg.Name
	}
	return names
}

func parse(arguments []byte) (gjson.Result, error) {
	if arguments = bytes.TrimSpace(arguments); bytes.HasPrefix(arguments, []byte(`"`)) {
		arguments = bytes.TrimSpace([]byte(gjson.ParseBytes(arguments).Str))
	}
	if len(arguments) == 0 || string(arguments) == "null" || string(arguments) == "{}" {
		return gjson.Parse("{}"), nil
	}
	given, err := compact(arguments)
	if err != nil {
		return given, fmt.Errorf("the arguments are %w", err)
	} else if !given.IsObject() {
		return given, errors.New("the arguments must be a JSON object")
	}
	return given, nil
}

// compact refuses duplicate keys too: a guard would see one value and the API
// the other.
func compact(value []byte) (gjson.Result, error) {
	value, err := jsontext.AppendFormat(nil, value, jsontext.PreserveRawStrings(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return gjson.Result{}, errors.New("not valid JSON: " + strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	return gjson.ParseBytes(value), nil
}

// check mends one value in place and returns its problems.
func (c *Checker) check(v *Value, guard *validate.Schema, hasBody bool) []string {
	schema := c.schema.Property(v.Name)
	parameter := v.In.IsParameter()
	if v.JSON.Raw == "null" && (parameter || v.In != catalog.BodyField && !schema.Takes("null")) {
		v.JSON = gjson.Result{}
	}
	given := v.JSON.Exists()
	switch {
	case given:
	case v.Default != nil:
		v.JSON = gjson.ParseBytes(v.Default)
	case v.Required && (v.In != catalog.BodyField || hasBody):
		return []string{v.Name + ": " + schema.Missing()}
	default:
		return nil
	}
	mended, problems := schema.Mend(v.JSON.Raw, v.Name)
	if problems != nil && parameter {
		// In a URL or a header, 7 and "7" are the same text.
		if quoted, left := schema.Mend(asStrings(v.JSON), v.Name); left == nil || schema.Takes("string") {
			mended, problems = quoted, left
		}
	}
	if mended != v.JSON.Raw {
		var err error
		if v.JSON, err = compact([]byte(mended)); err != nil {
			return []string{v.Name + ": " + err.Error()}
		}
	}
	if refused := guard.Check(mended, v.Name); refused != nil {
		problems = refused
		if v.Message != "" {
			return []string{v.Name + ": " + v.Message}
		}
	}
	var lines []string
	for _, p := range problems {
		lines = append(lines, p.String())
	}
	reason := unsendable(*v)
	if reason == "" && c.Write && given {
		reason = unfitForWrite(*v)
	}
	if lines == nil && reason != "" {
		return []string{v.Name + ": " + reason}
	}
	return lines
}

// asStrings quotes a number or boolean, or those in an array.
func asStrings(v gjson.Result) string {
	value := tree.Raw(v.Raw)
	if value.Kind() != tree.Array {
		return asString(value).String()
	}
	quoted := tree.NewArray()
	for _, item := range value.Items() {
		quoted.Append(asString(item.Value))
	}
	return quoted.String()
}

func asString(value *tree.Node) *tree.Node {
	if value.Kind() == tree.Number || value.Kind() == tree.Bool {
		return tree.Text(value.Str())
	}
	return value
}
