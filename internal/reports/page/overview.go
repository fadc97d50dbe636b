package page

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

func (b *builder) report() *report {
	summary := b.summary
	const mostYearsWithMonths = 3
	unit := calendar.Month
	if summary.Last.Year-summary.First.Year > mostYearsWithMonths || summary.First.Month == 0 || summary.Last.Month == 0 {
		unit = calendar.Year
	}
	changes := b.study.Changes()
	r := &report{
		Title:    display.Clip(cmp.Or(b.options.Title, capitalised(b.study.Options.Excerpt), archiveName(b.files)), longestName),
		Language: summary.Language,
		Range:    chart.RangeName(chart.Coarsened(summary.First, unit), chart.Coarsened(summary.Last, unit)),
		Totals: []fact{
			{"Articles", display.Number(summary.Articles)},
			{"Words", display.Number(summary.Words)},
			{"Themes", display.Number(len(b.Lines))},
			b.coverage(),
		},
		PeriodName:    chart.PeriodName(b.Options.Period),
		Measure:       b.Options.Measure,
		Zoomed:        b.study.Options.Excerpt != "",
		CurveNotes:    b.curveNotes(),
		Correction:    b.correctionNote(),
		Ticks:         b.Axis.Ticks(),
		Themes:        b.themes(),
		Families:      b.families(),
		Successors:    b.successors(),
		StreamReach:   b.StreamReach(),
		Findings:      b.findings(changes),
		Eras:          b.eras(),
		Flow:          b.flow(),
		Emerging:      b.emerging(),
		GroupColumn:   display.Clip(b.Options.Group, longestName),
		GroupCount:    len(b.AllGroups),
		GroupsOverlap: b.GroupsOverlap(),
		Groups:        b.groups(),
		Codebook:      b.codebook(),
		About:         b.about(),
		NoQuotes:      b.options.NoQuotes,
	}
	r.Tallies = b.tallies()
	r.Lede = b.lede(changes)
	if b.study.Options.Excerpt != "" {
		r.Lede = say("{} {}", chart.ExcerptNote(b.study), r.Lede)
	}
	for i, p := range b.Periods {
		r.Periods = append(r.Periods, period{
			Label: p.Label, Name: b.periodName(i), Start: b.startName(i), First: p.First.String(), Last: p.Last.String(),
			Articles: rounded(b.Volumes[i].Articles), Words: rounded(b.Volumes[i].Words), Partial: p.Partial,
		})
	}
	return r
}

// archiveName is the name of the one input file, or of the folder that holds them all.
func archiveName(files []source.File) string {
	name := path.Base(commonFolder(files))
	if len(files) == 1 && files[0].Format != origin.Program {
		name = filepath.Base(files[0].Path)
		for _, suffix := range []string{".gz", ".zst"} {
			name = strings.TrimSuffix(name, suffix)
		}
	}
	if name = strings.TrimSuffix(name, path.Ext(name)); strings.Trim(name, "./-") == "" {
		return "The archive"
	}
	return name
}

