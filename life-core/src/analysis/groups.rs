//! Union-find.

/// Groups of things, which start apart and are joined in pairs.
pub(super) struct Groups(Vec<usize>);

impl Groups {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn first_of(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first_of(a), self.first_of(b));
        self.0[a.max(b)] = a.min(b);
    }

    pub(super) fn labels(self) -> Labels {
        let (mut labels, mut count) = (self.0, 0);
        for member in 0..labels.len() {
            // A member points to an earlier one, which has its label by now.
            labels[member] = if labels[member] == member { count } else { labels[labels[member]] };
            count = count.max(labels[member] + 1);
        }
        Labels { of_each: labels, count }
    }
}

/// Each thing's group, numbered from 0 in order of appearance.
pub(super) struct Labels {
    pub(super) of_each: Vec<usize>,
    pub(super) count: usize,
}

impl Labels {
    /// Unites the groups whose numbers `joins` has joined, and says whether there were any.
    pub(super) fn merge(&mut self, joins: Groups) -> bool {
        let joined = joins.labels();
        if joined.count == self.count {
            return false;
        }
        self.of_each.iter_mut().for_each(|label| *label = joined.of_each[*label]);
        self.count = joined.count;
        true
    }
}
