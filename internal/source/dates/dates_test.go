package dates

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/themeflow/themeflow/internal/reason"
)

func Example() {
	column := []Raw{Read("03/04/2020"), Read("25/04/2020"), Read("29 décembre 2011")}
	result, _ := Resolve(column, func(int) Column { return Column{} }, 0)
	fmt.Println(result.Dates)
	// Output: [2020-04-03 2020-04-25 2011-12-29]
}

// settle reads columns of one name, with "|" between values, and writes "-" for no date.
func settle(order Order, columns ...string) string {
	var raw []Raw
	for i, column := range columns {
		for value := range strings.SplitSeq(column, "|") {
			raw = append(raw, In(i, Read(value)))
		}
	}
	return write(raw, order)
}

const needsOrder = "the order is in doubt"

func write(raw []Raw, order Order) string {
	result, err := Resolve(raw, func(i int) Column { return Column{File: strconv.Itoa(i), Name: "date", Origin: spreadsheet} }, order)
	if err != nil {
		if errors.Is(err, reason.AmbiguousDates) || errors.Is(err, reason.MixedDateOrders) || errors.Is(err, reason.WrongDateOrder) {
			return needsOrder + ": " + err.Error()
		}
		return err.Error()
	}
	written := make([]string, len(raw))
	for i, d := range result.Dates {
		if written[i] = d.String(); d.IsZero() != (result.Reasons[i].Detail != "") {
			return "a date and its reason disagree"
		} else if d.IsZero() {
			written[i] = "-"
		}
	}
	return strings.Join(written, "|")
}

func TestSpellings(t *testing.T) {
	for want, spellings := range map[string]string{
		"2020-03-04": `2020-03-04|2020-03-04T23:59:59-11:00|2020-03-04 00:30:00+14:00|2020/3/4|2020.03.04.|20200304|20200304T101500Z|20200304101500|2020030410|43894|43894.99|43894,5|
			1583366399|1583280000.5|1583280000000|1583280000000000|1583280000000000000|1.58328e+09|Wed, 04 Mar 2020 23:10:00 -0800|Wed Mar 04 20:19:24 +0000 2020|04/Mar/2020:13:55:36 -0700|
			4 March 2020|March 4th, 2020 at 5 pm|10.30am, 4 March 2020|04MAR2020|4-Mar-20|Mittwoch, 4. März 2020 10:15 Uhr|4 de marzo de 2020|4 марта 2020 г.|2020. március 4.|2020年3月4日|２０２０年３月４日|2020년 3월 4일|
			2020 Mar 4-9|4-6 March 2020|March 4, 2020, Wednesday,, FINAL EDITION|2020-W10-3|2020W103|2020-064|2020:03:04 10:00:00|D:20200304101500+01'00'|/Date(1583280000000)/|/Date(1583272800000+0300)/|4.III.2020|
			令和2年3月4日|民國109年3月4日|٤ مارس ٢٠٢٠|Wed, 4 Mar 20 23:10 EST|Wednesday, 04-Mar-20 23:10:00 PST|Mar. 4, 2020 5:00 p.m. ET|March 4, '20|2020-03-04/2020-03-09|Mar 4-Apr 2, 2020|4 March AD 2020|Published: 2020-03-04|4` + "\u00a0mars\u00a02020",
		"2020-04-07": "mar., 7 abr. 2020",
		"2020-03":    "2020-03|2020/3|03/2020|3.2020|2020.03|March 2020|2020 Mar-Apr|MAR-APR 2020|Mar-20|202003|2020m3|2020-03-00|2020年3月",
		"2020-04":    "2020-Q2|2020Q2|Q2 2020|2Q2020|2nd quarter 2020|2020-04/2021-02",
		"2019-12-30": "Dec 30-Jan 5, 2020|30 December 2019 - 5 January 2020|30 Dec - 5 Jan 2020|2020-W01",
		"2019-12":    "Dec-Jan 2020|December 2019/January 2020|2019 Dec-2020 Jan|2019 Dec-Jan",
		"2019":       "2019-2020|2019/20|2019–20|Winter 2019/2020|2019-23|2019 to 2021|FY2019|[2019?]|Herbst 2019|令和元年",
		"2011-12":    "2011-12",
		"0079":       "AD 79|79 CE",
		"0044-03-15": "15 March 44 AD",
		"2020":       "2020|2020.0| 2020 |c. 2020|Fall 2020|2020年",
		"1066-10-14": "1066-10-14|14 October 1066|10661014|14/10/1066",
		"0800":       "800|0800",
		"1927-02-06": "-1353888000|-1353888000000",
		"-":          "|n.d.|2021-02-29|31/31/2020|Budget 2020|1990s|March|March 4|12|0|1.58E+09|2020-Q5|10:30|2021-366|2020-2019|4.XIII.2020|2020W100|Vancouver, BC 2020|2020-03-041|192.168.0.1|0001-01-01|9999-12-31",
	} {
		for spelling := range strings.SplitSeq(spellings, "|") {
			if got := settle(0, spelling); got != want {
				t.Errorf("%q: got %s, want %s", spelling, got, want)
			}
		}
	}
}

