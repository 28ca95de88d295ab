package call

import (
	"cmp"

	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Page returns an answer to this call as paging reads it.
func (c *Call) Page(answer *Answer) paging.Page {
	arguments := c.Values.Object()
	arguments.Remove(FieldsArgument, OffsetArgument)
	page := paging.Page{Arguments: arguments, URL: c.Request.URL, Header: answer.Header}
	switch {
	case answer.Form == JSON:
		page.Body = tree.Raw(answer.Body)
	case answer.Body != "":
		// Text must not pass for an empty page.
		page.Body = cmp.Or(tree.Read(answer.Body), tree.Text("text"))
	}
	return page
}
