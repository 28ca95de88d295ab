package paging_test

import "testing"

func TestPageNumbers(t *testing.T) {
	page := list{"page" + fromOne, "limit" + integer}
	unsaid := list{"page" + integer, "limit" + integer}
	tell(t, map[string]story{
		"until a page is empty": {takes: page, items: "[1,2,3]", pages: pages{
			{body: "[1,2]", next: `{"page":2}`}, {body: "[3]", next: `{"page":3}`}, {body: "[]"},
		}},
		"a capped size is no end": {takes: page, start: `{"limit":100}`, items: "[1,2,3]", pages: pages{
			{body: "[1,2]", headers: list{"X-Total-Count: 3"}, next: `{"limit":100,"page":2}`}, {body: "[3]", headers: list{"X-Total-Count: 3"}},
		}},
		"a total that is the page's length": {takes: page, start: `{"limit":2}`, items: "[1,2,3]", pages: pages{
			{body: `{"total":2,"items":[1,2]}`, next: `{"limit":2,"page":2}`}, {body: `{"total":1,"items":[3]}`, next: `{"limit":2,"page":3}`}, {body: `{"total":0,"items":[]}`},
		}},
		"a true total and a clamped page": {takes: page, start: `{"limit":2}`, items: "[1,2]", pages: pages{
			{body: `{"total":2,"items":[1,2]}`, next: `{"limit":2,"page":2}`}, {body: `{"total":2,"items":[1,2]}`},
		}},
		"a count is no total": {takes: page, pages: pages{{body: `{"count":2,"items":[1,2]}`, next: `{"page":2}`}, {body: `{"count":0,"items":null}`}}},
		"total pages, one of them empty": {takes: page, items: "[1,2]", pages: pages{
			{body: `{"data":[1],"meta":{"total_pages":3}}`, next: `{"page":2}`}, {body: `{"data":[],"meta":{"total_pages":3}}`, next: `{"page":3}`}, {body: `{"data":[2],"meta":{"total_pages":3}}`},
		}},
		"from 0, by the echo": {takes: unsaid, items: "[1,2]", pages: pages{
			{body: `{"content":[1],"number":0,"totalPages":2,"last":false}`, next: `{"page":1}`}, {body: `{"content":[2],"number":1,"totalPages":2,"last":true}`},
		}},
		"from 0, unsaid": {takes: unsaid, items: "[1,2]", pages: pages{{body: "[1]", next: `{"page":1}`}, {body: "[2]", next: `{"page":2}`}, {body: "[]"}}},
		"from 1, unsaid": {takes: unsaid, items: "[1,2]", pages: pages{
			{body: "[1]", next: `{"page":1}`}, {body: "[1]", next: `{"page":2}`}, {body: "[2]", next: `{"page":3}`}, {body: "[]"},
		}},
		"from 1, by the description": {takes: list{"page: type: integer, description: page number (1-based)"}, pages: pages{{body: "[1]", next: `{"page":2}`}}},
		"an index in the path is none": {
			route: "get /issues/{index}/things", start: `{"index":7}`, pages: pages{{body: "[1]"}},
			op: "parameters: [{name: index, in: path, description: index of the issue, schema: {type: integer}}, {name: limit, in: query}]",
		},
		"a page in the path": {
			route: "get /things/page/{page}", requested: "/things/page/1", op: "parameters: [{name: page, in: path, schema: {type: integer}}]",
			start: `{"page":1}`, pages: pages{{body: "[1]", headers: link("/things/page/2"), next: `{"page":2}`}},
		},
		"from the middle": {takes: page, start: `{"page":3,"limit":2}`, pages: pages{{body: `{"total":5,"items":[5]}`}}},
		"X-Next-Page":     {takes: unsaid, pages: pages{{body: "[1]", headers: list{"X-Next-Page: 2"}, next: `{"page":2}`}, {body: "[2]", headers: list{"X-Next-Page: "}}}},
		"a cleaned name":  {takes: list{"page[number]" + fromOne, "page[size]" + integer}, pages: pages{{body: `{"data":[1]}`, next: `{"page_number":2}`}}},
		"as text":         {takes: list{"page: type: string, default: '1'"}, pages: pages{{body: "[1]", next: `{"page":"2"}`}}},
		"an ignored page": {takes: page, fails: "ignore page", items: "[1]", pages: pages{{body: "[1]", next: `{"page":2}`}, {body: "[1]"}}},
		"an ignored page whose items change": {takes: page, fails: "same page again after 2 items", pages: pages{
			{body: `[{"id":1,"at":1},{"id":2,"at":1}]`, next: `{"page":2}`}, {body: `[{"id":1,"at":2},{"id":2,"at":2}]`},
		}},
		"an error with status 200": {takes: page, fails: "an error in place of the list", pages: pages{
			{body: `{"ok":true,"members":[1]}`, next: `{"page":2}`}, {body: `{"ok":false,"error":"ratelimited"}`},
		}},
	})
}

