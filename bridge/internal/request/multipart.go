package request

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"mime/multipart"
	"net/textproto"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func encodeMultipart(body *catalog.Body, whole gjson.Result, files string) (encoded, error) {
	fields, err := partsOf(body, whole)
	if err != nil {
		return encoded{}, err
	}
	// As browsers do, since servers do not read the RFC 2231 form.
	p := parts{quote: strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, `\\`).Replace}
	p.writer = multipart.NewWriter(&p.data)
	for _, field := range fields {
		if err := p.addField(field, files); err != nil {
			return encoded{}, fmt.Errorf("%s: %w", cmp.Or(field.Wire, "body"), err)
		}
	}
	_ = p.writer.Close()
	mediaType, parameters, err := mime.ParseMediaType(body.MediaType)
	if err != nil {
		mediaType, parameters = "multipart/form-data", map[string]string{}
	}
	parameters["boundary"] = p.writer.Boundary()
	return encoded{mime.FormatMediaType(mediaType, parameters), p.data.Bytes()}, nil
}

// unnamedFile is the field for a file that is given as the whole body.
const unnamedFile = "file"

// partsOf returns a multipart body's fields, each with its encoding.
func partsOf(body *catalog.Body, whole gjson.Result) (Values, error) {
	if body.TakesList() && whole.IsArray() {
		return positionalParts(body, whole), nil
	}
	if isWholeFile(body, whole) {
		arg := &catalog.Arg{Wire: unnamedFile, Encoding: catalog.Encoding{File: true}}
		return Values{{Arg: arg, JSON: whole}}, nil
	}
	err := checkForm(whole)
	if err != nil {
		return nil, err
	}
	fields := fieldsOf(whole)
	for _, field := range fields {
		field.Encoding = body.EncodingOf(field.Wire)
	}
	return fields, nil
}

// isWholeFile reports a file, or a list of them, where the document names no field.
func isWholeFile(body *catalog.Body, whole gjson.Result) bool {
	others, hasOthers := body.Encodings[catalog.OtherFields]
	if len(body.Encodings) > 1 || len(body.Encodings) == 1 && !hasOthers {
		return false
	}
	isOther := func(item gjson.Result) bool {
		return !isNamedFile(item) && (!others.File || item.Type != gjson.String && !isFileObject(item))
	}
	return len(whole.Array()) > 0 && !slices.ContainsFunc(whole.Array(), isOther)
}

func positionalParts(body *catalog.Body, list gjson.Result) Values {
	var fields Values
	for i, item := range list.Array() {
		encoding := body.Encodings[catalog.OtherFields]
		if i < len(body.Positions) {
			encoding = body.Positions[i]
		}
		if item.IsArray() { // It is one part, and not a part for each item.
			encoding = catalog.Encoding{MediaType: "application/json"}
		}
		fields = append(fields, Value{Arg: &catalog.Arg{Encoding: encoding}, JSON: item})
	}
	return fields
}

// parts is a multipart body in the making.
type parts struct {
	data   bytes.Buffer
	writer *multipart.Writer
	quote  escaper
}

func (p *parts) addField(field Value, files string) error {
	hasFile := field.File || slices.ContainsFunc(field.JSON.Array(), func(item gjson.Result) bool { return isFilePart(item, field.Encoding) })
	if field.Style != "" && !hasFile {
		for _, pair := range appendPairs(nil, field, verbatim, verbatim) {
			if err := p.add(pair.name, file{data: []byte(pair.value)}); err != nil {
				return err
			}
		}
		return nil
	}
	for _, item := range items(field.JSON, field.Encoding) {
		if field.File && item.Type == gjson.Null {
			continue
		}
		f, err := partOf(Value{Arg: field.Arg, JSON: item}, files)
		if err == nil {
			err = p.add(field.Wire, f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// partOf returns a file with no name for a field that is not a file.
func partOf(v Value, files string) (f file, err error) {
	if isFilePart(v.JSON, v.Encoding) {
		f, err = readFile(v.JSON, v.MediaType, files)
		f.name = cmp.Or(f.name, v.Wire)
		return f, err
	}
	if v.JSON.Type == gjson.JSON {
		f.mediaType = "application/json"
	}
	if !v.File {
		f.mediaType = chooseType(v.MediaType, f.mediaType)
	}
	f.data, err = inCharset(asMedia(v), f.mediaType)
	return f, err
}

func (p *parts) add(name string, f file) error {
	if p.data.Len()+len(f.data) > maxUpload {
		return errUploadTooLarge
	}
	disposition := `form-data; name="` + p.quote(name) + `"`
	if f.name != "" {
		disposition += `; filename="` + p.quote(f.name) + `"`
	}
	header := textproto.MIMEHeader{}
	if name != "" {
		header.Set("Content-Disposition", disposition)
	}
	if f.mediaType != "" {
		header.Set("Content-Type", f.mediaType)
	}
	content, _ := p.writer.CreatePart(header) // a buffer takes every write
	_, err := content.Write(f.data)
	return err
}

// EmptyLists names the body's fields for which multipart has no part.
func EmptyLists(values Values) []string {
	var names []string
	for key, value := range bodyValue(values).ForEach {
		if value.Raw == "[]" && key.Str != "" {
			names = append(names, key.Str)
		}
	}
	return names
}
