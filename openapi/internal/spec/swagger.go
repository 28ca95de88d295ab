package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// upgradeSwagger rewrites Swagger 2.0's operations as OpenAPI 3.0's. Schemas
// stay where they are, under "definitions", since references still find them.
func (d *Document) upgradeSwagger() error {
	d.keepOldPaths()
	operations, _ := d.Operations()
	// References may point into other operations, so nothing changes until
	// everything is read.
	changes := make([]*tree.Node, len(operations))
	for i, op := range operations {
		changes[i] = d.upgradeOperation(op)
		if err := d.overgrown(); err != nil {
			return err
		}
	}
	for i, op := range operations {
		op.Item.Remove("parameters")
		op.Node.Remove("consumes", "produces", "schemes")
		for _, m := range changes[i].Members() {
			op.Node.Set(m.Key, m.Value)
		}
	}
	schemes := d.Root.Ensure("components").Ensure("securitySchemes")
	for _, m := range d.Root.Get("securityDefinitions").Members() {
		schemes.Set(m.Key, upgradeScheme(m.Value))
	}
	d.Root.Set("servers", serverList(d.swaggerServer(d.Root.Get("schemes").Strings())))
	d.Root.Set("openapi", tree.Text("3.0.3"))
	d.Root.Remove("swagger", "host", "basePath", "schemes", "consumes", "produces", "securityDefinitions")
	return nil
}

// keepOldPaths keeps references into operations working, as bundlers write
// them, by pointing them at a copy that is not rewritten.
func (d *Document) keepOldPaths() {
	const oldPaths = "x-swagger-paths"
	needed := false
	redirect := func(n *tree.Node) {
		if rest, ok := strings.CutPrefix(n.Get("$ref").Str(), "#/paths/"); ok {
			n.Set("$ref", tree.Text("#/"+oldPaths+"/"+rest))
			needed = true
		}
	}
	Walk(d.Root, redirect)
	Walk(d.Root.Get(bundled), redirect)
	if needed {
		old := d.Root.Get("paths").Clone()
		for _, item := range old.Members() {
			for _, op := range item.Value.Members() {
				op.Value.Remove(extension)
			}
		}
		d.Root.Set(oldPaths, old)
	}
}

func serverList(address string) *tree.Node {
	if address == "" {
		return nil
	}
	return tree.NewArray(tree.NewObject().Set("url", tree.Text(address)))
}

// ownServer returns the address that an operation's own schemes give it, or "".
func (d *Document) ownServer(op Operation) string {
	schemes := op.Node.Get("schemes").Strings()
	if !slices.Contains(schemes, "http") && !slices.Contains(schemes, "https") {
		return ""
	}
	own, shared := d.swaggerServer(schemes), d.swaggerServer(d.Root.Get("schemes").Strings())
	// An operation that also takes the document's scheme stays with its credentials.
	scheme, _, _ := strings.Cut(shared, "://")
	if own == shared || slices.Contains(schemes, scheme) {
		return ""
	}
	return own
}

func (d *Document) swaggerServer(schemes []string) string {
	host, base := d.Root.Get("host").Str(), d.Root.Get("basePath").Str()
	if base != "" {
		base = "/" + strings.TrimPrefix(base, "/")
	}
	switch {
	case host == "":
		return base
	case strings.Contains(host, "://"):
		return strings.TrimSuffix(host, "/") + base
	case schemes == nil && d.URL != nil:
		return d.URL.Scheme + "://" + host + base
	case slices.Contains(schemes, "http") && !slices.Contains(schemes, "https"):
		return "http://" + host + base
	}
	return "https://" + host + base
}

func upgradeScheme(old *tree.Node) *tree.Node {
	switch old.Get("type").Str() {
	case "basic":
		return tree.Raw(`{"type":"http","scheme":"basic"}`)
	case "oauth2":
		flow := old.Get("flow").Str()
		flow = cmp.Or(map[string]string{"application": "clientCredentials", "accessCode": "authorizationCode"}[flow], flow)
		scheme := tree.Raw(`{"type":"oauth2"}`)
		scheme.Ensure("flows").Set(flow, pick(old, "authorizationUrl", "tokenUrl", "scopes"))
		return scheme
	}
	return old
}

