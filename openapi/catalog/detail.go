package catalog

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// Detail is what it takes to list and call one tool.
type Detail struct {
	Description string
	// Input is the published JSON Schema of the arguments.
	Input json.RawMessage
	Args  []Arg
	Body  *Body
	// Waivable lets a call waive the document's checks with _unchecked.
	Waivable bool
	// Accept is the Accept header that the responses call for.
	Accept string
	// Headers lists the response headers that are shown in notes.
	Headers []string
	// Files lists the media types, or ranges, in which the answer is a file.
	Files []string
	// Watch says that the answer is a run of JSON values, though its media type may not.
	Watch bool
	// Server is the operation's or path's own server, if it has one.
	Server string
	// Security lists alternatives, each the names of schemes needed together.
	// With none, the operation is sent no credential.
	Security [][]string

	Timeout time.Duration
	// Fields is the default for the _fields argument.
	Fields string
	Stream *Stream
	Poll   *Poll
	Paging *Paging

	// Warnings says what in this operation could not be used, and why.
	Warnings []string
	// Bind, set by generated code, builds the request through the typed client.
	Bind Binding
}

// Streams reports whether the document says that an answer may be a stream or a job.
func (d *Detail) Streams() bool {
	for mediaType := range strings.SplitSeq(d.Accept, ",") {
		if strings.Contains(mediaType, "text/event-stream") || FormatOf(mediaType) == JSONLines {
			return true
		}
	}
	return d.Stream != nil || d.Poll != nil
}

// A Place is where an argument goes in the request.
type Place string

// The places of OpenAPI's parameters, and two for the body.
const (
	Path        Place = "path"
	Query       Place = "query"
	QueryString Place = "querystring"
	Header      Place = "header"
	Cookie      Place = "cookie"
	BodyField   Place = "field"
	WholeBody   Place = "body"
)

// IsParameter is false for the body, and for an argument that is not sent.
func (p Place) IsParameter() bool { return p != "" && p != BodyField && p != WholeBody }

// An Arg maps one tool argument to its place in the request.
type Arg struct {
	// Name is the argument's name, and Wire the API's name for it.
	Name, Wire string
	In         Place
	Required   bool
	Encoding
	// Fields says how the fields of a form in the query string are written.
	Fields map[string]Encoding
	// Slashes keeps "/" unescaped in a path value.
	Slashes bool
	// Default is sent when the argument is absent. Fixed says that the document
	// allows no other value.
	Default json.RawMessage
	Fixed   bool
	// Guard is a JSON Schema that the value must also fit, and Message the
	// reason given when it does not.
	Guard   json.RawMessage
	Message string
}

// GuardsBody reports a part of the body for which x-mcp has a rule or a value.
func (a *Arg) GuardsBody() bool {
	return (a.In == BodyField || a.In == WholeBody) && (a.Guard != nil || a.Default != nil)
}

// Encoding says how a parameter or a form field is written.
type Encoding struct {
	// Style and Explode are OpenAPI's. Swagger 2.0 adds "tabDelimited".
	Style         string
	Explode       bool
	AllowReserved bool
	// MediaType, when set, replaces Style: the value is written as that type.
	MediaType string
	// File marks a multipart field that holds one or more files, and Mixed one
	// that takes other values too.
	File, Mixed bool
	// Structured marks a multipart field whose objects are data, even those
	// that look like a file.
	Structured bool
}

// A Format is the family of a body's media type.
type Format string

// The ways in which a body is encoded.
const (
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	Form      Format = "form"
	Multipart Format = "multipart"
	Text      Format = "text"
	Binary    Format = "binary"
)

// Body describes a request body in one media type.
type Body struct {
	// MediaType is, for a file, a list of types and ranges.
	MediaType string
	Format    Format
	Required  bool
	// Open sends arguments that the schema does not name as body fields.
	Open bool
	// Encodings says how form and multipart fields are written.
	Encodings map[string]Encoding
	// Positions says how the first parts of a multipart list are written.
	Positions []Encoding
	// Partial marks a patch in which nothing is required and null is allowed.
	Partial bool
	// SendsEmpty sends {} when a call gives nothing for an optional body.
	SendsEmpty bool
	// Others holds the other media types and ranges that the operation takes.
	Others []Body
	// Unlisted marks one of Others whose content the tool's schema does not describe.
	Unlisted bool
}

// Find returns the body itself or the first of Others that fits, or nil.
func (b *Body) Find(fits func(*Body) bool) *Body {
	if b == nil || fits(b) {
		return b
	}
	for i := range b.Others {
		if fits(&b.Others[i]) {
			return &b.Others[i]
		}
	}
	return nil
}

// OfType returns the body in a media type that has no parameters, or nil.
func (b *Body) OfType(mediaType string) *Body {
	return b.Find(func(form *Body) bool { return Essence(form.MediaType) == mediaType })
}

// MediaTypes lists every type and range that the body may have, its own first.
func (b *Body) MediaTypes() []string {
	if b == nil {
		return nil
	}
	types := strings.Split(b.MediaType, ", ")
	for _, other := range b.Others {
		if !slices.Contains(types, other.MediaType) {
			types = append(types, other.MediaType)
		}
	}
	return types
}

// EncodingOf returns how a form or multipart field is written.
func (b *Body) EncodingOf(field string) Encoding {
	encoding, declared := b.Encodings[field]
	if declared {
		return encoding
	}
	return b.Encodings[OtherFields]
}

// TakesList reports multipart/mixed and its like, whose parts need no names.
func (b Body) TakesList() bool {
	return b.Format == Multipart && !strings.Contains(b.MediaType, "form-data")
}

// OtherFields is the key in Body.Encodings for the multipart fields that have none.
const OtherFields = "*"

// Stream says how to read an event stream.
type Stream struct {
	// Text selects the chunks, which are joined with Separator.
	Text      *Event `json:"text"`
	Separator string `json:"separator"`
	// End selects the event without which the stream is incomplete.
	End *Event `json:"end"`
	// Error selects a failure; by default, any event named error.
	Error *Event `json:"error"`
	// Notes maps labels to selectors, whose values are reported beside the text.
	Notes map[string]Event `json:"notes"`
}

// An Event selects events and a part of them. Empty members select everything.
type Event struct {
	// Name matches an event's name, which is message if it has none, and Data its exact data.
	Name string `json:"event"`
	Data string `json:"data"`
	// Field is a path into its JSON data.
	Field string `json:"field"`
}

// Poll says how to follow an answer that names a job.
type Poll struct {
	// Tool fetches the job's record, and Cancel stops the job if the client cancels.
	Tool   string `json:"tool"`
	Cancel string `json:"cancel"`
	// Arguments maps their arguments to paths in the first answer.
	Arguments map[string]string `json:"arguments"`
	// Status is the path that is polled while its value is in Running. One in Failed is an error.
	Status  string   `json:"status"`
	Running []string `json:"running"`
	Failed  []string `json:"failed"`
	// Text and Error are the paths of the result, by default the whole record, and of a failure's message.
	Text  string `json:"text"`
	Error string `json:"error"`
	// Notes maps labels to paths.
	Notes map[string]string `json:"notes"`
}
