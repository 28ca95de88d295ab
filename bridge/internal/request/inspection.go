package request

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// An inspection is the check of one call.
type inspection struct {
	*Checker
	// values holds the declared arguments first, in their order.
	values    Values
	unchecked bool
	// asked is the form of the body that contentType names, if it names one.
	contentType gjson.Result
	asked       *catalog.Body
	// isUnoffered says that the document does not have that form.
	isUnoffered bool
	// needsFields says that the body is made from fields, so the required ones count.
	needsFields bool

	problems []string
	// isFinal says that a problem would remain with _unchecked, or has a better cure.
	isFinal bool
}

// refuse records a problem that nothing waives.
func (in *inspection) refuse(name, reason string) {
	in.isFinal = true
	in.record(name, reason)
}

// object records a problem that only the document sees, unless the call waives those.
func (in *inspection) object(name, reason string) {
	if !in.unchecked {
		in.record(name, reason)
	}
}

// report records the document's objection to an argument, which may be one that keeps its checks.
func (in *inspection) report(arg *catalog.Arg, name, reason string) {
	if isWaivable(arg) {
		in.object(name, reason)
	} else {
		in.refuse(name, reason)
	}
}

func (in *inspection) record(name, reason string) {
	if len(in.problems) < maxProblems {
		in.problems = append(in.problems, name+": "+reason)
	}
}

func (in *inspection) refusal() error {
	text := "invalid arguments; nothing was sent:\n- " + strings.Join(in.problems, "\n- ")
	if in.Waivable && !in.isFinal {
		text += "\nIf the API takes this, add _unchecked: true."
	}
	return errors.New(text)
}

func (in *inspection) readContentType() {
	if in.contentType.Type == gjson.Null {
		return
	}
	mediaType := in.contentType.Str
	if !isMediaType(mediaType) || strings.Contains(mediaType, "*") {
		in.refuse(ContentTypeArgument, "must be one media type, such as application/json")
		return
	}
	form, isOffered := askedForm(in.Body, mediaType)
	in.asked, in.isUnoffered = form, !isOffered
	if isOffered {
		return
	}
	reason := "the operation takes " + cmp.Or(strings.Join(in.Body.MediaTypes(), ", "), "no body")
	if in.isBodyGuarded || !in.mayHaveBody() {
		in.refuse(ContentTypeArgument, reason)
	} else {
		in.object(ContentTypeArgument, reason)
	}
}

// isUnlistedForm reports a call for a form that the schema does not describe.
func (in *inspection) isUnlistedForm() bool {
	return in.asked != nil && in.asked.Unlisted && !in.isBodyGuarded
}

// surveyBody sees how the body is given: whole, as fields, or not at all.
func (in *inspection) surveyBody() {
	var whole, declaredField, otherField Value
	for i, v := range in.values {
		switch {
		case !v.JSON.Exists():
		case v.In == catalog.WholeBody && v.JSON.Type != gjson.Null:
			whole = v
		case v.In == catalog.BodyField && i < len(in.Args):
			declaredField = v
		case v.In == catalog.BodyField:
			otherField = v
		}
	}
	field := cmp.Or(declaredField.Arg, otherField.Arg)
	in.needsFields = whole.Arg == nil && !in.isUnlistedForm() && (field != nil || in.Body != nil && in.Body.Required)
	form := cmp.Or(in.asked, in.Body)
	switch {
	case field == nil:
	case form != nil && !takesFields(form):
		in.refuse(field.Name, form.MediaType+" has no fields; its content goes in body")
	case whole.Arg == nil:
	case declaredField.Arg != nil || !whole.JSON.IsObject() || whole.JSON.Get(gjson.Escape(field.Wire)).Exists():
		in.refuse(field.Name, "cannot be sent beside "+whole.Name+", which is the whole body")
	}
}

