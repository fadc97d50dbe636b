package kernel

// RowWidth rounds n up to a width that Gather and Dots accept.
func RowWidth(n int) int { return (n + 7) &^ 7 }

// Gather sets dst to the sum of weights[i] × row rows[i] of table, whose rows
// are len(dst) wide. Every row number must lie within the table.
func Gather(dst, table []float32, rows []int32, weights []float32) {
	const strip = 96 // the most values that one call sums in registers
	if len(rows) == 0 {
		clear(dst)
		return
	}
	weights = weights[:len(rows)]
	for first := 0; first < len(dst); first += strip {
		gatherStrip(dst[first:min(len(dst), first+strip)], table[first:], len(dst), rows, weights)
	}
}

// Dots sets dst[i] to the product of vector and row rows[i] of table, whose
// rows are len(vector) wide. Every row number must lie within the table.
func Dots(dst, table []float32, rows []int32, vector []float32) {
	whole := len(rows) &^ 3
	dotsByFours(dst[:whole], table, rows[:whole], vector)
	if whole < len(rows) {
		var last [4]int32
		var products [4]float32
		copy(last[:], rows[whole:])
		dotsByFours(products[:], table, last[:], vector)
		copy(dst[whole:len(rows)], products[:])
	}
}

func gatherStripGo(dst, table []float32, width int, rows []int32, weights []float32) {
	weights = weights[:len(rows)]
	for column := 0; column < len(dst); column += 8 {
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for i, row := range rows {
			w, x := weights[i], (*[8]float32)(table[int(row)*width+column:])
			s0, s1, s2, s3 = s0+w*x[0], s1+w*x[1], s2+w*x[2], s3+w*x[3]
			s4, s5, s6, s7 = s4+w*x[4], s5+w*x[5], s6+w*x[6], s7+w*x[7]
		}
		*(*[8]float32)(dst[column:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

func dotsByFoursGo(dst, table []float32, rows []int32, vector []float32) {
	width := len(vector)
	for i, row := range rows {
		values := table[int(row)*width:][:width]
		var s0, s1, s2, s3 float32
		for column := 0; column+8 <= width; column += 8 {
			v, x := (*[8]float32)(vector[column:]), (*[8]float32)(values[column:])
			s0, s1 = s0+(v[0]*x[0]+v[4]*x[4]), s1+(v[1]*x[1]+v[5]*x[5])
			s2, s3 = s2+(v[2]*x[2]+v[6]*x[6]), s3+(v[3]*x[3]+v[7]*x[7])
		}
		dst[i] = (s0 + s1) + (s2 + s3)
	}
}
