package request

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// An encoded body; the zero value is none.
type encoded struct {
	mediaType string
	data      []byte
}

func encodeBody(tool *catalog.Tool, values Values, files string) (encoded, error) {
	declared := tool.Detail().Body
	whole := bodyValue(values)
	form := chooseForm(tool.Method, declared, whole, values)
	if !whole.Exists() && (declared == nil || !declared.Required && !declared.SendsEmpty) {
		return encoded{}, nil
	}
	if !whole.Exists() {
		whole = emptyBody(form)
	}
	switch {
	case form.Format == catalog.Multipart:
		return encodeMultipart(form, whole, files)
	case form.Format == catalog.Form:
		err := checkForm(whole)
		if err != nil {
			return encoded{}, err
		}
		return encoded{mediaType: form.MediaType, data: []byte(encodeForm(fieldsOf(whole), form.Encodings))}, nil
	case form.Format == catalog.JSONLines:
		return encoded{mediaType: form.MediaType, data: encodeLines(whole, form.MediaType)}, nil
	case isSentAsJSON(form, whole):
		return encoded{mediaType: form.MediaType, data: []byte(whole.Raw)}, nil
	}
	f, err := readFile(whole, form.MediaType, files)
	if err != nil {
		return encoded{}, fmt.Errorf("body: %w", err)
	}
	return encoded{mediaType: f.mediaType, data: f.data}, nil
}

func emptyBody(form *catalog.Body) gjson.Result {
	if takesFields(form) {
		return gjson.Parse("{}")
	}
	return gjson.Parse(`""`)
}

// isSentAsJSON takes a string for YAML's own text, and a structure for JSON, which is YAML too.
func isSentAsJSON(form *catalog.Body, whole gjson.Result) bool {
	if !isYAML(form) || form.Format == catalog.Binary {
		return form.Format == catalog.JSON
	}
	return whole.Type != gjson.String && (form.Format == catalog.JSON || !describesFile(whole))
}

func checkForm(whole gjson.Result) error {
	if !whole.IsObject() {
		return errors.New("body: must be an object, whose keys become the form's fields")
	}
	if tooLarge(whole, 0) {
		return fmt.Errorf("body: %w", errFormTooLarge)
	}
	return nil
}

// bodyValue returns the argument "body" with any fields beside it, or else the
// fields as one object.
func bodyValue(values Values) gjson.Result {
	var whole *tree.Node
	for _, v := range values {
		if v.In == catalog.WholeBody {
			whole = tree.Raw(v.JSON.Raw)
		}
	}
	for _, v := range values {
		if v.In != catalog.BodyField {
			continue
		}
		if whole == nil {
			whole = tree.NewObject()
		}
		whole.Set(v.Wire, tree.Raw(v.JSON.Raw))
	}
	return gjson.Parse(whole.String())
}

func fieldsOf(whole gjson.Result) Values {
	var fields Values
	for key, value := range whole.ForEach {
		fields = append(fields, Value{Arg: &catalog.Arg{Wire: key.Str}, JSON: value})
	}
	return fields
}

func encodeLines(whole gjson.Result, mediaType string) []byte {
	if whole.Type == gjson.String {
		return []byte(whole.Str)
	}
	data := []byte{}
	for _, item := range whole.Array() {
		if strings.Contains(mediaType, "json-seq") {
			data = append(data, '\x1e')
		}
		data = append(append(data, item.Raw...), '\n')
	}
	return data
}

// items returns what a field without a style repeats its name for: each item
// of an array, unless the array is to be one piece of JSON.
func items(v gjson.Result, e catalog.Encoding) []gjson.Result {
	if v.IsArray() && (e.File || catalog.FormatOf(e.MediaType) != catalog.JSON) {
		return v.Array()
	}
	return []gjson.Result{v}
}

// encodeForm writes null as an empty value, which is how a form clears a field.
func encodeForm(fields Values, encodings map[string]catalog.Encoding) string {
	var all []pair
	for _, field := range fields {
		if field.Encoding = encodings[field.Wire]; field.Style != "" {
			all = appendForm(all, field)
			continue
		}
		for _, item := range items(field.JSON, field.Encoding) {
			all = append(all, pair{escapeQuery(field.Wire), escapeQuery(asMedia(Value{Arg: field.Arg, JSON: item}))})
		}
	}
	return join(all, "&")
}
