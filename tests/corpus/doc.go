// Package corpus serves and calls real documents. Its tests need the build tag
// "external"; -short takes a small seeded sample.
package corpus
