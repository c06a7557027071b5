package file

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/jsonscan"
)

// A placedThread is a thread with what the file says of its room.
type placedThread struct {
	channel, source string
	corpus.Thread
}

// A batch is a run of threads that one goroutine decodes.
type batch struct {
	text    *jsonscan.Scanner
	threads []placedThread
	repairs corpus.Repairs
	err     error
}

// One goroutine cuts the batches, and cannot keep more workers busy.
const maxWorkers = 4

// threads decodes the list of threads on every core. The result, and the first
// error, are those of reading it in order.
func (d *decoder) threads(rooms roomSet) {
	var batches []*batch
	var workers sync.WaitGroup
	var failed atomic.Bool
	count := min(runtime.GOMAXPROCS(0), maxWorkers)
	todo, spares := make(chan *batch, 2*count), make(chan *jsonscan.Scanner, 3*count+1)
	for range cap(spares) {
		spares <- nil
	}
	for range count {
		workers.Go(func() {
			worker := newDecoder(nil, d.fileName)
			for b := range todo {
				if worker.decodeBatch(b); b.err != nil {
					failed.Store(true)
				}
				spares <- b.text
			}
		})
	}
	inline := newDecoder(d.Scanner, d.fileName)
	for open := d.enter(jsonscan.Array); open && !failed.Load() && d.NextElement(); {
		spare := <-spares
		b := &batch{text: d.Batch(spare)}
		if batches = append(batches, b); b.text != nil {
			todo <- b
			continue
		}
		spares <- spare
		inline.thread() // too large for a batch
		inline.handOver(b)
	}
	close(todo)
	workers.Wait()
	rooms.makeRoomFor(batches)
	for _, b := range batches {
		if b.err != nil {
			d.Abandon(b.err)
			return
		}
		d.repairs.AddAll(b.repairs)
		for _, t := range b.threads {
			rooms.add(t.channel, t.source, t.Thread)
		}
		b.threads = nil
	}
}

func (d *decoder) decodeBatch(b *batch) {
	for d.Scanner = b.text; !d.AtEnd() && d.NextElement(); {
		d.thread()
	}
	d.End()
	d.handOver(b)
	b.err = d.Err()
}

// handOver moves what d has decoded into the batch.
func (d *decoder) handOver(b *batch) {
	b.threads, b.repairs = slices.Clone(d.placed), d.repairs
	d.placed, d.repairs = d.placed[:0], nil
}
