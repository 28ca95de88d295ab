package mock

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/tree"

	"github.com/go-json-experiment/json/jsontext"
)

// A content is one of the media types in which an operation takes its body.
type content struct {
	mediaType string
	node      *tree.Node
	rule
}

func (a *api) contents(tool *catalog.Tool, body *tree.Node) []content {
	var contents []content
	for _, entry := range body.Get("content").Members() {
		node := a.doc.Follow(entry.Value)
		source := cmp.Or(node.Get("schema"), listOf(node.Get("itemSchema")))
		contents = append(contents, content{mediaType: catalog.Essence(entry.Key), node: node, rule: newRule(a.schemas, source)})
	}
	// A binary field of another media type is sent as multipart.
	const upload = "multipart/form-data"
	isUpload := func(c content) bool { return covers(c.mediaType, upload) > 0 }
	if tool.Detail().Body.OfType(upload) != nil && contents != nil && !slices.ContainsFunc(contents, isUpload) {
		contents = append(contents, content{mediaType: upload, rule: contents[0].rule})
	}
	return contents
}

func listOf(item *tree.Node) *tree.Node {
	if item == nil {
		return nil
	}
	return tree.Raw(`{"type":"array"}`).Set("items", item)
}

// covers says how closely a media range names a type; 0 if it does not.
func covers(mediaRange, mediaType string) int {
	if !strings.Contains(mediaRange, "/") {
		mediaRange = "*/*"
	}
	if mediaRange == mediaType {
		return 3
	}
	if ok, _ := path.Match(mediaRange, mediaType); ok || mediaRange == "*/*" {
		return max(1, 3-strings.Count(mediaRange, "*"))
	}
	if mediaType == "application/json" && mediaRange == "application/*+json" {
		return 2
	}
	return 0
}

// readBody checks the body, and returns its value if it has one.
func (c *call) readBody(contentType, body string) *tree.Node {
	mediaType := catalog.Essence(contentType)
	format := catalog.FormatOf(mediaType)
	if c.bodies == nil || body == "" && (!c.bodyRequired || mediaType == "" || format == catalog.JSON) {
		if c.bodies != nil && c.bodyRequired {
			c.fail("body", "is required")
		}
		return nil
	}
	var chosen content
	var offered []string
	closest := 0
	for _, candidate := range c.bodies {
		offered = append(offered, candidate.mediaType)
		if closeness := covers(candidate.mediaType, mediaType); closeness > closest {
			chosen, closest = candidate, closeness
		}
	}
	if closest == 0 {
		c.status = http.StatusUnsupportedMediaType
		c.fail("header Content-Type", fmt.Sprintf("must be %s, not %q", strings.Join(offered, " or "), mediaType))
		return nil
	}
	value, err := chosen.parse(contentType, body)
	switch {
	case err != nil:
		c.fail("body", err.Error())
	case value == nil:
	case mediaType == catalog.JSONPatch && c.tool.Method == http.MethodPatch && value.Kind() == tree.Array:
		c.report(jsonPatch().Check(value.String(), "body"))
	default:
		return c.checkBody(chosen, mediaType, value)
	}
	return value
}

// jsonPatch replaces the document's schema of a JSON Patch, which is seldom right.
var jsonPatch = sync.OnceValue(func() *validate.Schema {
	return validate.Compile([]byte(`{"items":{"type":"object"}}`))
})

// checkBody returns the value with a form's numbers and booleans unquoted.
func (c *call) checkBody(chosen content, mediaType string, value *tree.Node) *tree.Node {
	format := catalog.FormatOf(mediaType)
	form := c.tool.Detail().Body.OfType(mediaType)
	leniency := validate.Leniency{
		Mend:        format != catalog.JSON && format != catalog.JSONLines,
		MendUntyped: true,
		Partial:     form != nil && form.Partial && value.Kind() == tree.Object,
	}
	if leniency.Partial && !chosen.shape.Resolve().Allows("object") {
		return value
	}
	if format == catalog.Multipart {
		leniency.Accepts = func(v gjson.Result) bool { return v.Str == uploaded }
	}
	mended, problems := chosen.check.Run(string(value.JSON()), "body", leniency)
	c.report(problems)
	return tree.Raw(mended)
}

// uploaded stands for the content of a file, which fits a field of any type.
const uploaded = "(an uploaded file)"

// parse returns nil for a body that its schema cannot be held against.
func (c content) parse(contentType, body string) (*tree.Node, error) {
	switch format := catalog.FormatOf(contentType); {
	case c.binary:
	case format == catalog.JSON:
		return parseJSON(body)
	case format == catalog.JSONLines && c.shape.Allows("array") && !c.shape.Suggests("object"):
		list := tree.NewArray()
		for _, line := range strings.FieldsFunc(body, func(c rune) bool { return c == '\n' || c == '\r' || c == '\x1e' }) {
			value, err := parseJSON(line)
			if err != nil {
				return nil, fmt.Errorf("record %d %w", len(list.Items())+1, err)
			}
			list.Append(value)
		}
		return list, nil
	case format == catalog.Form && takes(c.shape, "object"):
		return c.object(parseForm(body, "&", unescapeQuery)), nil
	case catalog.Essence(contentType) == "multipart/form-data" && takes(c.shape, "object"):
		f, err := parseMultipart(contentType, body)
		if err != nil {
			return nil, fmt.Errorf("is not valid multipart: %w", err)
		}
		return c.object(f), nil
	case format == catalog.Text && takes(c.shape, "string", "number", "integer", "boolean") && !takes(c.shape, "object", "array"):
		return tree.Text(body), nil
	}
	return nil, nil
}

func parseJSON(text string) (*tree.Node, error) {
	value := jsontext.Value(text)
	if err := value.Compact(); err != nil {
		return nil, fmt.Errorf("is not valid JSON: %s", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	return tree.Raw(string(value)), nil
}

func parseMultipart(contentType, body string) (form, error) {
	f := form{decode: verbatim}
	_, parameters, err := mime.ParseMediaType(contentType)
	if err != nil {
		return f, err
	}
	for reader := multipart.NewReader(strings.NewReader(body), parameters["boundary"]); ; {
		part, err := reader.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body cut short
			return f, nil
		} else if err != nil {
			return f, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return f, err
		}
		if part.FormName() == "" {
			return f, errors.New("a part has no name")
		}
		if part.FileName() != "" {
			data = []byte(uploaded)
		}
		f.pairs = append(f.pairs, pair{part.FormName(), string(data)})
	}
}
