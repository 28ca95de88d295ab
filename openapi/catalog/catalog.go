// Package catalog describes an API's tools as plain data. The openapi package
// compiles a catalog at run time, the generator writes one as Go source, and
// the bridge serves either.
package catalog

import "encoding/json"

// SupportsV1 is named by generated code, so that it stops compiling against a
// runtime that would read it differently.
const SupportsV1 = true

// A Catalog is everything that the bridge knows about one API.
type Catalog struct {
	Title        string
	Version      string
	Instructions string
	// Fields is the default for _fields where a tool has none of its own.
	Fields string
	// Server is the document's first server, with its variables filled in. It
	// is relative when the document is local and gives no host.
	Server string
	// Origin is where the document, or else an overlay, was fetched from; empty
	// if all are local.
	Origin string
	// Files lists the files and URLs that were read to build the catalog.
	Files   []string
	Schemes []Scheme
	Tools   []*Tool
	Prompts []Prompt
	// Removed lists the API's routes that an overlay or the generator left out,
	// which no path value may lead to.
	Removed []string
	// Dropped lists every route that an overlay has removed, so that no document
	// that is joined to this one brings it back.
	Dropped []string
	// Joined holds the catalogs that this one was joined from, in order.
	Joined []*Catalog
	// Curated lists only the first of them, and leaves the others to search however
	// few their tools are.
	Curated bool
	// Warnings says what in the document could not be used, where and why.
	Warnings []string
	// Document returns the OpenAPI 3 document as self-contained JSON, with
	// overlays applied. Callers must not change the bytes.
	Document func() []byte
}

// Tool returns the tool with this name, hidden or not, or nil.
func (c *Catalog) Tool(name string) *Tool {
	for _, t := range c.Tools {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// A Tool is one operation, an alias of one, or a compound. Its fields are cheap
// to compile; its functions do their work on first use and are safe for
// concurrent use.
type Tool struct {
	Name string
	// Hash is the end of a shortened name, by which the tool is found too.
	Hash string
	// Mount is the name of the mount that the tool is from, with which Name begins.
	Mount string
	// Method and Path are empty for a compound.
	Method, Path string
	// OtherPaths holds further spellings of Path in a joined catalog, which filters
	// match too: as its own document writes it, and with the base path.
	OtherPaths []string
	// Rank is the place, among the joined catalogs, of the one that the tool is from.
	Rank    int
	Summary string
	// Text is the document's own description, untidied, for search.
	Text string
	Tags []string

	ReadOnly, Destructive, Idempotent bool
	Deprecated                        bool
	// Hidden tools are never served, though a Poll may use one.
	Hidden bool
	// Pinned tools stay listed in search mode.
	Pinned  bool
	AliasOf string
	// Parts is set on a compound only.
	Parts []Part
	// Script, if set, is the body of an async JavaScript function that runs in
	// place of the parts. They then only name the tools that it may call.
	Script   string
	Resource *Resource

	Detail func() *Detail
	Shapes func() *Shapes
}

// Route returns "GET /pets/{id}" and the like.
func (t *Tool) Route() string { return t.Method + " " + t.Path }

// Shapes holds a tool's JSON Schemas in depth. Named schemas stand once, under
// "$defs", and only a very large graph is cut short.
type Shapes struct {
	Input json.RawMessage
	// Output describes the first successful JSON response; nil if there is none.
	Output json.RawMessage
}

// A Part is one call within a compound.
type Part struct {
	Key  string
	Tool string
	// Arguments is a JSON object. A string "$args.a.b" in it stands for one of
	// the compound's arguments, "$parts.key.a.0" for another part's result, and
	// a leading "$$" for a literal "$".
	Arguments json.RawMessage
	// After lists the keys of the parts whose results Arguments uses.
	After []string
	// Fields is the default for _fields of this part, in place of its tool's.
	Fields string
	// Write is set unless the tool is read-only.
	Write bool
}

// A Resource offers a read as an MCP resource.
type Resource struct {
	// URI is its address. Each `{argument}` in that makes it a template.
	URI string `json:"uri"`
	// MIMEType is its media type, and Field the path of its text in a JSON answer.
	MIMEType string `json:"mimeType"`
	Field    string `json:"field"`
}

// A Prompt is an MCP prompt. Each {name} in Text is one of its arguments.
type Prompt struct {
	Name        string
	Description string
	Arguments   []PromptArgument
	Text        string
}

// A PromptArgument is a value that a prompt asks for.
type PromptArgument struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Required    bool   `json:"required"`
	Default     string `json:"default"`
}

// A Scheme says how a credential is sent.
type Scheme struct {
	Name string
	// In is Header, Query or Cookie, and Key the name there.
	In  Place
	Key string
	// Prefix is the HTTP authentication scheme, such as "Bearer" or "Basic";
	// empty for a bare API key.
	Prefix string
	// KeyPrefix is the word that an API key's name or description puts before it.
	KeyPrefix string
	// Signature names the way in which each request must be signed, if it must.
	Signature  string
	Deprecated bool
	// Flows is set for OAuth2 and OpenID Connect.
	Flows *Flows
	// TokenURL is one of the flows' token endpoints, and all that an older generated
	// catalog has of them.
	TokenURL string
}

// Flows holds the ways in which a scheme's tokens are had. Its URLs may be relative.
type Flows struct {
	// DiscoveryURL is where the server describes its own endpoints.
	DiscoveryURL                   string
	Code, Device, Client, Password Flow
}

// A Flow holds one grant's endpoints. A person's login begins at AuthorizationURL.
type Flow struct {
	AuthorizationURL, TokenURL, RefreshURL string
}

// Bearer returns a bearer token scheme with this name.
func Bearer(name string) Scheme {
	return Scheme{Name: name, In: Header, Key: "Authorization", Prefix: "Bearer"}
}

// A Source says where a document and its overlays are.
type Source struct {
	// Location is a file path or an http(s) URL.
	Location string
	// Document, when set, is used in place of reading Location.
	Document []byte
	// Overlays are file paths or URLs, applied in order.
	Overlays []string
	// Fetch reads a URL; nil means a plain GET that stays on the URL's origin.
	Fetch Fetch
	// Earlier is the catalog that this document will be joined to. Compounds may use
	// its tools, and the paths that overlays add are left to it.
	Earlier *Catalog
	// OnMisfit, if set, hears of each overlay action, x-mcp setting and compound
	// that does not fit the document, which is then passed over and not an error.
	// Such a catalog may lack a guard: compare it, but do not serve it.
	OnMisfit func(Misfit)
}

// A Misfit is a part of an overlay or of x-mcp that the document has outgrown.
type Misfit struct {
	// Tool is empty for an overlay's action.
	Tool     string
	Compound bool
	// Overlay and Action say which action it is, counted from 1.
	Overlay string
	Action  int
	Err     error
}

// Report hands a misfit to OnMisfit or, if that is nil, returns its error.
func (s Source) Report(m Misfit) error {
	if s.OnMisfit == nil || m.Err == nil {
		return m.Err
	}
	s.OnMisfit(m)
	return nil
}

// Ready wraps a finished value for Tool.Detail or Tool.Shapes.
func Ready[T Detail | Shapes](v *T) func() *T {
	return func() *T { return v }
}
