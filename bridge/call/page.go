package call

import (
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Page returns an answer to this call as paging reads it.
func (c *Call) Page(answer *Answer) paging.Page {
	arguments := c.Values.Object()
	arguments.Remove(FieldsArgument, OffsetArgument)
	return paging.Page{Arguments: arguments, URL: c.Request.URL, Header: answer.Header, Body: tree.Read(answer.Body)}
}
