package openapi

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// The types in this file are the x-mcp extension. The comments on their fields, and on
// those of the catalog's types that they hold, become docs/x-mcp-keys.md.

type operationExtension struct {
	// Name is the tool's name: up to 64 letters, digits, underscores and hyphens.
	Name string `json:"name"`
	// Description replaces the document's. Its first sentence is the summary.
	Description string `json:"description"`
	// Hide keeps the tool from every caller, compound and alias. A job may still poll it.
	Hide bool `json:"hide"`
	// Pin keeps it listed in search mode.
	Pin bool `json:"pin"`
	// Aliases maps further names to descriptions. An empty one marks a deprecated alias.
	Aliases ordered[string] `json:"aliases"`
	// ReadOnly, Destructive and Idempotent override the hints. By default GET, HEAD,
	// OPTIONS and QUERY read, all else is destructive, and reads, PUT and DELETE are idempotent.
	ReadOnly    *bool `json:"readOnly"`
	Destructive *bool `json:"destructive"`
	Idempotent  *bool `json:"idempotent"`
	// Timeout, such as 90s, replaces the default. One that the operator sets wins.
	Timeout duration `json:"timeout"`
	// Unchecked and Fields override the root's.
	Unchecked *bool  `json:"unchecked"`
	Fields    string `json:"fields"`
	// Arguments holds settings by the API's name for each, or the argument's if two share that.
	Arguments ordered[argumentExtension] `json:"arguments"`
	// Stream, Poll, Paging and Resource are described below.
	Stream   *catalog.Stream   `json:"stream"`
	Poll     *catalog.Poll     `json:"poll"`
	Paging   *catalog.Paging   `json:"paging"`
	Resource *catalog.Resource `json:"resource"`
}

type argumentExtension struct {
	// Name and Description replace what the model sees. The request keeps the API's name.
	Name        string `json:"name"`
	Description string `json:"description"`
	// Default is sent when the argument is absent.
	Default jsontext.Value `json:"default"`
	// Schema must also fit the value, and Message says why it does not. A keyword that
	// would go unchecked, such as oneOf, is an error; formats are not checked.
	Schema  jsontext.Value `json:"schema"`
	Message string         `json:"message"`
	// Slashes lets a path value keep its slashes.
	Slashes *bool `json:"slashes"`
}

type rootExtension struct {
	// Instructions opens the server's instructions.
	Instructions string `json:"instructions"`
	// Fields is the default for `_fields`.
	Fields string `json:"fields"`
	// Unchecked allows `_unchecked`. It is true unless an overlay is applied.
	Unchecked *bool `json:"unchecked"`
	// Compounds and Prompts map names to the settings below.
	Compounds ordered[compoundExtension] `json:"compounds"`
	Prompts   ordered[promptExtension]   `json:"prompts"`
}

type compoundExtension struct {
	// Description and Hide are as on an operation, and Input is the arguments' schema.
	Description string         `json:"description"`
	Hide        bool           `json:"hide"`
	Input       jsontext.Value `json:"input"`
	// Parts maps the result's keys to calls.
	Parts ordered[partExtension] `json:"parts"`
	// Script runs instead, and may call only Tools.
	Script string   `json:"script"`
	Tools  []string `json:"tools"`
}

type partExtension struct {
	// Tool, which cannot be a compound, is called with Arguments.
	Tool      string         `json:"tool"`
	Arguments jsontext.Value `json:"arguments"`
	// Fields is this part's default for `_fields`. Other parts still use the whole answer.
	Fields string `json:"fields"`
}

type promptExtension struct {
	// Description is listed, and Text holds each argument as `{name}`.
	Description string `json:"description"`
	Text        string `json:"text"`
	// Arguments is a list of `name`, `description`, `required` and `default`.
	Arguments []catalog.PromptArgument `json:"arguments"`
}

// ordered is a JSON object that remembers the order of its keys.
type ordered[T any] []named[T]

type named[T any] struct {
	name  string
	value T
}

func (o *ordered[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if token, err := d.ReadToken(); err != nil || token.Kind() != '{' {
		return errors.New("it must be a map")
	}
	for d.PeekKind() != '}' {
		key, err := d.ReadToken()
		if err != nil {
			return err
		}
		entry := named[T]{name: key.String()}
		if err := json.UnmarshalDecode(d, &entry.value); err != nil {
			return err
		}
		*o = append(*o, entry)
	}
	_, err := d.ReadToken()
	return err
}

type duration time.Duration

func (d *duration) UnmarshalJSON(data []byte) error {
	parsed, err := time.ParseDuration(strings.Trim(string(data), `"`))
	if err != nil || parsed <= 0 {
		return errors.New("it must be a duration such as 90s")
	}
	*d = duration(parsed)
	return nil
}

// decodeExtension is strict, and words its errors for the overlay's author.
func decodeExtension[T operationExtension | rootExtension](n *tree.Node, into *T) error {
	if n == nil {
		return nil
	}
	err := json.Unmarshal(n.JSON(), into, json.RejectUnknownMembers(true))
	where := func(p jsontext.Pointer) string { return "x-mcp" + strings.ReplaceAll(string(p), "/", ".") }
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("%s: %w", where(e.JSONPointer), e.Err)
	}
	e, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok:
		return err
	case errors.Is(e.Err, json.ErrUnknownName):
		var keys []string
		for field := range e.GoType.Fields() {
			keys = append(keys, field.Tag.Get("json"))
		}
		return fmt.Errorf("%s: unknown key %q; the keys here are %s", where(e.JSONPointer.Parent()), e.JSONPointer.LastToken(), strings.Join(keys, ", "))
	case e.Err != nil:
		return fmt.Errorf("%s: %w", where(e.JSONPointer), e.Err)
	}
	wanted := map[reflect.Kind]string{reflect.Bool: "true or false", reflect.String: "text (quote it)", reflect.Slice: "a list", reflect.Map: "a map", reflect.Struct: "a map"}
	return fmt.Errorf("%s: it must be %s", where(e.JSONPointer), wanted[e.GoType.Kind()])
}

func readRootExtension(n *tree.Node) (rootExtension, error) {
	var x rootExtension
	if err := decodeExtension(n, &x); err != nil {
		return x, err
	}
	for _, p := range x.Prompts {
		if err := p.value.check(); err != nil {
			return x, fmt.Errorf("x-mcp.prompts.%s: %w", p.name, err)
		}
	}
	return x, nil
}

func (x rootExtension) prompts() []catalog.Prompt {
	var prompts []catalog.Prompt
	for _, p := range x.Prompts {
		prompts = append(prompts, catalog.Prompt{Name: p.name, Description: p.value.Description, Arguments: p.value.Arguments, Text: p.value.Text})
	}
	return prompts
}
