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

    /// Each thing's group, numbered from 0 in order of appearance, and how many groups there are.
    pub(super) fn labels(self) -> (Vec<usize>, usize) {
        let (mut labels, mut count) = (self.0, 0);
        for member in 0..labels.len() {
            // A member points to an earlier one, which has its label by now.
            labels[member] = if labels[member] == member { count } else { labels[labels[member]] };
            count = count.max(labels[member] + 1);
        }
        (labels, count)
    }
}
