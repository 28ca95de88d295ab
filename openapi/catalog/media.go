package catalog

import "strings"

// FormatOf returns the family of a media type, which may have parameters.
func FormatOf(mediaType string) Format {
	mediaType, _, _ = strings.Cut(strings.ToLower(mediaType), ";")
	kind, subtype, _ := strings.Cut(strings.TrimSpace(mediaType), "/")
	has := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(subtype, word) {
				return true
			}
		}
		return false
	}
	switch {
	case has("ndjson", "json-seq", "json-lines", "jsonlines", "stream+json") || strings.HasSuffix(subtype, "jsonl"):
		return JSONLines
	case has("json") || kind == "json":
		return JSON
	case subtype == "x-www-form-urlencoded":
		return Form
	case kind == "multipart":
		return Multipart
	case kind == "text", subtype == "xml", strings.HasSuffix(subtype, "+xml"), subtype == "sql",
		has("yaml", "javascript", "graphql", "toml", "csv", "sparql", "x-pem", "jwt", "markdown"):
		return Text
	}
	return Binary
}

// The media types of patches.
const (
	JSONPatch           = "application/json-patch+json"
	MergePatch          = "application/merge-patch+json"
	StrategicMergePatch = "application/strategic-merge-patch+json"
)

// Essence returns a media type in lower case, without its parameters.
func Essence(mediaType string) string {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// IsWatch reports JSON that is marked as a run of events: application/json;stream=watch.
func IsWatch(mediaType string) bool {
	return strings.Contains(mediaType, "stream=watch") && FormatOf(mediaType) == JSON
}