func TestOffsets(t *testing.T) {
	offset := list{"offset" + integer, "limit" + integer}
	tell(t, map[string]story{
		"by what came, not what was asked": {takes: offset, start: `{"limit":9}`, items: "[1,2,3]", pages: pages{
			{body: "[1,2]", next: `{"limit":9,"offset":2}`}, {body: "[3]", next: `{"limit":9,"offset":3}`}, {body: "[]"},
		}},
		"Jira's total": {takes: list{"startAt" + integer}, pages: pages{
			{body: `{"startAt":0,"maxResults":2,"total":3,"issues":[1,2]}`, next: `{"startAt":2}`}, {body: `{"startAt":2,"maxResults":2,"total":3,"issues":[3]}`},
		}},
		"Jira's isLast": {takes: list{"startAt" + integer}, pages: pages{{body: `{"isLast":false,"values":[1]}`, next: `{"startAt":1}`}, {body: `{"isLast":true,"values":[2]}`}}},
		"$skip":         {takes: list{"$skip" + integer}, pages: pages{{body: `{"@odata.count":2,"value":[1]}`, next: `{"skip":1}`}, {body: `{"@odata.count":2,"value":[2]}`}}},
		"SCIM, from 1": {takes: list{"startIndex" + integer}, pages: pages{
			{body: `{"schemas":["s"],"totalResults":3,"startIndex":1,"Resources":[1,2]}`, next: `{"startIndex":3}`}, {body: `{"schemas":["s"],"totalResults":3,"startIndex":3,"Resources":[3]}`},
		}},
		"from 1, unsaid": {takes: offset, items: `[{"id":1},{"id":2},{"id":3}]`, pages: pages{
			{body: `[{"id":1},{"id":2}]`, next: `{"offset":2}`}, {body: `[{"id":2},{"id":3}]`, next: `{"offset":4}`}, {body: "[]"},
		}},
		"a grouped name":     {takes: list{"queryParameters.skip" + integer}, pages: pages{{body: "[1]", next: `{"queryParameters.skip":1}`}}},
		"by its description": {takes: list{"o: type: integer, description: The number of records to skip"}, pages: pages{{body: "[1]", next: `{"o":1}`}}},
		"far short of the total": {takes: offset, fails: "after 1 items, though the API counts 9", pages: pages{
			{body: `{"total":9,"items":[1]}`, next: `{"offset":1}`}, {body: `{"total":9,"items":[]}`},
		}},
		"a total with a hidden item": {takes: offset, pages: pages{{body: `{"total":3,"items":[1,2]}`, next: `{"offset":2}`}, {body: `{"total":3,"items":[]}`}}},
		"an index of pages":          {takes: list{"index: type: integer, default: 1, description: Page index", "size" + integer}, pages: pages{{body: "[1,2]", next: `{"index":2}`}}},
		"a skip of at least 1":       {takes: list{"$skip: type: integer, minimum: 1"}, pages: pages{{body: "[1,2]", next: `{"skip":2}`}}},
		"a range":                    {takes: offset, pages: pages{{body: "[1]", headers: list{"Content-Range: 0-0/1"}}}},
		"an opaque offset":           {takes: list{"offset" + text}, pages: pages{{body: `{"records":[1],"offset":"itr/rec"}`, next: `{"offset":"itr/rec"}`}, {body: `{"records":[2]}`}}},
		"a start that is a day":      {takes: list{"start: type: integer, description: Unix time", "limit" + integer}, pages: pages{{body: "[1]"}}},
		"empty, yet more":            {takes: offset, fails: "cannot move", pages: pages{{body: `{"items":[],"has_more":true}`}}},
	})
}

