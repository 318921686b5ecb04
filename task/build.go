package task

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/photo"
)

// Builder is a task that is being made.
type Builder struct {
	Recipe   Recipe
	Photos   *collection.Collection
	Settings Settings
	// Notes are for the user. Inputs are the files that were read, apart from the photos.
	Notes  []string
	Inputs []string

	// remarks are comments for the end of task.toml, on what is fixed in the pictures.
	remarks []string
	// sizesFaces is true for a kind that has the setting face_size.
	sizesFaces bool

	write func(name string, content []byte) error
	mutex sync.Mutex
	rows  []stimulusRow
}

// stimulusRow is a row of photos.csv. Its other cells are those of the photo that the stimulus was made from.
type stimulusRow struct {
	Stimulus
	from  *collection.Collection
	place int

	// face is the face's size before the picture was shrunk by shrinkage, if it was. canvas is that picture's size.
	face      collection.FaceSize
	shrinkage float64
	canvas    image.Point
}

// Build makes the files of a task's folder, and hands each to write, perhaps from several goroutines at once.
// The recipe must be settled, as a command's options are.
func Build(ctx context.Context, recipe Recipe, write func(name string, content []byte) error) (*Builder, error) {
	kind := kindNamed(recipe.Kind)
	if kind == nil {
		return nil, option.Usagef("{kind} must be %s", prose.Either(kindNames()))
	}
	if recipe.Seed > math.MaxInt64 {
		return nil, option.Usagef("{seed} is too large for %s", SettingsFile)
	}
	choice := recipe.Options
	if !kind.About().Aligns && choice.Points == "" {
		choice.Points = collection.AutomaticPoints // none are needed, so no file may get in the way
	}
	photos, err := collection.Open(choice, nil)
	if err != nil {
		return nil, err
	}
	b := &Builder{Recipe: recipe, Photos: photos, Settings: Settings{}, write: write}
	b.sizesFaces = kind.About().whyLacks(faceSize.Key) == ""
	Seed.Set(b.Settings, recipe.Seed)
	repetitions.Set(b.Settings, atLeastOne(recipe.Repetitions))
	if err := b.checkPeople(ctx, kind); err != nil {
		return nil, err
	}
	if err := kind.Build(ctx, b); err != nil {
		return nil, err
	}
	if err := cmp.Or(b.writeStimuliTable(), b.writeFaceSizes(), write(PhrasesFile, encodePhrases())); err != nil {
		return nil, err
	}
	settings := encodeSettings(kind, b.Settings)
	for _, remark := range b.remarks {
		settings = append(settings, "\n# "+strings.ReplaceAll(remark, "\n", "\n# ")+"\n"...)
	}
	return b, write(SettingsFile, settings)
}

// checkPeople refuses folders of groups, unless the kind is one that can do without right answers.
func (b *Builder) checkPeople(ctx context.Context, kind Kind) error {
	if !kind.About().PeopleOptional {
		return b.Photos.CheckPeople(ctx, b.Recipe.Pool)
	}
	caution, err := b.Photos.ForgetGroups(ctx, b.Recipe.Pool)
	if caution != "" {
		b.Notes = append(b.Notes, caution)
	}
	return err
}

// CopyAll makes a test stimulus of every photo that can be read.
func (b *Builder) CopyAll(ctx context.Context) error {
	if err := b.skipUnreadable(ctx, b.Photos); err != nil {
		return err
	}
	return b.copyIn(ctx, b.Photos, b.Photos.Usable(), Test, nil)
}

// skipUnreadable comes before any photos are chosen.
func (b *Builder) skipUnreadable(ctx context.Context, c *collection.Collection) error {
	return c.Pictures(ctx, b.Recipe.Pool, "Reading photos", func(int, *photo.Image) error { return nil })
}

