package job

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const onlyAccepted = "The work was only accepted (HTTP 202)"

// followLocation polls a 202's Location while the answer stays 202. Running out
// of time is no failure: the API has accepted the request, and says where to look.
func (j *job) followLocation(ctx context.Context) (*call.Answer, error) {
	if j.first.Status != http.StatusAccepted {
		return j.first, nil
	}
	last, location := j.first, j.locationOf(j.first, j.origin.Request.URL)
	if location == nil {
		last.Notef("%s, and may not be done yet.", onlyAccepted)
		return last, nil
	}
	for {
		j.origin.Caller.Report("accepted")
		polled, err := j.poll(ctx, j.get(location), last)
		if err != nil && ctx.Err() != nil {
			last.Partial = last != j.first
			last.Notef("%s, and not seen to finish; its state is at the Location. Timeout: %v", onlyAccepted, context.Cause(ctx))
			j.keepAcceptance(last)
			return last, nil
		}
		if err != nil {
			last = cmp.Or(polled, &call.Answer{Status: last.Status})
			j.keepAcceptance(last)
			return last, call.Advise(err, "This is from "+location.RequestURI()+". The request itself was accepted (HTTP 202), so check before repeating it.")
		}
		last = polled
		if last.Status != http.StatusAccepted {
			last.Notef("%s. This answer is from %s, and may show it unfinished.", onlyAccepted, location.EscapedPath())
			j.keepAcceptance(last)
			return last, nil
		}
		location = cmp.Or(j.locationOf(last, location), location)
	}
}

// locationOf returns nil unless the answer names a place on the request's origin.
func (j *job) locationOf(answer *call.Answer, base *url.URL) *url.URL {
	named := answer.Header.Get("Location")
	location, err := base.Parse(named)
	if err != nil || named == "" || !catalog.SameOrigin(location, j.origin.Request.URL) {
		return nil
	}
	return location
}

// get returns a poll that comes with its request, since no tool describes it.
func (j *job) get(location *url.URL) *call.Call {
	c := j.origin.Child(call.AsPoll, j.origin.Name, nil)
	c.Tool = j.origin.Tool
	c.Request = &http.Request{Method: http.MethodGet, URL: location, Header: http.Header{"Accept": j.origin.Request.Header["Accept"]}}
	return c
}
