package request

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"mime/multipart"
	"net/textproto"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func encodeMultipart(body *catalog.Body, fields Values, files string) (encoded, error) {
	// As browsers do, since servers do not read the RFC 2231 form.
	p := parts{quote: strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, `\\`).Replace}
	p.writer = multipart.NewWriter(&p.data)
	for _, field := range fields {
		var declared bool
		if field.Encoding, declared = body.Encodings[field.Wire]; !declared {
			field.Encoding = body.Encodings[catalog.OtherFields]
		}
		if err := p.addField(field, files); err != nil {
			return encoded{}, fmt.Errorf("%s: %w", field.Wire, err)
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

// parts is a multipart body in the making.
type parts struct {
	data   bytes.Buffer
	writer *multipart.Writer
	quote  escaper
}

func (p *parts) addField(field Value, files string) error {
	if field.Style != "" && !field.File {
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
		f, err := partOf(Value{field.Arg, item}, files)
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
	if v.File && (!v.Mixed || describesFile(v.JSON)) {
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
