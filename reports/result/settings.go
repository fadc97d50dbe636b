package result

import (
	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/reports/figure"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/coding"
)

// Settings are all that shapes a result but its input. A field that is left zero is chosen from the archive.
//
// Which articles count, and which of their words:
//
//	Read.From, Read.To     Date      the first and last date to keep
//	Read.Where             []string  COLUMN=VALUE or COLUMN!=VALUE
//	Read.DropDuplicates    bool      skip reprints and near-duplicates
//	Read.Language          string    an ISO 639 code or an English name
//	Read.StopWords         []string  further words and phrases to leave out
//	Read.KeepWords         []string  words and phrases to keep, however common or rare
//	Read.MinCount          int       the fewest articles that a term is in
//	Read.MaxShare          float64   the largest share of the articles that a term is in
//	Read.MaxTerms          int       the most terms
//	Read.NoPhrases         bool      seek no phrases
//	Read.KeepBoilerplate   bool      seek no boilerplate
//
// How files are read. These have no effect on a sequence of articles:
//
//	Read.Text              []string  the columns that hold the text
//	Read.Date              string    the column of dates
//	Read.Title, Read.ID    string    the columns of titles and ids
//	Read.DateOrder         string    dmy, mdy or ymd, for dates such as 03/04/2020
//	Read.DaysSince         string    1900, 1960 or 1970, for dates that are counts of days
//	Read.Encoding          string    that of text files, such as latin1
//	Read.Metadata          string    the path of a table that describes the documents
//	Read.Stdin             io.Reader what "-" reads, if not os.Stdin
//
// Further columns:
//
//	Joins                  []Join    tables whose columns the articles get
//
// The themes:
//
//	Topics.K               int         their number, with those from keywords
//	Topics.Keywords        []Keywords  themes that come first, in this order
//	Topics.Seed            uint64      the seed of the fit
//	Topics.Textbook        bool        use the method as it was published
//	Refits                 int         further fits, which measure how often each theme recurs
//	Excerpt                string      what the text is, if it is only parts of articles; [Zoom] sets it
//
// Coded examples, from which a run learns its themes. No later call can change these:
//
//	Codes.Sources          []string    the paths of tables, or else the names of the input's columns
//	Codes.Rows             []CodedRow  further examples
//	Codes.Random           bool        the coded text was drawn at random, and corrects the trends
//
// Curves, the evolution graph and the report:
//
//	Cycles.Period          PeriodLength    the step of the curves
//	Cycles.Window          int             the periods in a sliding window
//	Cycles.Group           string          the column whose values are compared
//	Cycles.Cluster         string          the column whose values, not the articles, are the independent units
//	Cycles.Measure         "articles"      shares of articles, by each one's own theme, rather than of words
//	Graph.Interval         PeriodLength    the step of the graph
//	Graph.Overlap          float64         the part of the next interval that each takes in, up to 0.9
//	Graph.Threshold        float64         the largest distance of a transition, in nats
//	Output.Title           string          the report's heading
//	Output.NoQuotes        bool            leave the articles' text, titles and ids out of the report
//	Output.Figures         []FigureFormat  the formats in which to write figures
type Settings = store.Settings

// An Adjust is a func(*Settings) that changes the settings of an earlier result. It may be nil.
// Each call says what it may change, and refuses any other change.
type Adjust = store.Adjust

// Keywords ask for a theme: Keywords{Name: "Energy", Words: []string{"oil", "natural gas"}}.
type Keywords = topics.Keywords

// A CodedRow is one coder's answer, as a row of the table in docs/codebook.md:
//
//	ID          string  the article's; without it, Text is sought in every article
//	Start, End  int     a passage, in code points of the article's content
//	Text        string  a passage as quoted; with neither it nor offsets, the row codes the whole article
//	Code        string  "none" for text about no theme
type CodedRow = coding.Row

// A Join adds a table's columns to the articles: Join{File: "regions.csv", On: []string{"country"}}.
// A key is a column, "id" or "year", or "country=iso3" where the table has another heading for it.
// The result keeps the rows, and fills in its other fields. Append a Join to Settings.Joins to
// add a table or read it again, and delete one to take its columns out.
type Join = corpus.Join

// A FigureFormat is "svg", "pdf" or "png".
type FigureFormat = figure.Format

// A PeriodLength is a length of time, as [ParsePeriod] gives it.
type PeriodLength = calendar.Period

// ParsePeriod reads day, week, month, quarter, year, decade, or a multiple such as "5y" or "2 weeks".
func ParsePeriod(text string) (PeriodLength, error) { return calendar.ParsePeriod(text) }