func TestCursors(t *testing.T) {
	tell(t, map[string]story{
		"Google": {takes: list{"pageToken" + text}, items: "[1,2]", pages: pages{
			{body: `{"kind":"k","nextPageToken":"a"}`, next: `{"pageToken":"a"}`},
			{body: `{"files":[1],"nextPageToken":"b"}`, next: `{"pageToken":"b"}`},
			{body: `{"files":[],"nextPageToken":"c"}`, next: `{"pageToken":"c"}`},
			{body: `{"files":[2],"nextSyncToken":"s"}`},
		}},
		"under a key of the API's own": {takes: list{"resume: type: string, description: Cursor for the next page"}, items: "[1,2]", pages: pages{
			{body: `{"rows":[1],"state":{"resume":"a"}}`, next: `{"resume":"a"}`}, {body: `{"rows":[2],"state":{}}`},
		}},
		"Google, with nothing": {takes: list{"pageToken" + text}, items: "[]", pages: pages{{body: "{}"}}},
		"AWS's Marker": {takes: list{"Marker" + text}, pages: pages{
			{body: `{"Users":[1],"Marker":"a","IsTruncated":true}`, next: `{"Marker":"a"}`}, {body: `{"Users":[2],"Marker":"a","NextMarker":"b"}`, next: `{"Marker":"b"}`}, {body: `{"Users":[3],"Marker":"b"}`},
		}},
		"Kubernetes": {takes: list{"continue" + text, "limit" + integer}, start: `{"limit":1}`, pages: pages{
			{body: `{"metadata":{"continue":"a","resourceVersion":"7"},"items":[1]}`, next: `{"limit":1,"continue":"a"}`}, {body: `{"metadata":{"resourceVersion":"7"},"items":[2]}`},
		}},
		"Kubernetes, one full page": {takes: list{"continue" + text, "limit" + integer}, start: `{"limit":1}`, pages: pages{{body: `{"metadata":{},"items":[1]}`}}},
		"Slack": {takes: list{"cursor" + text}, pages: pages{
			{body: `{"members":[1],"response_metadata":{"next_cursor":"/a="}}`, next: `{"cursor":"/a="}`}, {body: `{"members":[2],"response_metadata":{"next_cursor":""}}`},
		}},
		"digits": {takes: list{"cursor" + integer}, pages: pages{
			{body: `{"ids":[1],"next_cursor":1374004777531007833,"previous_cursor":0}`, next: `{"cursor":1374004777531007833}`}, {body: `{"ids":[2],"next_cursor":0}`},
		}},
		"in a header":    {takes: list{"cursor" + text}, pages: pages{{body: "[1]", headers: list{"X-Next-Cursor: 007"}, next: `{"cursor":"007"}`}, {body: "[2]"}}},
		"under next":     {takes: list{"after" + text, "limit" + integer}, pages: pages{{body: `{"results":[1],"paging":{"next":{"after":"a"}}}`, next: `{"after":"a"}`}, {body: `{"results":[2]}`}}},
		"as the page":    {takes: list{"page" + text}, pages: pages{{body: `{"data":[1],"next_page":"x"}`, next: `{"page":"x"}`}, {body: `{"data":[2],"next_page":null}`}}},
		"a feed's end":   {takes: list{"nextToken" + text}, start: `{"nextToken":"a"}`, pages: pages{{body: `{"events":[],"nextForwardToken":"a","nextBackwardToken":"b"}`}}},
		"a stuck one":    {takes: list{"cursor" + text}, fails: "never end", pages: pages{{body: `{"items":[1],"next_cursor":"a"}`, next: `{"cursor":"a"}`}, {body: `{"items":[2],"next_cursor":"a"}`}}},
		"an unread one":  {takes: list{"cursor" + text, "limit" + integer}, start: `{"limit":1}`, fails: "unclear", pages: pages{{body: `{"items":[1],"resume":"a"}`}}},
		"a declared one": {takes: list{"cursor" + text, "limit" + integer}, op: returns("items: {type: array}, next_cursor: {type: string}"), start: `{"limit":1}`, pages: pages{{body: `{"items":[1]}`}}},
		"a circle": {takes: list{"cursor" + text}, fails: "never end", pages: pages{
			{body: `{"items":[],"next_cursor":"a"}`, next: `{"cursor":"a"}`}, {body: `{"items":[],"next_cursor":"b"}`, next: `{"cursor":"b"}`}, {body: `{"items":[],"next_cursor":"a"}`},
		}},
		"in a POST's body": {
			route: "post /search", op: "x-mcp: {readOnly: true}, requestBody: {content: {application/json: {schema: {properties: {q: {}, start_cursor: {type: string}}}}}}",
			start: `{"q":12345678901234567890}`, pages: pages{{body: `{"results":[1],"next_cursor":"a","has_more":true}`, next: `{"q":12345678901234567890,"start_cursor":"a"}`}},
		},
		"deep in a POST's body": {
			route: "post /search", op: "requestBody: {content: {application/json: {schema: {properties: {pagination: {properties: {limit: {}, cursor: {}}}}}}}}",
			start: `{"pagination":{"limit":1}}`, pages: pages{{body: `{"results":[1],"cursor":"a"}`, next: `{"pagination":{"limit":1,"cursor":"a"}}`}},
		},
	})
}