func TestOneReadingForAColumn(t *testing.T) {
	for _, c := range []struct {
		order   Order
		columns []string
		want    string
	}{
		{0, []string{"03/04/2020|04/25/2020"}, "2020-03-04|2020-04-25"},
		{0, []string{"03.04.2020|05.04.2020"}, "the order may be dmy or mdy"},
		{monthFirst, []string{"03.04.2020|05.04.2020"}, "2020-03-04|2020-05-04"},
		{monthFirst, []string{"03.04.2020|25.04.2020"}, "25/04/2020 cannot be read in the order mdy"},
		{0, []string{"01/01/2020|02/02/2021"}, "2020-01-01|2021-02-02"},
		{0, []string{"25/04/2020|04/25/2020|03/04/2020"}, "two orders"},
		{dayFirst, []string{"25/04/2020|04/25/2020|03/04/2020"}, "2020-04-25|-|2020-04-03"},
		{0, []string{"03/04/2020", "25/04/2020"}, "2020-04-03|2020-04-25"},
		{0, []string{"03/04/2020|04/25/2020", "03/04/2020|25/04/2020"}, "2020-03-04|2020-04-25|2020-04-03|2020-04-25"},
		{0, []string{"04/25/2020", "25/04/2020", "03/04/2020"}, needsOrder},
		{0, []string{"25/12/98|3/4/99|26/1/01"}, "1998-12-25|1999-04-03|2001-01-26"},
		{0, []string{"25/12/25|3/4/41|26/1/60"}, "1925-12-25|1941-04-03|1960-01-26"},
		{0, []string{"20/03/25|20/04/13|20/05/01"}, "the order may be dmy or ymd"},
		{yearFirst, []string{"20/03/25|20/04/13"}, "2020-03-25|2020-04-13"},
		{0, []string{"1790|1905|2021"}, "1790|1905|2021"},
		{0, []string{"1987|43894"}, "1987|2020-03-04"},
		{0, []string{"1987|2500|3000"}, "1905-06-09|1906-11-04|1908-03-18"},
		{0, []string{"25042020|3042020"}, "2020-04-25|2020-04-03"},
		{0, []string{"20200304|20201341|20200305|20200306|20200307"}, "2020-03-04|-|2020-03-05|2020-03-06|2020-03-07"},
		{0, []string{"31536000|1583280000"}, "1971-01-01|2020-03-04"},
		{0, []string{"2019|2020|2020|2021|2021|2201|0202-01-01|1970-01-01|1975"}, "2019|2020|2020|2021|2021|-|-|1970-01-01|1975"},
		{0, []string{"2019|2020|2021|1970-01-01|1900-01-01"}, "2019|2020|2021|-|-"},
		{0, []string{"2010-11|2011-12|2012-13|2013-14"}, "2010|2011|2012|2013"},
		{0, []string{"2010-11|2011-12|2012-01|2012-13"}, "2010-11|2011-12|2012-01|2012"},
		{0, []string{"20200304|20201341|20200305"}, "2020-03-04|-|2020-03-05"},
		{0, []string{"1583280000|1583366400|158345280000"}, "2020-03-04|2020-03-05|1975-01-07"},
		{0, []string{"1904|1911|2008|2010|2013|2016|2017|2017|2019|2022"}, "1904|1911|2008|2010|2013|2016|2017|2017|2019|2022"},
		{0, []string{"1859|1900|1020|2020|2020|2020|2021|2021|2021|2021|2021|2021|2021|2021|2021|2021"}, "1859|-|-|2020|2020|2020|2021|2021|2021|2021|2021|2021|2021|2021|2021|2021"},
		{0, []string{"1859-11-24|2001-03-04|2008-03-04|2013-03-04|2019-03-04"}, "1859-11-24|2001-03-04|2008-03-04|2013-03-04|2019-03-04"},
		{0, []string{"1908-11-24|2001-03-04|2008-03-04|2013-03-04|2019-03-04"}, "-|2001-03-04|2008-03-04|2013-03-04|2019-03-04"},
		{0, []string{"1859-11-24|2011-03-04|2011-03-05|2011-03-06|2011-03-07"}, "-|2011-03-04|2011-03-05|2011-03-06|2011-03-07"},
		{0, []string{"1888|1905|1920|1931|1987"}, "1888|1905|1920|1931|1987"},
	} {
		if got := settle(c.order, c.columns...); got != c.want && (!strings.Contains(c.want, " ") || !strings.Contains(got, c.want)) {
			t.Errorf("%q: got %s, want %s", c.columns, got, c.want)
		}
	}
}

func TestTwoDigitYearsAllRoundTheCentury(t *testing.T) {
	var column []string
	for year := 0; year < 100; year += 2 {
		column = append(column, fmt.Sprintf("25 Mar %02d", year))
	}
	if got := settle(0, strings.Join(column, "|")); !strings.Contains(got, "four-digit years") {
		t.Error(got)
	}
}

