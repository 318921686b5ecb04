package geometry

import (
	"cmp"
	"math"
	"slices"
)

// Circle gives points evenly around the circle of radius 1, clockwise on a picture from its right end.
func Circle(corners int) []Point {
	points := make([]Point, corners)
	for k := range points {
		y, x := math.Sincos(2 * math.Pi * float64(k) / float64(corners))
		points[k] = Point{X: x, Y: y}
	}
	return points
}

// ClosedCurve runs smoothly through the points. Each bend is in proportion to its own stretch, so that uneven spacing makes no loop.
func ClosedCurve(points []Point) (curve []Point) {
	const steps, tiny = 10, 1e-9
	n := len(points)
	for k, p := range points {
		before, q, after := points[(k+n-1)%n], points[(k+1)%n], points[(k+2)%n]
		length := p.Distance(q)
		leaving := q.Sub(before).Times(length / (tiny + length + p.Distance(before)))
		arriving := after.Sub(p).Times(length / (tiny + length + q.Distance(after)))
		for step := range steps {
			t := float64(step) / steps
			along := p.Add(q.Sub(p).Times(t * t * (3 - 2*t)))
			curve = append(curve, along.Add(leaving.Times(t*(1-t)*(1-t))).Sub(arriving.Times(t*t*(1-t))))
		}
	}
	return curve
}

// Reach is the distance from a point, along a direction of length 1, to the nearest side of a polygon. It is infinite if there is none.
func Reach(polygon []Point, from, direction Point) float64 {
	cross := func(a, b Point) float64 { return a.X*b.Y - a.Y*b.X }
	nearest := math.Inf(1)
	for k, corner := range polygon {
		p, q := corner.Sub(from), polygon[(k+1)%len(polygon)].Sub(from)
		if (cross(direction, p) > 0) == (cross(direction, q) > 0) {
			continue
		}
		distance := cross(p, q) / cross(direction, q.Sub(p))
		if distance >= 0 {
			nearest = min(nearest, distance)
		}
	}
	return nearest
}

// Hull is the convex hull of the points, pushed out by a distance with round corners.
func Hull(points []Point, distance float64) (polygon []Point) {
	for _, direction := range Circle(90) {
		along := func(p Point) float64 { return p.X*direction.X + p.Y*direction.Y }
		farthest := slices.MaxFunc(points, func(a, b Point) int { return cmp.Compare(along(a), along(b)) })
		polygon = append(polygon, farthest.Add(direction.Times(distance)))
	}
	return polygon
}

// Ramp runs from 0 where x is at none to 1 where it is at full.
func Ramp(x, none, full float64) float64 {
	share := (x - none) / (full - none)
	switch { // quicker than min and max, for every pixel
	case share <= 0:
		return 0
	case share > 1:
		return 1
	}
	return share
}
