// Package request checks a call's arguments and turns them into an HTTP request.
package request

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Rules say which arguments a tool takes.
type Rules struct {
	Args []catalog.Arg
	Body *catalog.Body
	// Input is the JSON Schema of the arguments.
	Input []byte
	// DeepInput, if set, returns that schema with the levels that a large Input lacks.
	DeepInput func() []byte
	// Write adds the checks that keep a write from losing data or growing wider.
	Write bool
	// Method is set for an operation, which also takes _content_type and _unchecked.
	Method string
	// Waivable lets _unchecked waive the document's checks.
	Waivable bool
	// Reserved holds the names that a credential or the address fills.
	Reserved []string
}

// The bridge's own arguments that bear on the request.
const (
	ContentTypeArgument = "_content_type"
	UncheckedArgument   = "_unchecked"
)

// A Checker holds one tool's compiled rules, and is safe for concurrent use.
type Checker struct {
	Rules
	index map[string]int
	// renamed holds the API's names for body fields. As undeclared fields they
	// would pass by the argument's rules, and be sent twice.
	renamed map[string]bool
	schema  *validate.Schema
	guards  []*validate.Schema
	// deepSchema is parsed on first use, since few calls need it.
	deepSchema func() *jsonschema.Schema
	// isBodyGuarded keeps the body from being given in a way that a guard would not see.
	isBodyGuarded bool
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
	c.deepSchema = sync.OnceValue(rules.parseDeepInput)
	for i, arg := range rules.Args {
		c.index[arg.Name] = i
		if arg.In == catalog.BodyField && arg.Wire != arg.Name {
			c.renamed[arg.Wire] = true
		}
		if arg.Guard != nil {
			c.guards[i] = validate.Compile(arg.Guard)
		}
		c.isBodyGuarded = c.isBodyGuarded || arg.GuardsBody()
	}
	return c
}

func (r Rules) parseDeepInput() *jsonschema.Schema {
	if r.DeepInput == nil {
		return jsonschema.Parse(r.Input)
	}
	return jsonschema.Parse(r.DeepInput())
}

// Strict returns a checker for which _unchecked is off.
func (c *Checker) Strict() *Checker {
	strict := *c
	strict.Waivable = false
	return &strict
}

// Check returns the arguments, mended and with their defaults, or one error
// that lists every problem.
func (c *Checker) Check(arguments []byte) (Values, error) {
	given, err := parse(arguments)
	if err != nil {
		return nil, err
	}
	in := inspection{Checker: c, values: make(Values, len(c.Args))}
	for i := range c.Args {
		in.values[i].Arg = &c.Args[i]
	}
	var undeclared Values
	for key, value := range given.ForEach {
		i, known := c.index[key.Str]
		switch {
		case known:
			in.values[i].JSON = value
		case c.Method != "" && key.Str == UncheckedArgument:
			in.readUnchecked(value)
		case c.Method != "" && key.Str == ContentTypeArgument:
			in.contentType = value
		default:
			undeclared = append(undeclared, Value{Arg: &catalog.Arg{Name: key.Str, Wire: key.Str}, JSON: value})
		}
	}
	in.readContentType()
	for _, v := range undeclared {
		in.place(v)
	}
	in.surveyBody()
	for i := range in.values {
		in.check(i)
	}
	in.checkDeleteOptions()
	if in.problems != nil {
		return nil, in.refusal()
	}
	if in.asked != nil {
		in.values = append(in.values, Value{Arg: &catalog.Arg{Name: ContentTypeArgument}, JSON: in.contentType})
	}
	return slices.DeleteFunc(in.values, isAbsent), nil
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
