package approve

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"
)

// lifetime is how long a person has to answer.
const lifetime = 5 * time.Minute

// States signs the state that travels with a question, so that any replica
// with the key can check the answer. A state is EXPIRY.NONCE.SUBJECT.SIGNATURE,
// with the subject hashed under the key, since it may hold a secret.
type States struct {
	key []byte
	// spent holds each redeemed state until it has expired.
	spent sync.Map
}

// NewStates signs with the key, or with a random one if that is empty.
func NewStates(key string) *States {
	return &States{key: []byte(cmp.Or(key, rand.Text()))}
}

func (a *States) hash(purpose, text string) string {
	mac := hmac.New(sha256.New, a.key)
	mac.Write([]byte(purpose + "\n" + text))
	return hex.EncodeToString(mac.Sum(nil))
}

func (a *States) issue(subject string) string {
	nonce := rand.Text()
	signed := fmt.Sprintf("%d.%s.%s", time.Now().Add(lifetime).Unix(), nonce, a.hash(nonce, subject))
	return signed + "." + a.hash("state", signed)
}

// open returns a state's fields, or nil if its signature is not ours.
func (a *States) open(state string) []string {
	fields := strings.SplitN(state, ".", 4)
	if len(fields) < 4 || !hmac.Equal([]byte(fields[3]), []byte(a.hash("state", strings.Join(fields[:3], ".")))) {
		return nil
	}
	return fields
}

// redeem reports whether the state is ours, for this subject, fresh and unused.
func (a *States) redeem(state, subject string) bool {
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
		time.AfterFunc(left+lifetime, func() { a.spent.Delete(state) }) // late, in case the clock is set back
	}
	return !used
}

// Issued reports whether a state has our signature.
func (a *States) Issued(state string) bool { return a.open(state) != nil }
