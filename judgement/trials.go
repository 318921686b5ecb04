package judgement

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

var (
	alikeColumns  = strings.Fields("similarity proportion_same")
	unlikeColumns = strings.Fields("dissimilarity distance")
	valueColumns  = slices.Concat(alikeColumns, unlikeColumns, strings.Fields("response rating answer judgement judgment value"))
	// pictureName finds the files in a list, or in HTML.
	pictureName = regexp.MustCompile(`(?i)[^"'<>=,;|\[\]]+?\.(?:jpe?g|png|webp|tiff?|bmp|gif|p[gp]m|heic|avif)\b`)
	// oneItem is how PsychoPy and jsPsych write a single key or rating.
	oneItem = regexp.MustCompile(`^\[\s*['"]?([^,]*?|,)['"]?\s*\]$`)
)

func (o Options) responseColumns(t *table.Table) (places []int, err error) {
	for _, pattern := range o.Response {
		matches := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(table.Key(pattern)), `\*`, ".*") + "$")
		for i, column := range t.Columns {
			if matches.MatchString(table.Key(column)) && !slices.Contains(places, i) {
				places = append(places, i)
			}
		}
	}
	if len(places) > 0 {
		return places, nil
	}
	at, err := t.Column(valueColumns...)
	if len(o.Response) > 0 && table.Find(t.Columns, valueColumns[:len(alikeColumns)+len(unlikeColumns)]...) < 0 || at < 0 && err == nil {
		example := "response"
		if len(o.Response) > 0 {
			example = o.Response[0]
		}
		err = option.Errorf("%s has no column of responses, such as %s; name it with {response-columns}. It has %s",
			t.Path, example, prose.List(t.Columns))
	}
	return []int{at}, err
}

// sign is -1 where a high number means unlike. That is never guessed.
func (o Options) sign(t *table.Table, column string) (float64, error) {
	means := o.HighMeans
	for said, columns := range map[string][]string{Alike: alikeColumns, Unlike: unlikeColumns} {
		if table.Find(columns, column) < 0 {
			continue
		}
		if o.HighMeans != "" && o.HighMeans != said {
			return 0, option.Errorf("%s: {high-means} %s contradicts the column %q; leave the option out, or rename the column",
				t.Path, o.HighMeans, column)
		}
		means = said
	}
	switch means {
	case Alike:
		return 1, nil
	case Unlike:
		return -1, nil
	}
	return 0, option.Errorf("%s does not say whether a high number means alike: give {high-means} alike or unlike, "+
		"or {same-key} and {different-key} if the numbers are keys", t.Path)
}

// trialRows keeps the rows that show two photos, as three columns: the photos and the response.
func (d *Data) trialRows(t *table.Table, pair, responses []int) (trials table.Table, whole []table.Row, err error) {
	trials = *t
	trials.Columns, trials.Rows = []string{"", "", t.Columns[responses[0]]}, nil
	for _, row := range t.Rows {
		cells := []string{row.Cells[pair[0]], row.Cells[pair[1]], ""}
		if pair[0] == pair[1] {
			names := pictureName.FindAllString(strings.ReplaceAll(cells[0], `\/`, "/"), -1)
			if len(names) != 2 {
				continue
			}
			cells[0], cells[1] = strings.TrimSpace(names[0]), strings.TrimSpace(names[1])
		}
		for _, column := range responses {
			response := oneItem.ReplaceAllString(row.Cells[column], "$1")
			if table.Missing(response) && table.Find(slices.Concat(d.options.Same, d.options.Different), response) < 0 {
				continue
			}
			if cells[2] != "" && cells[2] != response {
				err := option.Errorf("there are two responses, %q and %q; name fewer {response-columns}", cells[2], response)
				return trials, nil, t.Errorf(row, "%w", err)
			}
			cells[2] = response
		}
		switch lacksA, lacksB := table.Missing(cells[0]), table.Missing(cells[1]); {
		case lacksA && lacksB: // instructions, or a pause
		case lacksA || lacksB:
			d.Skipped = append(d.Skipped, t.Errorf(row, "one of the two photos is missing").Error())
		case cells[2] == "":
			d.Unanswered++
		default:
			trials.Rows, whole = append(trials.Rows, table.Row{Line: row.Line, Cells: cells}), append(whole, row)
		}
	}
	return trials, whole, nil
}

func (d *Data) readTrials(t *table.Table, pair []int) error {
	responses, err := d.options.responseColumns(t)
	if err != nil {
		return err
	}
	trials, whole, err := d.trialRows(t, pair, responses)
	if err != nil || len(whole) == 0 {
		return err
	}
	values, kind, err := d.values(&trials)
	if err != nil {
		return err
	}
	sessionOf, err := d.participants(t)
	if err != nil {
		return err
	}
	for i, row := range trials.Rows {
		if math.IsNaN(values[i]) {
			d.Skipped = append(d.Skipped, t.Errorf(row, "the response %q is neither same nor different", row.Cells[2]).Error())
			continue
		}
		s, err := sessionOf(whole[i])
		if err != nil {
			return err
		}
		s.trials = append(s.trials, trial{int32(d.photo(t, row.Line, row.Cells[0])), int32(d.photo(t, row.Line, row.Cells[1])), float32(values[i])})
		d.pairs++
	}
	return d.setKind(t, kind)
}

// values reads the responses as same (1) and different (0) if there are keys for them, and otherwise as ratings.
func (d *Data) values(trials *table.Table) (values []float64, kind Kind, err error) {
	same, different := append([]string{"same"}, d.options.Same...), append([]string{"different", "diff"}, d.options.Different...)
	keyed := false
	for _, row := range trials.Rows {
		value := math.NaN()
		for answer, keys := range [][]string{different, same} {
			if table.Find(keys, row.Cells[2], strings.TrimSuffix(row.Cells[2], ".0")) >= 0 {
				value, keyed = float64(answer), true
			}
		}
		values = append(values, value)
	}
	if keyed && table.Find(slices.Concat(alikeColumns, unlikeColumns), trials.Columns[2]) < 0 {
		return values, Matching, nil
	}
	if values, err = trials.Numbers(2); err != nil {
		return nil, "", option.Errorf("%w; if responses are keys, give {same-key} and {different-key}", err)
	}
	sign, err := d.options.sign(trials, trials.Columns[2])
	for i := range values {
		values[i] *= sign
	}
	return values, Rating, err
}
