//! Which ships are on course to meet something.
//!
//! Clusters that move alike form a fleet. Trying each ship against each member of another fleet would be quadratic, so
//! a fleet is halved again and again, first across its lanes and then along them, and each half keeps only the targets
//! that it can reach.

use std::ops::ControlFlow;

use super::cluster::Cluster;
use super::course::{Course, Heading};
use super::work::WorkBudget;
use crate::Error;

/// This many ships are simply tried against all their targets.
const FEW_SHIPS: usize = 4;

/// The work of comparing two courses, counted in words of cells stepped.
const CONTACT_WORK: usize = 4;

/// Is shown a ship's index, its target's, and in how many generations they meet. It may end the search.
type Visit<'a> = &'a mut dyn FnMut(usize, usize, u128) -> ControlFlow<()>;

/// Whether any ship will ever meet something that moves otherwise.
pub(super) fn any(clusters: &[Cluster], work: &mut WorkBudget) -> Result<bool, Error> {
    Ok(for_each(clusters, u128::MAX, work, &mut |_, _, _| ControlFlow::Break(()))?.is_break())
}

/// For each ship that meets something within `horizon` generations, its index and that of the first thing that it meets.
pub(super) fn first_within(
    clusters: &[Cluster],
    horizon: usize,
    work: &mut WorkBudget,
) -> Result<impl Iterator<Item = (usize, usize)> + use<>, Error> {
    let mut firsts: Vec<Option<(u128, usize)>> = vec![None; clusters.len()];
    _ = for_each(clusters, horizon as u128, work, &mut |ship, target, time| {
        firsts[ship] = firsts[ship].into_iter().chain([(time, target)]).min();
        ControlFlow::Continue(())
    })?;
    Ok(firsts.into_iter().enumerate().filter_map(|(ship, first)| Some((ship, first?.1))))
}

fn for_each(
    clusters: &[Cluster],
    horizon: u128,
    work: &mut WorkBudget,
    visit: Visit,
) -> Result<ControlFlow<()>, Error> {
    let mut fleets: Vec<Vec<usize>> = Vec::new();
    for (at, cluster) in clusters.iter().enumerate() {
        match fleets.iter_mut().find(|fleet| clusters[fleet[0]].velocity() == cluster.velocity()) {
            Some(fleet) => fleet.push(at),
            None => fleets.push(vec![at]),
        }
    }
    let mut search = Meetings { clusters, horizon, visit };
    for moving in (0..fleets.len()).rev() {
        if !clusters[fleets[moving][0]].velocity().is_still() {
            let mut ships = std::mem::take(&mut fleets[moving]);
            for targets in fleets.iter().filter(|targets| !targets.is_empty()) {
                if search.meet(&mut ships, targets, work)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            fleets[moving] = ships;
        }
    }
    Ok(ControlFlow::Continue(()))
}

struct Meetings<'a, 'b> {
    clusters: &'a [Cluster],
    horizon: u128,
    visit: Visit<'b>,
}

impl Meetings<'_, '_> {
    /// Visits the meetings of some ships of one fleet with some members of another.
    fn meet(
        &mut self,
        ships: &mut [usize],
        targets: &[usize],
        work: &mut WorkBudget,
    ) -> Result<ControlFlow<()>, Error> {
        let (clusters, horizon) = (self.clusters, self.horizon);
        let course = |&at: &usize| clusters[at].course();
        let contact = |ship: &Course, target: &usize| {
            ship.first_contact(&course(target)).filter(|&time| time <= horizon)
        };
        work.spend(CONTACT_WORK * (ships.len() + targets.len() * ships.len().min(FEW_SHIPS)))?;
        if ships.len() <= FEW_SHIPS {
            return Ok(ships.iter().try_for_each(|ship| {
                let own = course(ship);
                let mut meetings =
                    targets.iter().filter_map(|target| Some((*target, contact(&own, target)?)));
                meetings.try_for_each(|(target, time)| (self.visit)(*ship, target, time))
            }));
        }

        let (ours, theirs) = (clusters[ships[0]].velocity(), clusters[targets[0]].velocity());
        let heading = Heading::between(ours, theirs);
        let lane = |ship: &usize| course(ship).lane(theirs, heading);
        let hull = ships.iter().map(course).reduce(Course::union).expect("there are ships");
        let [left, right] =
            ships.iter().map(lane).fold([i128::MAX, i128::MIN], |[a, b], [c, d]| [a.min(c), b.max(d)]);
        let is_in_the_way = |target: &usize| {
            let [near, far] = course(target).lane(ours, heading);
            near <= right && left <= far && contact(&hull, target).is_some()
        };
        let in_the_way = Vec::from_iter(targets.iter().copied().filter(is_in_the_way));
        if in_the_way.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let middle = ships.len() / 2;
        ships.select_nth_unstable_by_key(middle, |ship| (lane(ship), course(ship).progress(heading)));
        let (first_half, second_half) = ships.split_at_mut(middle);
        work.holding(size_of_val(&in_the_way[..]), |work| match self.meet(first_half, &in_the_way, work)? {
            ControlFlow::Continue(()) => self.meet(second_half, &in_the_way, work),
            found => Ok(found),
        })
    }
}