func TestParts(t *testing.T) {
	for want, raw := range map[string][]Raw{
		"2020-03-15": {ReadParts("2020", "3", "15"), ReadParts("2020.0", "3.0", "15.0"), ReadParts("20", "März", "15"), ReadWithYear("MAR 15", "2020"), ReadWithYear("15-Mar", "2020"), ReadWithYear("Mar-15", "2020")},
		"2020-10":    {ReadParts("2020", "Q4", ""), ReadWithYear("OCT-DEC", "2020"), ReadWithYear("2020 OCT", "2019")},
		"2020":       {ReadParts("2020", "", "15"), ReadWithYear("FAL", "2020"), ReadWithYear("", "2020")},
		"-":          {ReadParts("2020", "13", "1"), ReadWithYear("2020-02-31", "2020")},
	} {
		for i, r := range raw {
			if got := write([]Raw{r}, 0); got != want {
				t.Errorf("case %d of %s: got %s", i, want, got)
			}
		}
	}
}

func TestPaths(t *testing.T) {
	for paths, want := range map[string]string{
		"d/2020-03-04_flood|d/flood_20200305|d/6 March 2020|d/speech 1987 (2)|d/2020_04 notes|d/notes": "2020-03-04|2020-03-05|2020-03-06|1987|2020-04|-",
		"d/2020/03/04/a|d/2020/May/b|d/2021/c|d/2021/2021-02-03":                                       "2020-03-04|2020-05|2021|2021-02-03",
		"thesis-2024/docs/a|thesis-2024/docs/b_1999":                                                   "-|1999",
		"archive/2020/03/a|archive/2020/03/b":                                                          "2020-03|2020-03",
		"d/doc_1987|d/doc_3412":                                                                        "-|-",
		"d/1990/page_1987|d/1991/page_1988":                                                            "1990|1991",
		"d/25-04-2020|d/03-04-2020":                                                                    "2020-04-25|2020-04-03",
	} {
		var split [][]string
		for path := range strings.SplitSeq(paths, "|") {
			split = append(split, strings.Split(path, "/"))
		}
		found, _ := ReadPaths(t.Context(), split)
		if got := write(found, 0); got != want {
			t.Errorf("%s: got %s, want %s", paths, got, want)
		}
	}
}

// The standard library writes random moments in many layouts and zones, and each must come back on its own day.
func TestColumnsWrittenByTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	layouts := []string{time.RFC3339Nano, time.RFC1123Z, time.RFC1123, time.RFC850, time.RFC822Z, time.ANSIC, time.UnixDate, time.RubyDate, "1/2/2006 3:04 PM", "02.01.2006 15:04", "02/01/06", "20060102", "Monday, January 2, 2006", "2-Jan-2006", "seconds", "milliseconds", "serial"}
	for range 300 {
		layout, start := layouts[random.IntN(len(layouts))], 1930+random.IntN(80)
		var column, want []string
		for range 60 {
			moment := time.Date(start, 1, 1, 0, 0, random.IntN(12*365*86400), 0, time.FixedZone("", 1800*(random.IntN(48)-24)))
			text := moment.Format(layout)
			switch layout {
			case "seconds":
				text, moment = strconv.FormatInt(moment.Unix(), 10), moment.UTC()
			case "milliseconds":
				text, moment = strconv.FormatInt(moment.UnixMilli(), 10), moment.UTC()
			case "serial":
				text, moment = fmt.Sprintf("%.6f", float64(moment.Unix())/86400+25569), moment.UTC()
			}
			column, want = append(column, text), append(want, moment.Format(time.DateOnly))
		}
		for i, got := range strings.Split(settle(0, strings.Join(column, "|")), "|") {
			// Two digits cannot tell 1930 from 2030, which the clock decides.
			if got != want[i] && (strings.Contains(layout, "2006") || !strings.Contains(layout, "06") || len(got) != 10 || got[2:] != want[i][2:]) {
				t.Fatalf("%s from %d: %s was read as %s, not %s", layout, start, column[i], got, want[i])
			}
		}
	}
}

func FuzzDates(f *testing.F) {
	f.Add("Wed, 04 Mar 2020 23:10:00 -0800", "03/04/20", "43894.5")
	f.Add("2020", "Q1", "2020-W10")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		raw, _ := ReadPaths(t.Context(), [][]string{{a, b, c}, {c}})
		raw = append(raw, Read(a), Read(b), Read(c), ReadParts(a, b, c), ReadWithYear(b, a))
		result, _ := Resolve(raw, func(int) Column { return Column{} }, 0)
		for i, d := range result.Dates {
			if d.IsZero() != (result.Reasons[i].Detail != "") || !d.IsZero() && ISO(Read(d.First().String())) != d.First().String() {
				t.Errorf("date %d is %q, with the reason %q", i, d, result.Reasons[i])
			}
		}
	})
}
