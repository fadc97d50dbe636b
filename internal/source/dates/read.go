package dates

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
)

// maxLength is the longest value, in bytes, that may be a date.
const maxLength = 160

// Read reads one value. It gives the zero Raw for what is no date.
func Read(s string) Raw {
	s = strings.TrimSpace(s)
	if s == "" || len(s) > maxLength {
		return Raw{}
	}
	if r, ok := readISO(s); ok {
		return r
	}
	if r, ok := readNumber(s); ok {
		if isSmall(r.value) {
			return Raw{}
		}
		return r
	}
	if r, ok := readCoded(s); ok {
		return r
	}
	var t tokens
	t.scan(s)
	r, isSolar := readSolar(s, &t)
	if !isSolar {
		r = t.date()
	}
	if !r.IsZero() {
		r.clock = t.clock
	}
	return r
}

// IsDate reports whether a value can be read as a date.
func IsDate(s string) bool { return !Read(s).IsZero() }

// IsPlain reports whether a value is a date without a column's name to say so. Of bare numbers, only years and 20200304 are.
func IsPlain(s string) bool {
	const longest = 48 // bytes
	if len(s) > longest {
		return false
	}
	r := Read(s)
	return !r.IsZero() && (!IsNumber(r) || Year(r) != 0)
}

// IsWritten reports whether a value is a date and more than a bare number.
func IsWritten(s string) bool {
	r := Read(s)
	return !r.IsZero() && !IsNumber(r)
}

// ReadParts reads a date from a year and what the record has beside it: a month
// and a day, or in place of the month a date without its year, such as "MAR 15".
func ReadParts(year, month, day string) Raw {
	y, ok := wholeNumber(year)
	if !ok {
		return Read(year)
	}
	var t tokens
	t.scan(strings.TrimSuffix(month, ".0") + " " + strings.TrimSuffix(day, ".0"))
	if t.unknown > 0 && t.month == 0 {
		written := day + " " + month + " " + year
		var whole tokens
		whole.scan(written)
		if r, isSolar := readSolar(written, &whole); isSolar {
			return r
		}
	}
	numbers := t.numbers[:]
	m := t.month
	switch {
	case t.quarter:
		m, numbers = 3*numbers[0].value-2, numbers[len(numbers)-1:]
	case m == 0 && strings.ContainsAny(month, digits):
		m, numbers = numbers[0].value, numbers[1:]
	}
	d := numbers[0].value
	if m == 0 || numbers[0].digits > 2 {
		d = 0
	}
	if y < 100 && len(strings.TrimSpace(year)) <= 2 {
		return short(y, m, d)
	}
	return ymd(y, m, d)
}

// ReadWithYear reads a date that may lack its year or be missing, in a record that also has a year.
func ReadWithYear(date, year string) Raw {
	r := Read(date)
	if r.kind != shortMonth && !r.IsZero() || year == "" {
		return r
	}
	if strings.ContainsAny(date, digits) {
		var t tokens
		if t.scan(date); t.month == 0 || t.year() >= 0 {
			return Raw{}
		}
	}
	return ReadParts(year, date, "")
}

const digits = "0123456789"

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// wholeNumber reads 2020 and 2020.0.
func wholeNumber(s string) (int, bool) {
	n, err := strconv.ParseUint(strings.TrimSuffix(strings.TrimSpace(s), ".0"), 10, 16)
	return int(n), err == nil
}

// readISO is the quick way for 2020-03-04 with anything but a digit after it.
func readISO(s string) (Raw, bool) {
	if len(s) < 10 || s[4] != '-' || s[7] != '-' || len(s) > 10 && isDigit(s[10]) {
		return Raw{}, false
	}
	n := 0
	for _, i := range [...]int{0, 1, 2, 3, 5, 6, 8, 9} {
		if !isDigit(s[i]) {
			return Raw{}, false
		}
		n = 10*n + int(s[i]-'0')
	}
	if year := n / 10000; (isBuddhist(year) || isPersian(year)) && len(s) > 10 && s[10] == ' ' {
		return Raw{}, false // an era's mark may follow
	}
	r := ymd(n/10000, n/100%100, n%100)
	if !r.IsZero() {
		r.clock = hashClock(s[10:])
	}
	return r, true
}

// hashClock tells times of day apart. Midnight is the same as no time.
func hashClock(s string) (hash uint16) {
	for i := len(s) - 1; i >= 0; i-- {
		if isDigit(s[i]) {
			hash = 31*hash + uint16(s[i]-'0')
		}
	}
	return hash
}

