package format

import (
	"cmp"
	"html"
	"slices"
	"strings"
)

var (
	// Of the scripts in an account's archive, only these hold its posts. Others hold likes and private messages.
	namesTweets = pattern(`(?i)(^|/)tweets?(-part\d+)?\.js$`)
	tweetsStart = pattern(`^\s*(?:window\.YTD\.tweets?\.part\d+|Grailbird\.data\.tweets_\w+)\s*=`)
)

func isTweets(t *text) bool { return tweetsStart().MatchString(t.data[:min(len(t.data), 100)]) }

// openTweets reads tweets.js, which is a JSON array after the name of a variable.
func openTweets(t *text) (Content, error) {
	t.take(strings.IndexByte(t.data, '=') + 1)
	cutter := &jsonCutter{text: t}
	return Content{Format: "Twitter archive", Kind: export, Pieces: t.pieces(func() (int, parser, error) {
		length, parse, err := cutter.cut()
		return length, func(c chunk) ([]Record, error) {
			records, err := parse(c)
			for i, record := range records {
				records[i].Fields = archivedTweet(record.Fields)
			}
			return records, err
		}, err
	})}, nil
}

func archivedTweet(fields []Field) []Field {
	t := make(tags, len(fields))
	for _, field := range fields {
		t[strings.TrimPrefix(field.Name, "tweet.")] = []string{field.Value}
	}
	return exported(t.first("id_str", "id"), t.first("created_at"), "", html.UnescapeString(t.first("full_text", "text")),
		Field{"language", t.first("lang")}, Field{"keywords", t.first("entities.hashtags.text")}, Field{"reply_to", t.first("in_reply_to_screen_name")},
		Field{"likes", t.first("favorite_count")}, Field{"retweets", t.first("retweet_count")})
}

// completeTweet replaces a text that the API cut short with the whole one that it gives elsewhere in the record.
func completeTweet(fields []Field) {
	for i, field := range fields {
		name := strings.TrimPrefix(field.Name, "data.")
		if name != "text" && name != "full_text" {
			continue
		}
		parent := strings.TrimSuffix(field.Name, name)
		first := func(names ...string) string {
			for _, name := range names {
				if at := slices.IndexFunc(fields, func(f Field) bool { return f.Name == parent+name && f.Value != "" }); at >= 0 {
					return fields[at].Value
				}
			}
			return ""
		}
		original := first("retweeted_status.extended_tweet.full_text", "retweeted_status.full_text", "retweeted_status.text")
		if first("referenced_tweets.type") == "retweeted" {
			original = first("referenced_tweets.note_tweet.text", "referenced_tweets.text")
		}
		if credit, _, found := strings.Cut(field.Value, ": "); found && original != "" && strings.HasPrefix(credit, "RT @") {
			fields[i].Value = credit + ": " + original
		} else {
			fields[i].Value = cmp.Or(first("extended_tweet.full_text", "note_tweet.text"), field.Value)
		}
		return
	}
}
