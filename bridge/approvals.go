package bridge

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// approvals signs the state that travels with a question, so that any replica
// with the key can check the answer. A state is EXPIRY.NONCE.SUBJECT.SIGNATURE,
// with the subject hashed under the key, since it may hold a secret.
type approvals struct {
	key []byte
	// spent holds each redeemed state until it has expired.
	spent sync.Map
}

func newApprovals(key string) *approvals {
	return &approvals{key: []byte(cmp.Or(key, rand.Text()))}
}

func (a *approvals) hash(purpose, text string) string {
	mac := hmac.New(sha256.New, a.key)
	mac.Write([]byte(purpose + "\n" + text))
	return hex.EncodeToString(mac.Sum(nil))
}

func (a *approvals) issue(subject string) string {
	nonce := rand.Text()
	signed := fmt.Sprintf("%d.%s.%s", time.Now().Add(approvalLife).Unix(), nonce, a.hash(nonce, subject))
	return signed + "." + a.hash("state", signed)
}

// open returns a state's fields, or nil if its signature is not ours.
func (a *approvals) open(state string) []string {
	fields := strings.SplitN(state, ".", 4)
	if len(fields) < 4 || !hmac.Equal([]byte(fields[3]), []byte(a.hash("state", strings.Join(fields[:3], ".")))) {
		return nil
	}
	return fields
}

// redeem reports whether the state is ours, for this subject, fresh and unused.
func (a *approvals) redeem(state, subject string) bool {
	fields := a.open(state)
	if fields == nil || fields[2] != a.hash(fields[1], subject) {
		return false
	}
	expiry, _ := strconv.ParseInt(fields[0], 10, 64)
	left := time.Until(time.Unix(expiry, 0))
	if left <= 0 {
		return false
	}
	_, used := a.spent.LoadOrStore(state, nil)
	if !used {
		time.AfterFunc(left+approvalLife, func() { a.spent.Delete(state) }) // late, in case the clock is set back
	}
	return !used
}

// refuseForgedState is middleware. MCP wants a protocol error, not a result,
// for a state that the server did not issue.
func (b *Bridge) refuseForgedState(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		call, ok := req.(*mcp.CallToolRequest)
		if ok && call.Params.RequestState != "" && b.current.Load().has(call.Params.Name) && b.approvals.open(call.Params.RequestState) == nil {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "nothing was sent: the requestState was altered, or signed with another approval key"}
		}
		return next(ctx, method, req)
	}
}
