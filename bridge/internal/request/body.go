package request

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"mime"
	"mime/multipart"
	"net/textproto"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// An encoded body; the zero value is none.
type encoded struct {
	mediaType string
	data      []byte
}

func encodeBody(body *catalog.Body, values Values, files *os.Root) (encoded, error) {
	whole := bodyValue(values)
	if body == nil || !whole.Exists() && !body.Required {
		return encoded{}, nil
	}
	if !whole.Exists() {
		whole = gjson.Parse("{}")
	}
	if (body.Format == catalog.Form || body.Format == catalog.Multipart) && !whole.IsObject() {
		return encoded{}, errors.New("body: must be an object, whose keys become the form's fields")
	}
	switch body.Format {
	case catalog.JSON:
		return encoded{body.MediaType, []byte(whole.Raw)}, nil
	case catalog.JSONLines:
		return encoded{body.MediaType, encodeLines(whole, body.MediaType)}, nil
	case catalog.Form:
		return encoded{body.MediaType, []byte(join(encodeForm(fieldsOf(whole), body.Encodings), "&"))}, nil
	case catalog.Multipart:
		return encodeMultipart(body, fieldsOf(whole), files)
	case catalog.Text, catalog.Binary:
	}
	f, err := readFile(whole, files)
	if err != nil {
		return encoded{}, fmt.Errorf("body: %w", err)
	}
	return encoded{f.typeOr(body.MediaType), f.data}, nil
}

// bodyValue returns the argument "body", or else the fields as one object.
func bodyValue(values Values) gjson.Result {
	var fields Values
	for _, v := range values {
		switch v.In {
		case catalog.WholeBody:
			return v.JSON
		case catalog.BodyField:
			fields = append(fields, v)
		default:
		}
	}
	if fields == nil {
		return gjson.Result{}
	}
	return gjson.Parse(object(fields, func(v Value) string { return v.Wire }))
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
func encodeForm(fields Values, encodings map[string]catalog.Encoding) []pair {
	var all []pair
	for _, field := range fields {
		if field.Encoding = encodings[field.Wire]; field.Style != "" {
			all = append(all, formPairs(field)...)
			continue
		}
		for _, item := range items(field.JSON, field.Encoding) {
			all = append(all, pair{escapeQuery(field.Wire), escapeQuery(asMedia(Value{field.Arg, item}))})
		}
	}
	return all
}

// A part of a multipart body is a file, or one with no name.
type part struct {
	field string
	file
}

func partsOf(field Value, files *os.Root) ([]part, error) {
	var parts []part
	if field.Style != "" && !field.File {
		for _, p := range pairs(field, verbatim, verbatim) {
			parts = append(parts, part{p.name, file{data: []byte(p.value)}})
		}
		return parts, nil
	}
	for _, item := range items(field.JSON, field.Encoding) {
		f := file{data: []byte(asMedia(Value{field.Arg, item})), mediaType: concrete(field.MediaType)}
		switch {
		case field.File && item.Type == gjson.Null:
			continue
		case field.File:
			var err error
			if f, err = readFile(item, files); err != nil {
				return nil, fmt.Errorf("%s: %w", field.Wire, err)
			}
			f.mediaType, f.name = f.typeOr(field.MediaType), cmp.Or(f.name, field.Wire)
		case item.Type == gjson.JSON:
			f.mediaType = cmp.Or(f.mediaType, "application/json")
		}
		parts = append(parts, part{field.Wire, f})
	}
	return parts, nil
}

func encodeMultipart(body *catalog.Body, fields Values, files *os.Root) (encoded, error) {
	var data bytes.Buffer
	w := multipart.NewWriter(&data)
	// As browsers do, since servers do not read the RFC 2231 form.
	quote := strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, `\\`).Replace
	for _, field := range fields {
		field.Encoding = body.Encodings[field.Wire]
		parts, err := partsOf(field, files)
		if err != nil {
			return encoded{}, err
		}
		for _, p := range parts {
			disposition := `form-data; name="` + quote(p.field) + `"`
			if p.name != "" {
				disposition += `; filename="` + quote(p.name) + `"`
			}
			header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
			if p.mediaType != "" {
				header.Set("Content-Type", p.mediaType)
			}
			content, _ := w.CreatePart(header) // a buffer takes every write
			_, _ = content.Write(p.data)
		}
		if data.Len() > maxFileSize {
			return encoded{}, errFileTooLarge
		}
	}
	_ = w.Close()
	mediaType, _, _ := strings.Cut(body.MediaType, ";")
	return encoded{mime.FormatMediaType(mediaType, map[string]string{"boundary": w.Boundary()}), data.Bytes()}, nil
}
