// Package soak makes many mixed calls through the real binary to an API that
// fails in every way: make soak. It needs Linux, for /proc.
//
// Calls are reads, writes, streams, jobs, compounds, scripts and bad arguments, 48 at
// a time. Callers cancel, and over HTTP also reset their connections. The API spoils
// one answer in five: it resets, stalls, drips, cuts bodies short, misstates lengths,
// types and encodings, and sends 429 and 5xx. It also echoes its key. No client can
// tell that plain text was cut if its length is missing, so the API does that only
// to JSON and streams. The flags -calls and -seed vary a run.
package soak
