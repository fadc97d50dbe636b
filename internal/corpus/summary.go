package corpus

import (
	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/origin"
)

// Summary says what was read. Records is always Articles plus Skipped.
type Summary struct {
	Records  int   `json:"records"`
	Articles int   `json:"articles"`
	Skipped  int   `json:"skipped"`
	Words    int64 `json:"words"`
	// Duplicates counts the articles that repeat, or nearly repeat, another.
	Duplicates int           `json:"duplicates"`
	Terms      int           `json:"terms"`
	Phrases    int           `json:"phrases"`
	First      calendar.Date `json:"first"`
	Last       calendar.Date `json:"last"`
	// Language is an ISO 639 code, such as "en".
	Language string `json:"language"`
	// Columns names the articles' fields, in the order in which they first appear.
	Columns []string `json:"columns"`
	// Lists names those that were read as lists.
	Lists    []string `json:"lists,omitempty"`
	Warnings []string `json:"warnings"`
}

// Skipped is a record that gave no article, with the reason.
type Skipped = origin.Skipped
