package diagnose

import (
	"fmt"
	"slices"
)

const waitOutHandOff = "Nothing is lost. Leave the consumers running, and look again in ten minutes"

func handOff(s *Seen) []Finding {
	if !s.Dekaf {
		return nil
	}
	found, dropped := inEach(handOffIn)(s), 0
	for _, snapshot := range s.Snapshots {
		dropped += snapshot.Dropped
	}
	fallToZero := Finding{Level: Problem, Advice: waitOutHandOff, Link: "dekaf.md#a-fall-to-0"}
	switch {
	case dropped > 1: // one may be the network's fault
		fallToZero.Evidence = fmt.Sprintf("Dekaf closed the connection at %s of the latest offset, "+
			"as it does while a new broker knows nothing of a journal.", Number(dropped, "lookup"))
	case slices.ContainsFunc(s.Snapshots, func(at Snapshot) bool { return at.Unlisted }):
		fallToZero.Evidence = "Dekaf gave 0 as a latest offset and no earliest one, " +
			"as it does while a new broker knows nothing of a journal."
	default:
		return found
	}
	return append(found, fallToZero)
}

func handOffIn(p part) *Finding {
	if p.first.Epoch != p.last.Epoch {
		return nil
	}
	f := &Finding{
		Level: Problem, Advice: waitOutHandOff,
		Client: "Spark fails or goes back, and a restart can make Sarama skip records and franz-go repeat them.",
	}
	var highest int64
	for _, snapshot := range p.Snapshots {
		for _, answer := range snapshot.Partitions[p.index].Answers {
			if answer < highest {
				f.Evidence = fmt.Sprintf("The latest offset fell from %d to %d, and the leader epoch is still %d.",
					highest, answer, p.last.Epoch)
				return f
			}
			highest = answer
		}
	}
	if at, above := p.ever(Partition.commitIsAbove); above {
		f.Evidence = fmt.Sprintf("The latest offset is %d, below the group's commit of %d in the same leader epoch. "+
			"Unless someone set that commit by hand, %s are out of reach.", at.Latest, at.Commit, p.offsets(at.Commit-at.Latest))
		return f
	}
	if p.log.Stop != Silent {
		return nil
	}
	f.Evidence = fmt.Sprintf("Fetches at offset %d stay empty, although the latest offset is %d.", p.log.Next, p.first.Latest)
	f.Client, f.Link = "A consumer that gets there waits with no error, and Spark may fail.", "dekaf.md#a-write-leaves-a-gap"
	return f
}

func collectionReset(s *Seen) []Finding {
	if !s.Dekaf || len(s.Logs) == 0 {
		return nil
	}
	before, now := s.First().Partitions[0].Epoch, s.Last().Partitions[0].Epoch
	if now <= 1 {
		return nil
	}
	f := Finding{
		Level: problemIf(now > before),
		Evidence: fmt.Sprintf("The leader epoch is %d, so the collection has been reset or backfilled %s. "+
			"Each time, its offsets started again from 0 and its commits were dropped.", now, Number(int64(now-1), "time")),
		Client: "A consumer that ran through a reset, or kept its own offsets, may have skipped the start of the backfill.",
		Advice: "If yours did, read the topic again in a new group with earliest",
	}
	if now > before {
		f.Evidence += " The last was just now."
	}
	return []Finding{f}
}

func byteOffsets(s *Seen) []Finding {
	for _, p := range s.parts() {
		if s.Dekaf && p.log.Records > 0 {
			return []Finding{{
				Level: Note,
				Evidence: fmt.Sprintf("This is Dekaf, whose offsets and lag count bytes. "+
					"In partition %d, which spans %s, it read %s.",
					p.first.ID, Number(p.first.Latest-p.first.Earliest, "offset"), Number(p.log.Records, "record")),
				Advice: "Do not count records by subtracting offsets",
			}}
		}
	}
	return nil
}
