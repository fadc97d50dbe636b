package reports

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/table"
)

const (
	// mostInspectedPeriods is the most rows of volume over time.
	mostInspectedPeriods = 30
	excerptLength        = 70
)

// An Inspection shows what an archive holds, before anything is fitted.
type Inspection struct {
	corpus.Summary
	Files        []source.File    `json:"files"`
	FirstArticle inspectedArticle `json:"first_article"`
	Volume       []periodVolume   `json:"volume"`
	// SkipReasons, and each list below it, has the commonest first.
	SkipReasons  []SkipReason         `json:"skip_reasons"`
	KeptWords    []wordCount          `json:"kept_words"`
	KeptPhrases  []wordCount          `json:"kept_phrases"`
	RemovedWords []corpus.Removed     `json:"removed_words"`
	Boilerplate  []corpus.Boilerplate `json:"boilerplate"`
	// ColumnsLabel introduces the other columns in a terminal, where it can say what they are for.
	ColumnsLabel string `json:"-"`
}

type inspectedArticle struct {
	ID    string        `json:"id"`
	Date  calendar.Date `json:"date"`
	Title string        `json:"title"`
	Text  string        `json:"text"`
}

type periodVolume struct {
	Period   string `json:"period"`
	Articles int    `json:"articles"`
	Words    int64  `json:"words"`
}

type wordCount struct {
	Word  string `json:"word"`
	Count int64  `json:"count"`
}

// Inspect describes an archive, with at most limit entries in each list of words.
func Inspect(a *corpus.Archive, limit int) (*Inspection, error) {
	infos, errInfos := a.Infos()
	vocabulary, errVocabulary := a.Vocabulary()
	skipped, errSkipped := a.Skipped()
	files, errFiles := a.Files()
	first, errFirst := a.Article(0)
	if err := cmp.Or(errInfos, errVocabulary, errSkipped, errFiles, errFirst); err != nil {
		return nil, err
	}
	s := &Inspection{
		Summary:      a.Summary(),
		Files:        files,
		FirstArticle: inspectedArticle{first.ID, first.Date, startOf(first.Title), startOf(first.Text)},
		Volume:       volumeOverTime(infos, a.Summary()),
		SkipReasons:  SkipReasons(skipped),
		KeptWords:    []wordCount{},
		KeptPhrases:  []wordCount{},
		RemovedWords: []corpus.Removed{},
		Boilerplate:  append([]corpus.Boilerplate{}, vocabulary.Boilerplate()...),
	}
	s.Boilerplate = s.Boilerplate[:min(limit, len(s.Boilerplate))]
	for term := range int32(vocabulary.Len()) {
		list := &s.KeptWords
		if len(vocabulary.Parts(term)) > 1 {
			list = &s.KeptPhrases
		}
		if len(*list) < limit {
			*list = append(*list, wordCount{vocabulary.Word(term), vocabulary.Count(term)})
		}
	}
	// The limit is for each reason, or stop words would crowd out the rest.
	listed := map[string]int{}
	for _, removed := range vocabulary.Removed() {
		listed[removed.Reason]++
		if listed[removed.Reason] <= limit {
			s.RemovedWords = append(s.RemovedWords, removed)
		}
	}
	return s, nil
}

func startOf(text string) string {
	return display.Clip(strings.Join(strings.Fields(fmt.Sprintf("%.*s", 10*excerptLength, text)), " "), excerptLength)
}

// volumeOverTime uses the shortest period that gives few enough rows and that every date fits in.
func volumeOverTime(infos []corpus.Info, s corpus.Summary) []periodVolume {
	period := calendar.Period{Unit: calendar.Day, Count: 1}
	rows := func() int { return period.Index(s.Last.Last()) - period.Index(s.First) + 1 }
	tooFine := func(info corpus.Info) bool {
		return info.Date.Day == 0 && period.Unit < calendar.Month || info.Date.Month == 0 && period.Unit < calendar.Year
	}
	for period.Unit < calendar.Year && (rows() > mostInspectedPeriods || slices.ContainsFunc(infos, tooFine)) {
		period.Unit++
	}
	for _, years := range []int{5, 10, 50, 100, 500} {
		if rows() > mostInspectedPeriods {
			period.Count = years
		}
	}
	volume, first := make([]periodVolume, rows()), period.Index(s.First)
	for i := range volume {
		volume[i].Period = period.Label(first + i)
	}
	for _, info := range infos {
		row := &volume[period.Index(info.Date)-first]
		row.Articles++
		row.Words += int64(info.Words)
	}
	return volume
}

