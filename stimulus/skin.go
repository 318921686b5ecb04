package stimulus

import (
	"image"
	"math"
	"math/cmplx"

	"github.com/faceband/faceband/cutout"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Skin says where a photo may change colour. Other faces' hair, ears, collars and backdrops do not lie where its own do,
// so their colours mean something only inside the face.
type Skin struct {
	// weights is as large as the photo. It is a picture so that it can be warped with it.
	weights *photo.Image
}

// The channels of the weights.
const (
	insideFace = iota // fades to nothing at the outline
	bareSkin          // the face, and the ears and neck as far as they have its colour
)

// SkinOf finds the skin of a face. figure may be nil where the picture is masked. Otherwise only the face then counts.
func SkinOf(picture *photo.Image, parts landmark.Anatomy, figure *cutout.Figure) Skin {
	person := picture.Alpha
	if figure != nil {
		person = figure.Near().Alpha
	}
	depth := depthInFace(Outline(parts, figure), parts)
	tone := meanInside(picture, depth, box(parts, -0.2))
	toBox := box(parts, 0).Inverse()
	weights := photo.New(picture.Width, picture.Height, 3)
	area := pixelsAround(box(parts, 0.9), picture)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			i, p := y*picture.Width+x, geometry.Point{X: float64(x), Y: float64(y)}
			inside := depth(p)
			bare := geometry.Ramp(inside, 0.5, 0.7)
			if person != nil && person[i] > 0 && bare < 1 {
				onBox := toBox.Apply(p)
				near := geometry.Ramp(math.Sqrt(onBox.X*onBox.X+onBox.Y*onBox.Y), 2.3, 1.7)
				if near > 0 {
					bare = max(bare, near*likeness(rgbAt(picture, i), tone)*float64(person[i])/255)
				}
			}
			weights.Pix[3*i+insideFace] = photo.Level(255 * geometry.Ramp(inside, 0.6, 0.98))
			weights.Pix[3*i+bareSkin] = photo.Level(255 * bare)
		}
	}
	return Skin{weights: weights}
}

// depthInFace returns the outline's mask, blurred. It is 0.5 on the outline, and near 1 a tenth of the face's width inside.
func depthInFace(outline landmark.Set, parts landmark.Anatomy) func(geometry.Point) float64 {
	const side, sigma = 96, 3
	toGrid := box(parts, 0.2).Inverse().Then(geometry.Turn(side/2, geometry.Point{X: side / 2, Y: side / 2}))
	mask := photo.Image{Width: side, Height: side, Channels: 1, Pix: photo.Polygons(side, side, toGrid.ApplyAll(outline))}
	blurred := mask.Plane(0).Blurred(sigma)
	return func(p geometry.Point) float64 { return float64(blurred.At(toGrid.Apply(p))) / 255 }
}

// pixelsAround bounds the pixels of a picture onto which a map takes the square from -1 to 1.
func pixelsAround(square geometry.Affine, picture *photo.Image) image.Rectangle {
	low, high := geometry.Bounds(square.ApplyAll(landmark.Set{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}))
	return image.Rect(int(low.X), int(low.Y), int(high.X)+1, int(high.Y)+1).Intersect(picture.Bounds())
}

func rgbAt(picture *photo.Image, i int) (rgb [3]float64) {
	for c := range rgb {
		rgb[c] = float64(picture.Pix[i*picture.Channels+c%picture.Channels])
	}
	return rgb
}

func meanInside(picture *photo.Image, weight func(geometry.Point) float64, square geometry.Affine) (mean [3]float64) {
	total := 1e-9
	area := pixelsAround(square, picture)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			w := weight(geometry.Point{X: float64(x), Y: float64(y)})
			for c, level := range rgbAt(picture, y*picture.Width+x) {
				mean[c] += w * level
			}
			total += w
		}
	}
	return [3]float64{mean[0] / total, mean[1] / total, mean[2] / total}
}

