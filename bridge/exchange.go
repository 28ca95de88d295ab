package bridge

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// exchange sends a request with its credentials and reads the answer, within
// the time limits.
func (c *call) exchange(ctx context.Context, t *tool, r *http.Request, isRead bool) (response.Answer, error) {
	detail, started := t.Detail(), time.Now()
	timeout := cmp.Or(c.limits.Timeout, detail.Timeout, DefaultLimits().Timeout)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(timeout, func() { cancel(&timeoutError{"no answer within", timeout}) })
	defer timer.Stop()

	r = r.WithContext(ctx)
	maps.Copy(r.Header, c.trace)
	if r.Header["User-Agent"] == nil {
		r.Header["User-Agent"] = []string{c.options.Name + "/" + c.options.Version}
	}
	token, err := c.set.api.Authorize(r, detail.Security, c.forwarded)
	if err != nil {
		return response.Answer{}, err
	} else if token != "" {
		c.learn(token)
	}

	var answer response.Answer
	last := r
	err = c.set.api.Send(r, isRead, started.Add(timeout), func(resp *http.Response) error {
		answer, last = response.Head(resp), resp.Request
		if !response.IsStream(resp, answer) {
			return answer.Read(resp, resp.StatusCode/100 == 2 && promisesJSON(detail))
		}
		timer.Stop()
		defer c.watch(resp, started, cancel)()
		return c.readStream(resp, detail.Stream, &answer)
	})
	if last.Method != r.Method {
		// After a 303, the write is done whatever became of the GET.
		answer.Notes = append(answer.Notes, "The API took the request and redirected (303) to "+last.URL.EscapedPath()+"; this answer is from there.")
		isRead = true
	}
	if err != nil || answer.Status/100 != 2 && answer.Status != http.StatusNotModified {
		return answer, c.explain(ctx, err, answer, attempt{r, detail, isRead})
	}
	return answer, nil
}

func promisesJSON(detail *catalog.Detail) bool {
	first, _, _ := strings.Cut(detail.Accept, ",")
	return catalog.FormatOf(first) == catalog.JSON
}
