package request

import (
	"cmp"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// chooseForm returns the media type in which a call's body goes, or nil if the
// operation has no body and the call gives none.
func chooseForm(method string, body *catalog.Body, whole gjson.Result, values Values) *catalog.Body {
	for _, v := range values {
		if v.In == "" && v.Name == ContentTypeArgument {
			form, _ := askedForm(body, v.JSON.Str)
			return form
		}
	}
	if body == nil && whole.Exists() {
		return &catalog.Body{MediaType: "application/json", Format: catalog.JSON}
	}
	if body == nil || body.Others == nil {
		return body
	}
	upload := body.Find(isMultipart)
	switch {
	case upload != nil && takesFields(body) && holdsFile(upload, Value{Arg: &catalog.Arg{In: catalog.WholeBody}, JSON: whole}):
		return upload
	case whole.IsArray() && method == http.MethodPatch:
		return cmp.Or(body.OfType(catalog.JSONPatch), body)
	case whole.IsObject() || !whole.Exists():
		return objectForm(method, body)
	}
	return body
}

// objectForm returns the form of an object that holds no file. A strategic merge
// patch comes first, since a plain one replaces a list that the other merges.
func objectForm(method string, body *catalog.Body) *catalog.Body {
	if method != http.MethodPatch {
		return body
	}
	merge := cmp.Or(body.OfType(catalog.StrategicMergePatch), body.OfType(catalog.MergePatch))
	if merge == nil && catalog.Essence(body.MediaType) == catalog.JSONPatch {
		merge = body.Find(takesMergedObject)
	}
	return cmp.Or(merge, body)
}

func takesMergedObject(form *catalog.Body) bool {
	return form.Format == catalog.JSON && !strings.Contains(form.MediaType, "-patch")
}

func isMultipart(form *catalog.Body) bool { return form.Format == catalog.Multipart }

func isYAML(form *catalog.Body) bool { return strings.Contains(form.MediaType, "yaml") }

// takesFields reports a form that can be written from an object.
func takesFields(form *catalog.Body) bool {
	return form.Format != catalog.Binary && (form.Format != catalog.Text || isYAML(form))
}

// askedForm returns the body in a media type, and whether the document offers that.
func askedForm(body *catalog.Body, mediaType string) (*catalog.Body, bool) {
	essence := catalog.Essence(mediaType)
	offered := body.Find(func(form *catalog.Body) bool { return strings.EqualFold(form.MediaType, mediaType) })
	offered = cmp.Or(offered, body.OfType(essence))
	if offered != nil {
		form := *offered
		form.Others = nil
		if strings.Contains(mediaType, ";") {
			form.MediaType = mediaType
		}
		return &form, true
	}
	form := &catalog.Body{MediaType: mediaType, Format: catalog.FormatOf(mediaType)}
	if body == nil {
		form.Unlisted = true
		return form, false
	}
	if body.Format == catalog.Binary && form.Format != catalog.Multipart {
		form.Format = catalog.Binary
	}
	form.Encodings = body.Encodings
	form.Unlisted = form.Format != body.Format
	form.Partial = body.Partial || essence == catalog.MergePatch || essence == catalog.StrategicMergePatch
	isInRange := slices.ContainsFunc(body.MediaTypes(), func(offer string) bool {
		fits, _ := path.Match(catalog.Essence(offer), essence)
		return fits
	})
	return form, isInRange
}

func isMediaType(text string) bool {
	mediaType, _, err := mime.ParseMediaType(text)
	return err == nil && strings.Contains(mediaType, "/") && !strings.ContainsFunc(text, unicode.IsControl)
}

// holdsFile reports whether a field, or the whole body, has a file for a multipart form.
func holdsFile(form *catalog.Body, v Value) bool {
	if v.In != catalog.WholeBody {
		encoding := form.EncodingOf(v.Wire)
		return slices.ContainsFunc(v.JSON.Array(), func(item gjson.Result) bool { return isFilePart(item, encoding) })
	}
	if !v.JSON.IsObject() {
		return false
	}
	return slices.ContainsFunc(fieldsOf(v.JSON), func(field Value) bool { return holdsFile(form, field) })
}
