//! The nodes' text ids, and the list of them that a path carries.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::unicode::composed;
use crate::base::sort::Sort;

/// An empty slot.
const NONE: u32 = u32::MAX;

/// Ids by node, and nodes by id.
pub(crate) struct Ids {
    text: String,
    /// Where each id starts in `text`, and then where the last one ends.
    starts: Vec<usize>,
    /// Nodes by the hash of their id, with linear probing. At most half are taken.
    slots: Vec<u32>,
    /// Ids keep their spelling. Here are those that are not in Unicode's composed form, by that
    /// form, and sorted.
    aliases: Vec<(String, u32)>,
}

impl Ids {
    /// A table with room for `count` ids and no more.
    pub(crate) fn with_room(count: usize) -> Self {
        let slots = vec![NONE; (2 * count).next_power_of_two()];
        Self { text: String::new(), starts: vec![0], slots, aliases: Vec::new() }
    }

    /// Gives `id` to the next node, or names the node that already has it.
    pub(crate) fn push(&mut self, id: &str) -> Result<(), u32> {
        let slot = self.slot(id);
        if self.slots[slot] != NONE {
            return Err(self.slots[slot]);
        }
        self.slots[slot] = self.len() as u32;
        self.text.push_str(id);
        self.starts.push(self.text.len());
        Ok(())
    }

    /// The finished table, in which an id is found in any of its Unicode forms.
    pub(crate) fn with_aliases(mut self) -> Self {
        let alias = |node: u32| {
            let form = Some(composed(self.get(node))).filter(|form| form != self.get(node))?;
            Some((form.into_owned(), node))
        };
        let mut aliases: Vec<_> = (0..self.len() as u32).filter_map(alias).collect();
        aliases.arrange();
        self.aliases = aliases;
        self
    }

    /// Two nodes whose ids differ only in their Unicode form. A `.wayfold` file may have them.
    pub(crate) fn twins(&self) -> Option<[u32; 2]> {
        self.aliases.iter().find_map(|(form, node)| {
            let other = self.find_composed(form).filter(|other| other != node)?;
            Some([other.min(*node), other.max(*node)])
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn get(&self, node: u32) -> &str {
        &self.text[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    pub(crate) fn find(&self, id: &str) -> Option<u32> {
        self.find_spelling(id).or_else(|| self.find_composed(&composed(id)))
    }

    fn find_composed(&self, form: &str) -> Option<u32> {
        let alias = self.aliases.get(self.aliases.partition_point(|it| it.0.as_str() < form));
        self.find_spelling(form).or(alias.filter(|it| it.0 == form).map(|it| it.1))
    }

    /// The node whose id has just these bytes.
    pub(crate) fn find_spelling(&self, id: &str) -> Option<u32> {
        Some(self.slots[self.slot(id)]).filter(|&node| node != NONE)
    }

    fn slot(&self, id: &str) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = FxBuildHasher.hash_one(id) as usize & mask;
        while self.slots[slot] != NONE && self.get(self.slots[slot]) != id {
            slot = (slot + 1) & mask;
        }
        slot
    }
}

/// The ids of the nodes that a path passes, in order. It shares their text with the map.
#[derive(Clone, Default)]
pub struct NodeIds {
    table: Option<Arc<Ids>>,
    nodes: Vec<u32>,
}

impl NodeIds {
    pub(crate) fn new(table: &Arc<Ids>, nodes: &[u32]) -> Self {
        Self { table: Some(Arc::clone(table)), nodes: nodes.to_vec() }
    }

    /// How many nodes are passed.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether no node is passed, as on a map that is not a graph.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The id at `place` in the list.
    pub fn get(&self, place: usize) -> Option<&str> {
        self.nodes.get(place).map(|&node| self.id(node))
    }

    /// Each id in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator + Clone {
        self.nodes.iter().map(|&node| self.id(node))
    }

    /// Each node's index in turn, for [`Graph::node`](crate::Graph::node).
    pub fn indices(&self) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        self.nodes.iter().map(|&node| node as usize)
    }

    /// A copy of each id.
    pub fn to_vec(&self) -> Vec<String> {
        self.iter().map(str::to_owned).collect()
    }

    fn id(&self, node: u32) -> &str {
        self.table.as_ref().map_or("", |table| table.get(node))
    }
}

impl PartialEq for NodeIds {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<const N: usize> PartialEq<[&str; N]> for NodeIds {
    fn eq(&self, other: &[&str; N]) -> bool {
        self.iter().eq(other.iter().copied())
    }
}

impl fmt::Debug for NodeIds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
