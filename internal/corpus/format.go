package corpus

// The archive is one sealed file of kind "archive", version 3. Below, int is a
// varint, string and slice are as package sealed writes them, and a date is the
// int year<<16 | month<<8 | day.
//
// Articles are cut twice into runs. A block is about 65,536 words, or fewer in a
// wide table, cut where the articles alone decide. A page is about 16 KB of text,
// so that one article is quick to fetch.
//
//	0       summary     JSON; before version 3, without "lists"
//	1       directory   slices of int32: each block's first article, then each
//	                    page's; both end with the number of articles. Then the int number
//	                    of founding articles, which version 1 lacks: there it is all.
//	2       infos       slice of int32; an article: date, words, original
//	3       codes       slice of int32: what each code stands for, as in Words.Terms
//	4       vocabulary  see Vocabulary.encode
//	5       skipped     int count; a record: string file, int record, string id, string reason
//	6       ids         slice of uint64: each article's id; see HashID
//	7       files       string of JSON
//	8+4b    words of block b; an article: slice of codes (uint16, or uint32 if there
//	                    are over 65,536 codes), int sentences, and for each sentence three
//	                    ints: words and code points since the last one, its length
//	9+4b    fingerprints of block b; see Fingerprint.append
//	10+4p   heads of page p, as an S2 block; an article: date, string id, string
//	                    title, int fields, and a string name and value for each
//	11+4p   texts of page p, as an S2 block; an article: string text

import (
	"encoding/json"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/sealed"
)

// FileName is the archive's one file in its folder.
const FileName = "archive.bin"

var archiveFormat = sealed.Format{Kind: "archive", Version: 3}

const (
	summarySection = iota
	directorySection
	infosSection
	codesSection
	vocabularySection
	skippedSection
	idsSection
	filesSection
)

func wordsSection(block int) int        { return 8 + 4*block }
func fingerprintsSection(block int) int { return 9 + 4*block }
func headsSection(page int) int         { return 10 + 4*page }
func textsSection(page int) int         { return 11 + 4*page }

const (
	blockWords = 1 << 16
	// blockCells ends a block of a wide table sooner, since a block's fields are in memory together.
	blockCells = 1 << 18
	pageBytes  = 15 << 10
	// shortCodes is the most codes that are stored in two bytes each.
	shortCodes = 1 << 16
)

func packDate(d calendar.Date) int { return int(d.Year)<<16 | int(d.Month)<<8 | int(d.Day) }

func unpackDate(packed int) calendar.Date {
	return calendar.Date{Year: int16(packed >> 16), Month: uint8(packed >> 8), Day: uint8(packed)}
}

func appendHead(data []byte, article *Article) []byte {
	data = sealed.AppendInt(data, packDate(article.Date))
	data = sealed.AppendString(data, article.ID)
	data = sealed.AppendString(data, article.Title)
	data = sealed.AppendInt(data, len(article.Fields))
	for _, field := range article.Fields {
		data = sealed.AppendString(sealed.AppendString(data, field.Name), field.Value)
	}
	return data
}

// decodeHead reads all of an article but its text.
func decodeHead(d *sealed.Decoder) Article {
	article := Article{Date: unpackDate(d.Int()), ID: d.SharedText(), Title: d.SharedText()}
	if count := d.Count(2); count > 0 {
		article.Fields = make([]Field, count)
	}
	for i := range article.Fields {
		article.Fields[i] = Field{Name: d.SharedText(), Value: d.SharedText()}
	}
	return article
}

// decompress returns a decoder of an S2 block's contents, in the memory of buffer if
// that is large enough. Strings that are decoded share that memory.
func decompress(block []byte, buffer *[]byte) *sealed.Decoder {
	data, err := s2.Decode((*buffer)[:cap(*buffer)], block)
	d := sealed.NewDecoder(data)
	if d.Require(err == nil) {
		*buffer = data
	}
	return d
}

func appendSentences(data []byte, sentences []Sentence) []byte {
	data = sealed.AppendInt(data, len(sentences))
	var last Sentence
	for _, next := range sentences {
		data = sealed.AppendInt(data, int(next.FirstWord-last.FirstWord))
		data = sealed.AppendInt(data, int(next.Start-last.End))
		data = sealed.AppendInt(data, int(next.End-next.Start))
		last = next
	}
	return data
}

func decodeSentences(d *sealed.Decoder, words int, into []Sentence) []Sentence {
	var last Sentence
	for range d.Count(3) {
		next := Sentence{FirstWord: last.FirstWord + int32(d.Int()), Start: last.End + int32(d.Int())}
		next.End = next.Start + int32(d.Int())
		d.Require(last.FirstWord <= next.FirstWord && int(next.FirstWord) < words)
		d.Require(last.End <= next.Start && next.Start <= next.End)
		into, last = append(into, next), next
	}
	return into
}

func skipSentences(d *sealed.Decoder) { d.SkipInts(3 * d.Count(3)) }

// AppendWords writes an article's codes, out of a total of all, and its sentences.
func AppendWords(data []byte, codes []int32, all int, sentences []Sentence) []byte {
	return appendSentences(appendCodes(data, codes, all), sentences)
}

func appendCodes(data []byte, codes []int32, all int) []byte {
	if all > shortCodes {
		return sealed.AppendSlice(data, codes)
	}
	return sealed.AppendLowHalves(data, codes)
}

// decodeTerms reads an article's codes and appends what they stand for.
func decodeTerms(d *sealed.Decoder, meanings, into []int32) []int32 {
	if len(meanings) > shortCodes {
		return lookUp[uint32](d, meanings, into)
	}
	return lookUp[uint16](d, meanings, into)
}

func skipTerms(d *sealed.Decoder, meanings []int32) {
	if len(meanings) > shortCodes {
		sealed.SharedSlice[uint32](d)
	} else {
		sealed.SharedSlice[uint16](d)
	}
}

func lookUp[Code uint16 | uint32](d *sealed.Decoder, meanings, into []int32) []int32 {
	codes, held := sealed.SharedSlice[Code](d), len(into)
	into = slices.Grow(into, len(codes))[:held+len(codes)]
	terms := into[held:]
	for i, code := range codes {
		if uint(code) >= uint(len(meanings)) {
			d.Require(false)
			break
		}
		terms[i] = meanings[code]
	}
	return into
}

func decodeInfos(d *sealed.Decoder) []Info {
	flat := sealed.Slice[int32](d, nil)
	infos := make([]Info, len(flat)/3)
	for i := range infos {
		infos[i] = Info{Date: unpackDate(int(flat[3*i])), Words: flat[3*i+1], Original: flat[3*i+2]}
		d.Require(uint(infos[i].Original) < uint(len(infos)))
	}
	return infos
}

func encodeSkipped(skipped []Skipped) []byte {
	data := sealed.AppendInt(nil, len(skipped))
	for _, record := range skipped {
		data = sealed.AppendInt(sealed.AppendString(data, record.File), record.Record)
		data = sealed.AppendString(sealed.AppendString(data, record.ID), record.Reason.Detail)
	}
	return data
}

func decodeSkipped(d *sealed.Decoder) []Skipped {
	skipped := make([]Skipped, d.Count(4))
	for i := range skipped {
		skipped[i] = Skipped{File: d.SharedText(), Record: d.Int(), ID: d.SharedText(), Reason: reason.Stored(d.SharedText())}
	}
	return skipped
}

func decodeFiles(d *sealed.Decoder) (files []origin.File) {
	d.Require(json.Unmarshal(d.Items(1), &files) == nil)
	return files
}
