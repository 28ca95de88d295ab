package sample

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"net/mail"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// texts returns strings worth trying, the most natural first.
func texts(parts []*tree.Node, at place) []*tree.Node {
	least, most := count(parts, "minLength", 0), count(parts, "maxLength", maxCount)
	word, mark := []rune(cmp.Or(at.name, "text")), ""
	if at.variant > 0 {
		mark = strconv.Itoa(at.variant + 1)
	}
	word = word[:max(0, min(len(word), most-len(mark)))]
	pad := func(text string) string { return text + strings.Repeat("x", max(0, least-len([]rune(text)))) }
	tries := formatted(first(parts, "format").Str(), at.variant, least)
	if at.hint.Kind() == tree.Number { // an example that YAML read as a number
		tries = append(tries, at.hint.Str())
	}
	tries = append(tries, pad(string(word)+mark))
	for _, s := range parts {
		for _, text := range spellings(s.Get("pattern").Str(), at.variant, least, most) {
			tries = append(tries, pad(text))
		}
	}
	nodes := make([]*tree.Node, len(tries))
	for i, text := range tries {
		nodes[i] = tree.Text(text)
	}
	return nodes
}

// formatted returns strings of a format. Hosts and addresses are those that
// are reserved for documentation.
func formatted(format string, variant, least int) []string {
	n := strconv.Itoa(variant + 1)
	day := time.Date(2026, time.January, 15+variant, 9, 30, variant%60, 0, time.UTC)
	word := "sample" + n + strings.Repeat("x", least)
	switch format {
	case "date-time", "datetime":
		return []string{day.Format(time.RFC3339), day.Format("2006-01-02T15:04:05.000Z"), day.Format("2006-01-02T15:04:05-07:00")}
	case "date":
		return []string{day.Format(time.DateOnly)}
	case "time":
		return []string{day.Format("15:04:05Z"), day.Format(time.TimeOnly)}
	case "duration":
		return []string{"PT" + n + "S"}
	case "uuid", "guid":
		return []string{fmt.Sprintf("123e4567-e89b-42d3-a456-%012d", variant+1)}
	case "email", "idn-email":
		return []string{word + "@example.com", n + "@a.test"}
	case "uri", "url", "iri", "uri-reference", "iri-reference", "uri-template":
		return []string{"https://example.com/" + word, "http://example.com/" + word, "urn:a:" + n}
	case "hostname", "idn-hostname":
		return []string{word + ".example.com"}
	case "ipv4":
		return []string{"192.0.2." + strconv.Itoa(variant%254+1)}
	case "ipv6":
		return []string{"2001:db8::" + n}
	case "byte", "base64":
		return []string{base64.StdEncoding.EncodeToString([]byte(word)), base64.StdEncoding.EncodeToString([]byte(word[:least*3/4]))}
	case "json-pointer":
		return []string{"/" + word}
	case "int32", "int64", "uint32", "uint64", "decimal", "relative-json-pointer":
		return []string{n}
	}
	return nil
}

// hasFormat checks the formats that typed clients parse.
func hasFormat(v *tree.Node, format string) bool {
	text := v.Str()
	if v.Kind() == tree.Number && format == "int32" {
		n, _ := strconv.ParseFloat(text, 64)
		return n >= math.MinInt32 && n <= math.MaxInt32
	}
	if v.Kind() != tree.String {
		return true
	}
	var err error
	switch format {
	case "date-time":
		_, err = time.Parse(time.RFC3339, text)
	case "date":
		_, err = time.Parse(time.DateOnly, text)
	case "time":
		_, err = time.Parse("15:04:05Z07:00", text)
	case "byte":
		_, err = base64.StdEncoding.DecodeString(text)
	case "duration":
		return strings.HasPrefix(text, "P")
	case "json-pointer":
		return text == "" || text[0] == '/'
	case "uuid":
		return matches(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`, text)
	case "hostname":
		return matches(`^(?i)[a-z0-9]([a-z0-9.-]*[a-z0-9])?$`, text)
	case "email":
		address, err := mail.ParseAddress(text)
		return err == nil && address.Address == text
	case "uri", "uri-reference":
		u, err := url.Parse(text)
		return err == nil && (u.IsAbs() || format != "uri")
	case "ipv4", "ipv6":
		address, err := netip.ParseAddr(text)
		return err == nil && address.Is4() == (format == "ipv4")
	}
	return err == nil
}
