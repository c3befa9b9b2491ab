//! The choice between HashLife and StreamLife.
//!
//! StreamLife takes about three times as long over each square, and saves most of those that hold opposing streams.
//! So it takes over when a survey finds many such squares and enough of the run is left to repay a cold start. Layers can
//! also make equal cells differ and so hide a repeat, at any cost. So it hands back if, once warm, it is clearly
//! slower than HashLife was. Wrongly staying in HashLife costs far more than the reverse, so no such loss is final.

use super::Pilot;
use super::tuning::STREAMS;
use crate::engine::Algorithm::{self, HashLife, StreamLife};

#[derive(Default)]
pub(super) struct StreamsChoice {
    /// The seconds of the run before which nothing is reconsidered.
    next_look: f64,
    /// The generations a second of the other engine when it last handed over.
    other_rate: f64,
    /// Until these seconds of the run, StreamLife's last loss stands, unless HashLife turns out slower still.
    loss_stands_until: f64,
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
        let StreamsChoice { next_look, other_rate, loss_stands_until } = self.streams;
        if now < next_look || in_charge < STREAMS.first_look_seconds || self.speed.is_rising() {
            return None;
        }
        if running == StreamLife
            && self.speed.calls() >= STREAMS.warm_up_steps
            && rate < STREAMS.losing_below * other_rate
        {
            let loss_stands_until = STREAMS.wait_after_loss * now;
            self.streams = StreamsChoice { next_look: now + in_charge, other_rate: rate, loss_stands_until };
            return Some(HashLife);
        }
        // The share that would just repay the start. Above 1, the survey can be spared.
        let needed =
            STREAMS.even_share + STREAMS.cold_start * in_charge * rate / self.all_left(generations_left);
        if running != HashLife || needed > 1.0 || now < loss_stands_until && rate >= other_rate {
            return None;
        }
        self.streams.next_look = now + STREAMS.survey_wait * in_charge;
        (survey() >= needed).then(|| {
            (self.streams.next_look, self.streams.other_rate) = (now + STREAMS.warm_up * in_charge, rate);
            StreamLife
        })
    }
}
