package collection

import (
	"context"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/work"
)

// Embeddings gives what the built-in network makes of some usable photos, in the order of their places.
// It finds the faces anew, and has nil for a photo that shows no whole one.
func (c *Collection) Embeddings(ctx context.Context, pool work.Pool, places []int) ([][]float32, error) {
	network, err := identity.Embedder()
	if err != nil {
		return nil, err
	}
	byPlace := make([][]float32, len(c.Photos))
	err = c.Some(ctx, pool, "Comparing faces", places, func(i int, f face.Face) (err error) {
		p := &c.Photos[i]
		if !showsWholeFace(p.History) {
			return nil
		}
		if points, _ := p.findFace(f.Image); points != nil {
			byPlace[i], err = network.Embed(f.Image, landmark.BuiltIn()[0].Anatomy(points))
		}
		return err
	})
	return pick.At(byPlace, places), err
}
