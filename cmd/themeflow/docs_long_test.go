//go:build unix && long

package main

import (
	"os/exec"
	"testing"
)

func TestDocumentedDownloads(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("the tutorial fetches its data with npm")
	}
	runPages(t, true)
}