// copyIn saves photos anew, upright and without metadata that could name them. personOf may rename the people in some.
func (b *Builder) copyIn(ctx context.Context, c *collection.Collection, places []int, phase string, personOf map[int]string) error {
	if len(places) > MaxStimuli {
		return option.Errorf("a task is limited to %s; choose some with {where}", prose.Count(MaxStimuli, "picture"))
	}
	stems := c.Stems()
	sizes := b.measureFaces(ctx, c, places)
	return c.Some(ctx, b.Recipe.Pool, "Copying photos", places, func(i int, f face.Face) error {
		content, extension := SavedAnew(c.Photos[i].Name, f.Image)
		row := rowFor(c, i, phase, stems[i]+extension)
		row.Person = cmp.Or(personOf[i], row.Person)
		row.face = sizes[row.Photo]
		row.shrinkage = shrinkage(f.Image)
		row.canvas = image.Pt(f.Image.Width, f.Image.Height)
		return b.add(row, content)
	})
}

// SavedAnew is a photo as participants get it: a JPEG or PNG of moderate size, without metadata. name is the original's.
func SavedAnew(name string, picture *photo.Image) (content []byte, extension string) {
	return encodeLike(name, shrunk(face.Face{Image: picture}))
}

// longestShown is the longer side to which larger photos are shrunk, so that they load in good time.
const longestShown = 1400

func shrinkage(picture *photo.Image) float64 {
	return min(1, longestShown/float64(max(picture.Width, picture.Height)))
}

func shrunk(f face.Face) *photo.Image {
	scale := shrinkage(f.Image)
	if scale == 1 {
		return f.Image
	}
	width := max(1, int(scale*float64(f.Image.Width)))
	height := max(1, int(scale*float64(f.Image.Height)))
	return f.Moved(geometry.Resizing(scale, scale), width, height).Image
}

var lossyFormats = []string{".jpg", ".jpeg", ".heic", ".heif", ".avif", ".webp"}

// encodeLike uses JPEG only for a picture that is opaque and was lossy already.
func encodeLike(original string, picture *photo.Image) (content []byte, extension string) {
	if picture.Alpha == nil && slices.Contains(lossyFormats, strings.ToLower(path.Ext(original))) {
		return picture.JPEG(95), ".jpg"
	}
	return picture.Filled().PNG(), ".png"
}

// rowFor describes an unaltered stimulus of a photo, under a name in its phase's folder.
func rowFor(c *collection.Collection, i int, phase, name string) stimulusRow {
	p := &c.Photos[i]
	s := Stimulus{
		File:      "stimuli/" + phase + "/" + name,
		Photo:     p.Name,
		Person:    p.Person,
		Phase:     phase,
		Condition: c.Cell(i, "condition"),
		History:   p.Past(),
	}
	return stimulusRow{Stimulus: s, from: c, place: i}
}

// add may be called from several goroutines.
func (b *Builder) add(row stimulusRow, content []byte) error {
	b.mutex.Lock()
	b.rows = append(b.rows, row)
	b.mutex.Unlock()
	return b.write(row.File, content)
}

func (b *Builder) writeTable(name string, columns []string, fill func(table.AddRow)) error {
	var content bytes.Buffer
	if err := table.Write(&content, columns, fill); err != nil {
		return err
	}
	return b.write(name, content.Bytes())
}

// writeStimuliTable has the test pictures first, and each phase in the order of the user's own table.
func (b *Builder) writeStimuliTable() error {
	line := func(row stimulusRow) int { return row.from.Photos[row.place].Line }
	slices.SortStableFunc(b.rows, func(x, y stimulusRow) int {
		return cmp.Or(strings.Compare(y.Phase, x.Phase), line(x)-line(y), x.place-y.place)
	})
	own := []string{"photo", "person", "original", "phase", "condition", "aliases"}
	outdated := []string{"x", "y", "exclude", "mask_file", "mask_background"}
	dropped := slices.Concat(own, outdated)
	kept := slices.DeleteFunc(slices.Clone(b.Photos.Columns), func(column string) bool { return table.Find(dropped, column) >= 0 })
	return b.writeTable(StimuliFile, slices.Concat(own, kept, []string{history.Column}), func(add table.AddRow) {
		for _, row := range b.rows {
			var cells []string
			for _, column := range kept {
				cells = append(cells, row.from.Cell(row.place, column))
			}
			aliases := row.from.Cell(row.place, "aliases")
			add(row.File, row.Person, row.Photo, row.Phase, row.Condition, aliases, cells, row.History.String())
		}
	})
}
