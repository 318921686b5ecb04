package judgement

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/raw"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

const extensions = `\.(?:jpe?g|png|webp|tiff?|bmp|gif|p[gp]m|heic|avif)`

var (
	alikeColumns  = strings.Fields("similarity proportion_same")
	unlikeColumns = strings.Fields("dissimilarity distance")
	scaledColumns = slices.Concat(alikeColumns, unlikeColumns)
	valueColumns  = slices.Concat(scaledColumns, strings.Fields("response rating answer judgement judgment value"))
	choiceColumns = strings.Fields("odd_one_out odd choice chosen response button_pressed answer")
	// pictureName finds the files in a list, or in HTML.
	pictureName      = regexp.MustCompile(`(?i)[^"'<>=,;|\[\]]+?` + extensions + `\b`)
	pictureExtension = regexp.MustCompile(`(?i)` + extensions + `$`)
)

func picturesIn(cell string) []string {
	if !strings.Contains(cell, ".") {
		return nil
	}
	names := pictureName.FindAllString(strings.ReplaceAll(cell, `\/`, "/"), -1)
	for k, name := range names {
		names[k] = strings.TrimSpace(name)
	}
	return names
}

func hasPictures(cells []string) bool {
	return slices.ContainsFunc(cells, pictureExtension.MatchString)
}

// usualCount is the number of pictures that a column's cells most often name, or 0. Cells with several come before those with one.
func usualCount(t *table.Table, at int) int {
	cells := map[int]int{}
	for _, row := range t.Rows {
		cells[len(picturesIn(row.Cells[at]))]++
	}
	usual := min(1, cells[1])
	for count, n := range cells {
		if count > 1 && (usual < 2 || n > cells[usual] || n == cells[usual] && count < usual) {
			usual = count
		}
	}
	return usual
}

// namedResponses returns the columns that fit Response.
func (o Options) namedResponses(t *table.Table) []int {
	var places []int
	for _, pattern := range o.Response {
		matches := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(table.Key(pattern)), `\*`, ".*") + "$")
		for i, column := range t.Columns {
			if matches.MatchString(table.Key(column)) && !slices.Contains(places, i) {
				places = append(places, i)
			}
		}
	}
	return places
}

// responseColumns takes the first of the usual columns, unless the user has named others.
// A column such as similarity is taken even then, since the names may be for another file.
func (o Options) responseColumns(t *table.Table, usual []string) ([]int, error) {
	if places := o.namedResponses(t); places != nil {
		return places, nil
	}
	if len(o.Response) > 0 && table.Find(t.Columns, scaledColumns...) < 0 {
		return nil, option.Errorf("{response-columns}: %w", raw.NoColumn(t.Name(), o.Response[0], t.Columns))
	}
	at, err := t.Column(usual...)
	if err != nil || at >= 0 {
		return []int{at}, err
	}
	keys := slices.DeleteFunc(slices.Clone(t.Columns), func(name string) bool { return !strings.HasSuffix(name, ".keys") })
	if len(keys) > 0 {
		return nil, option.Errorf("%s has keys in %s; name those of the trials with {response-columns}, or all as '*.keys'",
			t.Name(), prose.List(keys))
	}
	return nil, option.Errorf("%w. Name the column of responses with {response-columns}", raw.NoColumn(t.Name(), "response", t.Columns))
}

// sign is -1 where a high number means unlike. That is never guessed.
func (o Options) sign(t *table.Table, column string) (float64, error) {
	means := o.HighMeans
	for said, columns := range map[string][]string{Alike: alikeColumns, Unlike: unlikeColumns} {
		if table.Find(columns, column) < 0 {
			continue
		}
		if o.HighMeans != "" && o.HighMeans != said {
			return 0, option.Errorf("%s holds each pair's %s, which {high-means} %s contradicts; leave the option out",
				t.Name(), column, o.HighMeans)
		}
		means = said
	}
	switch means {
	case Alike:
		return 1, nil
	case Unlike:
		return -1, nil
	}
	return 0, option.Errorf("%s does not say whether a high number in %q means alike: give {high-means} alike or unlike, "+
		"or {same-key} and {different-key} if the numbers are keys", t.Name(), column)
}

// shownTrial is a row that has its photos and a response.
type shownTrial struct {
	row      table.Row
	photos   []string
	response string
}

// response is the one that a row has in any of the columns, or empty.
func (o Options) response(t *table.Table, row table.Row, columns []int) (string, error) {
	found := ""
	for _, at := range columns {
		cell := row.Cells[at]
		isKey := table.Missing(cell) && table.Find(slices.Concat(o.Same, o.Different, o.ChoiceKeys), cell) >= 0
		if table.Missing(cell) && !isKey || raw.Codes(o.Missing).Has(cell) {
			continue
		}
		if found != "" && found != cell {
			return "", t.Errorf(row, "%w", option.Errorf("there are two responses, %q and %q; name fewer {response-columns}", found, cell))
		}
		found = cell
	}
	return found, nil
}

