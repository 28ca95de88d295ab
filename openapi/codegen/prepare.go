package codegen

import (
	"cmp"
	"fmt"
	"mime"
	"net/url"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/schema"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A typedAPI is the document that oapi-codegen is given, and what a binding
// must know of each of its operations.
type typedAPI struct {
	document   *openapi3.T
	operations []*operation
	warnings   []string

	source *spec.Document
	models *models
}

type operation struct {
	tool *catalog.Tool
	name string
	// path holds the builder's positional arguments, and params the fields of
	// its Params struct.
	path, params []parameter
}

type parameter struct {
	catalog.Arg
	goName string
	spec   *openapi3.Parameter
}

var (
	// packageNames are declared by every generated package.
	packageNames = strings.Fields(`Catalog Client ClientInterface ClientOption ClientWithResponses ClientWithResponsesInterface
		HttpRequestDoer NewClient NewClientWithResponses RequestEditorFn WithBaseURL WithHTTPClient WithRequestEditorFn
		Client.Client Client.ClientInterface Client.RequestEditors Client.Server`)
	// operationNames are what oapi-codegen derives from an operation's name.
	operationNames = strings.Fields(`*Params *Response New*Request New*RequestWithBody Parse*Response
		*JSONBody *JSONRequestBody *FormdataBody *FormdataRequestBody *MultipartBody *MultipartRequestBody *TextBody *TextRequestBody
		Client.* Client.*WithBody Client.*WithResponse Client.*WithBodyWithResponse`)
	clientMethods = strings.Fields("GET HEAD POST PUT PATCH DELETE OPTIONS TRACE")
)

func prepare(doc *spec.Document, tools []*catalog.Tool) *typedAPI {
	names := newScope(packageNames...)
	api := &typedAPI{source: doc, models: newModels(doc, names)}
	api.document = &openapi3.T{OpenAPI: "3.0.3", Paths: openapi3.NewPaths(), Components: &openapi3.Components{Schemas: api.models.components}}
	sources := map[string]spec.Operation{}
	found, _ := doc.Operations()
	for _, source := range found {
		sources[source.String()] = source
	}
	// Operations are named first: a model gives way more gracefully.
	for _, tool := range tools {
		if !slices.Contains(clientMethods, tool.Method) {
			api.warn(tool, "it has no method in the typed client, which does not know %s", tool.Method)
			continue
		}
		id := cmp.Or(camel(sources[tool.Route()].Node.Get("operationId").Str()), tool.Name)
		api.operations = append(api.operations, &operation{tool: tool, name: names.claim(exported(id), operationNames...)})
	}
	for _, op := range api.operations {
		api.add(op, sources[op.tool.Route()])
	}
	return api
}

func (api *typedAPI) warn(tool *catalog.Tool, format string, a ...any) {
	api.warnings = append(api.warnings, tool.Route()+": "+fmt.Sprintf(format, a...))
}

func (api *typedAPI) add(op *operation, source spec.Operation) {
	api.addParameters(op, source)
	out := &openapi3.Operation{
		OperationID: op.name, Summary: comment(op.tool.Summary),
		RequestBody: api.body(op, source), Responses: api.responses(op, source),
	}
	for _, p := range slices.Concat(op.path, op.params) {
		out.AddParameter(p.spec)
	}
	path := op.clientPath()
	if item := api.document.Paths.Value(path); item != nil && item.GetOperation(op.tool.Method) != nil {
		path += "#" + op.name // keeps the keys apart, and is never sent
	}
	api.document.AddOperation(path, op.tool.Method, out)
}

// clientPath returns the path with nothing in it that needs escaping in a URL
// or in Go, and with the variables that the client's parameters have.
func (op *operation) clientPath() string {
	path, query := catalog.SplitPath(op.tool.Path)
	var b strings.Builder
	for _, wire := range catalog.Variables(path) {
		var literal string
		literal, path, _ = strings.Cut(path, "{"+wire+"}")
		i := slices.IndexFunc(op.path, func(p parameter) bool { return p.Wire == wire })
		b.WriteString(escape(literal) + "{" + op.path[i].spec.Name + "}")
	}
	b.WriteString(escape(path))
	fixed := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool { return pair == "" || strings.Contains(pair, "{") })
	if len(fixed) > 0 {
		b.WriteString("?" + escape(strings.Join(fixed, "&")))
	}
	return b.String()
}

// pathPunctuation needs no escaping in a path.
const pathPunctuation = "/-._~!$&'()*+,;=:@"

// escape keeps the escapes that a literal already has.
func escape(literal string) string {
	keep := pathPunctuation
	if _, err := url.PathUnescape(literal); err == nil {
		keep += "%"
	}
	var b strings.Builder
	for _, r := range literal {
		if only(string(r), keep) {
			b.WriteRune(r)
		} else {
			b.WriteString(url.PathEscape(string(r)))
		}
	}
	return b.String()
}

// body declares the one form of the body that the tool sends. The client's
// WithBody methods take any other.
func (api *typedAPI) body(op *operation, source spec.Operation) *openapi3.RequestBodyRef {
	body := op.tool.Detail().Body
	if body == nil {
		return nil
	}
	content := api.source.Follow(source.Node.Get("requestBody")).Get("content")
	mediaType, media := plainMediaType(body.MediaType), openapi3.NewMediaType()
	switch body.Format {
	case catalog.JSON, catalog.Form:
		media.Schema = api.model(cmp.Or(content.Get(body.MediaType), content.Get("*/*")), op.name+"Request")
	case catalog.Text:
		media.Schema = openapi3.NewStringSchema().NewRef()
	default:
		mediaType = octetStream
	}
	return &openapi3.RequestBodyRef{Value: &openapi3.RequestBody{Required: body.Required, Content: openapi3.Content{mediaType: media}}}
}

// responses declares each status's JSON answer. Others are there as bytes.
func (api *typedAPI) responses(op *operation, source spec.Operation) *openapi3.Responses {
	responses := openapi3.NewResponsesWithCapacity(0)
	for _, r := range api.source.Follow(source.Node.Get("responses")).Members() {
		status, hint := strings.ToUpper(r.Key), op.name+"Error"
		switch {
		case r.Key == "default":
			status = r.Key
		case len(status) != 3 || status[0] < '1' || status[0] > '5' || status[1:] != "XX" && strings.Trim(status, "0123456789") != "":
			continue
		case status[0] == '2':
			hint = op.name + "Result"
		}
		for _, media := range api.source.Follow(r.Value).Get("content").Members() {
			if strings.HasPrefix(media.Key, "*/") || catalog.FormatOf(media.Key) == catalog.JSON {
				// The client takes any JSON media type for this one.
				content := openapi3.NewContentWithJSONSchemaRef(api.model(media.Value, hint))
				responses.Set(status, &openapi3.ResponseRef{Value: &openapi3.Response{Content: content}})
				break
			}
		}
	}
	return responses
}

func (api *typedAPI) model(media *tree.Node, hint string) *openapi3.SchemaRef {
	ref := api.models.of(api.schemaOf(media), hint)
	ref.Value.Nullable = false
	return ref
}

func (api *typedAPI) schemaOf(holder *tree.Node) *schema.Schema {
	return api.models.converter.Convert(api.source.Follow(holder).Get("schema"))
}

const octetStream = "application/octet-stream"

func plainMediaType(text string) string {
	mediaType, _, _ := mime.ParseMediaType(text)
	if !only(mediaType, "/+-._") {
		return octetStream
	}
	return mediaType
}
