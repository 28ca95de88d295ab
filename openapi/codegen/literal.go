package codegen

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// code gives the Go expressions of a struct's fields, in place of their values.
// An empty one leaves its field out.
type code map[string]string

// lineWidth is the length from which a literal is spread over several lines.
const lineWidth = 110

var constants = map[any]string{
	catalog.Path: "Path", catalog.Query: "Query", catalog.QueryString: "QueryString", catalog.Header: "Header",
	catalog.Cookie: "Cookie", catalog.BodyField: "BodyField", catalog.WholeBody: "WholeBody",
	catalog.JSON: "JSON", catalog.JSONLines: "JSONLines", catalog.Form: "Form",
	catalog.Multipart: "Multipart", catalog.Text: "Text", catalog.Binary: "Binary",
}

// structLiteral works by reflection, so that a field added to the catalog
// cannot be forgotten here.
func structLiteral[T catalog.Catalog | catalog.Detail | catalog.Shapes](v T, given code) string {
	return reflect.TypeOf(v).String() + fields(reflect.ValueOf(v), given, true)
}

func fields(v reflect.Value, given code, spread bool) string {
	var parts []string
	for field, value := range v.Fields() {
		text, ok := given[field.Name]
		if !ok && !value.IsZero() {
			text = literal(value)
		}
		if text != "" {
			parts = append(parts, field.Name+": "+text)
		}
	}
	return braces(parts, spread)
}

func literal(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case json.RawMessage:
		return "[]byte(" + quote(string(value), "},") + ")"
	case time.Duration:
		if value%time.Second == 0 {
			return fmt.Sprintf("%d * time.Second", value/time.Second)
		}
		return fmt.Sprintf("%d", value)
	}
	switch v.Kind() {
	case reflect.String:
		if name, ok := constants[v.Interface()]; ok {
			return "catalog." + name
		}
		return quote(v.String(), ". ")
	case reflect.Pointer:
		return "&" + literal(v.Elem())
	case reflect.Struct, reflect.Slice, reflect.Map:
		return v.Type().String() + element(v)
	default:
		return fmt.Sprint(v)
	}
}

// element is literal for a place where Go infers a composite's type.
func element(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Struct:
		return fields(v, nil, false)
	case reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, element(item))
		}
	case reflect.Map:
		for key, item := range v.Seq2() {
			parts = append(parts, strconv.Quote(key.String())+": "+element(item))
		}
		slices.Sort(parts)
	default:
		return literal(v)
	}
	return braces(parts, len(parts) > 1 && v.Type().Elem().Kind() == reflect.Struct)
}

func braces(parts []string, spread bool) string {
	line := strings.Join(parts, ", ")
	if len(parts) > 0 && (spread || len(line) > lineWidth || strings.Contains(line, "\n")) {
		return "{\n" + strings.Join(parts, ",\n") + ",\n}"
	}
	return "{" + line + "}"
}

// maxLines bounds a sum of strings, which the compiler nests.
const maxLines = 200

// quote breaks a long text into lines after the separator. No line of the text
// starts a line of the source, where go generate would look for commands.
func quote(text, separator string) string {
	var lines []string
	for text != "" || lines == nil {
		end := len(text)
		if end > lineWidth && len(lines) < maxLines {
			if i := strings.Index(text[lineWidth/2:], separator); i >= 0 {
				end = lineWidth/2 + i + len(separator)
			}
		}
		line := strconv.Quote(text[:end])
		if strings.Contains(text[:end], `"`) && strconv.CanBackquote(text[:end]) && !strings.ContainsFunc(text[:end], func(r rune) bool { return !strconv.IsPrint(r) }) {
			line = "`" + text[:end] + "`"
		}
		lines, text = append(lines, line), text[end:]
	}
	return strings.Join(lines, " +\n")
}