// trialsIn keeps the rows that show count photos, and counts the others.
func (d *Data) trialsIn(t *table.Table, shown []int, count int, responses []int) ([]shownTrial, error) {
	var trials []shownTrial
	for _, row := range t.Rows {
		var photos []string
		for _, at := range shown {
			if len(shown) == 1 {
				photos = picturesIn(row.Cells[at])
			} else if !table.Missing(row.Cells[at]) {
				photos = append(photos, row.Cells[at])
			}
		}
		if len(photos) == 0 || len(photos) != count && len(shown) == 1 { // instructions, or a pause
			d.otherRows++
			continue
		}
		response, err := d.options.response(t, row, responses)
		switch {
		case err != nil:
			return nil, err
		case len(photos) < count:
			d.Skipped = append(d.Skipped, t.Errorf(row, "one of the photos is missing").Error())
		case response == "":
			d.Unanswered++
		default:
			trials = append(trials, shownTrial{row: row, photos: photos, response: response})
		}
	}
	return trials, nil
}

// readTrials takes the columns of a trial's two or three photos, or one that names them all.
func (d *Data) readTrials(s *raw.Sheet, shown []int) error {
	count := len(shown)
	if count == 1 {
		count = usualCount(s.Table, shown[0])
	}
	if count != 2 && count != 3 {
		return formError{fmt.Errorf("%s: the cells of %q name %s with an extension such as .jpg; "+
			"a trial has two, or three of which one is odd", s.Name(), s.Columns[shown[0]], prose.Count(count, "photo"))}
	}
	usual := valueColumns
	if count == 3 {
		usual = choiceColumns
	}
	responses, err := d.options.responseColumns(s.Table, usual)
	if err != nil {
		return err
	}
	trials, err := d.trialsIn(s.Table, shown, count, responses)
	if err != nil || len(trials) == 0 {
		return err
	}
	if count == 3 {
		return d.readTriplets(s, trials)
	}
	return d.readPairs(s, trials, s.Columns[responses[0]])
}

func (d *Data) readPairs(s *raw.Sheet, trials []shownTrial, column string) error {
	responses := *s.Table
	responses.Columns = []string{column}
	responses.Rows = nil
	for _, shown := range trials {
		responses.Rows = append(responses.Rows, table.Row{Line: shown.row.Line, Cells: []string{shown.response}})
	}
	values, kind, err := d.values(&responses)
	if err != nil {
		return err
	}
	sessionOf, err := d.participants(s)
	if err != nil {
		return err
	}
	for i, shown := range trials {
		if math.IsNaN(values[i]) {
			d.Skipped = append(d.Skipped, s.Errorf(shown.row, "the response %q is neither same nor different", shown.response).Error())
			continue
		}
		own, err := sessionOf(shown.row)
		if err != nil {
			return err
		}
		a := d.photo(s.Table, shown.row.Line, shown.photos[0])
		b := d.photo(s.Table, shown.row.Line, shown.photos[1])
		d.add(own, trial{a: int32(a), b: int32(b), value: float32(values[i])})
	}
	return d.setKind(s.Table, kind)
}

// values reads a column of responses as same (1) and different (0) if there are keys for them, and otherwise as ratings.
func (d *Data) values(responses *table.Table) (values []float64, kind Kind, err error) {
	o := d.options
	keys := map[string]float64{"same": 1, "different": 0, "diff": 0}
	for value, given := range [][]string{o.Different, o.Same} {
		for _, key := range given {
			keys[table.ValueKey(key)] = float64(value)
		}
	}
	cells := responses.Cells(0)
	keyed := false
	for _, cell := range cells {
		value, isKey := keys[table.ValueKey(cell)]
		if !isKey {
			value = math.NaN()
		}
		keyed = keyed || isKey
		values = append(values, value)
	}
	column := responses.Columns[0]
	isScaled := table.Find(scaledColumns, column) >= 0
	if keyed && !isScaled {
		return values, Matching, nil
	}
	hasNumbers := slices.ContainsFunc(cells, table.IsNumber)
	if !isScaled && (!hasNumbers || o.Same != nil && o.HighMeans == "") {
		return nil, "", o.unknownResponses(responses)
	}
	values, err = d.numbers(responses, 0)
	if err != nil {
		return nil, "", err
	}
	sign, err := o.sign(responses, column)
	for i := range values {
		values[i] *= sign
	}
	return values, Rating, err
}

func (o Options) unknownResponses(responses *table.Table) error {
	listed := prose.List(table.SortedLevels(responses.Cells(0)))
	found := fmt.Sprintf("%s has the responses %s", responses.Name(), listed)
	if o.Same != nil {
		return option.Errorf("%s, but neither the {same-key} %s nor the {different-key} %s", found, o.Same[0], o.Different[0])
	}
	return option.Errorf("%s; say which is which with {same-key} and {different-key}", found)
}