func TestLastKeys(t *testing.T) {
	stripe := list{"starting_after" + text, "ending_before" + text}
	tell(t, map[string]story{
		"Stripe": {takes: stripe, pages: pages{
			{body: `{"data":[{"id":"a"},{"id":"b"}],"has_more":true,"url":"/v1/things"}`, next: `{"starting_after":"b"}`}, {body: `{"data":[{"id":"c"}],"has_more":false}`},
		}},
		"Stripe, backwards":  {takes: stripe, start: `{"ending_before":"z"}`, pages: pages{{body: `{"data":[{"id":"x"},{"id":"y"}],"has_more":true}`, next: `{"ending_before":"x"}`}}},
		"after, with a flag": {takes: list{"after" + text, "limit" + integer}, pages: pages{{body: `{"data":[{"id":"a"}],"has_more":true}`, next: `{"after":"a"}`}}},
		"digits":             {takes: list{"since_id" + integer}, pages: pages{{body: `[{"id":9007199254740993}]`, next: `{"since_id":9007199254740993}`}, {body: "[]"}}},
		"an inclusive key": {takes: list{"since_id" + integer, "max_id" + integer}, items: `[{"id":3},{"id":2},{"id":1}]`, pages: pages{
			{body: `[{"id":3},{"id":2}]`, next: `{"max_id":2}`}, {body: `[{"id":2},{"id":1}]`, next: `{"max_id":1}`}, {body: `[{"id":1}]`},
		}},
		"the wrong way": {takes: list{"since_id" + integer}, fails: "descend", pages: pages{{body: `[{"id":10},{"id":9}]`}}},
		"no id":         {takes: stripe, fails: "no id", pages: pages{{body: `{"data":[{"name":"a"}],"has_more":true}`}}},
	})
}