// Write prints the inspection. CSV is one table, with a row for each cell of the terminal's tables.
func (s *Inspection) Write(w io.Writer, format table.Format) error {
	if format == table.JSON {
		return table.WriteJSON(w, s)
	}
	if format != table.CSV {
		return writeInTerminal(w, s.tables())
	}
	cells := &table.Table{Columns: []string{"table", "item", "measure", "value"}}
	for _, t := range s.tables() {
		for _, row := range t.Rows {
			for j := 1; j < len(row); j++ {
				cells.Rows = append(cells.Rows, []table.Cell{table.Text(t.Title), row[0], table.Text(t.Columns[j]), row[j]})
			}
		}
	}
	return cells.Write(w, format)
}

func (s *Inspection) tables() []*table.Table {
	type skipRow struct {
		Reason  string
		Records int
		File    string `name:"first file"`
		Record  int    `name:"first record"`
	}
	var skipped []skipRow
	for _, r := range s.SkipReasons {
		skipped = append(skipped, skipRow{Reason: r.Reason, Records: r.Records, File: r.First.File, Record: r.First.Record})
	}
	type boilerplateRow struct {
		Words    string
		Articles float64 `as:"percent"`
	}
	var boilerplate []boilerplateRow
	for _, b := range s.Boilerplate {
		boilerplate = append(boilerplate, boilerplateRow{Words: startOf(b.Text), Articles: b.Share})
	}
	phrases := table.Of(s.KeptPhrases)
	phrases.Columns[0] = "phrase"
	first := s.FirstArticle
	return []*table.Table{
		table.Of([]struct{ Item, Value any }{
			{"records", s.Records}, {"articles", s.Articles}, {"skipped", s.Skipped}, {"duplicates", s.Duplicates},
			{"words", s.Words}, {"terms", s.Terms}, {"phrases", s.Phrases},
			{"first", s.First}, {"last", s.Last}, {"language", s.Language},
		}).Titled("Archive"),
		s.filesTable().Titled("Files and columns"),
		table.Of([]struct{ Part, Value any }{{"id", first.ID}, {"date", first.Date}, {"title", first.Title}, {"text", first.Text}}).Titled("First article"),
		table.Of(s.Volume).Titled("Volume"),
		table.Of(skipped).Titled("Skipped"),
		table.Of(s.KeptWords).Titled("Commonest words kept"),
		phrases.Titled("Commonest phrases"),
		table.Of(s.RemovedWords).Titled("Commonest words removed"),
		table.Of(boilerplate).Titled("Boilerplate"),
	}
}

// filesTable has a row for the files that were read in each way.
func (s *Inspection) filesTable() *table.Table {
	type row struct {
		File, Format          string
		Records               int
		Text, Date, Title, ID string
		files                 int
	}
	var rows []row
	position := map[row]int{}
	for _, file := range s.Files {
		c := file.Columns
		way := row{Format: file.Format, Text: strings.Join(c.Text, " + "), Date: c.Date, Title: c.Title, ID: c.ID}
		at, seen := position[way]
		if !seen {
			at = len(rows)
			position[way] = at
			way.File = file.Path
			rows = append(rows, way)
		}
		rows[at].files++
		rows[at].Records += file.Records
	}
	for i := range rows {
		if rows[i].files > 1 {
			rows[i].File += fmt.Sprintf(" and %d more", rows[i].files-1)
		}
	}
	t := table.Of(rows)
	if len(s.Columns) > 0 {
		t.Notes = []string{cmp.Or(s.ColumnsLabel, "Other columns") + ": " + strings.Join(s.Columns, ", ")}
	}
	return t
}
