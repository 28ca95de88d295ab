package bridge

import (
	"context"
	"net/http"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// pollLocation follows a 202. Running out of time is no failure: the API has
// accepted the request, and the result says where to look.
func (c *call) pollLocation(ctx context.Context, t *tool, origin *http.Request, answer response.Answer) (response.Answer, error) {
	var pace pacer
	for location := origin.URL; answer.Status == http.StatusAccepted; {
		named := answer.Header.Get("Location")
		next, err := location.Parse(named)
		if err != nil || named == "" && location == origin.URL || !catalog.SameOrigin(next, origin.URL) {
			break
		}
		location = next
		c.report("accepted")
		var polled response.Answer
		if err = pace.wait(ctx, answer); err == nil {
			polled, err = c.exchange(ctx, t, &http.Request{Method: http.MethodGet, URL: new(*location), Header: http.Header{"Accept": origin.Header["Accept"]}}, true)
		}
		if err != nil && ctx.Err() != nil {
			answer.Notes = append(answer.Notes, "Accepted (HTTP 202), but not seen to finish; its state is at the Location. "+word(context.Cause(ctx)).Error())
			break
		} else if err != nil {
			return polled, advise(err, "This is from "+location.RequestURI()+". The request itself was accepted (HTTP 202), so check before repeating it.")
		}
		if answer = polled; answer.Header.Get("Location") == "" {
			answer.Notes = append(answer.Notes, "Location: "+location.RequestURI())
		}
	}
	return answer, nil
}
