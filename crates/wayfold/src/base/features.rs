//! What the small builds leave out.
//!
//! What is left out is refused where it comes in. The few functions that say whether there is any of it give
//! a constant, so the compiler drops all code that is behind them, with no `cfg` there.

/// Whether `bare-navmesh` is the only kind: there are no obstacles, links, area costs or curves.
pub const IS_BARE: bool = !cfg!(any(feature = "live-navmesh", feature = "graph"));

/// Whether there are searches for many goals, which neither `bare-navmesh` nor `live-navmesh` has.
pub(crate) const HAS_MANY_GOALS: bool = cfg!(any(feature = "navmesh", feature = "graph"));

/// Whether heights can count toward a route's cost.
pub(crate) const HAS_RELIEF: bool = cfg!(feature = "relief");

/// Whether a query can be for a larger or less nimble agent than a navmesh's own.
pub(crate) const HAS_ANY_AGENT: bool = cfg!(feature = "any-agent");

/// Makes a function that passes a search on, or leaves it out. A constant would not do, since the compiler
/// keeps whatever an `async` function can be resumed at.
macro_rules! gate {
    ($name:ident, $condition:meta) => {
        #[cfg($condition)]
        #[inline(always)]
        pub(crate) fn $name<F: Future>(search: F) -> F {
            search
        }

        #[cfg(not($condition))]
        pub(crate) fn $name<F: Future>(_: F) -> impl Future<Output = F::Output> {
            std::future::poll_fn(|_| unreachable!("this build refuses what needs this search"))
        }
    };
}

gate!(unless_bare, any(feature = "live-navmesh", feature = "graph"));
gate!(if_many_goals, any(feature = "navmesh", feature = "graph"));
#[cfg(feature = "bare-navmesh")]
gate!(if_relief, feature = "relief");

/// Whether maps can take pieces, which neither of the small builds allows.
pub(crate) const HAS_PIECES: bool = cfg!(feature = "navmesh");

/// What only a map that takes pieces has. In a build without those it takes no room, and no code to drop.
#[derive(Clone)]
pub(crate) struct ForPieces<T>(#[cfg(feature = "navmesh")] Option<T>, std::marker::PhantomData<T>);

impl<T> Default for ForPieces<T> {
    fn default() -> Self {
        Self::of(None)
    }
}

impl<T> ForPieces<T> {
    pub(crate) fn new(value: T) -> Self {
        Self::of(Some(value))
    }

    fn of(value: Option<T>) -> Self {
        #[cfg(feature = "navmesh")]
        return Self(value, std::marker::PhantomData);
        #[cfg(not(feature = "navmesh"))]
        Self(std::marker::PhantomData)
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> Option<&T> {
        #[cfg(feature = "navmesh")]
        return self.0.as_ref();
        #[cfg(not(feature = "navmesh"))]
        None
    }
}
