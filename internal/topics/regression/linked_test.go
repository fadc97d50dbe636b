package regression

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
)

func TestGroupsOfOtherTimesAreSetAside(t *testing.T) {
	random, units := rand.New(rand.NewPCG(1, 1)), int32(0)
	group := func(name string, from, to int) (rows []Row) {
		for day := 365 * from; day < 365*to; day += 30 {
			units++
			date := calendar.FromDayNumber(day + 100)
			rows = append(rows, Row{Date: date, Share: random.Float64(), Weight: 1, Unit: units, Values: []string{name}})
		}
		return rows
	}
	year, err := calendar.ParsePeriod("year")
	if err != nil {
		t.Fatal(err)
	}
	ask := func(rows []Row, reference string) (*Answer, error) {
		return Test(rows, Question{Period: year, Covariates: []Covariate{{Column: "venue", Reference: reference}}})
	}
	// A and C never meet, but both meet B. The largest group meets none, and D and E only each other.
	linked := append(append(group("A", 40, 50), group("B", 47, 55)...), group("C", 53, 60)...)
	apart := append(append(group("largest", 1, 30), group("D", 70, 73)...), group("E", 70, 72)...)
	all := append(apart, linked...)

	want, err := ask(linked, "")
	if err != nil || want.Aside != nil {
		t.Fatal(want, err)
	}
	got, err := ask(all, "")
	if err != nil {
		t.Fatal(err)
	}
	if aside := []Aside{{"venue", []string{"largest", "D", "E"}, len(apart)}}; !reflect.DeepEqual(got.Aside, aside) {
		t.Errorf("set aside %v, want %v", got.Aside, aside)
	}
	if len(got.Effects) != 2 || !reflect.DeepEqual(got.Effects, want.Effects) || got.Articles != len(linked) {
		t.Errorf("%v, want %v", got.Effects, want.Effects)
	}
	if got, err := ask(all, "e"); err != nil || got.Effects[0].Group != "D" {
		t.Errorf("against E: %v, %v", got, err)
	}
	if _, err := ask(all, "largest"); err == nil || !strings.Contains(err.Error(), `"largest" shares no period`) {
		t.Errorf("against a group that meets none: %v", err)
	}
	if _, err := ask(append(group("A", 1, 5), group("B", 9, 12)...), ""); err == nil || !strings.Contains(err.Error(), "no period holds two") {
		t.Errorf("groups that follow one another: %v", err)
	}
}

func TestAStrayDateLeversNoLine(t *testing.T) {
	rows := []Row{{Date: calendar.Date{Year: 1799}, Stray: true, Share: 1, Weight: 1}}
	for i := range 200 {
		share := 0.01*float64(i/20) + 0.1*float64(i%2) // a point a year
		rows = append(rows, Row{Date: calendar.Date{Year: int16(1999 + i/20)}, Share: share, Weight: 1, Unit: int32(i + 1)})
	}
	a, err := Test(rows, Question{Period: calendar.Period{Unit: calendar.Year, Count: 1}})
	if err != nil || a.Strays != 1 || math.Abs(a.Effects[0].Estimate-0.01) > 1e-5 {
		t.Errorf("%+v, %v", a, err)
	}
}
