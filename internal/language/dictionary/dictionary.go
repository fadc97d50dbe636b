// Package dictionary finds the words of Chinese and Japanese, which are written without spaces.
// It stands apart from package language so that only those who read text import its large dictionaries.
package dictionary

import (
	_ "embed"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/go-ego/gse"
	"github.com/ikawaha/kagome-dict/ipa"
	"github.com/ikawaha/kagome/v2/tokenizer"
	"github.com/klauspost/compress/zstd"

	"github.com/themeflow/themeflow/internal/language"
)

// For loads a language's dictionary, which takes about a second. It gives nil for a nil language, or one that has none.
func For(l *language.Language) language.Cutter {
	switch {
	case l == nil:
	case l.Code == "zh":
		return chineseCutter()
	case l.Code == "ja":
		return japaneseCutter()
	}
	return nil
}

// packedChinese is gse's simplified and traditional dictionary. gse's own copy is not compressed, and would add 6 MB to the program.
//
//go:generate sh -c "cat `go list -m -f {{.Dir}} github.com/go-ego/gse`/data/dict/zh/[st]_1.txt | zstd -19 >chinese.txt.zst"
//go:embed chinese.txt.zst
var packedChinese []byte

var chineseCutter = sync.OnceValue(func() language.Cutter {
	segmenter := gse.Segmenter{SkipLog: true, NotLoadHMM: true}
	words, err := zstd.DecodeTo(nil, packedChinese)
	if err == nil {
		err = segmenter.LoadDictStr(string(words))
	}
	if err != nil {
		panic("language: the embedded Chinese dictionary is unreadable: " + err.Error())
	}
	return func(run string, found func(string, bool)) {
		for _, piece := range segmenter.Segment([]byte(run)) {
			found(run[piece.Start():piece.End()], slices.Contains(chineseGrammar, piece.Token().Pos()))
		}
	}
})

// chineseGrammar holds the dictionary's tags for conjunctions, adverbs, locatives,
// numerals, prepositions, measure words, pronouns and particles.
var chineseGrammar = []string{"c", "d", "f", "m", "mq", "p", "q", "r", "u", "y"}

var japaneseCutter = sync.OnceValue(func() language.Cutter {
	analyser, err := tokenizer.New(ipa.DictShrink(), tokenizer.OmitBosEos())
	if err != nil {
		panic("language: the embedded Japanese dictionary is unreadable: " + err.Error())
	}
	return func(run string, found func(string, bool)) {
		// Nouns carry a Japanese text's subjects, and do not inflect. One waits for its suffixes.
		noun := ""
		for _, token := range analyser.Tokenize(run) {
			tags := append(token.POS(), "", "", "")
			first, size := utf8.DecodeRuneInString(token.Surface)
			isShortNoun := tags[0] == "名詞" && tags[1] == "一般" && size == len(token.Surface)
			isSuffix := isShortNoun || tags[1] == "接尾" && slices.Contains(japaneseSuffixes, tags[2])
			if noun != "" && isSuffix && !language.IsKana(first) {
				noun += token.Surface
				continue
			}
			if noun != "" {
				found(noun, false)
			}
			if noun = token.Surface; tags[0] != "名詞" || slices.Contains(japaneseGrammar, tags[1]) {
				found(noun, true)
				noun = ""
			}
		}
		if noun != "" {
			found(noun, false)
		}
	}
})

// japaneseGrammar holds the dictionary's tags for nouns that are pronouns,
// numerals, dependent, adverbial, suffixes or otherwise grammatical.
var japaneseGrammar = []string{"代名詞", "数", "非自立", "副詞可能", "接尾", "特殊", "接続詞的", "動詞非自立的"}

// japaneseSuffixes holds the tags of the suffixes that make a new noun, as in 消費者 and 高齢化.
var japaneseSuffixes = []string{"一般", "サ変接続", "形容動詞語幹", "地域"}
