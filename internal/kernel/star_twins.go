package kernel

// row returns row i of a table whose rows have the given width.
func row[T any](table []T, i, width int) []T { return table[i*width:][:width] }

func starForwardGo(odds, rows []float32, width int, hubStay float32, symbols []Symbols, x []float32, scales []Lanes) {
	for t := 1; t < len(symbols); t++ {
		for lane, symbol := range symbols[t] {
			at := t*StarLanes + lane
			flow := forwardRow(row(x, at, width), row(x, at-StarLanes, width), row(odds, int(symbol), width), rows, scales[t-1][lane])
			scales[t+1][lane] = 1 / (hubStay + scales[t][lane]*flow)
		}
	}
}

func forwardRow(x, before, odds, rows []float32, scale float32) float32 {
	n := len(x)
	stay, trip := row(rows, StarStay, n), row(rows, StarTrip, n)
	before, odds = before[:n], odds[:n]
	var even, odd float32
	for j := 0; j < n-1; j += 2 {
		a := (before[j]*scale*stay[j] + trip[j]) * odds[j]
		b := (before[j+1]*scale*stay[j+1] + trip[j+1]) * odds[j+1]
		x[j], x[j+1] = a, b
		even += a
		odd += b
	}
	return even + odd
}

func starBestGo(odds, rows []float32, width int, hubStay float32, symbols []Symbols, x []float32, scales []Lanes) {
	for t := 1; t < len(symbols); t++ {
		for lane, symbol := range symbols[t] {
			at := t*StarLanes + lane
			flow := bestRow(row(x, at, width), row(x, at-StarLanes, width), row(odds, int(symbol), width), rows, scales[t-1][lane])
			scales[t+1][lane] = 1 / max(hubStay, scales[t][lane]*flow)
		}
	}
}

// bestRow works on negated values, since min compiles to less than max on amd64.
func bestRow(x, before, odds, rows []float32, scale float32) float32 {
	n := len(x)
	stay, trip := row(rows, StarStay, n), row(rows, StarTrip, n)
	before, odds = before[:n], odds[:n]
	var even, odd float32
	scale = -scale
	for j := 0; j < n-1; j += 2 {
		a := min(before[j]*scale*stay[j], -trip[j]) * odds[j]
		b := min(before[j+1]*scale*stay[j+1], -trip[j+1]) * odds[j+1]
		x[j], x[j+1] = -a, -b
		even, odd = min(even, a), min(odd, b)
	}
	return -min(even, odd)
}

func starCountGo(odds, rows []float32, width int, hubStay float32, symbols []Symbols, x []float32, scales []Lanes, y []float32, hub []Lanes) {
	starBackwardGo(odds, rows, width, hubStay, symbols, x, scales, y, hub, countRow)
}

func starSmoothGo(odds, rows []float32, width int, hubStay float32, symbols []Symbols, x []float32, scales []Lanes, y []float32, hub []Lanes) {
	starBackwardGo(odds, rows, width, hubStay, symbols, x, scales, y, hub, smoothRow)
}

func starBackwardGo(odds, rows []float32, width int, hubStay float32, symbols []Symbols, x []float32, scales []Lanes, y []float32, hub []Lanes,
	step func(y, x, odds, rows []float32, scale, leaving float32) float32) {
	for t := len(symbols) - 1; t > 0; t-- {
		for lane, symbol := range symbols[t] {
			arriving, scale := hub[t][lane]*scales[t][lane], scales[t-1][lane]
			flow := step(row(y, lane, width), row(x, (t-1)*StarLanes+lane, width), row(odds, int(symbol), width), rows, scale, arriving*scale)
			hub[t-1][lane] = hubStay*arriving + flow
		}
	}
}

func countRow(y, x, odds, rows []float32, scale, leaving float32) (flow float32) {
	n := len(y)
	stay, trip := row(rows, StarStay, n), row(rows, StarTrip, n)
	entered, stayed, left := row(rows, StarEntered, n), row(rows, StarStayed, n), row(rows, StarLeft, n)
	x, odds = x[:n], odds[:n]
	for j := range y {
		entering := y[j] * odds[j]
		staying := entering * scale
		y[j] = staying*stay[j] + leaving
		flow += entering * trip[j]
		entered[j] += entering
		stayed[j] += x[j] * staying
		left[j] += x[j] * leaving
	}
	return flow
}

func smoothRow(y, x, odds, rows []float32, scale, leaving float32) (flow float32) {
	n := len(y)
	stay, trip := row(rows, StarStay, n), row(rows, StarTrip, n)
	x, odds = x[:n], odds[:n]
	for j := range y {
		entering := y[j] * odds[j]
		before := entering*scale*stay[j] + leaving
		y[j] = before
		x[j] *= before
		flow += entering * trip[j]
	}
	return flow
}
