package format

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/source/names"
)

// flattener turns JSON objects into fields with dotted names.
type flattener struct {
	jsonScanner
	fields []Field  // of all records so far
	first  int      // of the current record in fields
	lists  []string // of the current record
	// isTweet is set once the current record has shown a member that holds the rest of a tweet.
	isTweet bool
	// included is set if the record is a part of an API's reply that has tweets.
	included includedTweets
}

func newFlattener(data string) *flattener { return &flattener{jsonScanner: jsonScanner{data: data}} }

// record reads the object at the current place. Only a limit is an error.
func (f *flattener) record(number int) (Record, error) {
	f.first = len(f.fields)
	f.isTweet, f.lists = false, nil
	start := f.at
	err := f.object("", 1)
	record := Record{Number: number, Fields: slices.Clip(f.fields[f.first:]), Lists: f.lists}
	if f.isTweet {
		f.completeTweet(record.Fields, f.data[start:f.at])
	}
	if errors.Is(err, errSyntax) {
		record.Problem = errors.New("not a valid JSON object")
		return record, nil
	}
	return record, err
}

func (f *flattener) object(path string, depth int) error {
	return f.members(depth, func(key string) error {
		switch key {
		case "abstract_inverted_index":
			if f.peek() == '{' {
				return f.invertedAbstract(dotted(path, "abstract"), depth+1)
			}
		case "text":
			if f.peek() == '[' && f.formattedRuns(dotted(path, key), depth+1) {
				return nil
			}
		case "extended_tweet", "note_tweet", "retweeted_status", "referenced_tweets":
			f.isTweet = true
		}
		return f.value(dotted(path, key), depth)
	})
}

// maxName is where a parent's name is cut, so that long names cannot multiply.
const maxName = 256

func dotted(path, key string) string {
	if path == "" {
		return key
	}
	if len(path) > maxName {
		path = strings.ToValidUTF8(path[:maxName], "")
	}
	return path + "." + key
}

func (f *flattener) value(name string, depth int) error {
	switch f.peek() {
	case '{':
		return f.object(name, depth+1)
	case '[':
		return f.array(name, depth+1)
	}
	value, err := f.scalar()
	if err != nil {
		return err
	}
	f.fields = append(f.fields, Field{name, value})
	if len(f.fields)-f.first > maxFields {
		return errFields
	}
	return nil
}

// array gives one field for each name within it, with the values joined.
func (f *flattener) array(name string, depth int) error {
	start := len(f.fields)
	var order []string
	lists := map[string][]string{}
	err := f.items(depth, func() error {
		err := f.value(name, depth)
		for _, field := range f.fields[start:] {
			if field.Value == "" {
				continue
			}
			if lists[field.Name] == nil {
				order = append(order, field.Name)
			}
			lists[field.Name] = append(lists[field.Name], field.Value)
		}
		f.fields = f.fields[:start]
		if len(order) > maxFields {
			return errFields
		}
		return err
	})
	for _, name := range order {
		f.fields = append(f.fields, Field{name, joinList(name, lists[name])})
		if len(lists[name]) > 1 {
			f.lists = append(f.lists, name)
		}
	}
	return err
}

// joinList joins a text's values as paragraphs, and others as a list.
func joinList(name string, values []string) string {
	const longestItem = 120 // bytes
	if len(values) > 1 && (len(values[0]) > longestItem || names.Of(name).Role == names.Text) {
		return strings.Join(values, "\n\n")
	}
	return strings.Join(values, "; ")
}

// formattedRuns reads a text that is a list of runs, as Telegram writes it: ["Plain and ", {"type": "bold", "text": "bold"}].
// For any other list it reports false, and stays where it is.
func (f *flattener) formattedRuns(name string, depth int) bool {
	var runs []string
	formatted := 0
	list := jsonScanner{data: f.data, at: f.at}
	err := list.items(depth, func() error {
		if list.peek() != '{' {
			run, err := list.quoted()
			runs = append(runs, run)
			return err
		}
		run := map[string]string{}
		err := list.members(depth+1, func(key string) (err error) {
			run[key], err = list.scalar()
			return err
		})
		if _, hasText := run["text"]; !hasText || run["type"] == "" {
			return errSyntax
		}
		runs = append(runs, run["text"])
		formatted++
		return err
	})
	if err != nil || formatted == 0 {
		return false
	}
	separator := ""
	if formatted == len(runs) {
		separator = "\n\n" // they may as well be paragraphs
	}
	f.at = list.at
	f.fields = append(f.fields, Field{name, strings.Join(runs, separator)})
	return true
}

// invertedAbstract reads an abstract that OpenAlex gives as the positions of each word.
func (f *flattener) invertedAbstract(name string, depth int) error {
	type placed struct {
		position int
		word     string
	}
	var words []placed
	size := 0
	err := f.members(depth, func(word string) error {
		return f.items(depth+1, func() error {
			number, _ := f.scalar()
			position, err := strconv.Atoi(number)
			size += len(word)
			if err != nil || size > MaxRecord {
				return errSyntax
			}
			words = append(words, placed{position, word})
			return nil
		})
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(words, func(a, b placed) int { return cmp.Compare(a.position, b.position) })
	inOrder := make([]string, len(words))
	for i, w := range words {
		inOrder[i] = w.word
	}
	f.fields = append(f.fields, Field{name, strings.Join(inOrder, " ")})
	return nil
}
