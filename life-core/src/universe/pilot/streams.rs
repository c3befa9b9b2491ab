//! The choice between HashLife and StreamLife.
//!
//! StreamLife takes about three times as long over each square, and saves most of those that hold opposing streams.
//! So it takes over when a survey finds many such squares and enough of the run is left to repay a cold start. Layers can
//! also make equal cells differ and so hide a repeat, at any cost. So it keeps the cells only while, once warm, it is
//! faster than HashLife was. Like every choice, that is made between two steps.

use super::Pilot;
use super::tuning::STREAMS;
use crate::engine::Algorithm::{self, HashLife, StreamLife};

#[derive(Default)]
pub(super) struct StreamsChoice {
    /// The seconds of the run before which nothing is reconsidered.
    next_look: f64,
    /// The generations a second of the other engine when it last handed over.
    other_rate: Option<f64>,
}

impl Pilot {
    /// The other of the two engines, if it should take over now. `survey` gives the share of HashLife's newest squares
    /// that are opposing streams.
    pub(in super::super) fn weigh_streams(
        &mut self,
        running: Algorithm,
        generations_left: f64,
        survey: impl FnOnce() -> f64,
    ) -> Option<Algorithm> {
        let (now, in_charge, rate) = (self.now.seconds, self.seconds_in_charge(), self.speed.rate());
        if now < self.streams.next_look || in_charge < STREAMS.first_look_seconds || self.speed.is_rising() {
            return None;
        }
        // The engine that is running stays for as long as it beats what the other last did.
        if self.streams.other_rate.is_some_and(|other| rate >= other) {
            return None;
        }
        if running == StreamLife {
            self.streams = StreamsChoice { next_look: STREAMS.wait_after_loss * now, other_rate: Some(rate) };
            return Some(HashLife);
        }
        // The share that would just repay the start. Above 1, the survey can be spared.
        let needed =
            STREAMS.even_share + STREAMS.cold_start * in_charge * rate / self.all_left(generations_left);
        if running != HashLife || needed > 1.0 {
            return None;
        }
        self.streams.next_look = now + STREAMS.survey_wait * in_charge;
        (survey() >= needed).then(|| {
            self.streams =
                StreamsChoice { next_look: now + STREAMS.warm_up * in_charge, other_rate: Some(rate) };
            StreamLife
        })
    }
}
