package paging

import (
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/words"
)

// A vocabulary is a set of names or words, as fold spells them.
type vocabulary map[string]bool

func newVocabulary(list string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(list) {
		v[word] = true
	}
	return v
}

// hasWordOf reports whether any word of a name or a text is in the vocabulary.
func (v vocabulary) hasWordOf(text string) bool {
	return slices.ContainsFunc(words.Split(text), func(word string) bool { return v[strings.ToLower(word)] })
}

// fold keeps a name's letters and digits in lower case, so that page[size],
// page_size and PageSize are one name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z':
			return r - 'A' + 'a'
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		}
		return -1
	}, name)
}

// foldHeader also drops the prefixes that mark a header as a vendor's.
func foldHeader(name string) string {
	name = strings.ToLower(name)
	for _, prefix := range []string{"x-", "ms-", "wp-", "amz-", "opc-", "pagination-", "paging-"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return fold(name)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// The names of parameters. A doubtful one counts only if its description, or a
// page size beside it, shows that it is meant for paging.
var (
	pageNames   = newVocabulary("page pagenumber pagenum pageno pagenr pageindex pageidx currentpage startpage pagepage resultpage")
	offsetNames = newVocabulary(`offset skip startat startindex pageoffset skipcount startrow startrecord startposition firstresult
		resultoffset recordoffset rowoffset itemoffset pagestart pageskip startoffset fromindex skiprecords startnum`)
	sizeNames = newVocabulary(`limit pagesize perpage maxresults maxitems maxrecords pagelimit top take rows maxrows itemsperpage
		hitsperpage resultsperpage recordsperpage rowsperpage pagelen pagelength maxpagesize maxkeys maxcount maxitemcount batchsize
		maxreturn pagemaxresults maxentries rowcount numresults count size max num first`)
	cursorNames = newVocabulary(`cursor pagetoken nexttoken nextpagetoken continue continuation continuationtoken skiptoken marker
		nextmarker pagemarker pagecursor paginationtoken paginationkey pagingtoken nextcursor startcursor aftercursor pageafter pagekey
		nextpage nextpagekey nextpageid scrollid scrolltoken bookmark searchafter starttoken startingtoken pageinfo cursormark exclusivestartkey
		paginationid batchtoken`)
	lastKeyNames = newVocabulary("startingafter startafter afterid idafter sinceid maxid lastid startafterid")

	doubtfulPages   = newVocabulary("p pg")
	doubtfulOffsets = newVocabulary("start from index position begin")
	doubtfulCursors = newVocabulary("after next token start from position since startkey startid nextid")

	// positionWords mark a parameter that a link or an answer may move, though its
	// name alone does not make an operation a paged one.
	positionWords = newVocabulary(`after before since until from start starting ending max min last next cursor page offset skip
		marker seek position older newer continuation`)
	pagingWords = newVocabulary("page pages paging paged pagination paginate paginated paginating cursor offset skip continuation")
	timeWords   = newVocabulary("date time timestamp datetime epoch utc timezone seconds milliseconds minutes hours days year iso")
	// groupWords begin a name only to say where the parameter belongs.
	groupWords = newVocabulary("pagination paging paginate filter options query parameters params search criteria request")
	// holderNames are those of object arguments that hold paging parameters.
	holderNames = newVocabulary("page paging pagination pageable pageinfo pagerequest options query params")

	credentialNames = newVocabulary("key token accesstoken oauthtoken authtoken apitoken privatetoken jwt sig clientid appid appkey")
	credentialWords = newVocabulary("secret password signature auth authorization credential apikey")
)

// The names of an answer's fields and headers.
var (
	moreNames = newVocabulary(`hasmore more hasnext hasnextpage hasmoreitems hasmoreresults hasmorepages hasmoredata moreresults moreitems
		morerecords moreavailable moredataavailable moreresultsavailable moreitemsincollection istruncated`)
	lastNames  = newVocabulary("islast last lastpage islastpage endofstream endofrecords")
	totalNames = newVocabulary(`total totalcount totalitems totalresults totalrecords totalelements totalentries totalsize totalrows totalhits
		totalitemcount totalresultcount totalrecordcount totalnumberofrecords totalobjects odatacount numfound nbhits itemstotal`)
	// A count may be that of one page, so it can show that there is more, but not the end.
	countNames      = newVocabulary("count itemcount resultcount recordcount")
	totalPagesNames = newVocabulary("totalpages pagecount pages numpages nbpages numberofpages totalpagecount pagestotal lastpage")
	remainingNames  = newVocabulary("remainingitemcount remainingcount")
	linkNames       = newVocabulary(`next nextlink nexturl nexturi nexthref nextpage nextpageurl nextpageuri nextpagelink nextpagepath
		odatanextlink nextrecordsurl hydranext nextresults`)
	addressNames = newVocabulary("href url uri link")
	// tokenNames are those of cursors that do not say "next".
	tokenNames = newVocabulary(`continue continuation continuationtoken endcursor aftercursor cursor marker pagetoken paginationtoken
		pagingtoken paginationkey skiptoken scrollid scrolltoken bookmark lastevaluatedkey`)
	tokenWords    = newVocabulary("token cursor marker continuation key id page offset start after batch")
	backwardWords = newVocabulary("prev previous before first sync backward")

	// envelopeNames are those of objects that describe the page, and hold no items.
	envelopeNames = newVocabulary(`meta metadata pagination paging pageinfo pager page pages links link responsemetadata cursor cursors next
		nextpage info pagemeta pagemetadata searchmetadata resultinfo resultset additionaldata hydraview navigation pagedetails`)
	listNames = newVocabulary(`items data results value values records entries hits resources content elements list objects rows
		edges nodes docs documents result collection hydramember member entry entities`)
	// asideNames are those of arrays that stand beside the items.
	asideNames = newVocabulary(`links link errors warnings included includes facets schemas unreachable sort sorts filters aggregations
		unreachablelocations failedlocations unprocessedkeys failures columns metadata`)
)
