//! How many threads should work on a step.
//!
//! Wide work gains from every core. Narrow work is one chain of events, and sharing it only moves it from one core's
//! cache to another's, at a price that depends on the machine and on what else is running. So it is measured. One
//! thread makes new entries at much the same rate on any pattern, and a crew keeps its size only while it beats the
//! rate of half as many.

/// How many new entries make one sample of the rate, for each thread. They take under a millisecond.
const ENTRIES_A_SAMPLE: usize = 1 << 12;

/// About how many of its latest samples a crew is judged on.
const SAMPLES_JUDGED: u32 = 12;

/// A crew must be this many times as fast as one of half its size.
const LEAST_GAIN: f64 = 1.15;

/// Its first few samples are noisy, so in those it need only reach this share of that rate.
const FIRST_SAMPLES: u32 = 3;
const LEAST_GAIN_AT_FIRST: f64 = 0.8;

/// The samples before a larger crew is first tried, and so the length of a run that never has a second thread.
const FIRST_WAIT: u32 = 16;

/// After a crew has lost at once, the wait for the next try is this many times as long, up to this many samples.
const BACK_OFF: u32 = 4;
const LONGEST_WAIT: u32 = 256;

/// A crew that has lasted this many samples has paid its way, and is tried again after this many.
const LASTING: u32 = 24;
const SHORTEST_WAIT: u32 = 8;

pub(super) struct CrewSize {
    /// Each crew from one thread up to the one that is working.
    crews: Vec<Crew>,
    /// The sample so far.
    entries: usize,
    seconds: f64,
    /// The samples until a larger crew is tried.
    countdown: u32,
    /// The wait after the next crew that loses at once.
    next_wait: u32,
}

struct Crew {
    threads: usize,
    /// Entries a second.
    rate: f64,
    samples: u32,
}

impl Crew {
    fn of(threads: usize) -> Self {
        Self { threads, rate: 0.0, samples: 0 }
    }
}

impl Default for CrewSize {
    fn default() -> Self {
        Self {
            crews: vec![Crew::of(1)],
            entries: 0,
            seconds: 0.0,
            countdown: FIRST_WAIT,
            next_wait: FIRST_WAIT,
        }
    }
}

impl CrewSize {
    /// A crew that never loses, since one thread has not been measured.
    #[cfg(test)]
    pub(super) fn fixed(threads: usize) -> Self {
        Self { crews: vec![Crew::of(1), Crew::of(threads)], ..Self::default() }
    }

    pub(super) fn threads(&self) -> usize {
        self.crews[self.crews.len() - 1].threads
    }

    /// Sends helpers away until there are at most that many threads.
    pub(super) fn limit(&mut self, most: usize) {
        self.crews.retain(|crew| crew.threads <= most);
    }

    /// The crew has made that many entries in that many seconds. It may grow to `most` threads.
    pub(super) fn record(&mut self, entries: usize, seconds: f64, most: usize) {
        (self.entries, self.seconds) = (self.entries + entries, self.seconds + seconds);
        let (crew, smaller) = self.crews.split_last_mut().expect("the leader stays");
        if self.entries < ENTRIES_A_SAMPLE * crew.threads {
            return;
        }
        let rate = std::mem::take(&mut self.entries) as f64 / std::mem::take(&mut self.seconds).max(1e-9);
        crew.samples = crew.samples.saturating_add(1);
        crew.rate += (rate - crew.rate) / f64::from(crew.samples.min(SAMPLES_JUDGED));
        self.countdown = self.countdown.saturating_sub(1);
        let least_gain = if crew.samples <= FIRST_SAMPLES { LEAST_GAIN_AT_FIRST } else { LEAST_GAIN };
        if smaller.last().is_some_and(|smaller| crew.rate < least_gain * smaller.rate) {
            self.countdown = if crew.samples >= LASTING { SHORTEST_WAIT } else { self.next_wait };
            self.next_wait = LONGEST_WAIT.min(BACK_OFF * self.countdown);
            self.crews.pop();
        } else if crew.threads < most && self.countdown == 0 && crew.samples > FIRST_SAMPLES {
            let threads = most.min(2 * crew.threads);
            self.crews.push(Crew::of(threads));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size of the crew in each of a thousand samples, given how many times as fast as one thread each size is.
    fn sizes(most: usize, speed: impl Fn(usize, usize) -> f64) -> Vec<usize> {
        let mut crew_size = CrewSize::default();
        Vec::from_iter((0..1000).map(|sample| {
            let threads = crew_size.threads();
            crew_size.record(ENTRIES_A_SAMPLE * threads, threads as f64 / speed(sample, threads), most);
            threads
        }))
    }

    fn count(sizes: &[usize], threads: usize) -> usize {
        sizes.iter().filter(|&&size| size == threads).count()
    }

    #[test]
    fn a_short_run_stays_on_one_thread_and_wide_work_soon_gets_all() {
        let sizes = sizes(6, |_, threads| threads as f64);
        assert_eq!([1, 2, 4, 6].map(|threads| count(&sizes, threads)), [16, 4, 4, 976]);
    }

    #[test]
    fn a_crew_that_does_not_pay_is_seldom_tried() {
        assert!(count(&sizes(24, |_, threads| 1.0 / threads as f64), 1) > 990);
        assert!(count(&sizes(24, |_, threads| threads.min(4) as f64), 4) > 940);
    }

    #[test]
    fn helpers_leave_while_the_work_is_narrow_and_then_come_back() {
        let sizes = sizes(2, |sample, threads| {
            if threads == 1 {
                1.0
            } else if (100..200).contains(&sample) {
                0.6
            } else {
                2.0
            }
        });
        assert!(count(&sizes[100..200], 2) < 20 && count(&sizes[400..], 2) == 600);
    }
}
