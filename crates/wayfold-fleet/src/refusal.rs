//! Why there is no plan, and which vehicles are to blame.

/// There is no plan. Vehicles are named by their places in the list of trips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// This one could not reach its goal even alone.
    NoWay(usize),
    /// They are in each other's way.
    Jam(Jam),
    /// The caller called a halt before there was a plan.
    Halted,
}

/// Vehicles that are in each other's way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jam {
    /// In rising order.
    pub vehicles: Vec<usize>,
    /// The cell or stop at which they are.
    pub place: u32,
    /// What is known.
    pub cause: Cause,
}

/// What is known of a [`Jam`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Their starts overlap.
    Starts,
    /// Their goals overlap.
    Goals,
    /// Every way of moving them has been tried.
    NoRoom,
    /// The search gave up, so there may yet be a plan.
    NoneFound,
}

impl Jam {
    pub(crate) fn new(mut vehicles: Vec<usize>, place: u32, cause: Cause) -> Self {
        vehicles.sort_unstable();
        vehicles.dedup();
        Self { vehicles, place, cause }
    }
}

/// How a complete search ended.
pub(crate) enum Verdict<T> {
    Found(T),
    Impossible,
    GaveUp,
}

/// The largest group of suspects that is tried alone.
pub(crate) const MOST_SUSPECTS: usize = 5;

/// A few vehicles that have no plan even with all others gone, which proves that the fleet has none.
/// The likeliest `suspects` come first.
pub(crate) fn convict(
    suspects: &[usize],
    mut is_impossible: impl FnMut(&[usize]) -> bool,
) -> Option<Vec<usize>> {
    let mut groups = (2..=suspects.len().min(MOST_SUSPECTS)).map(|count| &suspects[..count]);
    let guilty = groups.find(|group| is_impossible(group))?;
    Some(acquit(guilty.to_vec(), is_impossible))
}

/// `guilty`, who have no plan, without those whose absence would not help.
pub(crate) fn acquit(
    mut guilty: Vec<usize>,
    mut is_impossible: impl FnMut(&[usize]) -> bool,
) -> Vec<usize> {
    for at in (0..guilty.len()).rev() {
        let vehicle = guilty.remove(at);
        if guilty.len() < 2 || !is_impossible(&guilty) {
            guilty.insert(at, vehicle);
        }
    }
    guilty
}

/// The vehicles that have been in any trouble, with the most troubled first.
pub(crate) fn suspects(troubles: &[u32]) -> Vec<usize> {
    let mut troubled = Vec::from_iter((0..troubles.len()).filter(|&it| troubles[it] > 0));
    troubled.sort_by_key(|&it| std::cmp::Reverse(troubles[it]));
    troubled
}