// check mends one value in place and records its problems.
func (in *inspection) check(i int) {
	v := &in.values[i]
	schema := in.schemaOf(v)
	if v.JSON.Raw == "null" && in.isDeletesQuery(*v) && v.Default == nil {
		in.checkDeleteFilter(*v)
		return
	}
	if v.JSON.Raw == "null" && (v.In.IsParameter() || v.In != catalog.BodyField && !schema.Takes("null")) {
		v.JSON = gjson.Result{}
	}
	given := v.JSON.Exists()
	if !given && v.Default == nil {
		in.checkAbsence(v, schema)
		return
	}
	if !given {
		v.JSON = gjson.ParseBytes(v.Default)
	}
	problems, err := in.mend(v, schema)
	if err != nil {
		in.refuse(v.Name, err.Error())
		return
	}
	if v.Guard != nil && !in.passesGuard(*v, in.guards[i]) {
		return
	}
	for _, p := range problems {
		in.report(v.Arg, p.Path, p.Message)
	}
	if problems != nil && !isWaivable(v.Arg) {
		return
	}
	v.Waived = v.Waived || problems != nil || in.isUnoffered && v.In == catalog.WholeBody
	in.checkSending(*v, given)
}

func (in *inspection) checkAbsence(v *Value, schema *validate.Schema) {
	switch {
	case !v.Required, v.In == catalog.BodyField && !in.needsFields:
	case v.In == catalog.Path:
		in.refuse(v.Name, schema.Missing())
	default:
		in.report(v.Arg, v.Name, schema.Missing())
	}
}

func (in *inspection) passesGuard(v Value, guard *validate.Schema) bool {
	problems := guard.Check(v.JSON.Raw, v.Name)
	if problems != nil && v.Message != "" {
		in.refuse(v.Name, v.Message)
		return false
	}
	for _, p := range problems {
		in.refuse(p.Path, p.Message)
	}
	return problems == nil
}

// schemaOf returns nil for a value that the tool's schema does not describe.
func (in *inspection) schemaOf(v *Value) *validate.Schema {
	if v.Fixed {
		return validate.Compile(tree.NewObject().Set("const", tree.Raw(string(v.Default))).JSON())
	}
	_, isDeclared := in.index[v.Name]
	if v.In == catalog.WholeBody && (!isDeclared || in.isUnlistedForm()) {
		return nil
	}
	return in.schema.Property(v.Name)
}

// mend unwraps what a client has put inside strings, and returns the document's objections.
func (in *inspection) mend(v *Value, schema *validate.Schema) ([]validate.Problem, error) {
	mended, problems := schema.Run(v.JSON.Raw, v.Name, in.leniency(*v))
	if problems != nil && v.In.IsParameter() {
		// In a URL or a header, 7 and "7" are the same text.
		quoted, left := schema.Mend(asStrings(v.JSON), v.Name)
		if left == nil || schema.Takes("string") {
			mended, problems = quoted, left
		}
	}
	if mended == v.JSON.Raw {
		return problems, nil
	}
	// A call that distrusts the document's types may mean "7" as text.
	isUnwrapped := v.JSON.Type == gjson.String && gjson.Parse(mended).Type == gjson.JSON
	if in.unchecked && isWaivable(v.Arg) && !isUnwrapped {
		return problems, nil
	}
	var err error
	v.JSON, err = compact([]byte(mended))
	return problems, err
}

// leniency lets a patch hold null and lack keys, and a multipart field hold a
// file. A guard may rely on the document's types, so its argument keeps them.
func (in *inspection) leniency(v Value) validate.Leniency {
	leniency := validate.Leniency{Mend: true, MendUntyped: true}
	if in.Body == nil || v.Guard != nil || v.In != catalog.BodyField && v.In != catalog.WholeBody {
		return leniency
	}
	form := cmp.Or(in.asked, objectForm(in.Method, in.Body))
	leniency.Partial = form.Partial && (v.In == catalog.BodyField || !v.JSON.IsArray())
	upload := cmp.Or(in.asked, in.Body).Find(isMultipart)
	if upload != nil && holdsFile(upload, v) {
		leniency.Accepts = isNamedFile
	}
	return leniency
}

// checkSending looks at what the value would do to the request.
func (in *inspection) checkSending(v Value, given bool) {
	reason := unsendable(v)
	if reason == "" && v.Waived {
		reason = in.forbiddenName(v)
	}
	if reason != "" {
		in.refuse(v.Name, reason)
		return
	}
	if in.Write && given {
		in.checkWrite(v)
	}
}
