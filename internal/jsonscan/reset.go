package jsonscan

import "io"

// Reset makes s read a new text from r, and keeps its buffers.
func (s *Scanner) Reset(r io.Reader) {
	*s = Scanner{r: r, buf: s.buf[:0], unescaped: s.unescaped[:0], key: s.key[:0]}
}
