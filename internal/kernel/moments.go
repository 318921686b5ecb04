package kernel

// Moments adds each level to its sum, and returns the sum of the levels' squares.
func Moments(sums []uint32, levels []uint8) (squares uint64) {
	const mostPanels = 1 << 12 // whose squares fit in 32 bits
	sums = sums[:len(levels)]
	for active.moments != nil && len(levels) >= Lanes {
		panels := min(mostPanels, len(levels)/Lanes)
		squares += uint64(active.moments(&sums[0], &levels[0], panels))
		sums, levels = sums[panels*Lanes:], levels[panels*Lanes:]
	}
	for i, level := range levels {
		sums[i], squares = sums[i]+uint32(level), squares+uint64(level)*uint64(level)
	}
	return squares
}