// likeness is 1 for a colour that could be a skin tone in more or less light. It falls to 0 for another hue, for grey, and for near black.
func likeness(colour, tone [3]float64) float64 {
	own, light := chroma(colour)
	wanted, skinLight := chroma(tone)
	like := geometry.Ramp(light/skinLight, 0.1, 0.35) * geometry.Ramp(light/skinLight, 2.6, 1.8)
	saturation := cmplx.Abs(wanted)
	if saturation < 0.015 { // a photo without colour
		return like
	}
	along := own / wanted
	return like * geometry.Ramp(real(along), 0.25, 0.55) * geometry.Ramp(math.Abs(imag(along))*saturation, 0.07, 0.04)
}

// chroma is how far the shares of red and blue are from a grey's, as one complex number. light is the sum of the levels.
func chroma(colour [3]float64) (away complex128, light float64) {
	light = 3 + colour[0] + colour[1] + colour[2]
	return complex((1+colour[0])/light-1.0/3, (1+colour[2])/light-1.0/3), light
}

// MixOnSkin is Mix for transforms and caricatures, whose first term is the photo that they alter. The sum of the colours
// holds inside its face. The rest of its skin follows in tone, and hair, clothes and backdrop keep their colours.
func (f Frame) MixOnSkin(skin Skin, terms ...Term) Made {
	shape, own := mixedShape(terms), terms[0]
	warp := face.NewSmooth(shape, f.Width, f.Height)
	base := f.warped(warp, own.Placed)
	channels := base.Channels
	for _, t := range terms {
		channels = max(channels, t.Face.Image.Channels)
	}
	base = base.WithChannels(channels)
	weights := warp.Draw(face.Face{Image: skin.weights, Points: own.Face.Points}, own.Into).Pix
	for i, covered := range f.cover(own.Placed) { // the fill is no skin
		weights[3*i+insideFace] = min(weights[3*i+insideFace], covered)
		weights[3*i+bareSkin] = min(weights[3*i+bareSkin], covered)
	}
	inFace := channelBox(weights, f.Width, insideFace)
	levels := make([]float32, len(base.Pix)) // the sum, of which only the part in the face counts
	for k, t := range terms {
		if t.Colour == 0 {
			continue
		}
		warped := base
		if k > 0 {
			warped = warp.DrawPart(t.Face, t.Into, inFace).WithChannels(channels)
		}
		for y := inFace.Min.Y; y < inFace.Max.Y; y++ {
			first := (y*f.Width + inFace.Min.X) * channels
			for i, level := range warped.Pix[first:][:inFace.Dx()*channels] {
				levels[first+i] += float32(t.Colour) * float32(level)
			}
		}
		for i, alpha := range warped.Alpha { // what another face's mask hides has no colour to give
			if k > 0 {
				weights[3*i+insideFace] = min(weights[3*i+insideFace], alpha)
			}
		}
	}
	gains := toneGains(base, levels, weights)
	made := Made{Face: face.Face{Image: base.Clone(), Points: shape}}
	for i := range base.Width * base.Height {
		if weights[3*i+insideFace] == 0 && weights[3*i+bareSkin] == 0 {
			continue
		}
		inside, bare := float32(weights[3*i+insideFace])/255, float32(weights[3*i+bareSkin])/255
		pixel := levels[i*channels:][:channels]
		for c, gain := range gains {
			toned := float32(base.Pix[i*channels+c]) * (1 + bare*(gain-1))
			pixel[c] = toned + inside*(pixel[c]-toned)
			made.Image.Pix[i*channels+c] = photo.Level(pixel[c])
		}
		made.Clipped += photo.Clipped(pixel, channels)
	}
	return made
}

// channelBox bounds the pixels at which one channel of the weights is above 0.
func channelBox(weights []uint8, width, channel int) image.Rectangle {
	mask := make([]uint8, len(weights)/3)
	for i := range mask {
		mask[i] = weights[3*i+channel]
	}
	return maskBounds(mask, width)
}

// toneGains is the factor by which each channel's mean has changed inside the face.
func toneGains(before *photo.Image, after []float32, weights []uint8) []float32 {
	gains := make([]float32, before.Channels)
	for c := range gains {
		old, now := 1.0, 1.0
		for i := range before.Width * before.Height {
			if weights[3*i+insideFace] == 255 {
				old += float64(before.Pix[i*before.Channels+c])
				now += float64(after[i*before.Channels+c])
			}
		}
		gains[c] = float32(max(0, now/old))
	}
	return gains
}