func TestLinks(t *testing.T) {
	page := list{"page" + integer, "state" + text}
	cursor := list{"cursor" + text, "api_key" + text}
	tell(t, map[string]story{
		"GitHub": {route: "get /repos/{owner}/{repo}/issues", requested: "/repos/o/r/issues", takes: page, start: `{"state":"all"}`, pages: pages{
			{body: "[1]", headers: link("https://api.github.com/repositories/42/issues?state=all&page=2&after=Y3V"), next: `{"state":"all","page":2}`},
			{body: "[2]", headers: list{`Link: <https://api.github.com/repositories/42/issues?page=1>; rel="prev"`}},
		}},
		"behind a proxy":       {takes: page, pages: pages{{body: "[1]", headers: link("http://backend:3000/v1/things/?page=2"), next: `{"page":2}`}, {body: "[2]"}}},
		"a filter stays":       {takes: page, start: `{"state":"open"}`, pages: pages{{body: "[1]", headers: link("?page=2&state=all"), next: `{"state":"open","page":2}`}}},
		"Django":               {takes: list{"offset" + integer}, pages: pages{{body: `{"count":2,"next":"https://api.test/things?offset=1","results":[1]}`, next: `{"offset":1}`}, {body: `{"count":2,"next":null,"results":[2]}`}}},
		"Django, one page":     {takes: page, pages: pages{{body: `{"count":1,"next":null,"results":[1]}`}}},
		"OData":                {takes: list{"$skipToken" + text, "$skip" + integer}, start: `{"skip":5}`, pages: pages{{body: `{"value":[1],"@odata.nextLink":"things?%24skiptoken=a%2Bb;c"}`, next: `{"skipToken":"a+b;c"}`}}},
		"HAL":                  {takes: page, pages: pages{{body: `{"_embedded":{"things":[1]},"_links":{"next":{"href":"/things?page=2"}}}`, next: `{"page":2}`}}},
		"a list of links":      {takes: page, pages: pages{{body: `{"things":[1],"links":[{"rel":"next","href":"/things?page=2"}]}`, next: `{"page":2}`}}},
		"an unusual position":  {takes: list{"until" + text}, pages: pages{{body: "[1]", headers: link("?until=2020"), next: `{"until":"2020"}`}, {body: "[2]"}}},
		"a link to nothing":    {takes: cursor, pages: pages{{body: "[1]", headers: list{`Link: </things?cursor=a>; rel="next"; results="false"`}}}},
		"a declared secret":    {takes: cursor, pages: pages{{body: "[1]", headers: link("?cursor=a&api_key=SECRET"), next: `{"cursor":"a"}`}}},
		"an undeclared secret": {takes: cursor, pages: pages{{body: "[1]", headers: link("?cursor=a&access_token=SECRET"), next: `{"cursor":"a"}`}}},
		"links that stop early": {takes: page, pages: pages{
			{body: "[1]", headers: append(link("?page=2"), "X-Total-Count: 3"), next: `{"page":2}`},
			{body: "[2]", headers: list{"X-Total-Count: 3"}, next: `{"page":3}`}, {body: "[3]", headers: list{"X-Total-Count: 3"}},
		}},
		"links that never stop": {takes: page, pages: pages{
			{body: "[]", headers: link("?page=2"), next: `{"page":2}`}, {body: "[]", headers: link("?page=3"), next: `{"page":3}`}, {body: "[]", headers: link("?page=4")},
		}},
		"another route":   {takes: page, fails: "another route", pages: pages{{body: "[1]", headers: link("https://else.test/users?page=2&key=SECRET")}}},
		"another owner":   {route: "get /teams/{id}/things", requested: "/teams/1/things", takes: page, fails: "another route", pages: pages{{body: "[1]", headers: link("/teams/2/things?page=2")}}},
		"another scheme":  {takes: page, fails: "not an HTTP URL", pages: pages{{body: "[1]", headers: link("file:///things?page=2")}}},
		"cannot be sent":  {takes: page, fails: `"$skiptoken"`, items: "[1]", pages: pages{{body: `{"value":[1],"nextLink":"/things?$skiptoken=SECRET"}`}}},
		"to the same one": {takes: page, start: `{"page":2}`, fails: "never end", pages: pages{{body: "[1]", headers: link("?page=2")}}},
	})
}

