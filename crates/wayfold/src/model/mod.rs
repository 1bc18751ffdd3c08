//! What callers ask and are answered, in terms that suit every kind of map.

pub(crate) mod agent_shape;
pub(crate) mod areas;
pub(crate) mod bake_settings;
pub(crate) mod bytes;
pub(crate) mod directions;
pub(crate) mod edit;
pub(crate) mod flight;
pub(crate) mod goal;
pub(crate) mod island;
pub(crate) mod map_info;
pub(crate) mod node_ids;
pub(crate) mod piece;
pub(crate) mod query;
pub(crate) mod reason;
pub(crate) mod restriction;
pub(crate) mod restriction_list;
pub(crate) mod route;
pub(crate) mod smoothing;
pub(crate) mod solid;
pub(crate) mod track;
pub(crate) mod unicode;