// commonFolder is the longest start of all the files' paths that ends in a slash.
func commonFolder(files []source.File) (folder string) {
	onDisk := slices.DeleteFunc(slices.Clone(files), func(f source.File) bool { return f.Format == origin.Program })
	for i, file := range onDisk {
		name := filepath.ToSlash(file.Path)
		if i == 0 {
			folder, _ = path.Split(name)
		}
		for !strings.HasPrefix(name, folder) {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
	}
	return folder
}

func (b *builder) weak(line *chart.Line) bool { return b.study.Diagnoses[line.Position].Weak() }

// lede says what the archive is about, and what changed.
func (b *builder) lede(changes []lifecycle.Change) sentence {
	lines := b.BySize()
	if !slices.ContainsFunc(lines, func(line *chart.Line) bool { return line.Cycle.Share > 0 }) {
		return say("No passage of the archive is about any of the themes.")
	}
	subjects := slices.DeleteFunc(slices.Clone(lines), func(line *chart.Line) bool { return line.Kind != topics.Subject })
	if len(subjects) == 0 {
		return say("Every theme of the archive is one of formula or of a stray language.")
	}
	const mostNamed = 3
	largest := first(mostNamed, subjects)
	aside := ""
	if !slices.Equal(largest, first(mostNamed, lines)) {
		aside = ", formula and stray languages aside"
	}
	share := 0.0
	for _, line := range largest {
		share += line.Cycle.Share
	}
	lede := say("The largest themes are {}, with {} between them{}.",
		listed(each(largest, themeName)), b.ofAll(percent(share)), aside)
	if len(largest) == 1 {
		lede = say("The one theme is {}, with {}{}.", themeName(largest[0]), b.ofAll(percent(share)), aside)
	}
	lede = append(lede, b.weakCautions(largest)...)
	return lede.add(b.largestChanges(changes)...)
}

// weakCautions names the weak ones among some themes, since a name in a sentence has no mark.
func (b *builder) weakCautions(lines []*chart.Line) (cautions sentence) {
	var codes, others []piece
	for _, line := range lines {
		if b.weak(line) && line.Examples > 0 {
			codes = append(codes, themeName(line))
		} else if b.weak(line) {
			others = append(others, themeName(line))
		}
	}
	if len(codes) > 0 {
		cautions = say(" Read {} with care: the model has not been shown to agree well with the coders there.", listed(codes))
	}
	if len(others) > 0 {
		cautions = say("{} Read {} with care: a weak theme may not be one subject, or not the one that its name suggests.", cautions, listed(others))
	}
	return cautions
}

// largestChanges gives the first two findings in brief. It claims no rank for them,
// since a weak theme, a thin time, or a curve that its words do not bear out may change more.
func (b *builder) largestChanges(changes []lifecycle.Change) sentence {
	clauses := each(slices.DeleteFunc(first(2, changes), lifecycle.Change.Minor), func(c lifecycle.Change) sentence {
		return say("{} {}", themeName(b.Line(c.Theme)), b.briefClause(c))
	})
	switch len(clauses) {
	case 0:
		return nil
	case 1:
		return say(" Among the largest changes, {}.", clauses[0])
	}
	return say(" Among the largest changes, {}, and {}.", clauses[0], clauses[1])
}

func (b *builder) curveNotes() []string {
	notes := paragraph{}
	asked := b.study.Cycles
	why := "are too many to draw"
	if asked.Correction != nil && asked.Correction.Sparse {
		why = "have too little coded text"
	}
	notes.sayIf(asked != b.Result, "The tables are by %s. Their %s %s, so the charts are by %s. "+
		"The findings are the tables’, so a stated share can stand above the curve.",
		chart.PeriodName(asked.Options.Period), display.Count(len(asked.Periods), "period"), why, chart.PeriodName(b.Options.Period))
	notes.sayIf(b.Options.Window > 1, "Each point is taken over a window of %d periods, except in the charts of the findings.", b.Options.Window)
	notes.sayIf(b.Options.Measure == lifecycle.OfArticles, "Each article counts once, for the theme that fits it best.")
	notes.sayIf(b.Clustering != nil && b.Correction == nil, "Intervals take the values of %s as the independent units.", display.Clip(b.Options.Cluster, longestName))
	notes.sayIf(b.Spread > 0,
		"An article dated more coarsely than the period (there are %s) is spread over the periods that it may lie in.",
		display.Number(b.Spread))
	return notes
}

// eras cuts the periods that have articles into a few equal runs, and lists the themes that stand out in each.
func (b *builder) eras() []era {
	const mostEras = 7
	var filled []int
	for period, volume := range b.Volumes {
		if volume.Words > 0 {
			filled = append(filled, period)
		}
	}
	eras := []era{}
	courses := each(b.Lines, func(line chart.Line) *lifecycle.Course { return b.Course(line.Number) })
	for run := range slices.Chunk(filled, (len(filled)+mostEras-1)/mostEras) {
		if e := b.era(lifecycle.Stretch{From: run[0], To: run[len(run)-1]}, courses); len(e.Themes) > 0 {
			eras = append(eras, e)
		}
	}
	return eras
}

func (b *builder) era(s lifecycle.Stretch, courses []*lifecycle.Course) era {
	const mostThemes, leastRatio = 4, 1.25
	excess := make([]float64, len(b.Lines))
	var marking []*chart.Line
	for _, line := range b.Stack {
		stage, c := courses[line.Position].Over(s), line.Events
		changes := len(c.Phases) > 1 || c.Trend.Direction != lifecycle.NoTrend
		sure := stage.Low > c.Share || !c.Corrected && !b.Thin(s)
		excess[line.Position] = stage.Share - c.Share
		if changes && sure && line.Kind == topics.Subject && stage.Share > leastRatio*c.Share {
			marking = append(marking, line)
		}
	}
	slices.SortStableFunc(marking, func(x, y *chart.Line) int { return cmp.Compare(excess[y.Position], excess[x.Position]) })
	marking = first(mostThemes, marking)
	return era{
		Label:  b.rangeName(s),
		Themes: each(marking, func(line *chart.Line) int { return line.Number }),
		Peaks:  each(marking, func(line *chart.Line) int { return strongestPeriod(line, s) }),
	}
}

// strongestPeriod is the period of a range in which a theme has the most words.
func strongestPeriod(line *chart.Line, s lifecycle.Stretch) int {
	return highestPeriod(s, func(period int) float64 { return line.Points[period].Words })
}
