package bridge

import (
	"context"
	"net/http"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// pollLocation follows a 202. The API has accepted the request, so whatever
// goes wrong from here on, the 202 stands as the result.
func (c *call) pollLocation(ctx context.Context, t *tool, origin *http.Request, answer response.Answer) response.Answer {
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
		if note := "Location: " + location.RequestURI(); polled.Header.Get("Location") == "" && err == nil {
			polled.Notes = append(polled.Notes, note)
		}
		if err != nil {
			answer.Notes = append(answer.Notes, "Accepted (HTTP 202), but not seen to finish; its state is at the Location. "+word(err).Error())
			break
		}
		answer = polled
	}
	return answer
}
