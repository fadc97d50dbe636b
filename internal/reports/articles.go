package reports

import (
	"context"
	"io"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/study"
)

type article struct {
	ID, Date, Title string  // As read; the date is ISO, as precise as its source
	Words           int32   // Its length
	Theme           int32   // The theme that fits it best; 0 if no word is known, if that theme was dropped, or if the model learnt codes and `none` fits best
	Share           float64 // The part of its words that lies in passages of that theme
	Coverage        float64 // The part that lies in passages of any theme
	Reprint         bool    // Whether it repeats, or nearly repeats, an earlier article
	Others          []string
}

type passage struct {
	ID, Date   string  // The article
	Theme      int32   // Never 0: the background has no rows
	Start, End int32   // Unicode code points from 0, `end` exclusive, in the article's content: its title, two newlines and its text, or whichever of the two it has
	Words      int32   // Its length. Trends count these words and no others.
	Confidence float64 // The theme's mean posterior probability over the passage's terms
	Evidence   float64 // A term's mean log-odds, in nats, for the theme against the best [other account](method.md) of the passage
}

// The decimal places of a passage's scores, and of an article's shares.
const scorePlaces, sharePlaces = 4, 6

// WriteArticles streams two CSV tables in one pass: a row for each article, and a row for each passage.
func WriteArticles(ctx context.Context, articles, passages io.Writer, s *study.Study) error {
	infos, err := s.Archive.Infos()
	if err != nil {
		return err
	}
	fields := s.Archive.Summary().Columns
	columnOf := make(map[string]int, len(fields))
	for i, name := range fields {
		columnOf[name] = i
	}
	task := progress.Start(ctx, "Writing tables", int64(s.Archive.Blocks()))
	defer task.Done()

	var spare parallel.Spares[blockRows]
	write := func(rows *blockRows) error {
		defer spare.Put(rows)
		if _, err := articles.Write(rows.articles.CSV); err != nil {
			return err
		}
		_, err := passages.Write(rows.passages.CSV)
		return err
	}
	var headers blockRows
	headers.articles.CSV = table.CSVHeader(withInputColumns(table.Columns[article](), fields))
	headers.passages.CSV = table.CSVHeader(table.Columns[passage]())
	if err := write(&headers); err != nil {
		return err
	}
	return parallel.Ordered(ctx, s.Archive.Blocks(), func(_, block int) (*blockRows, error) {
		defer task.Add(1)
		heads, err := s.Archive.ReadHeads(block)
		first, _ := s.Archive.BlockRange(block)
		rows := spare.Get()
		rows.articles.CSV, rows.passages.CSV = rows.articles.CSV[:0], rows.passages.CSV[:0]
		start := sort.Search(len(s.Labels.Passages), func(i int) bool { return int(s.Labels.Passages[i].Article) >= first })
		rows.pending = s.Labels.Passages[start:]
		others := make([]string, len(fields))
		for i, head := range heads {
			clear(others)
			for _, field := range head.Fields {
				others[columnOf[field.Name]] = field.Value
			}
			rows.add(first+i, head, infos[first+i], s.Labels.Articles[first+i].Theme, others)
		}
		return rows, err
	}, write)
}

// blockRows are the rows of one block of the archive.
type blockRows struct {
	pending  []topics.Passage // of the articles not yet added
	articles table.Lines[article]
	passages table.Lines[passage]
	date     calendar.Date
	written  string
}

func (r *blockRows) add(number int, head corpus.Article, info corpus.Info, theme int32, others []string) {
	if head.Date != r.date { // articles come by date
		r.date, r.written = head.Date, head.Date.String()
	}
	date := r.written
	var own, covered int32
	for ; len(r.pending) > 0 && int(r.pending[0].Article) == number; r.pending = r.pending[1:] {
		p := r.pending[0]
		r.passages.Add(passage{
			ID: head.ID, Date: date, Theme: p.Theme, Start: p.Start, End: p.End, Words: p.Words,
			Confidence: rounded(float64(p.Confidence), scorePlaces), Evidence: rounded(float64(p.Evidence), scorePlaces),
		})
		covered += p.Words
		if p.Theme == theme {
			own += p.Words
		}
	}
	share := func(words int32) float64 { return rounded(float64(words)/float64(max(1, info.Words)), sharePlaces) }
	r.articles.Add(article{
		ID: head.ID, Date: date, Title: head.Title, Words: info.Words, Reprint: int(info.Original) != number,
		Theme: theme, Share: share(own), Coverage: share(covered), Others: others,
	})
}

// rounded adds 0 to turn -0 into 0.
func rounded(x float64, places int) float64 {
	return math.Round(x*math.Pow10(places))/math.Pow10(places) + 0 // adding 0 turns -0 into 0
}

// withInputColumns gives the prefix input_ to a name that is one of ours. Letter
// case does not tell names apart, since Stata and SQL ignore it.
func withInputColumns(ours, theirs []string) []string {
	taken := map[string]bool{}
	for _, name := range slices.Concat(ours, theirs) {
		taken[strings.ToLower(name)] = true
	}
	columns := slices.Clone(ours)
	for _, name := range theirs {
		if name == "" || slices.Contains(ours, strings.ToLower(name)) {
			name = "input_" + name
			for taken[strings.ToLower(name)] {
				name = "input_" + name
			}
			taken[strings.ToLower(name)] = true
		}
		columns = append(columns, name)
	}
	return columns
}
