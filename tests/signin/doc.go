// Package signin tests logins, the token store and key commands through the binary.
package signin
