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

func encodeBody(body *catalog.Body, values Values, files string) (encoded, error) {
	if body == nil {
		return encoded{}, nil
	}
	whole := bodyValue(values)
	if !whole.Exists() && !body.Required {
		return encoded{}, nil
	}
	if !whole.Exists() {
		whole = gjson.Parse("{}")
	}
	if body.TakesList() && whole.IsArray() {
		return encodeMultipart(body, Values{{&catalog.Arg{}, whole}}, files)
	}
	if body.Format == catalog.Form || body.Format == catalog.Multipart {
		if !whole.IsObject() {
			return encoded{}, errors.New("body: must be an object, whose keys become the form's fields")
		} else if tooLarge(whole, 0) {
			return encoded{}, fmt.Errorf("body: %w", errFormTooLarge)
		}
	}
	switch body.Format {
	case catalog.JSON:
		return encoded{body.MediaType, []byte(whole.Raw)}, nil
	case catalog.JSONLines:
		return encoded{body.MediaType, encodeLines(whole, body.MediaType)}, nil
	case catalog.Form:
		return encoded{body.MediaType, []byte(encodeForm(fieldsOf(whole), body.Encodings))}, nil
	case catalog.Multipart:
		return encodeMultipart(body, fieldsOf(whole), files)
	case catalog.Text, catalog.Binary:
	}
	f, err := readFile(whole, body.MediaType, files)
	if err != nil {
		return encoded{}, fmt.Errorf("body: %w", err)
	}
	return encoded{f.mediaType, f.data}, nil
}

// bodyValue returns the argument "body", or else the fields as one object.
func bodyValue(values Values) gjson.Result {
	fields := tree.NewObject()
	for _, v := range values {
		switch v.In {
		case catalog.WholeBody:
			return v.JSON
		case catalog.BodyField:
			fields.Set(v.Wire, tree.Raw(v.JSON.Raw))
		default:
		}
	}
	if fields.Members() == nil {
		return gjson.Result{}
	}
	return gjson.Parse(fields.String())
}

func fieldsOf(whole gjson.Result) Values {
	var fields Values
	for key, value := range whole.ForEach {
		fields = append(fields, Value{&catalog.Arg{Wire: key.Str}, value})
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
			all = append(all, pair{escapeQuery(field.Wire), escapeQuery(asMedia(Value{field.Arg, item}))})
		}
	}
	return join(all, "&")
}
