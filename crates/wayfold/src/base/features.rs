//! What the small builds leave out.
//!
//! What is left out is refused where it comes in. The few functions that say whether there is any of it give
//! a constant, so the compiler drops all code that is behind them, with no `cfg` there.

/// Whether `bare-navmesh` is the only kind: there are no obstacles, links, area costs or curves.
pub(crate) const IS_BARE: bool = !cfg!(any(feature = "live-navmesh", feature = "graph"));

/// Whether there are searches for many goals, which neither `bare-navmesh` nor `live-navmesh` has.
pub(crate) const HAS_MANY_GOALS: bool = cfg!(any(feature = "navmesh", feature = "graph"));

/// Whether heights can count toward a route's cost.
pub(crate) const HAS_RELIEF: bool = cfg!(feature = "relief");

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