func TestItemsAndSinglePages(t *testing.T) {
	tell(t, map[string]story{
		"no paging":                 {items: "[1.10,2]", pages: pages{{body: "[1.10,2]"}}},
		"no body":                   {items: "[]", pages: pages{{}}},
		"a known name":              {items: "[2]", pages: pages{{body: `{"tags":[1],"items":[2]}`}}},
		"the route's name":          {items: "[2]", pages: pages{{body: `{"users":[1],"things":[2]}`}}},
		"below a wrapper":           {items: "[2]", pages: pages{{body: `{"errors":[],"data":{"users":[2]}}`}}},
		"an invoice's total":        {items: "[1]", pages: pages{{body: `{"total":500,"lines":[1]}`}}},
		"a part of the tool's name": {fails: "o or b", pages: pages{{body: `{"o":[1],"b":[2]}`}}},
		"two lists":                 {fails: "a or b", pages: pages{{body: `{"a":[1],"b":[2]}`}}},
		"not JSON":                  {fails: "not JSON", pages: pages{{headers: list{"Content-Type: text/xml"}}}},
		"no list":                   {fails: "no list", pages: pages{{body: `{"id":1}`}}},
		"a larger total":            {fails: "there is more", pages: pages{{body: `{"total":5,"items":[1]}`}}},
		"a flag":                    {fails: "there is more", pages: pages{{body: `{"tree":[1],"truncated":true}`}}},
		"a token":                   {fails: "nextPageToken", pages: pages{{body: `{"items":[1],"nextPageToken":"SECRET"}`}}},
		"only a size":               {takes: list{"limit: type: integer, default: 2"}, fails: "full at 2", pages: pages{{body: "[1,2]"}}},
		"only a size, short":        {takes: list{"limit: type: integer, default: 2"}, pages: pages{{body: "[1]"}}},
	})
}

func TestSettingsOverrule(t *testing.T) {
	tell(t, map[string]story{
		"off":   {takes: list{"page" + fromOne}, op: "x-mcp: {paging: {off: true}}", pages: pages{{body: "[1]", headers: link("?page=2")}}},
		"items": {op: "x-mcp: {paging: {items: b}}", items: "[2]", pages: pages{{body: `{"a":[1],"b":[2]}`}}},
		"page":  {takes: list{"sheet" + integer, "offset" + integer}, op: "x-mcp: {paging: {page: sheet, first: 1}}", pages: pages{{body: "[1]", next: `{"sheet":2}`}}},
		"cursor": {takes: list{"at" + text}, op: "x-mcp: {paging: {cursor: at, next: state.resume}}", pages: pages{
			{body: `{"items":[1],"state":{"resume":"a"},"next_cursor":"no"}`, next: `{"at":"a"}`}, {body: `{"items":[2]}`},
		}},
		"header": {takes: list{"at" + text}, op: "x-mcp: {paging: {cursor: at, nextHeader: Resume}}", pages: pages{{body: "[1]", headers: list{"Resume: a"}, next: `{"at":"a"}`}, {body: "[2]"}}},
		"last": {takes: list{"at" + text}, op: "x-mcp: {paging: {cursor: at, last: key.name, more: again}}", pages: pages{
			{body: `{"items":[{"key":{"name":"a"}}],"again":true}`, next: `{"at":"a"}`}, {body: `{"items":[{"key":{"name":"b"}}],"again":false}`},
		}},
		"Azure": {takes: list{"$skiptoken" + text}, op: "x-ms-pageable: {nextLinkName: onward, itemName: b}", items: "[2]", pages: pages{
			{body: `{"a":[1],"b":[2],"onward":"/things?$skiptoken=a"}`, next: `{"skiptoken":"a"}`}, {body: `{"b":[]}`},
		}},
		"total": {takes: list{"offset" + integer}, op: "x-mcp: {paging: {total: all}}", pages: pages{{body: `{"items":[1],"all":1}`}}},
	})
}
