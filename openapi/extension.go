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

// The types in this file are the x-mcp extension, as docs/x-mcp.md gives it.

type operationExtension struct {
	Name        string                     `json:"name"`
	Description string                     `json:"description"`
	Hide        bool                       `json:"hide"`
	Pin         bool                       `json:"pin"`
	Aliases     ordered[string]            `json:"aliases"`
	ReadOnly    *bool                      `json:"readOnly"`
	Destructive *bool                      `json:"destructive"`
	Idempotent  *bool                      `json:"idempotent"`
	Unchecked   *bool                      `json:"unchecked"`
	Timeout     duration                   `json:"timeout"`
	Fields      string                     `json:"fields"`
	Arguments   ordered[argumentExtension] `json:"arguments"`
	Stream      *catalog.Stream            `json:"stream"`
	Poll        *catalog.Poll              `json:"poll"`
	Paging      *catalog.Paging            `json:"paging"`
	Resource    *catalog.Resource          `json:"resource"`
}

type argumentExtension struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Default     jsontext.Value `json:"default"`
	Schema      jsontext.Value `json:"schema"`
	Message     string         `json:"message"`
	Slashes     *bool          `json:"slashes"`
}

type rootExtension struct {
	Instructions string                     `json:"instructions"`
	Fields       string                     `json:"fields"`
	Unchecked    *bool                      `json:"unchecked"`
	Compounds    ordered[compoundExtension] `json:"compounds"`
	Prompts      ordered[promptExtension]   `json:"prompts"`
}

type compoundExtension struct {
	Description string                 `json:"description"`
	Hide        bool                   `json:"hide"`
	Input       jsontext.Value         `json:"input"`
	Parts       ordered[partExtension] `json:"parts"`
	Script      string                 `json:"script"`
	Tools       []string               `json:"tools"`
}

type partExtension struct {
	Tool      string         `json:"tool"`
	Arguments jsontext.Value `json:"arguments"`
	Fields    string         `json:"fields"`
}

type promptExtension struct {
	Description string                   `json:"description"`
	Text        string                   `json:"text"`
	Arguments   []catalog.PromptArgument `json:"arguments"`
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