// readNumber reads a bare number. Its fraction, a serial's time of day, is dropped.
func readNumber(s string) (Raw, bool) {
	whole, fraction, _ := strings.Cut(strings.Replace(s, ",", ".", 1), ".")
	n, err := strconv.ParseInt(whole, 10, 64)
	switch {
	case err != nil:
		return Raw{}, false
	case strings.ContainsAny(fraction, "eE"):
		// A spreadsheet shows a long number as 1.58E+09, and the day is lost with the digits.
		x, err := strconv.ParseFloat(s, 64)
		if err != nil || strings.IndexAny(fraction, "eE") < 5 || math.Abs(x) > math.MaxInt64/2 {
			return Raw{}, err == nil
		}
		n, fraction = int64(x), ""
	case strings.Trim(fraction, digits) != "", // 3.4.2020
		len(whole) <= 2 && len(fraction) == 4,                                        // 03.2020
		len(whole) == 4 && len(fraction) == 2 && fraction > "00" && fraction <= "12": // 2020.03
		return Raw{}, false
	}
	return Raw{value: n, kind: number, clock: hashClock(fraction)}, true
}

// year is the position of the first number that can only be a year, or -1.
func (t *tokens) year() int {
	return slices.IndexFunc(t.numbers[:t.count], func(n numeral) bool { return n.digits == 4 || n.digits == 3 && n.value > 99 })
}

// date puts the tokens together.
func (t *tokens) date() Raw {
	n, at := t.numbers, t.year()
	switch {
	case t.count == 0 || t.leading > maxLeading:
		return Raw{}
	case t.beforeChrist && t.unknown == 0:
		return Raw{kind: beforeChrist}
	case n[0].digits == 8 && t.leading == 0:
		return compact(int64(n[0].value), 8)
	case t.month != 0:
		return t.namedDate()
	case t.count == 4 && at == 0 && n[2].digits == 4 && t.unknown == 0: // 2019-11/2020-02
		return ymd(n[0].value, n[1].value, 0)
	case t.count >= 3 && at == 0 && !t.week:
		if n[1].value == 0 && n[2].value != 0 {
			return Raw{}
		}
		return ymd(n[0].value, n[1].value, n[2].value)
	case t.count >= 3 && n[0].digits <= 2 && n[1].digits <= 2 && (at == 2 || n[2].digits == 2 && t.leading <= 1 && !t.era):
		return validTriple(n[0].value, n[1].value, n[2].value, t.separator)
	case at < 0 || at > 1 || t.unknown > 0:
		return Raw{}
	}
	year, other := n[at].value, n[1-at]
	yearThenNumber := t.count == 2 && at == 0
	switch {
	case t.count == 1:
		return ymd(year, 0, 0)
	case t.week && other.digits == 3: // 2020W101
		return weekDate(year, other.value/10, other.value%10)
	case t.week:
		return weekDate(year, other.value, max(n[2].value, 1))
	case yearThenNumber && other.digits == 4 && other.value >= year && other.value < year+100:
		return ymd(year, 0, 0)
	case yearThenNumber && other.digits == 2 && !t.quarter && other.value == (year+1)%100:
		return pack(twoYears, year, other.value, 0)
	case yearThenNumber && other.digits == 2 && !isMonth(other.value) &&
		other.value > year%100 && other.value <= year%100+10: // 1914-18
		return ymd(year, 0, 0)
	case t.count > 2 || other.value == 0 && at == 1 || other.digits > 2:
		return Raw{}
	case t.quarter:
		return ymd(year, 3*other.value-2, 0)
	}
	return ymd(year, other.value, 0)
}

// namedDate reads a date whose month is a word. Of a range, it takes the start.
func (t *tokens) namedDate() Raw {
	n, at := t.numbers, t.year()
	switch {
	case at == 0 && n[1].digits <= 2 && (t.dayFollows || t.unknown == 0) && t.yearsCrossed == 0:
		return ymd(n[0].value, t.month, n[1].value)
	case at == 0:
		return ymd(n[0].value-t.yearsCrossed, t.month, 0)
	case at > 0 && n[0].digits <= 2 && n[0].value > 0:
		return ymd(n[at].value-t.yearsCrossed, t.month, n[0].value)
	case at > 0 || t.unknown > 1:
		return Raw{}
	case t.count >= 2 && n[0].value > 31:
		return short(n[0].value, t.month, n[1].value)
	case t.count >= 2 && n[1].digits == 2:
		return short(n[1].value, t.month, n[0].value)
	case t.count == 1 && n[0].digits == 2 && t.yearFollows:
		return pack(shortMonth, n[0].value, t.month, 0)
	}
	return Raw{}
}

// validTriple keeps three numbers if some order makes a date of them.
func validTriple(a, b, c int, separator byte) Raw {
	if r := pack(triple, a, b, c); r.fits() != 0 {
		r.separator = separator
		return r
	}
	return Raw{}
}

// weekDate is a day of an ISO week, which is the week of 4 January for week 1.
func weekDate(year, week, day int) Raw {
	if year < 2 || year > 9998 || week < 1 || week > 53 || day < 1 || day > 7 {
		return Raw{}
	}
	weeks := calendar.Period{Unit: calendar.Week, Count: 1}
	monday, _ := weeks.Bounds(weeks.Index(calendar.Date{Year: int16(year), Month: 1, Day: 4}) + week - 1)
	return FromDate(calendar.FromDayNumber(monday.DayNumber() + day - 1))
}