// upgradeOperation returns the operation's new members.
func (d *Document) upgradeOperation(op Operation) *tree.Node {
	old, problems := d.Parameters(op)
	for _, problem := range problems {
		d.warn("%s: %v", op, problem)
	}
	parameters := tree.NewArray()
	changes := tree.NewObject().Set("parameters", parameters)
	changes.Set("servers", serverList(d.ownServer(op)))
	var fields []*tree.Node
	for _, p := range old {
		p = d.clone(p)
		switch strings.ToLower(p.Get("in").Str()) {
		case "body":
			content := contentOf(d.mediaTypes(op, "consumes"), p.Get("schema"))
			changes.Set("requestBody", pick(p, "description", "required").Set("content", content))
		case "formdata":
			fields = append(fields, p)
		default:
			parameter := pick(p, "name", "in", "description", "required", "x-multi-segment", "x-ms-skip-url-encoding")
			parameters.Append(withStyle(parameter, p).Set("schema", simpleSchema(p)))
		}
	}
	if fields != nil {
		changes.Set("requestBody", formBody(fields, d.mediaTypes(op, "consumes")))
	}
	responses := changes.Ensure("responses")
	for _, m := range d.Follow(op.Node.Get("responses")).Members() {
		response := d.clone(d.Follow(m.Value))
		upgraded := pick(response, "description")
		// A download often has no schema. Plain JSON without one may well be no body.
		produces := d.mediaTypes(op, "produces")
		if cmp.Or(response.Get("schema"), response.Get("examples")) != nil || m.Key == "200" && !offers(produces, "application/json") {
			upgraded.Set("content", contentOf(produces, response.Get("schema")))
		}
		for _, example := range response.Get("examples").Members() {
			upgraded.Get("content", example.Key).Set("example", example.Value)
		}
		for _, header := range response.Get("headers").Members() {
			upgraded.Ensure("headers").Ensure(header.Key).Set("schema", simpleSchema(header.Value))
		}
		responses.Set(m.Key, upgraded)
	}
	return changes
}

// maxMediaTypes bounds how often one schema is repeated.
const maxMediaTypes = 32

func (d *Document) mediaTypes(op Operation, key string) []string {
	declared := cmp.Or(op.Node.Get(key), d.Root.Get(key))
	if items := declared.Items(); len(items) > maxMediaTypes {
		declared.Delete(func(m tree.Member) bool { return !slices.Contains(items[:maxMediaTypes], m) })
	}
	if types := declared.Strings(); types != nil {
		return types
	}
	return []string{"application/json"}
}

// offers ignores case and parameters.
func offers(mediaTypes []string, wanted string) bool {
	return slices.ContainsFunc(mediaTypes, func(mediaType string) bool {
		bare, _, _ := strings.Cut(mediaType, ";")
		return strings.EqualFold(strings.TrimSpace(bare), wanted)
	})
}

func contentOf(mediaTypes []string, schema *tree.Node) *tree.Node {
	content := tree.NewObject()
	for _, mediaType := range mediaTypes {
		content.Ensure(mediaType).Set("schema", schema)
	}
	return content
}

func formBody(fields []*tree.Node, consumes []string) *tree.Node {
	const form, multipart = "application/x-www-form-urlencoded", "multipart/form-data"
	mediaType := form
	if offers(consumes, multipart) && !offers(consumes, form) {
		mediaType = multipart
	}
	body, schema, encoding, required := tree.NewObject(), tree.Raw(`{"type":"object"}`), tree.NewObject(), tree.NewArray()
	for _, p := range fields {
		name := p.Get("name")
		schema.Ensure("properties").Set(name.Str(), simpleSchema(p).Set("description", p.Get("description")))
		if p.Get("type").Str() == "file" || p.Get("items", "type").Str() == "file" {
			mediaType = multipart
		} else if p.Get("type").Str() == "array" {
			encoding.Set(name.Str(), withStyle(tree.NewObject(), p))
		}
		if p.Get("required").True() {
			required.Append(name)
			schema.Set("required", required)
			body.Set("required", tree.Raw("true"))
		}
	}
	body.Ensure("content").Ensure(mediaType).Set("schema", schema).Set("encoding", encoding)
	return body
}

// withStyle gives target the style that p's collectionFormat means.
func withStyle(target, p *tree.Node) *tree.Node {
	if p.Get("type").Str() != "array" {
		return target
	}
	format := p.Get("collectionFormat").Str()
	style := map[string]string{"ssv": "spaceDelimited", "pipes": "pipeDelimited", "tsv": "tabDelimited"}[format]
	if in := p.Get("in").Str(); in == "path" || in == "header" {
		style = cmp.Or(style, "simple")
	}
	target.Set("style", tree.Text(cmp.Or(style, "form")))
	if format == "multi" {
		return target.Set("explode", tree.Raw("true"))
	}
	return target.Set("explode", tree.Raw("false"))
}

func simpleSchema(p *tree.Node) *tree.Node {
	if p.Get("schema") != nil {
		return p.Get("schema")
	}
	schema := pick(p, "type", "format", "items", "default", "enum", "pattern", "multipleOf", "uniqueItems", "x-nullable",
		"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems")
	if p.Get("type").Str() == "file" {
		schema.Set("type", tree.Text("string")).Set("format", tree.Text("binary"))
	}
	return schema
}

func pick(from *tree.Node, keys ...string) *tree.Node {
	picked := tree.NewObject()
	for _, key := range keys {
		picked.Set(key, from.Get(key))
	}
	return picked
}
