package mock

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/jsonschema"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// pageCount is how many pages a list has.
const pageCount = 3

// A book is the pages of one answer. It is never changed.
type book struct {
	paging.Convention
	shape *jsonschema.Schema
	// pages holds the example's items, and then those that are made from them.
	pages [][]*tree.Node
	// cursors holds the cursor that asks for each page after the first.
	cursors map[int]*tree.Node
}

// newBook returns nil for an answer that is not a page.
func newBook(tool *catalog.Tool, example answer) *book {
	mayList := tool.ReadOnly || tool.Method == http.MethodPost
	if !mayList || catalog.FormatOf(example.mediaType) != catalog.JSON || len(example.chunks) != 1 {
		return nil
	}
	plan := paging.NewPlan(tool)
	body := tree.Read(example.chunks[0])
	if !plan.MayPage() || body == nil {
		return nil
	}
	convention, found := conventionOf(plan, tool, example.header, body)
	leadsOn := slices.ContainsFunc(convention.Signs, func(s paging.Sign) bool { return s.Meaning == paging.Next || s.Meaning == paging.More })
	if !found && !leadsOn {
		return nil
	}
	b := &book{Convention: convention, shape: jsonschema.Parse(tool.Shapes().Output)}
	var items []*tree.Node
	for _, item := range body.At(b.Items).Items() {
		items = append(items, item.Value)
	}
	b.pages = [][]*tree.Node{items}
	if b.Key != nil && items != nil && items[0].Kind() == tree.Object && items[0].At(b.Key) == nil {
		found = false
	}
	if found && items != nil {
		b.addPages()
	} else {
		b.Moves = nil
	}
	return b
}

// conventionOf goes by the example, and by the schema where the example leaves the cursor out.
func conventionOf(plan *paging.Plan, tool *catalog.Tool, header http.Header, body *tree.Node) (paging.Convention, bool) {
	header = header.Clone()
	for _, name := range tool.Detail().Headers {
		if http.CanonicalHeaderKey(name) == "Link" {
			header.Set(name, "")
		}
	}
	shown, err := plan.Describe(header, body)
	if err == nil && shown.Next.Meaning == paging.Next {
		return shown, true
	}
	declared, declaredErr := plan.Describe(nil, nil)
	if declaredErr != nil || declared.Next.Meaning != paging.Next {
		return shown, err == nil
	}
	declared.Signs = shown.Signs
	return declared, true
}

// addPages makes the later pages, unless the schema allows no items or cursors that differ.
func (b *book) addPages() {
	v := varier{shape: b.schemaAt(append(slices.Clip(b.Items), tree.Index(0))), key: b.Key, used: map[string]bool{}}
	for _, item := range b.pages[0] {
		v.markUsed(item)
	}
	b.cursors = map[int]*tree.Node{}
	for number := 1; number < pageCount; number++ {
		var page []*tree.Node
		for _, item := range b.pages[0] {
			page = append(page, v.another(item))
		}
		b.cursors[number] = b.cursor(number)
		if slices.Contains(page, nil) || b.cursors[number] == nil {
			return
		}
		b.pages = append(b.pages, page)
	}
}

// cursor returns a value like the example's that both the answer and the parameter allow.
func (b *book) cursor(number int) *tree.Node {
	text := strconv.Itoa(number + 1)
	if b.Moves.Counts() || b.Key != nil {
		return tree.Raw(text) // It is not used.
	}
	choices := []*tree.Node{tree.Text("page" + text), tree.Text("cGFnZQ" + text + "x"), tree.Raw(text), tree.Text(text)}
	if !b.ByLink && b.Next.Value.Plain() != "" && !b.Next.IsBlank() {
		choices = slices.Insert(choices, 0, shifted(b.Next.Value, number-1))
	}
	for _, choice := range choices {
		fitsAnswer := b.ByLink || b.Next.Header != "" || fits(b.schemaAt(b.Next.Path), choice)
		if choice != nil && fitsAnswer && fits(b.Moves.Schema, b.Moves.Typed(choice)) {
			return choice
		}
	}
	return nil
}

// schemaAt returns nil where the document says nothing.
func (b *book) schemaAt(path tree.Path) *jsonschema.Schema {
	finding := b.shape.Find(path)
	if finding.Verdict != jsonschema.Declared {
		return nil
	}
	return finding.Schema
}

func fits(shape *jsonschema.Schema, value *tree.Node) bool {
	return value != nil && (*validate.Schema)(shape).Check(value.String(), "") == nil
}

// A leaf is the part of a book that one request asks for.
type leaf struct {
	*book
	request *http.Request
	tool    *catalog.Tool
	// all holds the items of every page. This one begins at start, and has up to size.
	all         []*tree.Node
	start, size int
}

// paged returns the offer with the page that a call asks for as its answer.
func (o offer) paged(c *call, r *http.Request) offer {
	b := o.book()
	if b == nil {
		return o
	}
	arguments := tree.NewObject().Set("body", c.body)
	for name, value := range c.arguments {
		arguments.Set(name, value)
	}
	l := &leaf{book: b, request: r, tool: c.tool, size: len(b.pages[0])}
	asked := numberIn(arguments, b.Size)
	if asked > 0 && asked < l.size && b.Moves != nil {
		l.size = asked
	}
	for _, page := range b.pages {
		l.all = append(l.all, page[:l.size]...)
	}
	l.start = l.startOf(arguments)
	page := l.fill(o.answer())
	o.answer = func() answer { return page }
	return o
}

// numberIn returns 0 for a parameter that is absent or is no number.
func numberIn(arguments *tree.Node, parameter *paging.Parameter) int {
	if parameter == nil {
		return 0
	}
	n, _ := strconv.ParseInt(arguments.At(parameter.Path).Str(), 10, 32)
	return int(n)
}

// startOf returns the index of the first item that is asked for. A cursor that the
// mock did not give asks for the first page.
func (l *leaf) startOf(arguments *tree.Node) int {
	if l.Moves == nil {
		return 0
	}
	position := max(numberIn(arguments, l.Moves)-l.First, 0)
	sent := arguments.At(l.Moves.Path).Plain()
	switch {
	case sent == "":
		return 0
	case l.Moves.Kind == paging.PageNumber:
		return position * l.size
	case l.Moves.Kind == paging.Offset:
		return position
	case l.Key != nil:
		return 1 + slices.IndexFunc(l.all, func(item *tree.Node) bool { return l.keyOf(item).Plain() == sent })
	}
	for number, cursor := range l.cursors {
		if cursor.Plain() == sent {
			return number * l.size
		}
	}
	return 0
}

func (l *leaf) keyOf(item *tree.Node) *tree.Node { return cmp.Or(item.At(l.Key), item) }

func (l *leaf) end() int { return min(l.start+l.size, len(l.all)) }

func (l *leaf) hasMore() bool { return l.end() < len(l.all) }

// positionOf returns the value of the moving parameter that asks for the page at an index.
func (l *leaf) positionOf(index int) *tree.Node {
	switch {
	case l.Moves.Kind == paging.PageNumber:
		return numberNode(l.First + index/l.size)
	case l.Moves.Kind == paging.Offset:
		return numberNode(l.First + index)
	case l.Key != nil:
		return l.keyOf(l.all[index-1])
	}
	return l.cursors[index/l.size]
}

func numberNode(n int) *tree.Node { return tree.Raw(strconv.Itoa(n)) }
