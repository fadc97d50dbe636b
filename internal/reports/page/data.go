package page

import (
	"math"
	"strconv"

	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// These types are the page's JSON. script/types.js describes their fields, and expects no nil slice.

type report struct {
	Title         string          `json:"title"`
	Language      string          `json:"language"`
	Range         string          `json:"range"`
	Lede          sentence        `json:"lede"`
	Totals        []fact          `json:"totals"`
	PeriodName    string          `json:"periodName"`
	Measure       lifecycle.Basis `json:"measure,omitzero"`
	Zoomed        bool            `json:"zoomed,omitempty"`
	CurveNotes    []string        `json:"curveNotes"`
	Correction    string          `json:"correction,omitempty"`
	Periods       []period        `json:"periods"`
	Ticks         [][]chart.Tick  `json:"ticks"`
	Themes        []theme         `json:"themes"`
	Families      []family        `json:"families"`
	Successors    map[int]int32   `json:"successors"`
	StreamReach   int             `json:"streamReach"`
	Findings      []finding       `json:"findings"`
	Eras          []era           `json:"eras"`
	Flow          flow            `json:"flow"`
	Emerging      []subject       `json:"emerging"`
	GroupColumn   string          `json:"groupColumn"`
	GroupCount    int             `json:"groupCount"`
	GroupsOverlap bool            `json:"groupsOverlap,omitempty"`
	Groups        []group         `json:"groups"`
	Codebook      *codebook       `json:"codebook,omitempty"`
	About         about           `json:"about"`
	NoQuotes      bool            `json:"noQuotes"`

	Tallies []tally  `json:"tallies"`
	Served  *serving `json:"served,omitempty"`
}

type fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// A periodRange includes both its ends.
type periodRange struct {
	From int `json:"from"`
	To   int `json:"to"`
}

type level struct {
	periodRange
	Share rounded `json:"share"`
	Name  string  `json:"name"`
}

type period struct {
	Label    string  `json:"label"`
	Name     string  `json:"name"`
	Start    string  `json:"start"`
	First    string  `json:"first"`
	Last     string  `json:"last"`
	Articles rounded `json:"articles"`
	Words    rounded `json:"words"`
	Partial  bool    `json:"partial"`
}

type theme struct {
	Number     int           `json:"number"`
	Name       string        `json:"name"`
	Labels     []string      `json:"labels"`
	Colour     int           `json:"colour"`
	Share      rounded       `json:"share"`
	Story      sentence      `json:"story"`
	Facts      []fact        `json:"facts"`
	Kind       topics.Kind   `json:"kind"`
	Weaknesses []string      `json:"weaknesses"`
	Words      []string      `json:"words"`
	Weights    series        `json:"weights"`
	Curve      curve         `json:"curve"`
	Peak       int           `json:"peak"`
	ClearPeak  *level        `json:"clearPeak"`
	OwnCurve   *curve        `json:"ownCurve,omitempty"`
	Trend      string        `json:"trend"`
	Change     rounded       `json:"change"`
	Thirds     string        `json:"thirds"`
	Bursts     []periodRange `json:"bursts"`
	Eras       []wording     `json:"eras"`
	Together   []relation    `json:"together"`
	Next       []relation    `json:"next"`
	Keywords   *keywordUses  `json:"keywords,omitempty"`
}

type curve struct {
	Share      series `json:"share"`
	Low        series `json:"low"`
	High       series `json:"high"`
	Absolute   series `json:"absolute"`
	Normalized series `json:"normalized"`
	OffScale   []int  `json:"offScale"`
	Corrected  bool   `json:"corrected,omitempty"`
}

type wording struct {
	Label    string   `json:"label"`
	Words    []string `json:"words"`
	Entering []string `json:"entering"`
	Leaving  []string `json:"leaving"`
}

type relation struct {
	Theme    int     `json:"theme"`
	Articles int     `json:"articles"`
	Lift     rounded `json:"lift"`
}

type finding struct {
	Kind     string       `json:"kind"`
	Sentence sentence     `json:"sentence"`
	Href     string       `json:"href"`
	Evidence string       `json:"evidence"`
	Theme    int          `json:"theme"`
	Shaded   *periodRange `json:"stretch"`
	Levels   []level      `json:"levels,omitempty"`
	Focus    periodRange  `json:"focus"`
	Group    *int         `json:"group,omitempty"`

	size float64 // orders the findings of one kind
}

type era struct {
	Label  string `json:"label"`
	Themes []int  `json:"themes"`
	Peaks  []int  `json:"peaks"`
}

type flow struct {
	Intervals   []string     `json:"intervals"`
	Spans       []span       `json:"spans"`
	Transitions []transition `json:"transitions"`
	Events      []event      `json:"events"`
	AllSpans    int          `json:"allSpans"`
}

type subject struct {
	Name  string   `json:"name"`
	Words []string `json:"words"`
	Note  string   `json:"note"`
}

type span struct {
	subject
	Number   int      `json:"number"`
	Interval int      `json:"interval"`
	Thread   int      `json:"thread"`
	Lane     int      `json:"lane"`
	Theme    int      `json:"theme"`
	Share    rounded  `json:"share"`
	Main     bool     `json:"main"`
	Events   []string `json:"events"`
}

type transition struct {
	Source int     `json:"source"`
	Target int     `json:"target"`
	Weight rounded `json:"weight"`
	Bridge bool    `json:"bridge"`
}

type event struct {
	Kind     string   `json:"kind"`
	Sentence sentence `json:"sentence"`
	Span     int      `json:"span"`
}

type group struct {
	Name     string       `json:"name"`
	Articles rounded      `json:"articles"`
	Era      bool         `json:"era,omitempty"`
	Shares   []groupShare `json:"shares"`
	Curves   []curve      `json:"curves"`
}

type groupShare struct {
	Share rounded `json:"share"`
	Low   rounded `json:"low"`
	High  rounded `json:"high"`
	Lean  int     `json:"lean"`
	Rank  int     `json:"rank"`
}

type about struct {
	Methods    string   `json:"methods"`
	References []string `json:"references"`
	Warnings   []string `json:"warnings"`
	Tables     []table  `json:"tables"`
}

type table struct {
	Title   string     `json:"title"`
	Note    string     `json:"note"`
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}

// A rounded number is written with four digits, or whole if it has more. NaN is written as null.
type rounded float64

func (r rounded) MarshalJSON() ([]byte, error) { return r.appendTo(nil), nil }

func (r rounded) appendTo(text []byte) []byte {
	switch value := float64(r); {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return append(text, "null"...)
	case math.Abs(value) >= 1000:
		return strconv.AppendFloat(text, value, 'f', 0, 64)
	default:
		return strconv.AppendFloat(text, value, 'g', 4, 64)
	}
}

// A series is a list of rounded numbers, written in one call.
type series []float64

func (s series) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, 8*len(s)), '[')
	for i, value := range s {
		if i > 0 {
			text = append(text, ',')
		}
		text = rounded(value).appendTo(text)
	}
	return append(text, ']'), nil
}

// each converts the items of a list. The result is never nil.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// first returns at most n items of a list. The result is never nil.
func first[T any](n int, items []T) []T {
	return append([]T{}, items[:min(n, len(items))]...)
}
